// Charts each side's health or chance of winning over the fight, with a cursor at the current entry.
import { colour, html, svg } from "./dom.js";
import { lastThat } from "./helpers.js";

// A chance is known only where it was simulated, so it is always given with its entry.
function sampledReading({ title, samples }, frames, index) {
  const seq = lastThat(frames.slice(0, index + 1), (frame) => samples[frame.seq])?.seq;
  const [texts, old] = [samples[seq] ?? [], seq !== frames[index]?.seq];
  if (texts.some(Boolean)) return { heading: `${title}${old ? ", last simulated" : ""} at #${seq}`, texts, old };
  return { heading: seq && !old ? `${title} at #${seq}: a stalemate` : `${title}: not simulated here`, texts };
}

const plainReading = ({ title, unit, sides }, _frames, index) =>
  ({ heading: title, texts: sides.map(([, values]) => ((values[index] ?? null) === null ? "" : values[index] + unit)) });

function drawChart(element, chart, frames, choose) {
  const { title, unit, sides, turn, samples } = chart;
  const [LEFT, RIGHT, TOP, FLOOR] = [32, 396, turn ? 16 : 8, 76];
  const names = sides.map(([side]) => side);
  const highest = (most, value) => Math.max(most, value ?? 0);
  const most = sides.flatMap(([, values]) => values).reduce(highest, 1);
  const x = (index) => LEFT + ((RIGHT - LEFT) * index) / Math.max(1, frames.length - 1);
  const y = (value) => FLOOR - ((FLOOR - TOP) * value) / most;

  const steps = (values) => values.map((value, index) => {
    const before = values[index - 1] ?? null;
    if (value === null) return "";
    if (before === null) return `M${x(index)} ${y(value)}`;
    return `H${x(index)}${value === before ? "" : `V${y(value)}`}`;
  }).join("");

  // Dots for what was simulated, joined by lines that a stalemate breaks.
  function dots(values, side) {
    const simulated = frames.flatMap(({ seq }, index) => (samples[seq] ? index : []));
    const known = (index) => (values[index] ?? null) !== null;
    const d = simulated.map((index, n) =>
      known(index) ? `${known(simulated[n - 1]) ? "L" : "M"}${x(index)} ${y(values[index])}` : "").join("");
    return svg("g", { class: side }, svg("path", { class: `series between ${side}`, d }),
      simulated.filter(known).map((index) => svg("circle", { class: "sample", cx: x(index), cy: y(values[index]), r: 2.2 })));
  }

  // Where there is no room to name every chapter, the longest are named first.
  const turns = frames.flatMap(({ chapter, seq }, index) =>
    chapter === frames[index - 1]?.chapter ? [] : { chapter, seq, from: x(index) });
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
  const chapters = named.map(({ chapter, seq, from }) => [
    svg("path", { class: "rule", d: `M${from} ${TOP}V${FLOOR + 14}` }),
    svg("text", { class: "start", x: from + 3, y: FLOOR + 13, "data-leads-to": seq }, chapter),
  ]);

  function turningPoint() {
    const at = x(frames.findIndex(({ seq }) => seq === turn));
    const late = at > (LEFT + RIGHT) / 2;
    return [
      svg("path", { class: "turn", d: `M${at} ${TOP - 13}V${FLOOR}` }),
      svg("a", { href: `#${turn}` },
        svg("rect", { class: "hit", x: late ? at - 115 : at, y: -6, width: 115, height: TOP + 8 }),
        svg("text", { class: `turning ${late ? "end" : "start"}`, x: at + (late ? -4 : 4), y: TOP - 5 },
          `Turning point, #${turn}`)),
    ];
  }

  const cursor = svg("path", { class: "cursor", d: `M0 ${TOP - 3}V${FLOOR}` });
  const drawing = svg("svg", { viewBox: "0 0 400 94", role: turn ? "group" : "img", "aria-label": title },
    [0, most].map((value) => [
      svg("path", { class: "rule", d: `M${LEFT} ${y(value)}H${RIGHT}` }),
      svg("text", { class: "end", x: LEFT - 3, y: y(value) + 3 }, (samples ? 100 * value : value) + unit),
    ]),
    chapters,
    sides.map(([side, values]) =>
      samples ? dots(values, colour(names, side)) : svg("path", { class: `series ${colour(names, side)}`, d: steps(values) })),
    cursor,
    turn ? turningPoint() : []);
  drawing.addEventListener("click", ({ target, clientX, clientY }) => {
    // A label leads to what it names, and not to the entry that happens to be under it.
    if (target.closest("a")) return;
    if (target.dataset.leadsTo) return choose(frames.find(({ seq }) => seq === Number(target.dataset.leadsTo)));
    const point = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
    const along = Math.max(0, Math.min(1, (point.x - LEFT) / (RIGHT - LEFT)));
    choose(frames[Math.round(along * (frames.length - 1))]);
  });

  const [heading, readings] = [html("span", {}), sides.map(() => html("b", {}))];
  element.hidden = !sides.length;
  element.replaceChildren(
    html("figcaption", {}, heading, names.map((side, n) =>
      html("span", { class: `key ${colour(names, side)}` }, `${side} `, readings[n]))),
    drawing);

  return function moveCursor(frame) {
    const index = frames.indexOf(frame);
    cursor.setAttribute("visibility", index < 0 ? "hidden" : "visible");
    cursor.setAttribute("transform", `translate(${x(index)})`);
    const reading = (samples ? sampledReading : plainReading)(chart, frames, index);
    heading.textContent = reading.heading;
    element.classList.toggle("old", Boolean(reading.old));
    for (const [n, each] of readings.entries()) each.textContent = reading.texts[n] ?? "";
  };
}

export { drawChart };
