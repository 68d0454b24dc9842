// Moves overlapping tokens apart on the scale plan.
// A spot is a piece with its true `x` and `y` in pixels, and a place is where it is drawn.
import { clamp, groupBy, last, leastBy, sum } from "./helpers.js";
import { LINE } from "./text-layout.js";
import { inRows, pitchOf } from "./tokens.js";

const [EDGE, MOST_PENS, FINEST_GRID] = [4, 3, 8];

const columnsIn = (width, cell) => Math.max(1, Math.floor((width - 2 * EDGE) / cell));
const widestCell = (spots) => Math.max(...spots.map(({ piece }) => piece.cell));
const byPoint = (spots) => [...groupBy(spots, ({ x }) => x).values()];

// Each at its true x in the first row with room, or null if that takes too many rows.
function stacked(spots, { height, pitch }) {
  const ends = [];
  const places = spots.map((spot) => {
    const free = ends.findIndex((end) => end <= spot.x - spot.piece.cell / 2);
    const row = free < 0 ? ends.length : free;
    ends[row] = spot.x + spot.piece.cell / 2;
    return { spot, x: spot.x, y: row * pitch };
  });
  if (ends.length * pitch > height) return null;
  const left = Math.min(...spots.map(({ x, piece }) => x - piece.cell / 2));
  return { spots, places, pens: [], left, right: Math.max(...ends) };
}

// A block of tokens. If they are at several points, it is in their order, and each has a caption.
function pen(spots, { height, pitch }) {
  const mixed = spots[0].x !== last(spots).x;
  const [cell, step] = [widestCell(spots), pitch + (mixed ? LINE : 0)];
  const columns = Math.ceil(spots.length / Math.floor(height / step));
  const rows = Math.ceil(spots.length / columns);
  const ordered = [...spots].sort((a, b) => a.x - b.x || a.piece.rank - b.piece.rank);
  const cells = mixed
    ? ordered.map((_, n) => ({ column: Math.floor(n / rows), row: n % rows }))
    : inRows(ordered.map(({ piece }) => piece), columns);
  const places = cells.map(({ column, row }, n) =>
    ({ spot: ordered[n], x: (column + 0.5) * cell, y: row * step, captioned: mixed }));
  return { spots, places, mixed, width: columns * cell, depth: rows * step };
}

// A pen for each point if there is room, and otherwise one for all.
function penned(spots, room) {
  const widthOf = (some) => sum(some.map(({ width }) => width));
  const apart = byPoint(spots).map((together) => pen(together, room));
  const pens = apart.length <= MOST_PENS && widthOf(apart) <= room.width - 2 * EDGE ? apart : [pen(spots, room)];
  const middle = sum(spots.map(({ x }) => x)) / spots.length;
  const left = clamp(middle - widthOf(pens) / 2, EDGE, room.width - EDGE - widthOf(pens));
  const put = pens.map((each, n) => ({ ...each, left: left + widthOf(pens.slice(0, n)) }));
  const places = put.flatMap((each) => each.places.map((place) => ({ ...place, x: each.left + place.x })));
  return { spots, places, pens: put, left, right: left + widthOf(pens) };
}

// On one line, height means nothing, so neighbours go one under another, and a crowd into pens.
function alongLine(spots, room) {
  const arranged = (some) => stacked(some, room) ?? penned(some, room);
  const clusters = [];
  for (const together of byPoint([...spots].sort((a, b) => a.x - b.x))) {
    let cluster = arranged(together);
    while (clusters.length && last(clusters).right > cluster.left) {
      cluster = arranged([...clusters.pop().spots, ...cluster.spots]);
    }
    clusters.push(cluster);
  }
  return { placed: clusters.flatMap(({ places }) => places), pens: clusters.flatMap(({ pens }) => pens) };
}

// Those who can stay where they are do, and then each of the rest takes the nearest free place.
// Nobody is moved into the shaded reach, where they would seem nearer than they are.
function overGround(spots, { width, height, pitch, cell }, isInReach) {
  const apart = (a, b) => Math.abs(a.x - b.x) >= (a.cell + b.cell) / 2 || a.y + a.depth <= b.y || b.y + b.depth <= a.y;
  const [placed, moved] = [[], []];
  for (const spot of spots) {
    const place = { spot, x: spot.x, y: spot.y, cell: spot.piece.cell, depth: pitchOf([spot.piece]) };
    if (placed.every((other) => apart(place, other))) placed.push(place);
    else moved.push({ ...place, depth: place.depth + LINE, captioned: true });
  }

  const grid = Math.max(FINEST_GRID, Math.min(cell / 2, moved.length / 3));
  const deepest = height + (pitch + LINE) * (2 + (2 * moved.length) / columnsIn(width, cell));
  // Each point keeps the places that are near it, so that hundreds of tokens need not all be compared.
  let points = [];
  for (let y = 0; y < deepest; y += grid) for (let x = EDGE; x < width; x += grid) points.push({ x, y, near: [] });
  function occupy(place) {
    for (const point of points) if (!apart({ x: point.x, y: point.y, cell, depth: pitch + LINE }, place)) point.near.push(place);
    points = points.filter(({ x, y }) => apart({ x, y, cell: 0, depth: 0 }, place));
  }
  if (moved.length) placed.forEach(occupy);
  for (const mover of moved) {
    const cost = ({ x, y, near }) => {
      const there = { x, y, cell: mover.cell, depth: mover.depth };
      if (Math.min(x, width - x) < mover.cell / 2 || !near.every((other) => apart(there, other))) return Infinity;
      if (isInReach(there) && !isInReach(mover)) return Infinity;
      // The ground grows only when it is full.
      return Math.hypot(x - mover.x, y - mover.y) + (y + mover.depth > height ? 1000 + 10 * y : 0);
    };
    const { x, y } = leastBy(points, cost) ?? { x: width / 2, y: Math.max(...placed.map((each) => each.y + each.depth)) };
    placed.push({ ...mover, x, y });
    occupy(last(placed));
  }
  return { placed, pens: [] };
}

export { columnsIn, alongLine, overGround };
