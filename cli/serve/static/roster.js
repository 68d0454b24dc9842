// The list of combatants with their health, and the dialog with one combatant's sheet.
import { colour } from "../../web/static/dom.js";
import { sidesOf } from "../../web/static/map.js";
import { marks } from "../../web/static/token-labels.js";
import { shown } from "../../web/static/why.js";
import { Dialogs } from "./dialogs.js";
import { classes, inWords, own } from "./helpers.js";
import { VerbButton, VerbsFor } from "./verb-forms.js";
import { openWhy } from "./why.js";
import { html, sentence, useTable } from "./widgets.js";

const CARD_NOISE = ["name", "side", "asked", "options", "picked"];

const mayTrace = ({ you }, who) => you.role === "referee" || you.combatants.includes(who);
const openSheet = (who) => Dialogs.open(who, html`<${Sheet} who=${who} />`);

function Member({ token, mark, acting }) {
  const { scene } = useTable();
  const { who, name, health, badges, out } = token;
  const [due, done] = [scene.turn.due.includes(who), scene.turn.done.includes(who)];
  const left = health?.full && Math.max(0, Math.min(1, 1 - health.lost / health.full));
  return html`
    <li class=${classes({ out, due, acting: who === acting.actor })} data-who=${who} data-anchor>
      <button class="who" aria-pressed=${who === acting.actor} aria-label=${name} title=${name}
        onClick=${() => acting.tap(who)}>
        <span class="mark">${mark}</span><bdi>${name}</bdi>
      </button>
      ${(due || done) && html`<span class=${`badge ${done ? "boon" : "due"}`}>${done ? "✓ done" : "to act"}</span>`}
      ${health && (mayTrace(scene, who)
        ? html`<button class="health" title="Its history"
          onClick=${() => openWhy(`${who}.${health.field}`)}>${health.text}</button>`
        : html`<span class="health quiet">${health.text}</span>`)}
      ${health?.full > 0 && html`<span class="bar"><span style=${{ width: `${100 * left}%` }} /></span>`}
      ${badges.length > 0 && html`<span class="notes" title=${badges.map(({ text }) => text).join(", ")}>
        ${badges.map(({ text, kind }) => html`<span class=${`badge ${kind}`}>${text}</span>`)}</span>`}
    </li>`;
}

function Roster({ acting }) {
  const { scene: { picture, state }, referee } = useTable();
  const [sides, marked] = [sidesOf(picture), marks(picture.tokens)];
  return html`
    <section id="people" class="scrolls" aria-label="Combatants">
      ${sides.map((side) => html`
        <div key=${side} class=${colour(sides, side)}>
          <p class="side-name">${side}</p>
          <ul>${picture.tokens.filter((token) => token.side === side).map((token) => html`
            <${Member} key=${token.who} token=${token} mark=${marked.get(token.who)} acting=${acting} />`)}</ul>
        </div>`)}
      ${!sides.length && html`<p class="quiet">Nobody has joined yet.</p>`}
      ${referee && !state.ended && html`<${VerbButton} verb="join" class=${classes({ primary: !sides.length })} />`}
    </section>`;
}

const isEmpty = (value) =>
  value === null || value === false || (typeof value === "object" && !Object.keys(value).length);

// A map, such as skills, gives a figure for each of its keys.
function figuresOf(card) {
  const fields = Object.entries(card).filter(([key, value]) => !CARD_NOISE.includes(key) && !isEmpty(value));
  const isMap = ([, value]) => typeof value === "object" && !Array.isArray(value);
  const within = ([key, map]) => [key, Object.entries(map).filter(([, value]) => value !== 0 && !isEmpty(value))];
  return [["", fields.filter((field) => !isMap(field))], ...fields.filter(isMap).map(within)]
    .filter(([, figures]) => figures.length);
}

function Sheet({ who }) {
  const { scene, referee } = useTable();
  const card = own(scene.state.combatants, who);
  if (!card) return html`<p>${who} is no longer in the fight.</p>`;
  const traced = mayTrace(scene, who);

  function figure(group, [key, value]) {
    const label = (!group && own(scene.labels, key)) || inWords(key);
    const words = html`<span>${label}</span><b>${sentence(shown(value))}</b>`;
    const path = [who, group, key].filter(Boolean).join(".");
    const size = classes({ wide: group === "effect-terms" });
    return traced
      ? html`<button class=${size} onClick=${() => openWhy(path)}>${words}</button>`
      : html`<div class=${size}>${words}</div>`;
  }

  return html`
    <p class="quiet">
      <bdi>${card.name}</bdi>, of the side <bdi>${card.side}</bdi>.${traced && " Tap a figure for its history."}</p>
    ${referee && html`<${VerbsFor} who=${who} />`}
    ${figuresOf(card).map(([group, figures]) => html`
      <div>
        ${group && html`<h3>${inWords(group)}</h3>`}
        <div class="figures">${figures.map((each) => figure(group, each))}</div>
      </div>`)}`;
}

export { openSheet, Roster };
