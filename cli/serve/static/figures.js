// The dialog of each combatant's figures, and the table that it shares with the audit.
import { rounded } from "../../web/static/dom.js";
import { shown } from "../../web/static/why.js";
import { counted } from "./helpers.js";
import { Answered } from "./notices.js";
import { useAnswer } from "./sending.js";
import { html, Labelled, Select, sentence, Tick, useState } from "./widgets.js";

const SCOPES = [["fight", "This fight"], ["series", "This fight and those before it"], ["all", "Every fight in the file"]];
const sigmas = (amount) => `${rounded(amount, 1) > 0 ? "+" : ""}${shown(rounded(amount, 1) + 0)}σ`;

const FigureTable = ({ heads, rows }) => rows.length > 0 && html`
  <div class="sideways"><table class="figures-table"><tbody>
    <tr class="group">${heads.map((head) => html`<th>${head}</th>`)}</tr>
    ${rows.map(([first, ...rest]) => html`
      <tr><th>${sentence(first)}</th>${rest.map((cell) => html`<td>${shown(cell)}</td>`)}</tr>`)}
  </tbody></table></div>`;

function Tables({ stats: { fights, combatants }, warnings, labelled }) {
  const ranked = Object.entries(combatants).map(([who, each]) => ({ ...each, who: labelled(who) }))
    .sort((a, b) => b.felled - a.felled || b.dealt - a.dealt);
  const results = [...new Set(ranked.flatMap((each) => Object.keys(each.results)))];
  const countsOf = (each) => [each.attacks, ...results.map((result) => each.results[result] ?? 0)];
  const totals = ranked.map(countsOf).reduce((sums, counts) => counts.map((n, at) => n + (sums[at] ?? 0)), []);
  return html`
    ${warnings.map((text) => html`<p class="notice waiting">${sentence(labelled(text))}</p>`)}
    <p>${ranked.length ? `${counted(totals[0], "attack")} in ${counted(fights, "fight")}.`
      : "There is nobody to count: nobody has joined, or this is a bestiary."}</p>
    <${FigureTable} heads=${["Who", "Felled", "Dealt", "Taken", "Rolls", "Luck"]} rows=${ranked.map((each) =>
      [each.who, each.felled, each.dealt, each.taken, each.rolls, each.luck === null ? "" : sigmas(each.luck)])} />
    <p class="quiet">Luck is how far the dice ran above or below their average. Within 2σ is ordinary.</p>
    ${totals[0] > 0 && html`<${FigureTable} heads=${["Who", "Attacks", ...results]} rows=${[
      ...ranked.filter(({ attacks }) => attacks).map((each) => [each.who, ...countsOf(each)]), ["In all", ...totals],
      ["Share", "", ...totals.slice(1).map((n) => `${rounded((100 * n) / totals[0], 1).toFixed(1)}%`)],
    ]} />`}`;
}

function Figures() {
  const [scope, setScope] = useState("fight");
  const [kinds, setKinds] = useState(false);
  const fights = useAnswer("fights").reply ?? [];
  const answer = useAnswer("stats", { series: scope === "series", all: scope === "all", kinds });
  // The page shows no fight's id.
  const labelled = (text) => text.replace(/(?:\bfight|^Fight|(diverged from)) (\d+)/g, (whole, before = "", n) =>
    fights.filter(({ id }) => id === Number(n)).map(({ label }) => `${before} “${label}”`.trim())[0] ?? whole);
  return html`
    <div class="blanks">
      <${Labelled} label="Of"><${Select} value=${scope} onChange=${setScope} options=${SCOPES} /><//>
      <${Tick} checked=${kinds} onChange=${setKinds}>Add up those of a kind<//>
    </div>
    <${Answered} answer=${answer.fresh ? answer : {}}>${(reply) => html`<${Tables} ...${reply} labelled=${labelled} />`}<//>`;
}

export { sigmas, FigureTable, Figures };
