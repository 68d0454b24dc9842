// Draws the map from its scale plan, zones, links and tokens, and reports taps on it.
import { colour, html, number, svg } from "./dom.js";
import { drawPlan } from "./scale-plan.js";
import { drawLinks } from "./token-links.js";
import { drawToken, pieces } from "./tokens.js";
import { drawTrack } from "./turn-track.js";
import { drawZones } from "./zones.js";

const USUAL_WIDTH = 380;

const sidesOf = ({ tokens }) => [...new Set(tokens.map((token) => token.side))];

const described = ({ tokens, scale, zones, gaps, links }) => [
  tokens.filter((t) => t.at).map((t) => `${t.who} at ${t.at.map(number)} ${scale.unit}.`),
  zones.map((zone) => `${zone.name} ${zone.note}: ${zone.members.join(", ") || "nobody"}.`),
  gaps.map((gap) => `${zones[gap.first].members} to ${zones[gap.second].members}: ${gap.text}.`),
  links.map((link) => `${link.who}, ${link.text}: ${link.other}.`),
].flat().join(" ");

function listen(drawing, plan, { onToken, onZone, onPoint, reach }) {
  function asButtons(selector, choose) {
    for (const node of drawing.querySelectorAll(selector)) {
      node.setAttribute("role", "button");
      node.setAttribute("tabindex", 0);
      node.addEventListener("click", () => choose(node.dataset));
      node.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        choose(node.dataset);
      });
    }
  }
  if (onToken) asButtons(".token", ({ who }) => onToken(who));
  if (onZone) asButtons(".zone.open", ({ zone }) => onZone(Number(zone)));
  if (onPoint && reach) {
    const ground = drawing.querySelector(".plan");
    ground.classList.add("open");
    ground.addEventListener("click", ({ clientX, clientY }) => {
      const box = drawing.getBoundingClientRect();
      const zoom = drawing.viewBox.baseVal.width / box.width;
      const point = plan.pointAt({ x: (clientX - box.left) * zoom, y: (clientY - box.top) * zoom });
      if (point) onPoint(point);
    });
  }
  if (onToken || onZone || onPoint) {
    drawing.setAttribute("role", "group");
    drawing.classList.add("playable");
  }
}

function map(picture, options) {
  const { width, sides, reach, selected, target, targets = [] } = options;
  const all = pieces(picture);
  const plan = (picture.scale || reach) && drawPlan(picture.scale, all.filter(({ at }) => at), options);
  const layers = [plan, drawZones(picture, all, plan?.bottom ?? 0, options)].filter(Boolean);
  const height = Math.max(...layers.map(({ bottom }) => bottom));
  if (!height) return [];

  const places = new Map(layers.flatMap((layer) => [...layer.places]));
  const tokens = all.filter(({ who }) => places.has(who)).map((piece) => {
    const { who, side } = piece;
    const cues = { selected: who === selected, target: who === target, targetable: targets.includes(who) };
    return drawToken(piece, places.get(who), colour(sides, side), cues);
  });
  const links = picture.links.filter(({ who, other }) => who !== other && places.has(who) && places.has(other));
  const boxes = [...layers, ...tokens].flatMap((each) => each.boxes);
  const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": described(picture) },
    layers.map(({ ground }) => ground),
    drawLinks(links, places, boxes, width, height),
    tokens.map(({ drawn }) => drawn),
    plan?.over);
  listen(drawing, plan, options);
  const legend = new Map(links.map(({ text, kind }) => [text, kind]));
  return [
    html("div", { class: "map" }, drawing),
    html("p", { class: "legend" }, [...legend].map(([text, kind]) => html("span", { class: kind }, text))),
  ];
}

// The options are listed in docs/replay-page.md. One that is null counts as left out.
function drawMap(element, picture, given = {}) {
  const stated = Object.entries(given).filter(([, value]) => value !== null && value !== undefined);
  const options = { sides: sidesOf(picture), ...Object.fromEntries(stated), width: given.width || USUAL_WIDTH };
  const focused = element.contains(document.activeElement) && document.activeElement.dataset;
  element.replaceChildren(...(picture.tokens.length ? map(picture, options) : []));
  if (picture.track.length) element.append(drawTrack(picture, options));
  if (!focused) return;
  [...element.querySelectorAll("[tabindex]")]
    .find(({ dataset }) => dataset.who === focused.who && dataset.zone === focused.zone)
    ?.focus({ preventScroll: true });
}

export { sidesOf, drawMap };
