// Draws the field: the map, and under it each side's roster.
import { colour, flags, html } from "./dom.js";
import { clamp, groupBy, healthLeft } from "./helpers.js";
import { drawMap, sidesOf } from "./map.js";
import { marks } from "./token-labels.js";

const [NARROWEST, WIDEST] = [280, 760];

function member({ who, name, health, badges, out, due }, mark) {
  const bar = health?.full && html("span", { class: "bar" }, html("span", {}));
  if (bar) bar.firstChild.style.width = `${100 * healthLeft(health)}%`;
  return html("li", { class: flags({ out, due, brief: out && badges.length === 1 }), "data-who": who },
    html("span", { class: "called" },
      html("span", { class: "mark", "aria-hidden": true }, mark),
      due && html("span", { class: "unseen" }, "To act: "),
      html("bdi", { class: "who" }, name)),
    health && html("span", { class: "health", "data-topic": health.field }, health.text),
    bar,
    badges.length && html("span", { class: "badges" },
      badges.map(({ text, kind, topic }) =>
        html("span", { class: `badge ${kind}`, "data-topic": topic || text }, text))));
}

function roster(tokens, sides) {
  if (!tokens.length) return html("p", { class: "quiet" }, "Nobody has joined yet.");
  const marked = marks(tokens);
  return html("div", { class: "roster" }, [...groupBy(tokens, ({ side }) => side)].map(([side, members]) =>
    html("div", { class: colour(sides, side) },
      html("p", { class: "side-name" }, side),
      html("ul", {}, members.map((token) => member(token, marked.get(token.who)))))));
}

function drawField(element, picture, sides, onToken) {
  sides ??= sidesOf(picture);
  const field = html("div", { class: "field" });
  const width = element.clientWidth && clamp(element.clientWidth, NARROWEST, WIDEST);
  drawMap(field, picture, { sides, width, onToken });
  field.append(roster(picture.tokens, sides));
  element.replaceChildren(field);
}

export { drawField };
