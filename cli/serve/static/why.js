// The dialogs that explain an entry or a value, with the referee's tools for it, and that list the rules.
import { last } from "../../web/static/helpers.js";
import { drawWhy } from "../../web/static/why.js";
import { Amend } from "./amend.js";
import { Dialogs, Opener } from "./dialogs.js";
import { inWords } from "./helpers.js";
import { Answered, Notice } from "./notices.js";
import { Sender, useAnswer, useSender } from "./sending.js";
import { Simulate } from "./simulate.js";
import { VerbButton } from "./verb-forms.js";
import { Drawn, Fold, html, useTable } from "./widgets.js";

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

function EntryTools({ step: { seq } }) {
  const sender = useSender();
  const amending = (how) => html`<${Amend} ...${{ seq, how }} />`;
  const goBack = async () => (await sender.play(`switch ${seq}`)) && Dialogs.closeAll();
  const ref = String(seq);
  return html`
    <div class="row">
      <${Opener} title=${`Correct #${seq}`} content=${amending("replace")}>Correct<//>
      <${Opener} title=${`Insert before #${seq}`} content=${amending("insert")}>Insert before<//>
      <${Opener} title=${`Drop #${seq}`} content=${amending("drop")}>Drop<//>
    </div>
    <${Fold} title="More with this entry">
      <div class="chips">
        <${Sender} onClick=${goBack}>Play on from here<//>
        <${Opener} title="Simulate" content=${html`<${Simulate} at=${ref} />`}>Simulate from here<//>
        <${VerbButton} verb="note" values=${{ on: ref }} />
        ${["narrate", "retract", "unseal"].map((verb) => html`<${VerbButton} verb=${verb} entry=${ref} />`)}
      </div>
    <//>
    <${Notice} sender=${sender} />`;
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
