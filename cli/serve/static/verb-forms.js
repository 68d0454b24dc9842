// The referee's dialogs for choosing a verb and filling in its form.
import { Dialogs, Opener } from "./dialogs.js";
import { Form, helpOf, prefilled } from "./forms.js";
import { inWords, momentOf, own } from "./helpers.js";
import { Joining } from "./joining.js";
import { Answered, Notice, PlayedForm } from "./notices.js";
import { PendingWrites } from "./pending-writes.js";
import { OPENING_THE_LOG } from "./player-links.js";
import { Sender, useAnswer, useSender } from "./sending.js";
import { html, Tick, useState, useTable } from "./widgets.js";

const VERB_NAMES = { join: "Add combatant", house: "House rules", set: "Change by a ruling", note: "Add a note",
  define: "Define an effect", effect: "Another effect", track: "Add a counter" };
const ELSEWHERE_ON_A_SHEET = ["effect", "track", "gain", "reveal"];
const HAVE_OWN_BUTTONS = ["fight", "roll", "choose", "pick", "open", "end"];

const nameOf = (verb) => own(VERB_NAMES, verb) ?? inWords(verb);
const useForms = () => useAnswer("forms", undefined, momentOf(useTable().scene));

// `who` and `entry` go in the verb's first word.
function withSubject(form, { who, entry, values }) {
  const word = form.blanks.find(({ kind, shape }) => kind === "word" && shape.startsWith(entry ? "REF" : "WHO"));
  return prefilled(form, { ...values, ...(word && { [word.key]: entry ?? who }) });
}

function VerbForm({ verb, ...subject }) {
  const answer = useAnswer("forms");
  const submit = { house: "Change the rules", define: "Define it", effect: "Put it on" }[verb];
  return html`<${Answered} answer=${answer}>${(forms) => {
    const form = forms.find((each) => each.verb === verb);
    return html`<${PlayedForm} form=${withSubject(form, subject)} submit=${submit} />`;
  }}<//>`;
}

const formFor = (verb, subject) => html`<${verb === "join" ? Joining : VerbForm} verb=${verb} ...${subject} />`;

function VerbButton({ verb, who, entry, values, ...attributes }) {
  const content = formFor(verb, { who, entry, values });
  return html`<${Opener} title=${nameOf(verb)} content=${content} ...${attributes} />`;
}

// What the referee can do to a combatant, as opposed to what the combatant can do.
function VerbsFor({ who }) {
  const isAbout = (form) => form.blanks[0]?.kind === "word" && form.blanks[0].shape.startsWith("WHO");
  const forms = (useForms().reply ?? []).filter((form) =>
    isAbout(form) && !form["for-players"] && ![...HAVE_OWN_BUTTONS, ...ELSEWHERE_ON_A_SHEET].includes(form.verb));
  return html`
    <div class="chips verbs">
      ${forms.map(({ verb }) => html`<${VerbButton} key=${verb} verb=${verb} who=${who} />`)}
      <${Opener} title="Add a copy" content=${formFor("join", { values: { like: who } })} />
    </div>`;
}

// With `onChoose`, a form is handed over instead of being played.
function VerbList({ forms, onChoose }) {
  const choose = onChoose ?? (({ verb }) => Dialogs.open(nameOf(verb), formFor(verb)));
  const group = (title, some) => some.length > 0 && html`
    <div><h3>${title}</h3><div class="options">${some.map((form) => html`
      <button type="button" key=${form.verb} aria-label=${nameOf(form.verb)} onClick=${() => choose(form)}>
        <b>${nameOf(form.verb)}</b><span>${helpOf(form)}</span>
      </button>`)}</div></div>`;
  const offered = forms.filter(({ verb }) => !HAVE_OWN_BUTTONS.includes(verb));
  return [
    group("The referee's", offered.filter((form) => !form["for-players"])),
    group("For a combatant", offered.filter((form) => form["for-players"])),
  ];
}

const EveryVerb = () => html`
  <${Answered} answer=${useAnswer("forms")}>${(forms) => html`<${VerbList} forms=${forms} />`}<//>`;

// Has a line composed for something other than play, such as a variant to simulate.
function Composer({ verb, submit, onLine }) {
  const [chosen, setChosen] = useState(verb);
  return html`<${Answered} answer=${useAnswer("forms")}>${(forms) => (chosen
    ? html`<${Form} form=${forms.find((form) => form.verb === chosen)} submit=${submit} onSubmit=${onLine} />`
    : html`<${VerbList} forms=${forms.filter((form) => !form.aside)}
      onChoose=${(form) => setChosen(form.verb)} />`)}<//>`;
}

// House rules to suppose, and not to play under.
function Supposing({ house, onChange }) {
  const content = html`
    <${Composer} verb="house" submit="Suppose these" onLine=${(line) => (Dialogs.close(), onChange(line))} />`;
  return html`
    <div class="row">
      <${Opener} title="Suppose other house rules" content=${content} />
      ${house && html`<button onClick=${() => onChange(undefined)}>Back to the rules in force</button>`}
    </div>`;
}

function Ending() {
  const { scene: { fight, state, opened }, away } = useTable();
  const sender = useSender();
  const [opens, setOpens] = useState(opened.export);
  const end = () => sender.run(async () => {
    // A log that is to be shut does not get the end first, and one that is to be opened waits for it.
    if (!opens && opened.export) await PendingWrites.send("open", { fight, export: false });
    if (!state.ended) await sender.store("do", { line: "end" });
    if (opens && !opened.export) await PendingWrites.send("open", { fight, export: true });
    PendingWrites.dismiss();
    Dialogs.closeAll();
  });
  return html`
    <p>End “${state.title}”${state.waiting.length > 0 && ", and drop what is owed"}?</p>
    ${!away && html`
      <p class="quiet">Each player can download the write-up and the replay of what they saw.</p>
      <${Tick} checked=${opens} onChange=${setOpens}>${OPENING_THE_LOG}<//>`}
    <${Notice} sender=${sender} />
    <div class="row">
      <${Sender} class="primary" onClick=${end}>End the fight<//>
      <button onClick=${Dialogs.close}>Play on</button>
    </div>`;
}

const askToEnd = () => Dialogs.open("End the fight?", html`<${Ending} />`);

export { VerbButton, VerbsFor, EveryVerb, Composer, Supposing, askToEnd };
