// Prompts for pending answers: a roll, a choice, a secret pick or its phrase, and the referee's reasons.
import { shown } from "../../web/static/why.js";
import { capital, hasMouse, inWords, isTyping, own, quoted } from "./helpers.js";
import { Notice } from "./notices.js";
import { Sender, useSender } from "./sending.js";
import { useSettled } from "./stable-layout.js";
import { html, Input, Select, sentence, TableContext, useEffect, useRef, useState, useTable } from "./widgets.js";

const [TIME_TO_NOTICE, STILL_TYPING] = [400, 3000];

// Keys that were meant for a question which someone else has just answered must not go to the next.
let lastTyped = -Infinity;
addEventListener("keydown", ({ key }) => (lastTyped = key === "Enter" ? -Infinity : performance.now()), true);

function Options({ options, meanings = {}, outcomes = {}, onAnswer }) {
  return html`<div class="options">${options.map((option) => html`
    <${Sender} key=${option} aria-label=${inWords(option)} aria-description=${own(meanings, option)}
      onClick=${() => onAnswer(option)}>
      <b>${inWords(option)}</b>
      ${own(meanings, option) && html`<span>${sentence(meanings[option])}</span>`}
      ${own(outcomes, option) && html`<small>${sentence(outcomes[option])}</small>`}
    <//>`)}</div>`;
}

function Roll({ due: { dice, example, shorthands, numbers }, first, onAnswer }) {
  // Dice are counted at the table anyway, and one number is less to type than a pool's faces.
  const [way, setWay] = useState(shorthands.includes("successes") ? "successes=" : "");
  const [typed, setTyped] = useState("");
  const form = useRef();
  useEffect(() => {
    const isElsewhere = isTyping() || document.activeElement.closest(".dialog");
    const isTyped = performance.now() - lastTyped < STILL_TYPING;
    if (!first || !hasMouse() || isElsewhere || isTyped) return;
    form.current.querySelector("input").focus({ preventScroll: true });
  }, [first]);

  // A phone's keypad has no comma and no minus.
  const keypad = way === "successes=" || (!way && !example.includes(",") && !dice.includes("F"));
  // A hint offers "successes N", whichever way is chosen here.
  const [, said, number] = typed.trim().toLowerCase().match(/^(successes|total)[\s=]+(\S+)$/) ?? [];
  const answer = said ? `${said}=${number}` : way + typed.trim();
  const ways = [["", "Dice"], ...shorthands.map((each) => [`${each}=`, capital(each)])];
  return html`
    ${first && numbers.length > 0 && html`<div class="numbers">${numbers.map((n) => html`
      <${Sender} key=${n} onClick=${() => onAnswer(String(n))}>${shown(n)}<//>`)}</div>`}
    <form class="roll" ref=${form} onSubmit=${(event) => (event.preventDefault(), onAnswer(answer))}>
      ${shorthands.length > 0 && html`
        <${Select} aria-label="What the number is" value=${way} onChange=${setWay} options=${ways} />`}
      <${Input} required value=${typed} onChange=${setTyped} inputmode=${keypad ? "numeric" : "text"}
        aria-label=${`What ${dice} showed`} placeholder=${way ? "" : `like ${example}`} />
      <button class="primary">Enter</button>
      <${Sender} onClick=${() => onAnswer("")}>Roll for me<//>
    </form>`;
}

function Words({ label, button, onAnswer, children }) {
  const [typed, setTyped] = useState("");
  return html`
    <form class="roll" onSubmit=${(event) => (event.preventDefault(), onAnswer(typed))}>
      <${Input} required value=${typed} onChange=${setTyped} aria-label=${label} placeholder=${label} />
      <button class="primary">${button}</button>
      ${children}
    </form>`;
}

function ReasonDue({ due: { seq, text }, onSkip }) {
  const sender = useSender();
  return html`
    <section class="card owed reason">
      <h2>${sentence(text)} <small>Without a reason, the audit calls the log doubtful. Players can read it.</small></h2>
      <${Words} label="Why?" button="Give the reason"
        onAnswer=${(reason) => sender.play(`justify ${seq} ${quoted(reason)}`)}>
        <button type="button" onClick=${onSkip}>Not now</button>
      <//>
      <${Notice} sender=${sender} />
    </section>`;
}

function ReasonsDue() {
  const [skipped, setSkipped] = useState(0);
  const all = useTable().scene["reasons-due"].filter(({ seq }) => seq > skipped);
  const due = all[all.length - 1];
  return due && html`<${ReasonDue} key=${due.seq} due=${due} onSkip=${() => setSkipped(due.seq)} />`;
}

// `onAnswer` is given what api/answer takes.
function QuestionCard({ due, first, sender, onAnswer }) {
  const isPick = due.kind === "pick";
  const options = isPick ? [...due.options, "random"] : due.options;
  const meanings = { random: "Leave it to chance.", ...due.meanings };
  const answers = {
    roll: html`<${Roll} ...${{ due, first, onAnswer }} />`,
    open: html`<${Words} label="The phrase" button="Open" onAnswer=${onAnswer} />`,
  }[due.kind] ?? html`<${Options} ...${{ options, meanings, outcomes: due.outcomes, onAnswer }} />`;
  return html`
    <section class="card owed" data-who=${due.who}>
      <h2>${sentence(due.options.length ? due.text.slice(0, due.text.lastIndexOf(":")) : due.text)}
        ${isPick && html` <small>It stays secret until the reveal.</small>`}</h2>
      ${answers}
      <${Notice} sender=${sender} />
    </section>`;
}

function Question({ due, first }) {
  const sender = useSender();
  const onAnswer = (answer) => sender.act("answer", { question: due.question, answer });
  return html`<${QuestionCard} ...${{ due, first, sender, onAnswer }} />`;
}

function Questions() {
  const table = useTable();
  const { scene: { owed, again, shown, you, state }, referee } = table;
  const sender = useSender();
  const all = [...owed, ...again.map((due) => ({ ...due, text: `${due.who} may pick again:` }))];
  const locked = !useSettled(all.map(({ question }) => question).join(), TIME_TO_NOTICE) || table.locked;
  const rolls = owed.filter(({ kind }) => kind === "roll");
  const rollAll = () => sender.run(async () => {
    for (const { question } of rolls) await sender.store("answer", { question, answer: "" });
  });
  const secret = you.combatants.filter((who) => !own(shown, who) && own(state.combatants, who)?.picked);
  return html`
    ${secret.map((who) => html`
      <p class="card picked">${who} has picked ${state.combatants[who].picked}. Nobody else can see it.</p>`)}
    ${Object.entries(shown).map(([who, pick]) => html`
      <p class="card picked">${who} has picked ${pick}. Everyone has seen it, in a reveal that was undone.</p>`)}
    ${referee && rolls.length > 2 && html`<${Sender} onClick=${rollAll}>Roll all ${rolls.length} for me<//>`}
    <${Notice} sender=${sender} />
    <${TableContext.Provider} value=${{ ...table, locked }}>
      ${all.map((due, n) => html`<${Question} key=${due.question} due=${due} first=${!n} />`)}
    <//>
    <${ReasonsDue} />`;
}

export { QuestionCard, Questions };
