// The simulation dialog: runs the fight many times, with variants, for an even fight, or for each option.
import { sidesOf } from "../../web/static/map.js";
import { Copyable } from "./copyable.js";
import { Dialogs, Opener } from "./dialogs.js";
import { counted, inWords, own } from "./helpers.js";
import { Answered, InSight } from "./notices.js";
import { useAnswer } from "./sending.js";
import { Composer } from "./verb-forms.js";
import { Fold, html, Input, Labelled, Select, sentence, useState, useTable } from "./widgets.js";

const RUN_SIZES = [200, 1000, 5000].map((n) => [String(n), counted(n, "fight")]);
const AIMS = [["", "Who wins"], ["even", "An even fight"], ["options", "The best option"]];
const PLAIN = { aim: "", who: "", fights: "1000", tactics: {}, always: [], variants: [], format: "" };
const POSTS = [["", "No"], ["markdown", "In Markdown"], ["bbcode", "In BBCode"]];
// As a form writes a number: in quotes, after its key if it has one.
const NUMBER = /(?:([\w.-]+)=| )"([-+]?\d+)"/g;
const named = (names) => names.map((name) => [name, name]);

const cellOf = ([figure, marked, margin, bar]) => html`
  <td>
    ${figure}${marked && html`<b> *</b>`}<small> ${margin}</small>
    ${bar !== null && html`<span class="bar"><span style=${{ width: `${100 * bar}%` }} /></span>`}
  </td>`;

const Table = ({ table: [title, legend, sections, notes], warnings, post, result: { even } }) => html`
  <${InSight} class="stack">
    ${warnings.map((text) => html`<p class="notice waiting">${sentence(text)}</p>`)}
    ${even && html`<p class="notice sound">${sentence(notes[0])}</p>`}
    <p>${sentence(title)}</p>
    ${legend.map(([lead, text]) => html`<p><b>${lead}:</b> ${sentence(text.replaceAll('"', ""))}</p>`)}
    <div class="sideways"><table class="runs"><tbody>${sections.map(([heading, columns, rows]) => html`
      <tr class="group">${[heading, ...columns].map((text) => html`<th>${sentence(text)}</th>`)}</tr>
      ${rows.map(([label, cells]) => html`<tr><th>${sentence(label.trim())}</th>${cells.map(cellOf)}</tr>`)}`)}
    </tbody></table></div>
    ${!even && notes.map((text) => html`<p class="quiet">${text}</p>`)}
    ${post && html`<${Copyable} title="The table for a post" text=${post} />`}
  <//>`;

const Results = ({ asked }) => html`
  <${Answered} answer=${useAnswer("simulate", asked)}>${(reply) => html`<${Table} ...${reply} />`}<//>`;

// `varied` is where in the line the number stands that goes up to `end`.
function variantOf({ line, wait, varied, end }, unit) {
  const ranged = line.replace(NUMBER, (whole, key, start, at) =>
    (String(at) === varied ? `${key ? `${key}=` : " "}${start}..${end.trim()}` : whole));
  return wait.trim() ? `${unit} ${wait.trim()}: ${ranged}` : ranged;
}

function Variant({ variant, letter, unit, onChange }) {
  const change = (key) => (value) => onChange({ ...variant, [key]: value });
  const numbers = [...variant.line.matchAll(NUMBER)]
    .map(({ 1: key, 2: start, index }) => [String(index), `${inWords(key ?? "the number")}, from ${start}`]);
  return html`
    <div class="row heading">
      <span><b>${letter}</b> <code>${variant.line.replaceAll('"', "")}</code></span>
      <button type="button" class="small" onClick=${() => onChange(null)}>Remove</button>
    </div>
    <div class="blanks">
      <${Labelled} label=${`At ${unit}`}>
        <${Input} type="number" value=${variant.wait} onChange=${change("wait")} placeholder="at once" /><//>
      ${numbers.length > 0 && html`<${Labelled} label="Try a range of">
        <${Select} value=${variant.varied} onChange=${change("varied")} options=${[["", "—"], ...numbers]} /><//>`}
      ${variant.varied && html`<${Labelled} label="To">
        <${Input} type="number" required value=${variant.end} onChange=${change("end")} /><//>`}
    </div>`;
}

// Each order is a side or a combatant, and an option. There is always a blank one to fill in.
function StandingOrders({ orders, everyone, onChange }) {
  const { options } = useTable().scene;
  const rows = [...orders, ["", options[0]]];
  const change = (n, order) => onChange(Object.assign([...rows], { [n]: order }).filter(([who]) => who));
  return rows.map(([who, option], n) => html`
    <${Labelled} label="Always take an option">
      <${Select} value=${who} onChange=${(other) => change(n, [other, option])}
        options=${[["", "—"], ...named(everyone)]} /><//>
    ${who && html`<${Labelled} label=${`The option of ${who}`}>
      <${Select} value=${option} onChange=${(other) => change(n, [who, other])}
        options=${options.map((each) => [each, inWords(each)])} /><//>`}`);
}

function Simulate({ at = "" }) {
  const { scene } = useTable();
  const [plan, setPlan] = useState({ ...PLAIN, at });
  const [asked, setAsked] = useState();
  // Figures are shown only beside the plan that gave them.
  const update = (changes) => (setAsked(), setPlan((old) => ({ ...old, ...changes })));
  const bound = (key) => ({ value: plan[key], onChange: (value) => update({ [key]: value }) });
  const [sides, names] = [sidesOf(scene.picture), Object.keys(scene.state.combatants)];
  const [everyone, unit] = [[...new Set([...sides, ...names])], Object.keys(scene.state.clock)[0]];
  const variants = plan.aim === "even" ? [] : plan.variants;
  const setVariant = (n) => (variant) =>
    update({ variants: Object.assign([...variants], { [n]: variant }).filter(Boolean) });
  const addVariant = (line) => (Dialogs.close(), setVariant(variants.length)({ line, wait: "", varied: "", end: "" }));

  function run(event) {
    event.preventDefault();
    setAsked({ key: event.timeStamp, asked: {
      at: plan.at.trim() || null,
      fights: Number(plan.fights),
      tactics: Object.entries(plan.tactics).map((order) => order.join("=")),
      always: plan.always.map((order) => order.join("=")),
      variants: variants.map((variant) => variantOf(variant, unit)),
      format: plan.format || null,
      ...(plan.aim && { [plan.aim]: plan.who }),
    } });
  }

  return html`
    <form class="stack" onSubmit=${run}>
      <p class="quiet">It plays the fight on by the real rules, with simple tactics, and stores nothing.</p>
      <div class="chips">${AIMS.filter(([aim]) => aim !== "options" || scene.options.length).map(([aim, words]) => html`
        <button type="button" aria-pressed=${plan.aim === aim} onClick=${() => update({ aim, who: "" })}>${words}</button>`)}
      </div>
      <div class="blanks">
        ${plan.aim && html`<${Labelled} label=${plan.aim === "even" ? "More or fewer like" : "Whose options"}>
          <${Select} required ...${bound("who")}
            options=${[["", "Choose…"], ...named(plan.aim === "even" ? names : everyone)]} /><//>`}
        <${Labelled} label="How many"><${Select} ...${bound("fights")} options=${RUN_SIZES} /><//>
        <${Labelled} label="From entry"><${Input} ...${bound("at")} placeholder="as it stands" /><//>
        ${sides.map((side) => html`
          <${Labelled} key=${side} label=${`Tactic of ${side}`}>
            <${Select} value=${own(plan.tactics, side) ?? scene.tactics[0]} options=${named(scene.tactics)}
              onChange=${(name) => update({ tactics: { ...plan.tactics, [side]: name } })} />
          <//>`)}
      </div>
      <${Fold} title="More options"><div class="blanks">
        <${Labelled} label="A table for a post"><${Select} ...${bound("format")} options=${POSTS} /><//>
        ${scene.options.length > 0 && html`
          <${StandingOrders} orders=${plan.always} everyone=${everyone} onChange=${bound("always").onChange} />`}
      </div><//>
      ${variants.map((variant, n) => html`
        <${Variant} ...${{ variant, unit }} letter=${String.fromCharCode(65 + n)} onChange=${setVariant(n)} />`)}
      <div class="row">
        <button class="primary">Run</button>
        ${plan.aim !== "even" && html`
          <${Opener} title="Compare a change" content=${html`<${Composer} submit="Compare this" onLine=${addVariant} />`} />`}
      </div>
    </form>
    ${asked && html`<${Results} ...${asked} />`}`;
}

export { Simulate };
