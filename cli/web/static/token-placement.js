// Moves overlapping tokens apart on the scale plan.
// A spot is a piece with its true `x` and `y` in pixels, and a place is where it is drawn.
import { clamp, groupBy, last, leastBy, sum } from "./helpers.js";
import { LINE } from "./text-layout.js";
import { inRows, pitchOf } from "./tokens.js";

const [EDGE, MOST_PENS, FINEST_GRID] = [4, 3, 8];
// The bare ground that is kept between sides that stand apart.
const GAP = 24;

const columnsIn = (width, cell) => Math.max(1, Math.floor((width - 2 * EDGE) / cell));
const widestCell = (spots) => Math.max(...spots.map(({ piece }) => piece.cell));
const byPoint = (spots) => [...groupBy(spots, ({ x }) => x).values()];

// Enough rows for the largest side and the rest to stand apart. Long names get a narrower gap.
function rowsToPart(pieces, width, cell) {
  const columns = Math.max(2, columnsIn(width - GAP, cell), Math.min(4, columnsIn(width, cell)));
  const most = Math.max(0, ...[...groupBy(pieces, ({ side }) => side).values()].map((side) => side.length));
  let rows = 1;
  while (Math.ceil(most / rows) + Math.ceil((pieces.length - most) / rows) > columns) rows++;
  return rows;
}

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

// Ways to cut a crowd into pens, best first. Cuts go between sides if they can, and at the widest gaps.
function partings(spots) {
  const points = byPoint(spots);
  const cuts = points.slice(1).map((after, n) => ({
    first: after[0],
    wide: after[0].x - points[n][0].x,
    parts: !after.some(({ piece }) => points[n].some((other) => other.piece.side === piece.side)),
  })).sort((a, b) => b.parts - a.parts || b.wide - a.wide).slice(0, MOST_PENS - 1).map(({ first }) => spots.indexOf(first));
  const cutAt = (some) => [0, ...some].sort((a, b) => a - b).map((from, n, all) => spots.slice(from, all[n + 1]));
  return [cuts, ...cuts.map((cut) => [cut]), []].map(cutAt);
}

// Each pen is as near to its place as its neighbours allow, with a gap between sides if there is room.
function spread(pens, width) {
  const sideOf = ({ piece }) => piece.side;
  const parted = pens.map((each, n) => n > 0 && sideOf(each.spots[0]) !== sideOf(last(pens[n - 1].spots)));
  const spare = width - 2 * EDGE - sum(pens.map((each) => each.width));
  const gaps = parted.map((apart) => (apart ? clamp(spare / sum(parted), 0, GAP) : 0));
  let edge = EDGE;
  const put = pens.map((each, n) => {
    const needed = sum(pens.slice(n).map((later) => later.width)) + sum(gaps.slice(n + 1));
    const middle = (each.spots[0].x + last(each.spots).x) / 2;
    const left = clamp(middle - each.width / 2, edge + gaps[n], width - EDGE - needed);
    edge = left + each.width;
    return { ...each, left };
  });
  return { put, spare, roomy: spare >= GAP * sum(parted) };
}

function penned(spots, room) {
  const ways = partings(spots).map((parts) => spread(parts.map((some) => pen(some, room)), room.width));
  const fitting = ways.filter(({ put, spare }) => put.length > 1 && spare >= 0);
  const { put } = fitting.find(({ roomy }) => roomy) ?? fitting[0] ?? last(ways);
  const places = put.flatMap((each) => each.places.map((place) => ({ ...place, x: each.left + place.x })));
  return { spots, places, pens: put, left: put[0].left, right: last(put).left + last(put).width };
}

// On one line, height means nothing, so neighbours go one under another, and a crowd into pens.
function alongLine(spots, room) {
  const arranged = (some) => stacked(some, room) ?? penned(some, room);
  const gapBetween = (a, b) =>
    (a.pens.length || b.pens.length) && last(a.spots).piece.side !== b.spots[0].piece.side ? GAP : 0;
  const clusters = [];
  for (const together of byPoint([...spots].sort((a, b) => a.x - b.x))) {
    let cluster = arranged(together);
    while (clusters.length && last(clusters).right + gapBetween(last(clusters), cluster) > cluster.left) {
      cluster = arranged([...clusters.pop().spots, ...cluster.spots]);
    }
    clusters.push(cluster);
  }
  return { placed: clusters.flatMap(({ places }) => places), pens: clusters.flatMap(({ pens }) => pens) };
}

// Gives how far a place goes into the gap between a mover and the nearest foe, if those two stand apart.
function trespass(mover, spots) {
  const distance = ({ x, y }) => Math.hypot(x - mover.x, y - mover.y);
  const foe = leastBy(spots.filter(({ piece }) => piece.side !== mover.spot.piece.side), distance);
  if (!foe) return () => 0;
  const [east, south] = [foe.x - mover.x, foe.y - mover.y].map((each) => each / distance(foe));
  const free = (distance(foe) - Math.hypot(east * mover.cell, south * mover.depth) - GAP) / 2;
  return ({ x, y }) => (free > 0 ? Math.max(0, (x - mover.x) * east + (y - mover.y) * south - free) : 0);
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
    const intoGap = trespass(mover, spots);
    const cost = ({ x, y, near }) => {
      const there = { x, y, cell: mover.cell, depth: mover.depth };
      if (Math.min(x, width - x) < mover.cell / 2 || !near.every((other) => apart(there, other))) return Infinity;
      if (isInReach(there) && !isInReach(mover)) return Infinity;
      if (intoGap(there)) return 1e6 + intoGap(there);
      // The ground grows only when the mover's part of it is full.
      return Math.hypot(x - mover.x, y - mover.y) + (y + mover.depth > height ? 1000 + 10 * y : 0);
    };
    const { x, y } = leastBy(points, cost) ?? { x: width / 2, y: Math.max(...placed.map((each) => each.y + each.depth)) };
    placed.push({ ...mover, x, y });
    occupy(last(placed));
  }
  return { placed, pens: [] };
}

export { columnsIn, rowsToPart, alongLine, overGround };
