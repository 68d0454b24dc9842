// The dialogs for amending an entry (replace, insert or drop, with a preview) and for listing branches.
import { shown } from "../../web/static/why.js";
import { Api } from "./api.js";
import { Dialogs } from "./dialogs.js";
import { Form } from "./forms.js";
import { classes, counted, inWords, momentOf, own, quoted } from "./helpers.js";
import { Answered, Notice } from "./notices.js";
import { QuestionCard } from "./questions.js";
import { Sender, useAnswer, useSender } from "./sending.js";
import { Composer } from "./verb-forms.js";
import { html, sentence, Tick, useState, useTable } from "./widgets.js";

function Retold({ seq, line, before, after }) {
  const differs = before.findIndex((text, n) => text !== after[n]);
  const told = (texts) => sentence(texts.slice(differs < 0 ? before.length : differs).join(" ") || "Nothing more.");
  return html`
    <li>
      <p class="origin"><span>${before.length ? `#${seq}` : "New"}</span><code>${line}</code></p>
      ${before.length > 0 && html`<p class="was">${told(before)}</p>`}
      <p class="now">${told(after)}</p>
    </li>`;
}

// A combatant who is gone, or who is new, takes one row and not one for each field.
function Differences({ changes: all, stopped }) {
  const { labels } = useTable().scene;
  const changes = all.filter(({ path }) => !/^(last\.|waiting$|head$)|\.(asked|options)$/.test(path));
  const named = (path) => path.split(".").map((part, n) => (n ? own(labels, part) ?? inWords(part) : part)).join(" · ");
  const ownerOf = ({ path }) => path.split(".")[0];
  const whole = changes.filter(({ path, before, after }) =>
    path.endsWith(".side") && (before === null || after === null));
  const rest = changes.filter((change) => !whole.some((each) => ownerOf(each) === ownerOf(change)));
  if (!changes.length) return html`<p class="quiet">${stopped ? "Up to there, the" : "The"} state is the same.</p>`;
  return html`
    ${whole.map((each) => html`
      <p><bdi>${ownerOf(each)}</bdi> is ${each.after === null ? "not in" : "now in"} the fight.</p>`)}
    <table class="figures-table"><tbody>${rest.map(({ path, before, after }) => html`
      <tr><th>${sentence(named(path))}</th>
        <td class="was">${shown(before)}</td><td class="now">${shown(after)}</td></tr>`)}
    </tbody></table>`;
}

// Gives a card's answer as an amendment takes it. Chance picks here, so that what is kept is what was previewed.
function written({ kind, options }, answer) {
  if (kind === "pick" && answer === "random") return options[Math.floor(Math.random() * options.length)];
  if (kind !== "roll") return quoted(answer);
  if (/^(total|successes)=[-+−]?\d+$/.test(answer)) return answer;
  return answer ? quoted(answer.replace(/^(total|successes)=|[, ]+$/g, "")) : "roll";
}

// An answer is tried before it is taken, so one that is refused leaves the card as it is.
function NewQuestion({ question: { text, example, asked: kind }, owed, asked, onAnswers }) {
  const sender = useSender();
  const due = owed.find((each) => each.kind === kind && text.startsWith(each.text));
  // Where some of a pool's dice stand, only the other faces are asked for.
  const rest = text !== due.text && { shorthands: [], numbers: [], example: example.split(" ").pop() };
  const onAnswer = (answer) => sender.run(async () => {
    const answers = [...asked.answers, written(due, answer)];
    await Api.ask("amend", { ...asked, answers }).catch((failure) => {
      throw rest && failure.rules ? { error: "That does not fit.", hint: `Give each new face, like ${rest.example}.` } : failure;
    });
    onAnswers(answers);
  });
  return html`
    <${QuestionCard} first due=${{ ...due, ...rest, text: `A new question: ${text}` }} ...${{ sender, onAnswer }} />`;
}

function Outcome({ amendment }) {
  const { added, changed, skipped, dropped, unnarrated, differences, stopped, reached } = amendment;
  const section = (title, rows) => rows.length > 0 && html`
    <div><h3>${title}</h3><ul class="changes">${rows}</ul></div>`;
  const item = (seq, text) => html`<li><span class="quiet">#${seq}</span> ${sentence(text)}</li>`;
  return html`
    ${section("What goes differently", [...added, ...changed].map((each) => html`<${Retold} ...${each} />`))}
    ${section("Left out, as no longer legal", skipped.map(({ seq, line, reason }) =>
      item(seq, `${line}: ${reason.split("\n")[0]}`)))}
    ${section("No longer used", dropped.map(({ seq, text }) => item(seq, text)))}
    ${section("Your narration that no longer fits", unnarrated.map(({ action, text }) => item(action, `“${text}”`)))}
    <div><h3>${stopped ? `After #${reached}` : "In the end"}</h3><${Differences} changes=${differences} stopped=${stopped} /></div>`;
}

function Preview({ correction }) {
  const { scene } = useTable();
  const sender = useSender();
  const [skip, setSkip] = useState(false);
  const [answers, setAnswers] = useState([]);
  const asked = { ...correction, skip, answers };
  const preview = useAnswer("amend", asked, momentOf(scene));

  function verdict({ seen, amendment, owed }) {
    const { stopped, answered, "waits-for": question } = amendment;
    // The engine rolls only for an amendment that is kept, so a preview shows no future die.
    const rolls = question && (question.engines || (preview.fresh && answers.length > answered));
    const partial = Boolean(stopped);
    const keep = async () =>
      (await sender.act("amend", { ...asked, keep: true }, { seen, partial })) && Dialogs.closeAll();
    return html`
      <${Outcome} amendment=${amendment} />
      ${stopped && !rolls && html`
        <div class="notice waiting">
          <p>It stops at #${stopped.seq}, and ${counted(stopped.left, "entry is", "entries are")} not played again.</p>
          ${!question && html`<p>${sentence(stopped.reason.split("\n")[0])}</p>`}
        </div>`}
      ${(skip || (stopped && !question)) && html`
        <${Tick} checked=${skip} onChange=${setSkip}>Leave out the entries that are no longer legal<//>`}
      ${question && !rolls && preview.fresh && html`
        <${NewQuestion} key=${answers.length} ...${{ question, owed, asked }} onAnswers=${setAnswers} />`}
      ${rolls && html`
        <p class="notice waiting">The engine rolls when you keep this, and then plays on as far as it can.</p>`}
      <div class="submit stack">
        <${Notice} sender=${sender} />
        <${Sender} class=${classes({ primary: !stopped || rolls, big: true })} held=${!preview.fresh} onClick=${keep}>
          ${stopped && !rolls ? "Keep it as far as it goes" : "Keep this"}
        <//>
      </div>`;
  }

  return html`
    <p class="quiet">Nothing is stored until you keep it, and the old line of play stays under Branches.</p>
    <${Answered} answer=${preview}>${verdict}<//>
    ${answers.length > 0 && html`
      <button onClick=${() => setAnswers(answers.slice(0, -1))}>Take back the last answer</button>`}`;
}

function Amend({ seq, how }) {
  const old = useAnswer(how === "replace" ? `forms/${seq}` : null);
  const [otherVerb, setOtherVerb] = useState(how === "insert");
  if (how === "drop") return html`<${Preview} correction=${{ ref: seq, drop: true }} />`;
  const preview = (text) =>
    Dialogs.open("What would change", html`<${Preview}
      correction=${{ ref: seq, line: text, insert: how === "insert" }} />`);
  if (otherVerb) return html`<${Composer} submit="Preview" onLine=${preview} />`;
  return html`
    <${Answered} answer=${old}>${(form) => html`<${Form} form=${form} submit="Preview" onSubmit=${preview} />`}<//>
    <button onClick=${() => setOtherVerb(true)}>It was something else altogether</button>`;
}

function Branches() {
  const { scene } = useTable();
  const sender = useSender();
  const step = ({ seq, was, line }) => html`
    <p class="origin"><span>#${seq}${was && `, was #${was}`}</span><code>${line}</code></p>`;
  return html`
    <p class="quiet">Every line of play. What was undone or corrected is indented, and never lost.</p>
    <${Notice} sender=${sender} />
    <${Answered} answer=${useAnswer("branches", undefined, momentOf(scene))}>${(branches) => html`
      <ul class="list branches">${branches.map(({ depth, entries, first, last: tip, live, head }) => html`
        <li key=${first.seq} class=${classes({ live })} style=${{ marginLeft: `${Math.min(depth, 6)}rem` }}>
          <div>
            ${entries > 1 && step(first)}
            ${entries > 2 && html`<p class="quiet">${counted(entries - 2, "more entry", "more entries")}</p>`}
            ${step(tip)}
          </div>
          ${head
            ? html`<span class="badge boon">play stands here</span>`
            : html`<${Sender} class="small" aria-label=${`Go to #${tip.seq}`}
              onClick=${() => sender.play(`switch ${tip.seq}`)}>Go there<//>`}
        </li>`)}</ul>`}<//>`;
}

export { Amend, Branches };
