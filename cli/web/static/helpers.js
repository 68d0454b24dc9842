// Small functions on numbers and arrays.

const sum = (amounts) => amounts.reduce((a, b) => a + b, 0);
const clamp = (amount, least, most) => Math.max(least, Math.min(most, amount));
const last = (items) => items[items.length - 1];
const lastThat = (items, test) => [...items].reverse().find(test);
const healthLeft = ({ lost, full }) => clamp(1 - lost / full, 0, 1);

function leastBy(items, cost) {
  let [best, lowest] = [undefined, Infinity];
  for (const item of items) {
    const price = cost(item);
    if (price < lowest) [best, lowest] = [item, price];
  }
  return best;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

export { sum, clamp, last, lastThat, healthLeft, leastBy, groupBy };
