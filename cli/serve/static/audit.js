// The audit dialog: the verdict and the findings, which are all that the command prints.
import { FigureTable, sigmas } from "./figures.js";
import { counted, listed } from "./helpers.js";
import { Answered } from "./notices.js";
import { useAnswer } from "./sending.js";
import { Supposing, VerbButton } from "./verb-forms.js";
import { openWhy } from "./why.js";
import { html, sentence, useState, useTable } from "./widgets.js";

const remark = (text) => text && html`<p class="quiet">${sentence(text)}</p>`;

function Findings({ title, items, children }) {
  if (!items.length) return remark(`${title}: none.`);
  return html`<div><h3>${title}</h3><ul class="changes">${items.map((item) => html`
    <li>
      ${item.seq && html`<button class="small" onClick=${() => openWhy(String(item.seq))}>#${item.seq}</button> `}
      ${children(item)}
    </li>`)}</ul></div>`;
}

const HouseRules = ({ house }) => html`<${Findings} title="House rules" items=${house}>${({ text }) => sentence(text)}<//>`;

const Otherwise = ({ title, items, forged = [] }) => html`
  <${Findings} title=${title} items=${items}>${({ seq, line, recorded, today, refused }) => html`
    <code>${line}</code>
    <p class="was">${sentence(recorded.join(" "))}</p>
    <p class="now">${refused && "Refused: "}${sentence(today.join(" "))}</p>
    ${forged.includes(seq) && html`<p>No change in the rules explains that: sandlog did not write it.</p>`}`}
  <//>`;

function WhatIf({ audit: { verdict, concerns, differences, house: inForce, "what-if": recount } }) {
  const { house, results, rolls, "instead-of": played } = recount;
  return html`
    ${verdict === "unsound" && html`<p class="notice">This log is unsound: ${sentence(concerns[0].text)}</p>`}
    <p class="notice waiting">Supposing the house rules <code>${house}</code></p>
    ${inForce.length > 0 && html`<${HouseRules} house=${inForce} />`}
    <${FigureTable} heads=${[`Results of the ${counted(rolls, "roll")}`, played.join(", then ") || "As played", "Supposed"]}
      rows=${Object.entries(rolls ? results : {}).map(([result, { recorded, supposed }]) => [result, recorded, supposed])} />
    ${remark(results.uncertain && "An uncertain result would hang on a roll that nobody made, or faces nobody typed.")}
    <${Otherwise} title="Entries that would have gone otherwise" items=${differences} />
    ${remark(differences.length > 0 && "Each is judged from the state that it really met, so no change carries on.")}`;
}

function Dice({ audit: { dice, luck, seed } }) {
  const sums = ({ who, source, rolls, unread, sum, expected, deviation }) =>
    [who, source, rolls, ...(rolls > unread ? [sum, expected, sigmas(deviation)] : ["", "", ""])];
  const spreads = dice.flatMap(({ who, source, faces }) => faces.map(({ die, counts, least, most }) =>
    [who, `${source} ${die}`, counts.map((n) => (n < least || n > most ? `${n}*` : n)).join(" · "), `${least} to ${most}`]));
  const unread = dice.reduce((sum, each) => sum + each.unread, 0);
  return html`
    ${dice.length ? html`<h3>Dice on the live line</h3>` : remark("Dice on the live line: none.")}
    <${FigureTable} heads=${["Who", "Dice", "Rolls", "Sum", "Expected", "Deviation"]} rows=${dice.map(sums)} />
    ${remark(unread > 0 && `The sums leave out ${unread} typed as a total or as successes.`)}
    ${remark(luck && "One roller's fair dice stay within 2σ of the expected sum about 19 times in 20.")}
    ${luck && html`<p>${sentence(luck.text)}</p>`}
    ${seed && html`<p>${sentence(`The seed "${seed}" was public, so engine dice could be foreseen.`)}</p>`}
    ${remark(spreads.length > 0 && "How often each face came up. A * marks a count outside the range that is usual.")}
    <${FigureTable} heads=${["Who", "Dice", "Each face, from the lowest", "Usual"]} rows=${spreads} />`;
}

function amended({ how, entry, replacement, was, now, live, "left-out": leftOut }) {
  const what = { replace: `#${entry} is replaced by #${replacement}`, insert: `#${replacement} is put before #${entry}` };
  return html`
    ${what[how] ?? `#${entry} is dropped`}${!live && " (since taken back)"}.
    ${was && html`<p class="was"><code>${was}</code></p>`}${now && html`<p class="now"><code>${now}</code></p>`}
    ${leftOut.length > 0 && html`<p>Not played again: ${listed(leftOut.map((seq) => `#${seq}`), Infinity)}.</p>`}`;
}

function madeAgain({ who, kind, purpose, undone, again, ruling }) {
  const results = [undone, again].map(({ seq, shows, source, live }) => `#${seq} ${shows} (${source}${live ? ", live" : ""})`);
  return html`
    ${sentence(`${who}'s ${kind === "roll" ? "roll" : "pick"} for ${purpose}: ${results.join(" → ")}`)}
    ${ruling && html`<p>By a ruling: ${sentence(ruling)}</p>`}`;
}

function Verdict({ text, remarks, audit }) {
  return html`
    ${remarks.map((each) => html`<p class="notice waiting">${sentence(each)}</p>`)}
    <div class=${`notice verdict ${audit.verdict}`}>
      <p><b>${text}</b></p>
      ${audit.concerns.map((concern) => html`<p>${sentence(concern.text)}</p>`)}
      ${audit.verdict === "doubtful" && html`<div class="chips">${audit.unjustified.map((seq) => html`
        <${VerbButton} verb="justify" entry=${String(seq)} children=${`Give a reason for #${seq}`} />`)}</div>`}
      ${remark(audit.dice.some(({ source }) => source === "typed") && "Dice that were typed in are taken on the typist's word.")}
    </div>
    <${HouseRules} house=${audit.house} />
    <${Findings} title="Rulings" items=${audit.rulings}>${({ line, rules, reason }) => html`
      <code>${line.replace(/ ruling="(\\.|[^"\\])*"/, "")}</code>
      <p>${sentence(rules.length ? `${listed(rules, Infinity)}: ${reason}` : reason)}</p>`}<//>
    <${Findings} title="Changes by decree" items=${audit.adjustments}>${({ line }) => html`<code>${line}</code>`}<//>
    <${Findings} title="Amendments" items=${audit.amendments}>${amended}<//>
    <${Findings} title="Undone" items=${audit.undone.filter((each) => !each.amended)}>${({ line, seen }) => html`
      <code>${line}</code>${seen.map((what) => html`<p>The table had seen ${sentence(what)}.</p>`)}`}<//>
    <${Findings} title="Undone and made again" items=${audit.rerolls}>${madeAgain}<//>
    <${Otherwise} title="Differences from today's rules" items=${audit.differences}
      forged=${audit.concerns.filter(({ kind }) => kind === "forged").map(({ seq }) => seq)} />
    <${Dice} audit=${audit} />`;
}

function Audit() {
  const [house, setHouse] = useState();
  return html`
    <${Answered} answer=${useAnswer("audit", { house }, useTable().scene.entries)}>${(reply) =>
      html`<${reply.audit["what-if"] ? WhatIf : Verdict} ...${reply} />`}<//>
    <${Supposing} house=${house} onChange=${setHouse} />`;
}

export { Audit };
