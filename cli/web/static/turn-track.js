// Draws the turn order, as a row or, if the names do not fit, as a list.
import { colour, flags, html } from "./dom.js";
import { sum } from "./helpers.js";
import { textWidth } from "./text-layout.js";

const [MOST_DEEP, PADDING] = [3, 16];

// The track's text is a little larger than the map's.
function widthOf({ name, members, notes }) {
  const widest = (words) => 1.05 * Math.max(0, ...words.map((word) => textWidth(word, "name")));
  if (!members.length && !notes.length) return widest([name]) + PADDING / 2;
  const names = (widest(members) + PADDING) * Math.ceil(members.length / MOST_DEEP);
  return Math.max(names, widest([name, ...notes.flatMap((note) => note.split(" "))]) + PADDING / 2);
}

function drawTrack({ track: stops, tokens }, { sides, width }) {
  const sideOf = new Map(tokens.map(({ who, side }) => [who, colour(sides, side)]));
  const listed = sum(stops.map(widthOf)) > width;
  return html("ol", { class: flags({ track: true, listed }) }, stops.map((stop) => {
    const { name, members, notes, now } = stop;
    const item = html("li", { class: flags({ now, empty: !members.length && !notes.length }) },
      html("b", {}, name),
      notes.map((note) => html("i", {}, note)),
      members.map((who) => html("span", { class: sideOf.get(who), "data-who": who }, who)));
    item.style.flexGrow = widthOf(stop);
    return item;
  }));
}

export { drawTrack };
