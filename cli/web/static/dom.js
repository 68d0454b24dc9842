// Builds HTML and SVG elements, and formats class names and numbers. It never parses markup.

const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const RIGHT_TO_LEFT = new RegExp(`(${LETTER}(?:[^A-Za-z]*${LETTER})?)`);
const COLOURS = 6;

// Left bare, a right-to-left name would pull the numbers after it out of order.
const isolated = (text) =>
  text.split(RIGHT_TO_LEFT).map((run, index) =>
    index % 2 ? Object.assign(document.createElement("bdi"), { textContent: run }) : run);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes,
    children.flat(Infinity).map((each) => (typeof each === "string" ? isolated(each) : each)));
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// A side keeps its colour by its place among `sides`.
const colour = (sides, side) => `side-${Math.max(0, sides.indexOf(side)) % COLOURS}`;
const flags = (set) => Object.keys(set).filter((name) => set[name]).join(" ");

// As Python rounds: an exact half goes to the even digit.
function rounded(amount, digits) {
  const isHalf = Math.abs(amount * 2 ** (digits + 1)) % 2 === 1;
  return isHalf ? (2 * Math.round((amount * 10 ** digits) / 2)) / 10 ** digits : Number(amount.toFixed(digits));
}

const number = (amount) => String(rounded(amount, 2)).replace("-", "−");

export { isolated, html, svg, colour, flags, rounded, number };
