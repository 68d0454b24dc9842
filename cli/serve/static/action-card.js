// The card for a tapped target, zone or point: the actions on offer, their odds, and a button to play each.
import { Blanks } from "./blanks.js";
import { Bearers } from "./effects.js";
import { Form } from "./forms.js";
import { inWords, momentOf, own } from "./helpers.js";
import { wordsFor } from "./lines.js";
import { Failure, Notice } from "./notices.js";
import { Chances } from "./odds.js";
import { Sender, useAnswer, useSender } from "./sending.js";
import { html, sentence, useState, useTable } from "./widgets.js";

const verbOf = (line) => line.split(" ")[0];

const Caution = ({ text }) => text && html`<p class="notice waiting caution">${sentence(text)}</p>`;

function Gestures({ gestures, moves, onPlayed }) {
  const sender = useSender();
  // It has a key for each extra blank that has been opened.
  const [values, setValues] = useState({});
  const extrasOf = ({ line }) =>
    moves.offers.find(({ verb }) => verb === verbOf(line))?.blanks.filter(({ extra }) => extra) ?? [];
  const added = (gesture) => extrasOf(gesture).flatMap((blank) => wordsFor(blank, own(values, blank.key)));
  const cautionOf = ({ line }) => own(moves.cautions, verbOf(line));
  const lineOf = (gesture) => [gesture.line, ...added(gesture)].join(" ");
  const play = async (gesture) => (await sender.play(lineOf(gesture))) && onPlayed();
  const [best, ...rest] = gestures;
  // An action that would leave out what has been filled in is not offered.
  const others = rest.filter((each) => added(each).length === added(best).length);
  const [open, shut] = [true, false].map((wanted) => extrasOf(best).filter(({ key }) => key in values === wanted));
  return html`
    <${Caution} text=${cautionOf(best)} />
    <${Blanks} blanks=${open} values=${values} onChange=${(change) => setValues({ ...values, ...change })} />
    ${best["has-odds"] && html`<${Chances} key=${best.line} line=${lineOf(best)} label=${best.label} />`}
    <${Sender} class="primary big" onClick=${() => play(best)}>${sentence(best.label)}<//>
    <div class="chips">
      ${others.map((each) => html`
        <${Sender} key=${each.line} aria-label=${each.label} aria-description=${cautionOf(each)} onClick=${() => play(each)}>
          ${sentence(each.label)}
          ${cautionOf(each) && cautionOf(each) !== cautionOf(best) && html`<span class="caution">${sentence(cautionOf(each))}</span>`}
        <//>`)}
      ${shut.map(({ key, label }) => html`
        <button key=${key} class="plain" onClick=${() => setValues({ ...values, [key]: "" })}>${label}…</button>`)}
    </div>
    <${Notice} sender=${sender} form=${{ blanks: open }} onMended=${onPlayed} />`;
}

// Where nothing can be done to a target, the rules say why the likeliest thing cannot.
function Obstacle({ line, onPlayed }) {
  const { scene } = useTable();
  const { failure } = useAnswer(line && "try", { line }, momentOf(scene));
  if (failure) return html`<${Failure} failure=${failure} onMended=${onPlayed} />`;
  return !line && html`<p class="quiet">Choose an action from the list.</p>`;
}

function OfferForm({ offer, moves, onPlayed }) {
  const sender = useSender();
  return html`
    <${Caution} text=${own(moves?.cautions, offer.verb)} />
    <${Form} form=${offer} submit=${`${offer.who}: ${offer.verb}`} busy=${sender.busy}
      extra=${(line) => offer["has-odds"] && html`<${Chances} line=${line} label=${inWords(offer.verb)} />`}
      onSubmit=${async (line) => (await sender.play(line)) && onPlayed()}>
      <${Notice} sender=${sender} form=${offer} onMended=${onPlayed} />
    <//>`;
}

function strideTo(goal, { line, at, unit }, actor) {
  const far = at && Math.round(Math.hypot(goal[0] - at[0], goal[1] - at[1]));
  return { label: at ? `Move ${far} ${unit}` : `Place ${actor} here`, line: line + goal.join() };
}

// Gives a card's heading and its body.
function cardFor({ actor, moves, aim }, picture, onPlayed) {
  const gestures = (some) => some && html`<${Gestures} gestures=${some} ...${{ moves, onPlayed }} />`;
  const shut = html`<p class="quiet">${moves ? "That is not open now." : "Working it out…"}</p>`;
  if (aim.effect) return [inWords(aim.effect.name), html`<${Bearers} effect=${aim.effect} />`];
  if (aim.offer) {
    // While someone else's question holds an action up, its half-filled form stays.
    const offer = moves?.offers.find(({ verb }) => verb === aim.offer.verb) ?? aim.offer;
    return [inWords(offer.verb), html`<${OfferForm} key=${offer.verb} ...${{ offer, moves, onPlayed }} />`];
  }
  if (aim.target) {
    const target = own(moves?.targets, aim.target);
    const obstacle = target ? html`<${Obstacle} line=${target.instead} onPlayed=${onPlayed} />` : shut;
    return [`${actor} → ${aim.target}`, target?.gestures.length ? gestures(target.gestures) : obstacle];
  }
  if (aim.goal) return [actor, moves?.reach ? gestures([strideTo(aim.goal, moves.reach, actor)]) : shut];
  const name = [...picture.zones.map((zone) => zone.name), ...(moves?.beyond ?? [])][aim.zone];
  const ways = moves?.destinations.find(({ zone }) => zone === aim.zone)?.gestures;
  return [name ? `${actor} → ${name}` : actor, gestures(ways) ?? shut];
}

function AimCard({ acting }) {
  const { scene, referee } = useTable();
  const { aim, mine, cancel, choose, reset } = acting;
  if (!aim) return null;
  const [heading, body] = cardFor(acting, scene.picture, reset);
  const mayPlay = aim.target && (referee || mine.includes(aim.target));
  return html`
    <section class="card aim" aria-label=${heading}>
      <div class="row heading">
        <h2>${sentence(heading)}</h2>
        ${mayPlay && html`<button class="small" onClick=${() => choose(aim.target)}>Act for ${aim.target}</button>`}
        <button class="small" onClick=${cancel}>${aim.effect ? "Done" : "Cancel"}</button>
      </div>
      <div class="stack" key=${heading}>${body}</div>
    </section>`;
}

export { AimCard };
