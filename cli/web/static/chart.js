// Charts each side's health or chance of winning over the fight, with a cursor at the current entry.
import { colour, html, svg } from "./dom.js";

function drawChart(element, { title, unit, sides, top, turn }, frames, choose) {
  const [LEFT, RIGHT, TOP, FLOOR] = [32, 396, turn ? 16 : 8, 76];
  const names = sides.map(([side]) => side);
  const highest = (most, value) => Math.max(most, value ?? 0);
  const most = sides.flatMap(([, values]) => values).reduce(highest, top);
  const x = (index) => LEFT + ((RIGHT - LEFT) * index) / Math.max(1, frames.length - 1);
  const y = (value) => FLOOR - ((FLOOR - TOP) * value) / most;

  const steps = (values) => values.map((value, index) => {
    const before = values[index - 1] ?? null;
    if (value === null) return "";
    if (before === null) return `M${x(index)} ${y(value)}`;
    return `H${x(index)}${value === before ? "" : `V${y(value)}`}`;
  }).join("");

  // Where there is no room to name every chapter, the longest are named first.
  const turns = frames.flatMap(({ chapter }, index) =>
    chapter === frames[index - 1]?.chapter ? [] : { chapter, from: x(index) });
  const named = [];
  turns
    .map((each, n) => ({
      ...each, to: each.from + each.chapter.length * 6 + 6, long: (turns[n + 1]?.from ?? RIGHT) - each.from,
    }))
    .sort((a, b) => b.long - a.long)
    .forEach((each) => {
      const clear = named.every(({ from, to }) => each.to <= from || each.from >= to);
      if (clear && each.to <= RIGHT + 10) named.push(each);
    });
  const chapters = named.map(({ chapter, from }) => [
    svg("path", { class: "rule", d: `M${from} ${TOP}V${FLOOR + 14}` }),
    svg("text", { class: "start", x: from + 3, y: FLOOR + 13 }, chapter),
  ]);

  function turningPoint() {
    const at = x(frames.findIndex(({ seq }) => seq === turn));
    const late = at > (LEFT + RIGHT) / 2;
    return [
      svg("path", { class: "turn", d: `M${at} ${TOP - 13}V${FLOOR}` }),
      svg("text", { class: `turning ${late ? "end" : "start"}`, x: at + (late ? -4 : 4), y: TOP - 5 },
        `Turning point, #${turn}`),
    ];
  }

  const cursor = svg("path", { class: "cursor", d: `M0 ${TOP - 3}V${FLOOR}` });
  const drawing = svg("svg", { viewBox: "0 0 400 94", role: "img", "aria-label": title },
    [0, most].map((value) => [
      svg("path", { class: "rule", d: `M${LEFT} ${y(value)}H${RIGHT}` }),
      svg("text", { class: "end", x: LEFT - 3, y: y(value) + 3 }, value + unit),
    ]),
    chapters,
    sides.map(([side, values]) =>
      svg("path", { class: `series ${colour(names, side)}`, d: steps(values) })),
    turn ? turningPoint() : [],
    cursor);
  drawing.addEventListener("click", ({ clientX, clientY }) => {
    const point = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
    const along = Math.max(0, Math.min(1, (point.x - LEFT) / (RIGHT - LEFT)));
    choose(frames[Math.round(along * (frames.length - 1))]);
  });

  const readings = sides.map(() => html("b", {}));
  element.hidden = !sides.length;
  element.replaceChildren(
    html("figcaption", {}, html("span", {}, title), names.map((side, n) =>
      html("span", { class: `key ${colour(names, side)}` }, `${side} `, readings[n]))),
    drawing);

  return function moveCursor(frame) {
    const index = frames.indexOf(frame);
    cursor.setAttribute("visibility", index < 0 ? "hidden" : "visible");
    cursor.setAttribute("transform", `translate(${x(index)})`);
    sides.forEach(([, values], n) => {
      readings[n].textContent = (values[index] ?? null) === null ? "" : values[index] + unit;
    });
  };
}

export { drawChart };
