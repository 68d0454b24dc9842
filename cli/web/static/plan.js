// The part of a map that is to scale: its ground, its ruler, and how far somebody can go on it.
"use strict";

(() => {
  const { svg, number, clamp, last, leastBy, colour, lettered, textWidth, pitchOf } = Parts;
  const { columnsIn, alongLine, overGround, LINE, RADIUS, LANE_ACROSS } = Parts;
  const [HEADROOM, FOOT, RULER] = [14 + RADIUS, 22, 20];
  const [USUAL_DEPTH, OPEN_GROUND, LEAST_GROUND] = [240, 60, 10];

  const limited = (reach) => Boolean(reach?.at) && typeof reach.radius === "number";

  // The least and the most to show of one axis.
  function extent(axis, scale, reach) {
    const ends = scale ? [scale.low[axis], scale.high[axis]] : [0, axis ? 0 : OPEN_GROUND];
    if (reach?.at) ends.push(reach.at[axis] - (reach.radius ?? 0), reach.at[axis] + (reach.radius ?? 0));
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const more = Math.max(0, (reach && !limited(reach) ? OPEN_GROUND : LEAST_GROUND) - (high - low));
    return { middle: (low + high) / 2, span: high - low + more };
  }

  // It goes by the number of tokens and not by their places, so that the map holds still as they move.
  function depthFor(count, { width, cell, pitch }, flat) {
    const full = Math.ceil(count / columnsIn(width, cell)) * (pitch + LINE);
    if (!flat) return Math.max(USUAL_DEPTH + 30, full * (count > 6 ? 1.25 : 1));
    const rows = clamp(count > 6 ? 4 : Math.min(count, 3), 2, Math.floor(USUAL_DEPTH / pitch));
    return Math.max(rows * pitch, full);
  }

  function ticks(from, to, zoom, apart) {
    const rough = Math.max(1, apart / zoom);
    const step = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(rough))).find((n) => n >= rough);
    const first = Math.ceil(from / step);
    return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, n) => (first + n) * step);
  }

  // The point in whole numbers that is nearest to a tap and within reach, if there is one.
  function pulledBack(tap, reach, flat) {
    const from = limited(reach) ? reach.at : tap;
    const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
    const radius = limited(reach) ? reach.radius : Infinity;
    const share = Math.min(1, radius / (distance(tap, from) || 1));
    const aim = tap.map((each, axis) => from[axis] + (each - from[axis]) * share);
    const near = (value) => [0, -1, 1].map((n) => Math.round(value) + n);
    const points = near(aim[0]).flatMap((x) => (flat ? [tap[1]] : near(aim[1])).map((y) => [x, y]));
    return leastBy(points.filter((point) => distance(point, from) <= radius), (point) => distance(point, aim));
  }

  // A pen narrows to the stretch of the ruler where those in it really stand.
  function drawPen({ left, right, spots, pen }, floor) {
    const [top, bottom] = [HEADROOM - RADIUS - 8, HEADROOM - RADIUS + pen.depth - 4];
    const [from, to] = [left + 1, right - 1];
    const d = `M${from} ${top + 8}q0-8 8-8H${to - 8}q8 0 8 8V${bottom}`
      + `L${last(spots).x + 1} ${floor}H${spots[0].x - 1}L${from} ${bottom}z`;
    return svg("path", { class: "pen", d });
  }

  function drawPlan(scale, standing, { width, sides, reach, goal }) {
    const unit = scale?.unit ?? reach.unit ?? "";
    const flat = !scale || scale.low[1] === scale.high[1];
    const captionOf = ({ at }) => (flat ? `${number(at[0])} ${unit}` : at.map(number).join(", "));
    const pieces = standing.map((piece) =>
      ({ ...piece, cell: Math.max(piece.cell, textWidth(captionOf(piece), "note") + LANE_ACROSS) }));
    const room = { width, cell: Math.max(56, ...pieces.map(({ cell }) => cell)), pitch: pitchOf(pieces) };
    room.height = depthFor(pieces.length, room, flat);

    const [across, down] = [0, 1].map((axis) => extent(axis, scale, reach));
    const tall = room.height - room.pitch;
    const zoom = Math.min((width - room.cell - 10) / across.span, flat ? Infinity : tall / down.span);
    const x = (at) => width / 2 + (at - across.middle) * zoom;
    const y = (at) => HEADROOM + tall / 2 - (at - down.middle) * zoom;
    const groundAt = (point) =>
      [across.middle + (point.x - width / 2) / zoom, down.middle - (point.y - HEADROOM - tall / 2) / zoom];

    const spots = pieces.map((piece) => ({ piece, x: x(piece.at[0]), y: y(piece.at[1]) - HEADROOM }));
    const clusters = flat ? alongLine(spots, room) : [];
    const placed = flat
      ? clusters.flatMap(({ places }) => places).map((each) => ({ ...each, y: each.row * (each.step ?? room.pitch) }))
      : overGround(spots, room);
    const depth = Math.max(room.height, ...placed.map((each) => each.y + room.pitch + (each.captioned ? LINE : 0)));
    const floor = HEADROOM - RADIUS + depth + (flat ? FOOT - 8 : 0);
    const places = new Map(placed.map((each) => [each.spot.piece.who,
      { x: each.x, y: HEADROOM + each.y, caption: each.captioned && captionOf(each.spot.piece) }]));

    const [[west, north], [east, south]] = [{ x: 24, y: 14 }, { x: width - 24, y: floor - 4 }].map(groundAt);
    const apart = 14 + Math.max(...[west, east].map((at) => textWidth(`${number(Math.round(at))} ${unit}`, "note")));
    const [columns, rows] = [ticks(west, east, zoom, Math.max(50, apart)), flat ? [] : ticks(south, north, zoom, 50)];
    const ruler = columns.map((at) => lettered([`${number(at)} ${unit}`], "note", x(at), floor + 5));
    // A number at the edge gives way to a token that stands on it.
    const covered = ({ right, top, bottom }) => [...places.values()].some((place) =>
      place.x - room.cell / 2 < right + 4 && place.y - RADIUS - 10 < bottom && place.y + room.pitch > top);
    const edge = rows
      .map((at) => lettered([number(at)], "note", 4 + textWidth(number(at), "note") / 2, y(at) - LINE))
      .filter(({ box }) => !covered(box));

    function shade() {
      if (!limited(reach)) return svg("rect", { class: "reach anywhere", width, height: floor, rx: 8 });
      const [cx, r] = [x(reach.at[0]), reach.radius * zoom];
      if (flat) return svg("rect", { class: "reach", x: cx - r, width: 2 * r, height: floor });
      return svg("circle", { class: "reach", cx, cy: y(reach.at[1]), r });
    }

    function pin({ spot, captioned, ...place }) {
      const side = colour(sides, spot.piece.side);
      if (flat) return svg("circle", { class: `pin ${side}`, cx: spot.x, cy: floor, r: 3 });
      return captioned && [
        svg("path", { class: `tether ${side}`, d: `M${spot.x} ${HEADROOM + spot.y}L${place.x} ${HEADROOM + place.y}` }),
        svg("circle", { class: `pin ${side}`, cx: spot.x, cy: HEADROOM + spot.y, r: 3 }),
      ];
    }

    const flag = goal && svg("g", { class: "goal", transform: `translate(${x(goal[0])} ${flat ? floor : y(goal[1])})` },
      svg("path", { d: "M0 0C-3-6-7-9-7-14a7 7 0 0 1 14 0C7-9 3-6 0 0z" }),
      svg("circle", { cy: -14, r: 2.5 }));
    const line = reach?.at?.[1] ?? scale?.low[1] ?? 0;
    return {
      ground: [
        svg("g", { class: "plan" },
          svg("rect", { class: "ground", width, height: floor, rx: 8 }),
          columns.map((at) => svg("path", { class: "rule", d: `M${x(at)} 0V${floor}` })),
          rows.map((at) => svg("path", { class: "rule", d: `M0 ${y(at)}H${width}` })),
          clusters.filter(({ pen }) => pen).map((cluster) => drawPen(cluster, floor)),
          reach && shade()),
        placed.map(pin),
        goal && flat && svg("path", { class: "goal-line", d: `M${x(goal[0])} 0V${floor}` }),
        [...ruler, ...edge].map(({ drawn }) => drawn),
      ],
      over: flag,
      places,
      boxes: [...ruler, ...edge].map(({ box }) => box),
      bottom: floor + RULER,
      pointAt(point) {
        const [east, north] = groundAt(point);
        return pulledBack([east, flat ? line : north], reach, flat);
      },
    };
  }

  Object.assign(Parts, { drawPlan });
})();
