// Draws the lines between tokens, routed around other tokens and labels.
import { svg } from "./dom.js";
import { last, leastBy } from "./helpers.js";
import { RADIUS } from "./tokens.js";

// Past these, finding a way round would be slow, and nobody could follow it.
const [MOST_BOXES, MOST_LINKS] = [110, 80];
const [CLEARANCE, BERTHS, RIM] = [2, [4, 8], RADIUS + 2];
const [TURN_COST, SHARING_COST] = [6, 22];
// Overrating the distance left gives a way that is nearly the shortest, several times sooner.
const HASTE = 1.4;
const BOWS = { bond: [0, 18, -18, 36, -36], other: [22, -22, 0, 44, -44, 70, -70, 100] };

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
const towards = (a, b, length) => between(a, b, length / (distance(a, b) || 1));
const written = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

function curve(from, bend, to) {
  const point = (share) => between(between(from, bend, share), between(bend, to, share), share);
  return Array.from({ length: 13 }, (_, n) => point(n / 12));
}

function crosses(a, b, box) {
  const [left, right] = [box.left - CLEARANCE, box.right + CLEARANCE];
  const [top, bottom] = [box.top - CLEARANCE, box.bottom + CLEARANCE];
  if (Math.max(a.x, b.x) <= left || Math.min(a.x, b.x) >= right) return false;
  if (Math.max(a.y, b.y) <= top || Math.min(a.y, b.y) >= bottom) return false;
  const side = (x, y) => Math.sign((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));
  return Math.abs(side(left, top) + side(right, top) + side(left, bottom) + side(right, bottom)) < 4;
}

// A positive bow is upwards, away from the labels.
function bowed(from, to, bow) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = (dx < 0 ? -bow : bow) / distance(from, to);
  const bend = { x: from.x + dx / 2 + dy * share, y: from.y + dy / 2 - dx * share };
  const [start, end] = [towards(from, bend, RIM), towards(to, bend, RIM)];
  return { d: `M${written(start)}Q${written(bend)} ${written(end)}`, points: curve(start, bend, end) };
}

// A* over the corners of the boxes. A corner costs more for each link that already turns there.
function shortest(from, to, corners, isClear) {
  const waiting = new Set([...corners, to].map((point) => ({ point, cost: Infinity })));
  let here = { point: from, cost: 0 };
  while (here && here.point !== to) {
    waiting.delete(here);
    for (const next of waiting) {
      const cost = here.cost + distance(here.point, next.point) + TURN_COST + SHARING_COST * (next.point.uses ?? 0);
      if (cost < next.cost && isClear([here.point, next.point])) Object.assign(next, { cost, before: here });
    }
    here = leastBy(waiting, ({ cost, point }) => cost + HASTE * distance(point, to));
  }
  const path = [];
  for (; here; here = here.before) path.unshift(here.point);
  return path;
}

// Each corner is rounded as widely as there is room for.
function rounded(path, isClear) {
  const turns = path.slice(1, -1);
  const points = [towards(path[0], path[1], RIM), ...turns, towards(last(path), path[path.length - 2], RIM)];
  const bends = turns.map((corner, n) => {
    const arm = (other, most) => towards(corner, other, Math.min(most, distance(corner, other) / 2));
    const arms = (most) => [arm(points[n], most), arm(points[n + 2], most)];
    const fits = ([entry, exit]) => isClear(curve(entry, corner, exit));
    const [entry, exit] = [40, 20, 10].map(arms).find(fits) ?? arms(5);
    return `L${written(entry)}Q${written(corner)} ${written(exit)}`;
  });
  return { d: `M${written(points[0])}${bends.join("")}L${written(last(points))}`, points };
}

function router(boxes, width, height) {
  const onMap = ({ x, y }) => x >= 2 && x <= width - 2 && y >= 2 && y <= height - 2;
  const within = ({ x, y }, { left, right, top, bottom }) =>
    x > left - CLEARANCE && x < right + CLEARANCE && y > top - CLEARANCE && y < bottom + CLEARANCE;
  const corners = boxes
    .flatMap(({ left, right, top, bottom }) => BERTHS.flatMap((berth) =>
      [left - berth, right + berth].flatMap((x) => [top - berth, bottom + berth].map((y) => ({ x, y, uses: 0 })))))
    .filter((corner) => onMap(corner) && !boxes.some((box) => within(corner, box)));
  const middles = [];

  return function route({ who, other, kind }, from, to) {
    const inTheWay = boxes.filter(({ discOf }) => discOf !== who && discOf !== other);
    const isClear = (points) => points.every((point, n) =>
      onMap(point) && (n === 0 || !inTheWay.some((box) => crosses(points[n - 1], point, box))));
    const middle = ({ points }) => points[6];
    const clear = (BOWS[kind] ?? BOWS.other).map((bow) => bowed(from, to, bow)).filter(({ points }) => isClear(points));
    const bow = clear.find((each) => middles.every((taken) => distance(taken, middle(each)) > 7)) ?? clear[0];
    if (bow) {
      middles.push(middle(bow));
      return bow;
    }
    const path = shortest(from, to, corners, isClear);
    for (const corner of path.slice(1, -1)) corner.uses += 1;
    return path.length ? rounded(path, isClear) : bowed(from, to, BOWS.other[0]);
  };
}

function drawLink({ kind }, { d, points }) {
  const [before, tip] = points.slice(-2);
  const degrees = (Math.atan2(before.y - tip.y, before.x - tip.x) * 180) / Math.PI;
  const transform = `translate(${written(tip)}) rotate(${degrees.toFixed(1)})`;
  return svg("g", { class: `link ${kind}` },
    svg("path", { d }),
    kind !== "bond" && svg("path", { class: "head", d: "M-1 0l8-3.5v7z", transform }));
}

function drawLinks(links, places, boxes, width, height) {
  const careful = links.length > 0 && links.length <= MOST_LINKS && boxes.length <= MOST_BOXES;
  const route = careful ? router(boxes, width, height) : (_, from, to) => bowed(from, to, BOWS.other[0]);
  return links.map((link) => {
    const drawn = drawLink(link, route(link, places.get(link.who), places.get(link.other)));
    Object.assign(drawn.dataset, { from: link.who, to: link.other });
    return drawn;
  });
}

export { drawLinks };
