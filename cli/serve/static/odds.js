// Shows an action's exact odds, as a summary on its card and in full in a dialog.
import { Dialogs } from "./dialogs.js";
import { classes, inWords, momentOf } from "./helpers.js";
import { Answered } from "./notices.js";
import { useAnswer } from "./sending.js";
import { Supposing } from "./verb-forms.js";
import { html, sentence, useState, useTable } from "./widgets.js";

// A pool's chance is a fraction that can run to hundreds of digits.
function shareOf(fraction) {
  const [part, whole = 1n] = fraction.split("/").map(BigInt);
  return Number((part * 1000000n) / whole) / 1000000;
}

function percent(share, digits = 0) {
  const rounded = (100 * share).toFixed(digits);
  const least = 10 ** -digits;
  if (share > 0 && Number(rounded) === 0) return `<${least}%`;
  return share < 1 && Number(rounded) === 100 ? `>${100 - least}%` : `${rounded}%`;
}

const sharesOf = (chances) => Object.entries(chances).map(([what, fraction]) => [what, shareOf(fraction)]);
const meanOf = ({ damage }) => sharesOf(damage).reduce((sum, [amount, share]) => sum + amount * share, 0);

function gistOf(spread, target) {
  return [
    ...sharesOf(spread.results).map(([result, share]) => `${percent(share)} ${result}`),
    meanOf(spread) > 0 && `${meanOf(spread).toFixed(1)} damage on average`,
    spread.down && shareOf(spread.down) > 0 && `${percent(shareOf(spread.down))} that ${target} goes down`,
  ].filter(Boolean).join(" · ");
}

const Bars = ({ title, rows }) => rows.length > 0 && html`
  <div><h3>${title}</h3><table class="bars"><tbody>${rows.map(([label, share, note]) => html`
    <tr>
      <th>${sentence(label)}</th><td>${percent(share, 1)}${note && html` <small>${note}</small>`}</td>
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
      <${Bars} title="Result" rows=${sharesOf(odds.results)} />
      <${Bars} title="Then" rows=${sharesOf(odds.then)} />
      ${meanOf(odds) > 0 && html`
        <${Bars} title="Damage" rows=${sharesOf(odds.damage).filter(([, share]) => share >= 0.0005)} />`}
      ${cases("If a choice comes up", alike(odds.options, odds.target))}
      ${cases("By the picks", odds.picks.map((each) => [picked(each), gistOf(each, odds.target)]))}`}
    <//>
    ${referee && html`<${Supposing} house=${house} onChange=${setHouse} />`}`;
}

export { percent, Chances, Odds };
