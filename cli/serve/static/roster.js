// The list of combatants, with their health.
import { colour } from "../../web/static/dom.js";
import { sidesOf } from "../../web/static/map.js";
import { marks } from "../../web/static/token-labels.js";
import { classes, spaced } from "./helpers.js";
import { mayTrace } from "./sheet.js";
import { VerbButton } from "./verb-forms.js";
import { openWhy } from "./why.js";
import { html, useTable } from "./widgets.js";

const Badges = ({ badges, wraps }) => badges.length > 0 && html`
  <span class=${classes({ notes: true, wraps })} title=${badges.map(({ text }) => text).join(", ")}>
    ${badges.map(({ text, kind }) => html`<span class=${`badge ${kind}`}>${text}</span>`)}
  </span>`;

function Member({ token, mark, acting }) {
  const { scene } = useTable();
  const { who, name, health, badges, out, hidden } = token;
  const [due, done] = [scene.turn.due.includes(who), scene.turn.done.includes(who)];
  const counters = Object.keys(scene.state.combatants[who].counters ?? {}).map(spaced);
  const isInvented = ({ topic }) => topic.startsWith("effect ") || counters.includes(topic);
  const left = health?.full && Math.max(0, Math.min(1, 1 - health.lost / health.full));
  return html`
    <li class=${classes({ out, due, dim: hidden && scene.you.role === "referee", acting: who === acting.actor })} data-who=${who} data-anchor>
      <button class="who" aria-pressed=${who === acting.actor} aria-label=${name} title=${name}
        onClick=${() => acting.tap(who)}>
        <span class="mark">${mark}</span><bdi>${name}</bdi>
      </button>
      ${(due || done) && html`<span class=${`badge ${done ? "boon" : "due"}`}>${done ? "✓ done" : "to act"}</span>`}
      ${health && (mayTrace(scene, who)
        ? html`<button class="health" title="Its history"
          onClick=${() => openWhy(`${who}.${health.field}`, scene)}>${health.text}</button>`
        : html`<span class="health quiet">${health.text}</span>`)}
      ${health?.full > 0 && html`<span class="bar"><span style=${{ width: `${100 * left}%` }} /></span>`}
      <${Badges} badges=${badges.filter((each) => !isInvented(each))} />
      <${Badges} badges=${badges.filter(isInvented)} wraps />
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

export { Roster };
