// Draws the part of a map that is to scale: the ground, the ruler and the movement range.
import { colour, number, svg } from "./dom.js";
import { clamp, last, leastBy } from "./helpers.js";
import { lettered, LINE, textWidth } from "./text-layout.js";
import { alongLine, columnsIn, overGround, rowsToPart } from "./token-placement.js";
import { labelBox, LANE_ACROSS, pitchOf, RADIUS } from "./tokens.js";

const [HEADROOM, FOOT, RULER] = [14, 20, 20];
const [USUAL_DEPTH, OPEN_GROUND, LEAST_GROUND] = [240, 60, 10];
const FIRST_ROW = HEADROOM + RADIUS;

const limited = (reach) => Boolean(reach?.at) && typeof reach.radius === "number";

// What to show of one axis.
function extent(axis, scale, reach) {
  const ends = scale ? [scale.low[axis], scale.high[axis]] : [0, axis ? 0 : OPEN_GROUND];
  if (reach?.at) ends.push(reach.at[axis] - (reach.radius ?? 0), reach.at[axis] + (reach.radius ?? 0));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  return { middle: (low + high) / 2, span: Math.max(high - low, reach && !limited(reach) ? OPEN_GROUND : LEAST_GROUND) };
}

// The height goes by the sizes of the sides and not by their places, so that the map holds still.
function roomFor(pieces, width, flat) {
  const [cell, pitch] = [Math.max(56, ...pieces.map((piece) => piece.cell)), pitchOf(pieces)];
  const count = pieces.length;
  const packed = Math.ceil(count / columnsIn(width, cell)) * (pitch + LINE);
  const parted = rowsToPart(pieces, width, cell) * (pitch + LINE);
  const rows = clamp(count > 6 ? 4 : Math.min(count, 3), 2, Math.floor(USUAL_DEPTH / pitch));
  const height = flat ? Math.max(rows * pitch, packed, parted) : Math.max(USUAL_DEPTH + FOOT, 1.2 * packed);
  return { width, height, cell, pitch };
}

// From the ground's units to pixels, and back.
function projection(scale, reach, { width, height, cell, pitch }, flat) {
  const [across, down] = [0, 1].map((axis) => extent(axis, scale, reach));
  const zoom = Math.min((width - cell - 10) / across.span, flat ? Infinity : (height - pitch) / down.span);
  const centre = { x: width / 2, y: FIRST_ROW + (height - pitch) / 2 };
  return {
    zoom,
    x: (at) => centre.x + (at - across.middle) * zoom,
    y: (at) => centre.y - (at - down.middle) * zoom,
    groundAt: ({ x, y }) => [across.middle + (x - centre.x) / zoom, down.middle - (y - centre.y) / zoom],
  };
}

function ticks(from, to, zoom, apart) {
  const rough = Math.max(1, apart / zoom);
  const step = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(rough))).find((n) => n >= rough);
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, n) => (first + n) * step);
}

function grid({ x, y, zoom, groundAt }, { width, floor, unit, flat }, labels) {
  const [[west, north], [east, south]] = [{ x: 24, y: 14 }, { x: width - 24, y: floor - 4 }].map(groundAt);
  const measure = (at) => `${number(at)} ${unit}`;
  const apart = 14 + Math.max(32, ...[west, east].map((at) => textWidth(measure(Math.round(at)), "note")));
  const [columns, rows] = [ticks(west, east, zoom, apart), flat ? [] : ticks(south, north, zoom, 46)];
  // A number at the edge gives way to a token that stands on it.
  const covered = ({ right, top, bottom }) =>
    labels.some((label) => label.left < right + 8 && label.top - 3 * RADIUS < bottom && label.bottom + 8 > top);
  return {
    rules: [...columns.map((at) => `M${x(at)} 0V${floor}`), ...rows.map((at) => `M0 ${y(at)}H${width}`)]
      .map((d) => svg("path", { class: "rule", d })),
    numbers: [
      ...columns.map((at) => lettered([measure(at)], "note", x(at), floor + 5)),
      ...rows.map((at) => lettered([number(at)], "note", 4 + textWidth(number(at), "note") / 2, y(at) - LINE))
        .filter(({ box }) => !covered(box)),
    ],
  };
}

// A pen narrows to the stretch of the ruler where those in it really stand.
function drawPen({ left, width, depth, spots }, floor) {
  const [top, bottom, from, to] = [HEADROOM - 8, HEADROOM + depth + 5, left + 1, left + width - 1];
  const d = `M${from} ${top + 8}q0-8 8-8H${to - 8}q8 0 8 8V${bottom}`
    + `L${last(spots).x + 1} ${floor}H${spots[0].x - 1}L${from} ${bottom}z`;
  return svg("path", { class: "pen", d });
}

function drawReach(reach, { x, y, zoom }, { width, floor, flat }) {
  if (!limited(reach)) return svg("rect", { class: "reach anywhere", width, height: floor, rx: 8 });
  const [cx, r] = [x(reach.at[0]), reach.radius * zoom];
  if (flat) return svg("rect", { class: "reach", x: cx - r, width: 2 * r, height: floor });
  return svg("circle", { class: "reach", cx, cy: y(reach.at[1]), r });
}

const drawPin = (cx, cy) => svg("circle", { class: "pin", cx, cy, r: 3 });

const drawTether = ({ spot, x, y }, sides) => svg("g", { class: colour(sides, spot.piece.side) },
  svg("path", { class: "tether", d: `M${spot.x} ${FIRST_ROW + spot.y}L${x} ${FIRST_ROW + y}` }),
  drawPin(spot.x, FIRST_ROW + spot.y));

// Bare ground behind a label, so that no rule or tether shows through it.
const drawClearing = ({ left, right, top, bottom }) =>
  svg("rect", { class: "clearing", x: left - 1, y: top, width: right - left + 2, height: bottom - top + 1 });

const drawGoal = (x, y) => svg("g", { class: "goal", transform: `translate(${x} ${y})` },
  svg("path", { d: "M0 0C-3-6-8-10-8-16a8 8 0 0 1 16 0C8-10 3-6 0 0z" }),
  svg("circle", { cy: -16, r: 3 }));

// The point in whole numbers that is nearest to a tap and within reach, if there is one.
function pulledBack(tap, reach, flat) {
  const [from, radius] = limited(reach) ? [reach.at, reach.radius] : [tap, Infinity];
  const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
  const share = Math.min(1, radius / (distance(tap, from) || 1));
  const aim = tap.map((each, axis) => from[axis] + (each - from[axis]) * share);
  const near = (value) => [0, -1, 1].map((n) => Math.round(value) + n);
  const points = near(aim[0]).flatMap((x) => (flat ? [tap[1]] : near(aim[1])).map((y) => [x, y]));
  return leastBy(points.filter((point) => distance(point, from) <= radius), (point) => distance(point, aim));
}

function drawPlan(scale, standing, { width, sides, reach, goal }) {
  const unit = scale?.unit ?? reach.unit ?? "";
  const flat = !scale || scale.low[1] === scale.high[1];
  const captionOf = ({ at }) => (flat ? `${number(at[0])} ${unit}` : at.map(number).join(", "));
  const pieces = standing.map((piece) =>
    ({ ...piece, cell: Math.max(piece.cell, textWidth(captionOf(piece), "note") + LANE_ACROSS) }));
  const room = roomFor(pieces, width, flat);
  const view = projection(scale, reach, room, flat);

  const spots = pieces.map((piece) => ({ piece, x: view.x(piece.at[0]), y: view.y(piece.at[1]) - FIRST_ROW }));
  const isInReach = ({ x, y }) => {
    const [east, north] = view.groundAt({ x, y: FIRST_ROW + y });
    return limited(reach) && Math.hypot(east - reach.at[0], north - reach.at[1]) <= reach.radius + RADIUS / view.zoom;
  };
  const { placed, pens } = flat ? alongLine(spots, room) : overGround(spots, room, isInReach);
  const floor = HEADROOM + (flat ? room.height + FOOT : Math.max(room.height, ...placed.map(({ y, depth }) => y + depth)));
  const places = new Map(placed.map(({ spot: { piece }, x, y, captioned }) =>
    [piece.who, { x, y: FIRST_ROW + y, caption: captioned && captionOf(piece) }]));

  const frame = { width, floor, unit, flat };
  const labels = pieces.map((piece) => labelBox(piece, places.get(piece.who)));
  const { rules, numbers } = grid(view, frame, labels);
  const writing = [...numbers, ...pens.filter(({ mixed }) => !mixed).map((pen) =>
    lettered([`at ${captionOf(pen.spots[0].piece)}`], "note", pen.left + pen.width / 2, HEADROOM + pen.depth - 8))];

  return {
    ground: [
      svg("g", { class: "plan" },
        // The ruler can be tapped too, since a crowd may leave little else.
        svg("rect", { class: "hit", width, height: floor + RULER }),
        svg("rect", { class: "ground", width, height: floor, rx: 8 }),
        rules,
        !flat && placed.filter(({ captioned }) => captioned).map((place) => drawTether(place, sides)),
        goal && flat && svg("path", { class: "goal-line", d: `M${view.x(goal[0])} 0V${floor}` }),
        labels.map(drawClearing),
        pens.map((pen) => drawPen(pen, floor)),
        reach && drawReach(reach, view, frame)),
      flat && spots.map((spot) => drawPin(spot.x, floor)),
      writing.map(({ drawn }) => drawn),
    ],
    over: goal && drawGoal(view.x(goal[0]), flat ? floor : view.y(goal[1])),
    places,
    boxes: writing.map(({ box }) => box),
    bottom: floor + RULER,
    pointAt(point) {
      const [east, north] = view.groundAt(point);
      return pulledBack([east, flat ? reach.at?.[1] ?? scale?.low[1] ?? 0 : north], reach, flat);
    },
  };
}

export { drawPlan };
