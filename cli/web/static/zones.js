// Lays out and draws a map's zones as boxes, in one row if they fit and otherwise in several (shelves).
import { flags, svg } from "./dom.js";
import { clamp, groupBy, last, leastBy, sum } from "./helpers.js";
import { lettered, LINE, textWidth, wrapped } from "./text-layout.js";
import { FINGER, inRows, pitchOf, RADIUS } from "./tokens.js";

const [GUTTER, PADDING, BRACKET, WIDEST_WORD, MOST_ROWS] = [5, 4, 17, 110, 6];

const widestWord = (text, font) =>
  Math.min(WIDEST_WORD, Math.max(...text.split(" ").map((word) => textWidth(word, font))));

// How wide a zone must be to hold its members in so many rows.
function sized(zone, rows, width) {
  const cell = Math.max(0, ...zone.pieces.map((piece) => piece.cell));
  const columns = clamp(Math.ceil(zone.pieces.length / rows), 1, Math.floor((width - 2 * PADDING) / (cell || 1)));
  const least = Math.max(FINGER - 2 * PADDING, columns * cell, zone.leastWidth,
    widestWord(zone.name, "name"), widestWord(zone.note, "note"));
  return { ...zone, cell, wide: least + 2 * PADDING };
}

function shelved(zones, width) {
  const shelves = [];
  let used = Infinity;
  for (const zone of zones) {
    if (used + zone.wide > width) {
      shelves.push([]);
      used = 0;
    }
    last(shelves).push(zone);
    used += zone.wide + GUTTER;
  }
  return shelves;
}

// A bracket cannot join two shelves, so such a gap is written in the earlier zone.
function gapsInWords({ gaps }, shelf, zones) {
  const called = ({ name, members }) => members[0] ?? name;
  const far = gaps.filter(({ second }) => second > last(shelf).index);
  return [...groupBy(far, ({ text }) => text)]
    .map(([text, some]) => `${text} to ${some.map(({ second }) => called(zones[second])).join(", ")}`);
}

// Brackets that do not overlap share a lane.
function inLanes(gaps) {
  const lanes = [];
  return [...gaps].sort((a, b) => a.second - a.first - (b.second - b.first)).map((gap) => {
    const fits = (lane) => lane.every((each) => each.second <= gap.first || each.first >= gap.second);
    if (!lanes.some(fits)) lanes.push([]);
    const lane = lanes.findIndex(fits);
    lanes[lane].push(gap);
    return { ...gap, lane };
  });
}

// Shares out a shelf's width among its zones and the ranges between them, and finds its height.
function measured(shelf, zones, width, alone) {
  const gaps = shelf.flatMap((zone) => zone.gaps).filter(({ second }) => second <= last(shelf).index);
  const reaches = shelf.map(({ index }) =>
    gaps.find(({ first, second }) => first === index && second === index + 1)?.reach ?? 0);
  const free = width + GUTTER - sum(shelf.map(({ wide }) => wide + GUTTER));
  const stretch = (0.7 * free) / Math.max(1, sum(reaches));
  const spare = (free - stretch * sum(reaches)) / shelf.length;
  let left = 0;
  const boxes = shelf.map((zone, n) => {
    const [x, wide, trail] = [left, zone.wide + spare, reaches[n] * stretch];
    left += wide + GUTTER + trail;
    const inside = wide - 2 * PADDING;
    const rows = Math.ceil(zone.pieces.length / Math.max(1, Math.floor(inside / zone.cell + 0.001)));
    const title = wrapped(zone.name, "name", inside + 1, 3);
    const notes = [zone.note, ...gapsInWords(zone, shelf, zones)].flatMap((text) => wrapped(text, "note", inside + 1, 8));
    return { ...zone, x, wide, trail, rows, columns: Math.ceil(zone.pieces.length / rows), title, notes };
  });
  const most = (measure) => Math.max(...boxes.map(measure));
  const rows = most((box) => box.rows);
  // A single row always has room for its chips, so that it holds still as they come and go.
  const roomy = alone && rows === 1;
  const inRow = (row) => boxes.flatMap(({ pieces, columns }) => pieces.slice(row * columns, (row + 1) * columns));
  const pitches = Array.from({ length: rows }, (_, row) => pitchOf(inRow(row), { roomForChips: roomy }));
  const head = 5 + most((box) => box.title.length) * LINE + (rows ? 12 : 0) + (roomy ? 12 : 0);
  const tall = Math.max(FINGER, head + sum(pitches) + most((box) => box.notes.length) * LINE + 3);
  const brackets = inLanes(gaps);
  const lanes = Math.max(0, ...brackets.map(({ lane }) => lane + 1));
  return { boxes, brackets, pitches, head, tall, height: tall + lanes * BRACKET + (lanes ? 6 : 0) + GUTTER };
}

// The lowest arrangement wins, but one row is worth some height, since it shows the zones' order best.
function arranged(zones, width, wholeMap) {
  const choices = Array.from({ length: MOST_ROWS }, (_, n) => {
    const shelves = shelved(zones.map((zone) => sized(zone, n + 1, width)), width);
    return shelves.map((shelf) => measured(shelf, zones, width, wholeMap && shelves.length === 1));
  });
  return leastBy(choices, (shelves) => sum(shelves.map(({ height }) => height)) * (shelves.length > 1 ? 1.3 : 1));
}

function drawBox({ index, name, note, shaded, beyond, x, wide }, top, tall, writing, { open = [], chosen }) {
  const looks = { zone: true, shaded, beyond, open: open.includes(index), chosen: chosen === index };
  return svg("g", { class: flags(looks), "data-zone": index },
    svg("title", {}, [name, note].filter(Boolean).join(": ")),
    svg("rect", { class: "ground", x: x + 1, y: top + 1, width: wide - 2, height: tall - 2, rx: 8 }),
    writing.map(({ drawn }) => drawn));
}

function drawShelf({ boxes, brackets, pitches, head, tall }, top, layer, options) {
  const floor = top + tall;
  const middles = new Map(boxes.map(({ index, x, wide }) => [index, x + wide / 2]));
  for (const box of boxes) {
    const { x, wide, trail, title, notes, pieces, columns } = box;
    const room = (wide - 2 * PADDING) / columns;
    inRows(pieces, columns).forEach(({ row, column }, n) => {
      const y = top + head + RADIUS + sum(pitches.slice(0, row));
      layer.places.set(pieces[n].who, { x: x + PADDING + room * (column + 0.5), y, room });
    });
    const writing = [
      lettered(title, "name", x + wide / 2, top + 5),
      lettered(notes, "note", x + wide / 2, floor - 4 - notes.length * LINE),
    ].filter(({ drawn }) => drawn.length);
    layer.boxes.push(...writing.map((each) => each.box));
    layer.ground.push(drawBox(box, top, tall, writing, options),
      trail > 10 && svg("path", { class: "trail", d: `M${x + wide + 5} ${top + tall / 2}h${trail + GUTTER - 10}` }));
  }
  for (const { first, second, text, lane } of brackets) {
    const [from, to, y] = [middles.get(first) + 3, middles.get(second) - 3, floor + 12 + lane * BRACKET];
    const { drawn, box } = lettered([text], "note", (from + to) / 2, y - 7);
    const d = `M${from} ${y - 8}V${y}H${Math.max(from, box.left - 3)}M${Math.min(to, box.right + 3)} ${y}H${to}V${y - 8}`;
    layer.boxes.push(box);
    layer.ground.push(svg("path", { class: "gap", d }), drawn);
  }
}

function drawBeyond(names, firstIndex, layer, options) {
  const boxes = names.map((name, n) => {
    const [text] = wrapped(name, "name", options.width - 24, 1);
    return { index: firstIndex + n, name, text, beyond: true, wide: Math.max(64, textWidth(text ?? "", "name") + 24) };
  });
  for (const shelf of shelved(boxes, options.width)) {
    let x = (options.width + GUTTER - sum(shelf.map(({ wide }) => wide + GUTTER))) / 2;
    for (const box of shelf) {
      const title = lettered([box.text ?? ""], "name", x + box.wide / 2, layer.bottom + (FINGER - LINE) / 2);
      layer.boxes.push(title.box);
      layer.ground.push(drawBox({ ...box, x }, layer.bottom, FINGER, [title], options));
      x += box.wide + GUTTER;
    }
    layer.bottom += FINGER + GUTTER;
  }
}

function drawZones({ zones, gaps }, pieces, top, options) {
  const byName = new Map(pieces.map((piece) => [piece.who, piece]));
  const piecesIn = ({ members }) => members.map((who) => byName.get(who)).sort((a, b) => a.rank - b.rank);
  const gapsFrom = groupBy(gaps, ({ first }) => first);
  const leastWidth = Math.max(0, ...[...new Set(gaps.map(({ text }) => text))].map((text) => textWidth(text, "note") + 6));
  const filled = zones.map((zone, index) =>
    ({ ...zone, index, leastWidth, gaps: gapsFrom.get(index) ?? [], pieces: piecesIn(zone) }));
  const layer = { ground: [], places: new Map(), boxes: [], bottom: top };
  for (const shelf of arranged(filled, options.width, top === 0)) {
    drawShelf(shelf, layer.bottom, layer, options);
    layer.bottom += shelf.height;
  }
  drawBeyond(options.beyond ?? [], zones.length, layer, options);
  return layer;
}

export { drawZones };
