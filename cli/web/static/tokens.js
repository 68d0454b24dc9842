// A token on the map: its disc, label and chips, and the room that they need.
"use strict";

(() => {
  const { svg, flags, healthLeft, marks, labels, textWidth, clipped, lettered, LINE } = Parts;
  const [RADIUS, FINGER, WIDEST_MARK] = [17, 46, 23];
  const [CHIP, MOST_CHIPS, WIDEST_CHIP] = [13, 3, 70];
  const LABEL_TOP = RADIUS + 3;
  // Left clear between neighbours, for links to pass along.
  const [LANE_ACROSS, LANE_DOWN] = [11, 9];

  const chipWidth = (text) => textWidth(text, "chip") + 6;
  const chipsOf = ({ badges, out }) =>
    out ? [] : badges.filter((badge) => badge.brief).slice(0, MOST_CHIPS);

  // Each token with its mark, the lines of its label, its chips, and the width of the cell that holds them.
  function pieces(tokens) {
    const marked = marks(tokens);
    const labelled = labels(tokens, marked);
    return tokens.map((token) => {
      const [lines, chips] = [labelled.get(token.who), chipsOf(token)];
      const widest = Math.max(FINGER,
        ...lines.map((line) => textWidth(line, "label")),
        ...chips.map(({ brief }) => Math.min(WIDEST_CHIP, chipWidth(brief))));
      return { ...token, mark: marked.get(token.who), lines, chips, cell: Math.ceil(widest) + LANE_ACROSS };
    });
  }

  // From one row's centres to the next's.
  function pitchOf(row, { roomForChips = false } = {}) {
    const depth = ({ lines, chips }) => lines.length * LINE + (roomForChips ? MOST_CHIPS : chips.length) * CHIP;
    return RADIUS + LABEL_TOP + Math.max(LINE, ...row.map(depth)) + LANE_DOWN;
  }

  // What hangs under the disc, measured from its centre. A `caption` says where a moved token really is.
  function writing({ lines, chips, cell }, { room = cell, caption }) {
    const label = lettered(lines, "label", 0, LABEL_TOP);
    const where = lettered(caption ? [caption] : [], "note", 0, label.box.bottom);
    const fitted = chips.map(({ brief, kind }, n) => {
      const text = clipped(brief, "chip", room - LANE_ACROSS - 6);
      return { text, kind, width: chipWidth(text), y: where.box.bottom + 1 + n * CHIP };
    });
    const half = Math.max(RADIUS, label.box.right, where.box.right, ...fitted.map(({ width }) => width / 2));
    const drawn = [label.drawn, where.drawn, fitted.map(({ text, kind, width, y }) =>
      svg("g", { class: `chip ${kind}` },
        svg("rect", { x: -width / 2, y, width, height: CHIP - 1, rx: 3 }),
        svg("text", { y: y + 9 }, text)))];
    return { drawn, half, bottom: where.box.bottom + chips.length * CHIP };
  }

  function disc({ mark, health, out }) {
    const ring = { r: RADIUS - 1.5, pathLength: 1, transform: "rotate(-90)" };
    const squeezed = textWidth(mark, "mark") > WIDEST_MARK && { textLength: WIDEST_MARK, lengthAdjust: "spacingAndGlyphs" };
    return svg("g", { class: "disc" },
      health?.full && [
        svg("circle", { class: "ring spent", ...ring }),
        svg("circle", { class: "ring", "stroke-dasharray": `${healthLeft(health)} 1`, ...ring }),
      ],
      svg("circle", { class: "body", r: RADIUS - 4 }),
      svg("text", { class: "mark", y: 4, ...squeezed }, mark),
      out && svg("path", { class: "cross", d: "M8 -16l8 8m0-8l-8 8" }));
  }

  const SIGHTS = "M-20 -10V-19H-11M20 -10V-19H11M-20 10V19H-11M20 10V19H11";

  // `cues` are the classes of a page on which somebody is choosing: selected, target and targetable.
  function drawToken(piece, place, side, cues) {
    const { who, name, health, out, due, hidden } = piece;
    const { x, y } = place;
    const { drawn, half, bottom } = writing(piece, place);
    const attributes = {
      class: `token ${side} ${flags({ out, due, hidden, ...cues })}`,
      transform: `translate(${x} ${y})`,
      "data-who": who,
    };
    return {
      drawn: svg("g", attributes,
        svg("title", {}, health ? `${name}: ${health.text}` : name),
        svg("rect", { class: "hit", x: -FINGER / 2, y: -RADIUS - 4, width: FINGER, height: bottom + RADIUS + 4, rx: 8 }),
        (due || cues.selected) && svg("circle", { class: "halo", r: RADIUS + 3 }),
        cues.targetable && !cues.target && svg("circle", { class: "cue", r: RADIUS + 3 }),
        cues.target && svg("path", { class: "sights", d: SIGHTS }),
        disc(piece),
        drawn),
      boxes: [
        { left: x - RADIUS, right: x + RADIUS, top: y - RADIUS, bottom: y + RADIUS, discOf: who },
        { left: x - half, right: x + half, top: y + LABEL_TOP, bottom: y + bottom },
      ],
    };
  }

  Object.assign(Parts, { RADIUS, FINGER, LANE_ACROSS, pieces, pitchOf, drawToken });
})();
