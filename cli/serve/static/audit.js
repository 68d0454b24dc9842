// The audit dialog: the verdict and the findings.
import { rounded } from "../../web/static/dom.js";
import { shown } from "../../web/static/why.js";
import { listed } from "./helpers.js";
import { Answered } from "./notices.js";
import { useAnswer } from "./sending.js";
import { Supposing } from "./verb-forms.js";
import { openWhy } from "./why.js";
import { html, sentence, useState } from "./widgets.js";

function Findings({ title, items, children }) {
  if (!items.length) return html`<p class="quiet">${title}: none.</p>`;
  return html`<div><h3>${title}</h3><ul class="changes">${items.map((item) => html`
    <li>
      ${item.seq && html`<button class="small" onClick=${() => openWhy(String(item.seq))}>#${item.seq}</button> `}
      ${children(item)}
    </li>`)}</ul></div>`;
}

const Otherwise = ({ title, items }) => html`
  <${Findings} title=${title} items=${items}>${({ line, recorded, today }) => html`
    <code>${line}</code>
    <p class="was">${sentence(recorded.join(" "))}</p>
    <p class="now">${sentence(today.join(" "))}</p>`}
  <//>`;

const Figures = ({ heads, rows }) => rows.length > 0 && html`
  <div class="sideways"><table class="figures-table"><tbody>
    <tr class="group">${heads.map((head) => html`<th>${head}</th>`)}</tr>
    ${rows.map(([first, ...rest]) => html`
      <tr><th>${sentence(first)}</th>${rest.map((cell) => html`<td>${shown(cell)}</td>`)}</tr>`)}
  </tbody></table></div>`;

function WhatIf({ audit: { differences, "what-if": { house, results } } }) {
  return html`
    <p class="notice waiting">Supposing the house rules <code>${house}</code></p>
    <${Figures} heads=${["Result", "As played", "Supposed"]}
      rows=${Object.entries(results).map(([result, { recorded, supposed }]) => [result, recorded, supposed])} />
    <${Otherwise} title="Entries that would have gone otherwise" items=${differences} />`;
}

function Verdict({ text, edition, audit }) {
  const amended = ({ how, entry, was, now }) => html`
    ${how === "insert" ? `A line is put before #${entry}.` : `#${entry} is ${how === "drop" ? "dropped" : "replaced"}.`}
    ${was && html`<p class="was"><code>${was}</code></p>`}${now && html`<p class="now"><code>${now}</code></p>`}`;
  const luck = ({ who, source, rolls, unread, sum, expected, deviation }) => {
    const figures = [sum, expected, `${shown(rounded(deviation, 1))}σ`];
    return [who, source, rolls, ...(rolls > unread ? figures : ["", "", ""])];
  };
  const madeAgain = ({ who, purpose, undone, again, ruling }) => html`
    ${sentence(`${who}, for ${purpose}: ${undone.shows} in #${undone.seq}, and then ${again.shows} in #${again.seq}.`)}
    ${ruling && html`<p>By a ruling: ${sentence(ruling)}</p>`}`;
  const spread = ({ who, source, faces }) =>
    faces.map(({ die, counts, least, most }) => [who, `${source} ${die}`, counts.join(" · "), `${least} to ${most}`]);
  return html`
    <div class=${`notice verdict ${audit.verdict}`}>
      <p><b>${text}</b></p>
      ${audit.concerns.map((concern) => html`<p>${sentence(concern.text)}</p>`)}
      ${edition && html`<p>${edition}</p>`}
      ${audit.dice.some(({ source }) => source === "typed") && html`
        <p class="quiet">Dice that were typed in are taken on the typist's word.</p>`}
    </div>
    <${Findings} title="House rules" items=${audit.house}>${(rule) => sentence(rule.text)}<//>
    <${Findings} title="Rulings" items=${audit.rulings}>${({ rules, reason }) =>
      sentence(rules.length ? `${listed(rules)}: ${reason}` : reason)}<//>
    <${Findings} title="Changes by decree" items=${audit.adjustments}>${({ line }) => html`<code>${line}</code>`}<//>
    <${Findings} title="Amendments" items=${audit.amendments}>${amended}<//>
    <${Findings} title="Undone" items=${audit.undone.filter((each) => !each.amended)}>${({ line, seen }) => html`
      <code>${line}</code>${seen.map((what) => html`<p>The table had seen ${sentence(what)}.</p>`)}`}<//>
    <${Findings} title="Undone and made again" items=${audit.rerolls}>${madeAgain}<//>
    <${Otherwise} title="Differences from today's rules" items=${audit.differences} />
    <${Figures} heads=${["Who", "Dice", "Rolls", "Sum", "Expected", "Deviation"]} rows=${audit.dice.map(luck)} />
    ${audit.luck && html`<p>${sentence(audit.luck.text)}</p>`}
    <${Figures} heads=${["Who", "Dice", "Each face, from the lowest", "Usual"]} rows=${audit.dice.flatMap(spread)} />`;
}

function Audit() {
  const [house, setHouse] = useState();
  return html`
    <${Answered} answer=${useAnswer("audit", { house })}>${(reply) =>
      html`<${reply.audit["what-if"] ? WhatIf : Verdict} ...${reply} />`}<//>
    <${Supposing} house=${house} onChange=${setHouse} />`;
}

export { Audit };
