// The dialog with one combatant's sheet.
import { shown } from "../../web/static/why.js";
import { Dialogs } from "./dialogs.js";
import { Counters, EffectsOn } from "./effects.js";
import { inWords, own, quoted } from "./helpers.js";
import { Notice } from "./notices.js";
import { Sender, useSender } from "./sending.js";
import { VerbButton, VerbsFor } from "./verb-forms.js";
import { openWhy } from "./why.js";
import { html, sentence, useTable } from "./widgets.js";

const NO_FIGURES = ["name", "side", "asked", "options", "picked", "effects", "effect-terms", "counters"];

const mayTrace = ({ you }, who) => you.role === "referee" || you.combatants.includes(who);
const openSheet = (who) => Dialogs.open(who, html`<${Sheet} who=${who} />`);

const isEmpty = (value) =>
  value === null || value === false || (typeof value === "object" && !Object.keys(value).length);

// A map, such as skills, gives a figure for each of its keys.
function figuresOf(card) {
  const fields = Object.entries(card).filter(([key, value]) => !NO_FIGURES.includes(key) && !isEmpty(value));
  const isMap = ([, value]) => typeof value === "object" && !Array.isArray(value);
  const within = ([key, map]) => [key, Object.entries(map).filter(([, value]) => value !== 0 && !isEmpty(value))];
  return [["", fields.filter((field) => !isMap(field))], ...fields.filter(isMap).map(within)]
    .filter(([, figures]) => figures.length);
}

function Reveal({ who }) {
  const sender = useSender();
  return useTable().scene.state.combatants[who].unseen && html`
    <${Sender} onClick=${() => sender.play(`reveal ${quoted(who)}`)}>Show to the players<//>
    <${Notice} sender=${sender} />`;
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
    return traced ? html`<button onClick=${() => openWhy(path, scene)}>${words}</button>` : html`<div>${words}</div>`;
  }

  return html`
    <p class="quiet">
      <bdi>${card.name}</bdi>, of the side <bdi>${card.side}</bdi>.${traced && " Tap a figure for its history."}</p>
    ${referee && html`<${Reveal} who=${who} /><${VerbsFor} who=${who} />`}
    <${EffectsOn} who=${who} mayTrace=${traced} />
    ${traced && card.counters && (referee || !isEmpty(card.counters)) && html`
      <section class="stack" aria-label="Counters">
        <h3>Counters</h3>
        <div class="chips"><${Counters} who=${who} />${referee && html`<${VerbButton} verb="track" who=${who} class="plain" />`}</div>
      </section>`}
    ${figuresOf(card).map(([group, figures]) => html`
      <div>
        <h3>${inWords(group || "numbers")}</h3>
        <div class="figures">${figures.map((each) => figure(group, each))}</div>
      </div>`)}`;
}

export { mayTrace, openSheet, Reveal };
