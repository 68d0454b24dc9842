// Measures and draws a token: its disc, label and status chips.
import { flags, svg } from "./dom.js";
import { healthLeft } from "./helpers.js";
import { clipped, lettered, LINE, narrowed, textWidth } from "./text-layout.js";
import { labels, marks } from "./token-labels.js";

const [RADIUS, FINGER, WIDEST_MARK] = [17, 46, 23];
const [CHIP, MOST_CHIPS] = [13, 3];
// Four of these, with their lanes, go across a phone.
const WIDEST_LABEL = 68;
const LABEL_TOP = RADIUS + 3;
// Left clear between neighbours, for links to pass along.
const [LANE_ACROSS, LANE_DOWN] = [11, 9];
const SIGHTS = "M-20 -10V-19H-11M20 -10V-19H11M-20 9V18H-11M20 9V18H11";

const chipWidth = (text) => textWidth(text, "chip") + 6;
const chipsOf = ({ badges, out }) =>
  out ? [] : badges.filter((badge) => badge.brief).slice(0, MOST_CHIPS);

// By `who`: whether they have a bond, and a rank by which those who share one are neighbours.
function bonding(tokens, links) {
  const partners = new Map(tokens.map(({ who }) => [who, []]));
  for (const { who, other } of links.filter(({ kind }) => kind === "bond")) {
    partners.get(who)?.push(other);
    partners.get(other)?.push(who);
  }
  const ranked = new Map();
  function visit(who) {
    if (ranked.has(who)) return;
    ranked.set(who, { rank: ranked.size, bonded: partners.get(who)?.length > 0 });
    partners.get(who)?.forEach(visit);
  }
  for (const { who } of tokens) visit(who);
  return ranked;
}

// A row and a column for each. With bonds, the rows run right and left in turn, to keep partners together.
function inRows(some, columns) {
  const winds = some.some(({ bonded }) => bonded);
  return some.map((_, n) => {
    const row = Math.floor(n / columns);
    return { row, column: winds && row % 2 ? columns - 1 - (n % columns) : n % columns };
  });
}

// A piece is a token with what it takes to lay it out. Its `cell` is the width that it needs.
function pieces({ tokens, links }) {
  const [marked, ranked] = [marks(tokens), bonding(tokens, links)];
  const labelled = labels(tokens, marked);
  return tokens.map((token) => {
    const [lines, chips] = [labelled.get(token.who), chipsOf(token)];
    const widest = Math.max(FINGER,
      ...lines.map((line) => textWidth(line, "label")), ...chips.map(({ brief }) => chipWidth(brief)));
    const cell = Math.min(WIDEST_LABEL, Math.ceil(widest)) + LANE_ACROSS;
    return { ...token, ...ranked.get(token.who), mark: marked.get(token.who), lines, chips, cell };
  });
}

// From one row's centres to the next's.
function pitchOf(row, { roomForChips = false } = {}) {
  const depth = ({ lines, chips }) => lines.length * LINE + (roomForChips ? MOST_CHIPS : chips.length) * CHIP;
  return RADIUS + LABEL_TOP + Math.max(LINE, ...row.map(depth)) + LANE_DOWN;
}

// What is left of an effect stands in brackets at its end, and is never cut.
const chipText = ({ brief }, room) =>
  clipped(brief, "chip", room - LANE_ACROSS - 6, brief.match(/\([^()]{1,5}\)$/)?.[0].length);

// All that hangs under the disc. A `caption` says where a token that was moved aside really is.
function labelBox({ lines, chips, cell }, { x, y, room = cell, caption }) {
  const width = Math.max(2 * RADIUS, caption ? textWidth(caption, "note") : 0,
    ...lines.map((line) => Math.min(WIDEST_LABEL, textWidth(line, "label"))),
    ...chips.map((chip) => chipWidth(chipText(chip, room))));
  const depth = (lines.length + (caption ? 1 : 0)) * LINE + chips.length * CHIP;
  return { left: x - width / 2, right: x + width / 2, top: y + LABEL_TOP, bottom: y + LABEL_TOP + depth };
}

function writing({ lines, chips, cell }, { room = cell, caption }) {
  const label = lettered(lines, "label", 0, LABEL_TOP, WIDEST_LABEL);
  const where = lettered(caption ? [caption] : [], "note", 0, label.box.bottom);
  return [label.drawn, where.drawn, chips.map((chip, n) => {
    const [text, y] = [chipText(chip, room), where.box.bottom + 1 + n * CHIP];
    return svg("g", { class: `chip ${chip.kind}` },
      svg("rect", { x: -chipWidth(text) / 2, y, width: chipWidth(text), height: CHIP - 1, rx: 3 }),
      svg("text", { y: y + 9 }, text));
  })];
}

function disc({ mark, health, out }) {
  const ring = { r: RADIUS - 1.5, pathLength: 1, transform: "rotate(-90)" };
  return svg("g", { class: "disc" },
    health?.full && [
      svg("circle", { class: "ring spent", ...ring }),
      svg("circle", { class: "ring", "stroke-dasharray": `${healthLeft(health)} 1`, ...ring }),
    ],
    svg("circle", { class: "body", r: RADIUS - 4 }),
    svg("text", { class: "mark", y: 4, ...narrowed(mark, "mark", WIDEST_MARK) }, mark),
    out && svg("path", { class: "cross", d: "M8 -16l8 8m0-8l-8 8" }));
}

// `cues` are the classes of a page on which somebody is choosing: selected, target and targetable.
function drawToken(piece, place, side, cues) {
  const { who, name, health, out, due, hidden } = piece;
  const { x, y } = place;
  const [label, halo] = [labelBox(piece, place), RADIUS + 3];
  const attributes = {
    class: `token ${side} ${flags({ out, due, hidden, ...cues })}`,
    transform: `translate(${x} ${y})`,
    "data-who": who,
  };
  return {
    drawn: svg("g", attributes,
      svg("title", {}, health ? `${name}: ${health.text}` : name),
      svg("rect", { class: "hit", x: -FINGER / 2, y: -halo, width: FINGER, height: label.bottom - y + halo }),
      (due || cues.selected) && svg("circle", { class: "halo", r: halo }),
      cues.targetable && !cues.target && svg("circle", { class: "cue", r: halo }),
      cues.target && svg("path", { class: "sights", d: SIGHTS }),
      disc(piece),
      writing(piece, place)),
    boxes: [label, { left: x - halo + 1, right: x + halo - 1, top: y - halo + 1, bottom: y + halo, discOf: who }],
  };
}

export { RADIUS, FINGER, LANE_ACROSS, inRows, pieces, pitchOf, labelBox, drawToken };
