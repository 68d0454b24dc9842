// Shows an action's exact odds, as a summary on its card and in full in a dialog.
import { number } from "../../web/static/dom.js";
import { Dialogs } from "./dialogs.js";
import { classes, inWords, momentOf } from "./helpers.js";
import { Answered } from "./notices.js";
import { useAnswer } from "./sending.js";
import { Supposing } from "./verb-forms.js";
import { html, sentence, useState, useTable } from "./widgets.js";

// A pool's chance is a fraction that can run to hundreds of digits.
function shareOf(fraction) {
  const [part, whole = 1n] = fraction.split("/").map(BigInt);
  return Number((part * 10n ** 15n) / whole) / 1e15;
}

const rowsOf = (spread, table) => Object.entries(spread[table])
  .map(([what, fraction]) => [what, shareOf(fraction), spread.percents[`${table}.${what}`]]);
const meanOf = (spread) => rowsOf(spread, "damage").reduce((sum, [amount, share]) => sum + amount * share, 0);

function gistOf(spread, target) {
  return [
    ...rowsOf(spread, "results").map(([result, , percent]) => `${percent} ${result}`),
    meanOf(spread) > 0 && `${number(meanOf(spread))} damage on average`,
    spread.down && spread.down !== "0" && `${spread.percents.down} that ${target} goes down`,
  ].filter(Boolean).join(" · ");
}

const Bars = ({ title, rows }) => rows.length > 0 && html`
  <div><h3>${title}</h3><table class="bars"><tbody>${rows.map(([label, share, percent]) => html`
    <tr>
      <th>${sentence(label)}</th><td>${percent}</td>
      <td><span class="bar"><span style=${{ width: `${100 * share}%` }} /></span></td>
    </tr>`)}</tbody></table></div>`;

function Chances({ line, label }) {
  const { scene, referee } = useTable();
  const isOpen = referee || scene.opened.odds;
  const { reply, fresh } = useAnswer(isOpen ? "odds" : null, { line }, momentOf(scene));
  return isOpen && html`
    <button type="button" class=${classes({ chances: true, outdated: !fresh })}
      onClick=${() => Dialogs.open(label, html`<${Odds} line=${line} />`)}>
      ${reply ? sentence(gistOf(reply, reply.target)) : "Chances…"}
    </button>`;
}

// Options that come to the same share a row.
function alike(options, target) {
  const names = new Map();
  for (const each of options) {
    const key = JSON.stringify([each.who, gistOf(each, target)]);
    names.set(key, [...(names.get(key) ?? []), inWords(each.option)]);
  }
  return [...names].map(([key, some]) => [`${JSON.parse(key)[0]}: ${some.join(", ")}`, JSON.parse(key)[1]]);
}

function Odds({ line }) {
  const { scene, referee } = useTable();
  const [house, setHouse] = useState();
  const cases = (title, rows) => rows.length > 0 && html`
    <div><h3>${title}</h3><ul class="changes">${rows.map(([what, gist]) => html`
      <li><b>${sentence(what)}</b><p>${sentence(gist)}</p></li>`)}</ul></div>`;
  const picked = ({ picks }) => Object.entries(picks).map(([who, pick]) => `${who}: ${inWords(pick)}`).join(", ");
  return html`
    <${Answered} answer=${useAnswer("odds", { line, house }, momentOf(scene))}>${(odds) => html`
      ${odds.house && html`<p class="notice waiting">Supposing the house rules <code>${odds.house}</code></p>`}
      <p>${sentence(gistOf(odds, odds.target))}${odds.picks.length > 0 && ", with every pick equally likely"}.</p>
      <${Bars} title="Result" rows=${rowsOf(odds, "results")} />
      <${Bars} title="Then" rows=${rowsOf(odds, "then")} />
      ${meanOf(odds) > 0 && html`
        <${Bars} title="Damage" rows=${rowsOf(odds, "damage").filter(([, share]) => share >= 0.0005)} />`}
      ${cases("If a choice comes up", alike(odds.options, odds.target))}
      ${cases("By the picks", odds.picks.map((each) => [picked(each), gistOf(each, odds.target)]))}`}
    <//>
    ${referee && html`<${Supposing} house=${house} onChange=${setHouse} />`}`;
}

export { Chances, Odds };
