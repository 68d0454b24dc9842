// What the referee can do with an entry: correct it, play on from it, or write about it.
import { Amend } from "./amend.js";
import { Dialogs, Opener } from "./dialogs.js";
import { Notice } from "./notices.js";
import { Sender, useSender } from "./sending.js";
import { Simulate } from "./simulate.js";
import { VerbButton } from "./verb-forms.js";
import { Fold, html } from "./widgets.js";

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

export { EntryTools };
