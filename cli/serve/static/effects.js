// Effects and counters: the table's own list, the card that puts one on, and what a combatant has.
import { sidesOf } from "../../web/static/map.js";
import { capital, inWords, own, quoted, spaced } from "./helpers.js";
import { Notice } from "./notices.js";
import { Sender, useQueue, useSender } from "./sending.js";
import { DOUBLE_TAP } from "./stable-layout.js";
import { VerbButton } from "./verb-forms.js";
import { openWhy } from "./why.js";
import { html, sentence, useRef, useTable } from "./widgets.js";

const lineOf = (verb, ...words) => [verb, ...words.map((word) => quoted(String(word)))].join(" ");
const bears = (scene, who, name) => own(scene.state.combatants, who)?.effects?.includes(name);

function EffectList({ chosen, onChoose }) {
  const defined = useTable().scene.effects;
  return defined && html`
    <div class="chips effects" role="group" aria-label="Effects">
      ${Object.entries(defined).map(([name, terms]) => html`
        <button key=${name} title=${terms} aria-pressed=${name === chosen} onClick=${() => onChoose({ name, terms })}>
          ${inWords(name)}
        </button>`)}
      <${VerbButton} verb="define" class="plain" />
    </div>`;
}

// A tap puts it on a combatant or a whole side, or takes it off those who have it.
function Bearers({ effect: { name, terms } }) {
  const { scene } = useTable();
  const sender = useSender();
  const [enqueue, tappedAt] = [useQueue(sender), useRef(new Map()).current];

  function toggle(words, tokens) {
    const has = tokens.filter(({ who }) => bears(scene, who, name)).map(({ who }) => who);
    const lacks = tokens.map(({ who }) => who).filter((who) => !has.includes(who));
    const line = lacks.length ? lineOf("effect", lacks.join(), name) : lineOf("lift", has.join(), name);
    const tap = ({ timeStamp }) => {
      if (!(timeStamp - tappedAt.get(words) < DOUBLE_TAP)) enqueue(() => line);
      tappedAt.set(words, timeStamp);
    };
    return html`<button key=${words} aria-pressed=${!lacks.length} onClick=${tap}>${words}</button>`;
  }

  return html`
    <p class="quiet">${sentence(capital(terms))}. Tap whoever gets it, and again to take it off.</p>
    ${sidesOf(scene.picture).map((side) => {
      const members = scene.picture.tokens.filter((token) => token.side === side);
      const standing = members.filter(({ out }) => !out);
      return html`
        <div class="chips" key=${side}>
          ${standing.length > 1 && toggle(`All of ${spaced(side)}`, standing)}
          ${members.map((token) => toggle(token.who, [token]))}
        </div>`;
    })}
    <${Notice} sender=${sender} />`;
}

function EffectsOn({ who, mayTrace }) {
  const { scene, referee } = useTable();
  const sender = useSender();
  const { effects = [], "effect-terms": terms } = scene.state.combatants[who];
  const defined = scene.effects;
  if (!effects.length && !defined) return null;
  const words = (name) => html`<b>${inWords(name)}</b> ${sentence(own(terms, name) ?? "")}`;
  return html`
    <section class="stack" aria-label="Effects">
      <h3>Effects</h3>
      ${effects.map((name) => html`
        <div class="row heading borne" key=${name}>
          <div>${mayTrace
            ? html`<button class="plain" onClick=${() => openWhy(`${who}.effect-terms.${name}`, scene)}>${words(name)}</button>`
            : words(name)}</div>
          ${referee && html`<${Sender} class="small" aria-label=${`Take off ${spaced(name)}`}
            onClick=${() => sender.play(lineOf("lift", who, name))}>Take off<//>`}
        </div>`)}
      ${defined && html`<div class="chips">
        ${Object.entries(defined).filter(([name]) => !effects.includes(name)).map(([name, title]) => html`
          <${Sender} key=${name} title=${title} onClick=${() => sender.play(lineOf("effect", who, name))}>
            + ${inWords(name)}
          <//>`)}
        <${VerbButton} verb="effect" who=${who} class="plain" />
      </div>`}
      <${Notice} sender=${sender} />
    </section>`;
}

// Taps that come while one is on its way are added up. Only the referee adds to a counter.
function Counter({ who, name, left, most }) {
  const { scene, referee } = useTable();
  const sender = useSender();
  const [enqueue, unsent] = [useQueue(sender), useRef(0)];

  function step(by) {
    unsent.current += by;
    enqueue(() => {
      const change = unsent.current;
      unsent.current = 0;
      return change && lineOf(change < 0 ? "spend" : "gain", who, name, Math.abs(change));
    });
  }

  return html`
    <div class="counter" role="group" aria-label=${inWords(name)}>
      <button aria-label="Less" disabled=${!left} onClick=${() => step(-1)}>−</button>
      <button class="plain" onClick=${() => openWhy(`${who}.counters.${name}`, scene)}>
        <bdi>${inWords(name)}</bdi> <b>${left}</b>${most && `/${most}`}
      </button>
      ${referee && html`<button aria-label="More" disabled=${left >= most} onClick=${() => step(1)}>+</button>`}
    </div>
    <${Notice} sender=${sender} />`;
}

function Counters({ who }) {
  const { state, picture } = useTable().scene;
  const { badges } = picture.tokens.find((token) => token.who === who);
  const mostOf = (name) => badges.find(({ topic }) => topic === spaced(name))?.text.match(/\/(\d+)$/)?.[1];
  return Object.entries(state.combatants[who].counters ?? {}).map(([name, left]) => html`
    <${Counter} key=${`${who} ${name}`} ...${{ who, name, left }} most=${mostOf(name)} />`);
}

export { EffectList, Bearers, EffectsOn, Counters };
