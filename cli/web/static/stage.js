// Draws a frame's caption and field, and keeps the keyboard's focus while they are replaced.
import { flags, html } from "./dom.js";
import { drawField } from "./field.js";
import { numbered } from "./writeup.js";

function caption(frame, story) {
  const { when, amended } = frame;
  const badge = (text) => html("span", { class: `badge ${text}` }, text);
  const remarks = amended?.remarks.map((words) => html("p", { class: "remark" },
    words.map((each) => (typeof each === "string" ? each : story.link(each)))));
  return [
    html("p", { class: "when" },
      html("b", {}, when), frame.ruling && badge("ruling"), frame.undone && badge("undone"),
      html("button", { id: "explain", "aria-keyshortcuts": "w" }, `Why #${frame.seq}?`)),
    html("p", { class: flags({ origin: true, badged: amended?.badges.length }) },
      html("span", {}, story.cited(frame.seq, amended?.was)),
      amended?.badges.map((text) => html("span", { class: "badge amendment" }, text))),
    html("div", { class: flags({ told: true, gone: amended?.gone }), "data-seq": frame.seq },
      amended?.gone && remarks,
      html("p", { class: "text" }, numbered(frame.text.join(" "), frame.links, frame.seq)),
      !amended?.gone && remarks,
      frame.notes.map((note) => html("p", { class: "note" }, note)),
      html("code", {}, frame.line)),
  ];
}

function makeButtons(field) {
  for (const figure of field.querySelectorAll("[data-topic]")) {
    const attributes = { class: figure.className, "data-topic": figure.dataset.topic };
    figure.replaceWith(html("button", { ...attributes, title: "Why?" }, figure.textContent));
  }
  // Whoever has no token on the map is reached by their name.
  const drawn = new Set([...field.querySelectorAll(".token")].map(({ dataset }) => dataset.who));
  for (const member of field.querySelectorAll(".roster [data-who]")) {
    const name = member.querySelector(".called");
    if (!drawn.has(member.dataset.who)) name.replaceWith(html("button", { class: "called" }, [...name.childNodes]));
  }
}

// The focus goes back to the same thing, or else to the same combatant, or else to "Why?".
function refocus(stage, old) {
  const whose = (node) => node.closest("[data-who]")?.dataset.who;
  const theirs = [...stage.querySelectorAll("#explain, #field button, .token")].filter((node) => whose(node) === whose(old));
  const same = theirs.find((node) => node.dataset.topic === old.dataset.topic);
  (same ?? theirs[0] ?? stage.querySelector("#explain")).focus({ preventScroll: true });
}

function drawStage(stage, frame, story, sides, onToken) {
  const [focused, field] = [document.activeElement, stage.querySelector("#field")];
  stage.querySelector("#now").replaceChildren(...caption(frame, story));
  drawField(field, frame.picture, sides, onToken);
  makeButtons(field);
  if (focused && !focused.isConnected) refocus(stage, focused);
}

// One least height for the whole fight keeps the map still, but for the longest tenth of the entries.
function reserveCaption(stage, frames) {
  const lengths = frames.map(({ text, notes }) => [...text, ...notes].join(" ").length).sort((a, b) => a - b);
  const usual = lengths[Math.floor(lengths.length * 0.9)] ?? 0;
  const perLine = stage.querySelector("#now").clientWidth / 7.4;
  stage.style.setProperty("--lines", Math.max(4, Math.min(7, 1 + Math.ceil(usual / perLine))));
}

export { drawStage, reserveCaption };
