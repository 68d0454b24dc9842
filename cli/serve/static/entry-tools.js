// What the referee can do with an entry: correct it, play on from it, or write about it.
import { last } from "../../web/static/helpers.js";
import { Amend } from "./amend.js";
import { CouldThey } from "./could-they.js";
import { Dialogs, Opener } from "./dialogs.js";
import { has } from "./log-lines.js";
import { Answered, Notice } from "./notices.js";
import { Sender, useAnswer, useSender } from "./sending.js";
import { Simulate } from "./simulate.js";
import { VerbButton } from "./verb-forms.js";
import { Fold, html, sentence } from "./widgets.js";

const ANSWERS = { roll: "the dice", choose: "the choice", pick: "the pick", open: "the phrase" };
const ANSWERED = ["core.rolled", "core.chosen", "core.picked", "core.phrase-given"];
const verbOf = ({ line }) => line.split(" ")[0];

// Gives `children` an entry's line of the log.
const Logged = ({ seq, children }) => html`
  <${Answered} answer=${useAnswer(`log?before=${seq + 1}`)}>${(lines) => children(last(lines))}<//>`;

const Amending = ({ seq, how, words, what }) => html`
  <${Opener} title=${`${words} #${seq}`} content=${html`<${Amend} ...${{ seq, how }} />`}>${words}${what && ` ${what}`}<//>`;

// Where `line` is an answer, `action` is what asked for it. Otherwise they are the same.
function Corrections({ action, line }) {
  const isAnswer = action !== line;
  const pair = (seq, what) => html`
    <${Amending} how="replace" words="Correct" ...${{ seq, what }} />
    <${Amending} how="drop" words="Drop" ...${{ seq, what }} />`;
  return html`
    ${isAnswer && html`<p>This is part of #${action.seq}: ${sentence(action.text[0] ?? action.line)}</p>`}
    <div class="chips">
      ${pair(action.seq, isAnswer && "the action")}
      ${isAnswer && pair(line.seq, ANSWERS[verbOf(line)])}
      <${Amending} how="insert" words="Insert before" seq=${action.seq} />
      <${Opener} title="Could they have?" content=${html`<${CouldThey} action=${action} seq=${line.seq} />`} />
    </div>`;
}

// An answer is part of an action only if a line about someone asked for it, and not the clock or a join.
const OfAnswer = ({ line, asker }) => html`
  <${Answered} answer=${useAnswer(`forms/${asker}`)}>${({ verb, blanks }) =>
    (blanks[0]?.shape.startsWith("WHO") && !ANSWERS[verb]
      ? html`<${Logged} seq=${asker}>${(action) => html`<${Corrections} ...${{ action, line }} />`}<//>`
      : html`<${Corrections} action=${line} line=${line} />`)}
  <//>`;

function EntryTools({ step: { seq } }) {
  const sender = useSender();
  const goTo = async (entry) => (await sender.play(`switch ${entry}`)) && Dialogs.closeAll();
  const ref = String(seq);
  return html`
    <${Logged} seq=${seq}>${(line) => {
      // An undo or a correction is no entry of play, and so cannot be corrected.
      if (has(line, "core.head-moved")) {
        return html`<div class="chips"><${Sender} onClick=${() => goTo(line.parent)}>Go back to before this<//></div>`;
      }
      const asker = ANSWERS[verbOf(line)] && line.events.find(({ type }) => ANSWERED.includes(type))?.slot.action;
      return html`<${asker ? OfAnswer : Corrections} ...${{ line, asker }} action=${line} />`;
    }}<//>
    <${Fold} title="More with this entry">
      <div class="chips">
        <${Sender} onClick=${() => goTo(seq)}>Play on from here<//>
        <${Opener} title="Simulate" content=${html`<${Simulate} at=${ref} />`}>Simulate from here<//>
        <${VerbButton} verb="note" values=${{ on: ref }} />
        ${["narrate", "retract", "unseal"].map((verb) => html`<${VerbButton} verb=${verb} entry=${ref} />`)}
      </div>
    <//>
    <${Notice} sender=${sender} />`;
}

export { EntryTools };
