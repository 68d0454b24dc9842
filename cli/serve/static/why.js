// The dialogs that explain an entry or a value, and that list the rules.
import { last } from "../../web/static/helpers.js";
import { drawWhy } from "../../web/static/why.js";
import { Dialogs } from "./dialogs.js";
import { EntryTools } from "./entry-tools.js";
import { inWords } from "./helpers.js";
import { Answered } from "./notices.js";
import { useAnswer } from "./sending.js";
import { Drawn, html, useTable } from "./widgets.js";

function openWhy(subject) {
  const title = /^\d+$/.test(subject) ? `Why #${subject}?`
    : subject.includes(".") ? `The history of ${subject}` : `Why ${subject}?`;
  Dialogs.open(title, html`<${Why} subject=${subject} />`);
}

function followCitation(event) {
  const link = event.target.closest('a[href^="#"]');
  if (!link) return;
  event.preventDefault();
  openWhy(link.hash.slice(1));
}

function Why({ subject }) {
  const { referee } = useTable();
  const answer = useAnswer(`why/${encodeURIComponent(subject)}`);
  return html`<${Answered} answer=${answer}>${(why) => {
    const step = why.steps.find(({ seq }) => `#${seq}` === why.subject);
    return html`
      ${referee && step && html`<${EntryTools} step=${step} />`}
      <${Drawn} draw=${(element) => drawWhy(element, why)} from=${[why]} onClick=${followCitation} />`;
  }}<//>`;
}

const Rules = () => html`
  <${Answered} answer=${useAnswer("rules")}>${(rules) => html`
    <dl class="rules">${rules.map(({ id, standing, text }) => html`
      <dt>${inWords(last(id.split(".")))} <span class=${`badge ${standing}`}>${standing}</span></dt>
      <dd>${text}</dd>`)}
    </dl>`}
  <//>`;

export { openWhy, Rules };
