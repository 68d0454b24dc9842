// Shows a request's progress or failure. PlayedForm is here because it and Failure each render the other.
import { Dialogs } from "./dialogs.js";
import { Form } from "./forms.js";
import { classes, inWords } from "./helpers.js";
import { Sender, useSender } from "./sending.js";
import { Fold, html, sentence, useEffect, useRef, useTable } from "./widgets.js";

// What has become of a sender's last request.
function Notice({ sender, ...rest }) {
  if (sender.slow) {
    return html`<${InSight} class="notice waiting" role="status"><p>No answer yet. Still trying…</p><//>`;
  }
  return sender.failure && html`<${Failure} failure=${sender.failure} ...${rest} />`;
}

function InSight({ children, ...attributes }) {
  const element = useRef();
  useEffect(() => void element.current.scrollIntoView({ block: "nearest" }), []);
  return html`<div ref=${element} ...${attributes}>${children}</div>`;
}

// Where a message names a key, the form that was filled in has a label.
function withLabels(text, form) {
  const label = (key) => `“${form?.blanks.find((blank) => blank.key === key)?.label ?? inWords(key)}”`;
  return text.replace(/([\w.-]+)=(?=[:,.]?(\s|$))/g, (_, key) => label(key));
}

// `onMended` is called once a remedy has been played. What was `typed` is answered in the notation.
function Failure({ failure, form, typed, onMended = () => {} }) {
  const sender = useSender();
  const { referee } = useTable();
  const { error, hint = "", reasons, remedies, unanswered } = failure;
  const whole = hint.split("\n").filter(Boolean);
  const advice = typed && !remedies ? whole : failure.advice ?? whole;
  const forTyping = referee ? whole.filter((line) => !advice.includes(line)) : [];
  const folded = [...(reasons ?? []).map(({ rule }) => rule), ...forTyping];
  const worded = (text) => sentence(typed ? text : withLabels(text, form));

  async function mend({ label, lines, form: unfinished }) {
    const toFinish = unfinished && html`<${PlayedForm} form=${unfinished} onPlayed=${onMended} />`;
    if (toFinish) Dialogs.open(label.replace("…", ""), toFinish);
    else if (await sender.play(...lines)) onMended();
  }

  return html`
    <${InSight} class="notice refused" role="alert">
      ${(reasons ?? [{ text: error ?? String(failure) }]).map(({ text }) => html`<p>${worded(text)}</p>`)}
      ${unanswered && html`<p class="quiet">It is safe to try again: nothing is done twice.</p>`}
      ${advice.map((line) => html`<p class="quiet">${sentence(line)}</p>`)}
      ${remedies?.length > 0 && html`<div class="row">${remedies.map((remedy) => html`
        <${Sender} class=${remedy.form ? "" : "primary"} onClick=${() => mend(remedy)}>${remedy.label}<//>`)}</div>`}
      ${folded.length > 0 && html`<${Fold} title=${reasons ? "The rule" : "For the command line"}>
        ${folded.map((line) => html`<p class="quiet">${sentence(line)}</p>`)}<//>`}
      <${Notice} sender=${sender} onMended=${onMended} />
    <//>`;
}

function Answered({ answer: { reply, failure, fresh, again }, children }) {
  if (failure && fresh) {
    return html`
      <${Failure} failure=${failure} />
      ${failure.unanswered && html`<button onClick=${again}>Try again</button>`}`;
  }
  if (!reply) return html`<p class="quiet" role="status">Working it out…</p>`;
  return html`<div class=${classes({ stack: true, outdated: !fresh })} aria-busy=${!fresh}>${children(reply)}</div>`;
}

// A form in a dialog, whose line is played.
function PlayedForm({ form, submit, onPlayed = () => {} }) {
  const sender = useSender();
  const played = () => (Dialogs.close(), onPlayed());
  return html`
    <${Form} form=${form} submit=${submit} busy=${sender.busy}
      onSubmit=${async (line) => (await sender.play(line)) && played()}>
      <${Notice} sender=${sender} form=${form} onMended=${played} />
    <//>`;
}

export { Notice, InSight, Failure, Answered, PlayedForm };
