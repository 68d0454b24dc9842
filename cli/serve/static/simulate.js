// The simulation dialog: runs the fight many times, as it is and with variants.
import { rounded } from "../../web/static/dom.js";
import { sidesOf } from "../../web/static/map.js";
import { Dialogs, Opener } from "./dialogs.js";
import { counted, own } from "./helpers.js";
import { Answered } from "./notices.js";
import { useAnswer } from "./sending.js";
import { Composer } from "./verb-forms.js";
import { Fold, html, Input, Labelled, Select, sentence, useState, useTable } from "./widgets.js";

const RUN_SIZES = [200, 1000, 5000].map((n) => [String(n), counted(n, "fight")]);
const tenths = (amount) => rounded(amount, 1).toFixed(1);
const letterOf = (n) => (n ? String.fromCharCode(64 + n) : "As it is");

function Runs({ result: { fights, at, runs }, variants }) {
  const keys = (figures) => [...new Set(runs.flatMap((run) => Object.keys(run[figures])))];
  const marginOf = (side) => (run) => `±${tenths(100 * run.margins[side])}`;
  const letter = (run) => letterOf(variants.indexOf(run.range ?? run.variant) + 1);
  const nameOf = (run) => (run.range ? `${letter(run)}: ${run.value}` : letter(run));
  const heading = (title) => html`
    <tr class="group"><th>${title}</th>${runs.map((run) => html`<th>${runs.length > 1 && nameOf(run)}</th>`)}</tr>`;

  function row(label, path, figureOf, noteOf = () => "") {
    const cell = (run) => figureOf(run) !== undefined && html`
      ${run.percents[path]}${run["beyond-chance"].includes(path) && html`<b> *</b>`}
      <small> ${noteOf(run)}</small>
      <span class="bar"><span style=${{ width: `${100 * figureOf(run)}%` }} /></span>`;
    return html`<tr><th>${sentence(label)}</th>${runs.map((run) => html`<td>${cell(run)}</td>`)}</tr>`;
  }

  return html`
    <p>${counted(fights, "fight")} from #${at}.</p>
    <div class="sideways"><table class="runs"><tbody>
      ${heading("Wins")}
      ${keys("wins").map((side) => row(side, `wins.${side}`, (run) => own(run.wins, side), marginOf(side)))}
      ${runs.some((run) => run.draws) && row("nobody (a draw)", "draws", (run) => run.draws)}
      ${runs.some((run) => run.unfinished) && row("unfinished", "unfinished", (run) => run.unfinished)}
      ${heading("Goes down")}
      ${keys("combatants").map((who) => row(who, `combatants.${who}.down`, (run) => own(run.combatants, who)?.down))}
      ${heading("Length")}
      <tr><th>${runs[0].length.unit}s, on average</th>${runs.map((run) => html`
        <td>${tenths(run.length.mean)}</td>`)}</tr>
    </tbody></table></div>
    ${runs.length > 1 && html`<p class="quiet">${runs.some((run) => run["beyond-chance"].length)
      ? "* differs from the fight as it is by more than chance would explain."
      : "No difference is beyond chance. More fights would show a smaller one."}</p>`}`;
}

function Simulate({ at: start = "" }) {
  const { scene } = useTable();
  const [plan, setPlan] = useState({ at: start, fights: "1000", tactics: {}, always: "", variants: [] });
  const [asked, setAsked] = useState();
  const change = (key) => (value) => setPlan((old) => ({ ...old, [key]: value }));
  const answer = useAnswer(asked && "simulate", asked);
  const addVariant = (line) => (Dialogs.close(), setPlan((old) => ({ ...old, variants: [...old.variants, line] })));

  function run() {
    answer.again();
    setAsked({
      at: plan.at.trim() || null,
      fights: Number(plan.fights),
      tactics: Object.entries(plan.tactics).map(([side, name]) => `${side}=${name}`),
      always: plan.always.split(/\s+/).filter(Boolean),
      variants: plan.variants,
    });
  }

  return html`
    <p class="quiet">It plays the fight on by the real rules, with simple tactics, and stores nothing.</p>
    <div class="blanks">
      <${Labelled} label="How many"><${Select} value=${plan.fights} onChange=${change("fights")}
        options=${RUN_SIZES} /><//>
      <${Labelled} label="From entry"><${Input} value=${plan.at} onChange=${change("at")}
        placeholder="as it stands" /><//>
      ${sidesOf(scene.picture).map((side) => html`
        <${Labelled} key=${side} label=${`Tactic of ${side}`}>
          <${Select} value=${own(plan.tactics, side) ?? scene.tactics[0]}
            options=${scene.tactics.map((name) => [name, name])}
            onChange=${(name) => change("tactics")({ ...plan.tactics, [side]: name })} />
        <//>`)}
    </div>
    <${Fold} title="More options">
      <${Labelled} label="Always take an option"
        help="A name or a side, an equals sign and the option. Put spaces between several.">
        <${Input} value=${plan.always} onChange=${change("always")} />
      <//>
    <//>
    ${plan.variants.length > 0 && html`<ul class="list">${plan.variants.map((line, n) => html`
      <li>
        <span><b>${letterOf(n + 1)}</b> <code>${line.replaceAll('"', "")}</code></span>
        <button class="small"
          onClick=${() => change("variants")(plan.variants.filter((_, m) => m !== n))}>Remove</button>
      </li>`)}</ul>`}
    <div class="row">
      <button class="primary" onClick=${run}>Run</button>
      <${Opener} title="Compare a change" content=${html`<${Composer} submit="Compare this" onLine=${addVariant} />`} />
    </div>
    ${asked && html`<${Answered} answer=${answer}>${({ result, warnings }) => html`
      ${warnings.map((text) => html`<p class="notice waiting">${sentence(text)}</p>`)}
      <${Runs} result=${result} variants=${asked.variants} />`}
    <//>`}`;
}

export { Simulate };
