// The dialog that adds a combatant or a group, with their gear and their place, in one request.
import { Blanks } from "./blanks.js";
import { Dialogs } from "./dialogs.js";
import { Form, prefilled } from "./forms.js";
import { inWords, listed, own } from "./helpers.js";
import { lineOf, namesIn, newcomer, RANGE, wordsFor } from "./lines.js";
import { Answered, InSight, Notice } from "./notices.js";
import { useAnswer, useSender } from "./sending.js";
import { Fold, html, sentence, useRef, useState, useTable } from "./widgets.js";

const HOW_MANY = { key: "how-many", kind: "option", label: "How many", shape: "N", default: "1" };
const BOOKKEEPING = ["who", "ruling", "label"];
const RESTED = "They come rested, so their harm may be healed and their counters filled. To bring them as they " +
  "were left, open the fight by Next fight.";

// Gives each kind of newcomer as it would be typed. Numbers go on from the last of that name.
function kindsIn(values, roster) {
  const count = values["how-many"]?.trim() || "1";
  if (!/^[1-9]\d{0,3}$/.test(count)) throw { error: `“${count}” is not a number of combatants.`, hint: "Give 1 or more." };
  return namesIn(values.names).map((typed) => {
    const [, kind, from, to] = typed.match(/^(\D+?)\s*(\d+)\s*[-–—]\s*(\d+)$/) ?? [];
    if (Number(from) < Number(to) && !values.name) {
      throw { error: `${typed} could be one name, or several.`,
        hint: `For several, give ${kind} here, and their number under “How many”.\nFor one, give it as the “Full name” too.` };
    }
    if (count === "1") return typed;
    if (RANGE.test(typed)) throw { error: `${typed} is several already.`, hint: "Leave “How many” empty." };
    const stem = newcomer(`${typed} 1..1`).names.replace(RANGE, "").toLowerCase();
    const ends = roster.filter((who) => who.toLowerCase().startsWith(stem)).map((who) => Number(who.slice(stem.length)));
    const first = 1 + Math.max(0, ...ends.filter(Number.isInteger));
    return `${typed} ${first}..${first + Number(count) - 1}`;
  });
}

const blanksOf = (form) => form.blanks.filter(({ key }) => !BOOKKEEPING.includes(key));
const isBegun = ({ form, values }) => blanksOf(form).some((blank) => wordsFor(blank, own(values, blank.key)).length);

// One of the lines that follow. Until it is begun, it needs nothing.
function Outfit({ part, onChange, onRemove }) {
  const blanks = blanksOf(part.form).map((blank) => ({ ...blank, spare: !isBegun(part) }));
  const some = (rare) => blanks.filter((blank) => Boolean(blank.rare) === rare);
  const title = inWords(part.form.verb);
  return html`
    <section class="outfit stack" aria-label=${title}>
      <div class="row heading"><h3>${title}</h3>
        ${onRemove && html`<button type="button" class="small" onClick=${onRemove}>Remove</button>`}</div>
      <${Blanks} blanks=${some(false)} values=${part.values} onChange=${onChange} />
      ${some(true).length > 0 && html`
        <${Fold} title="More about it"><${Blanks} blanks=${some(true)} values=${part.values} onChange=${onChange} /><//>`}
    </section>`;
}

function JoinForm({ forms, values: first, onAdded }) {
  const { scene } = useTable();
  const [given, setGiven] = useState(first);
  const [names, setNames] = useState([]);
  const sender = useSender();
  const goesOn = useRef(false);
  const outfits = forms.filter(({ outfit }) => outfit);
  const partOf = (form) => ({ form, values: {}, key: Math.random() });
  const [parts, setParts] = useState(() => outfits.filter(({ outfit }) => outfit === "gear").map(partOf));
  const join = { ...prefilled(forms.find(({ verb }) => verb === "join"), given), help: "" };
  const [name, ...rest] = join.blanks;

  const add = (_, values) => sender.run(async () => {
    const kinds = kindsIn(values, Object.keys(scene.state.combatants));
    const isCarried = values.from && !values.like;
    const who = kinds.map((typed) => (isCarried ? typed : newcomer(typed).names)).join();
    // Each full name needs a line of its own.
    const groups = kinds.some((typed) => newcomer(typed).name) ? kinds : [kinds.join()];
    const [line, ...also] = [
      ...groups.map((names) => lineOf(join, { ...values, names })),
      ...outfits.flatMap(({ verb }) => parts.filter((part) => part.form.verb === verb && isBegun(part)))
        .map((part) => lineOf(part.form, { ...part.values, who })),
    ];
    await sender.store("do", { line, also });
    const kept = join.blanks.filter((blank) => blank.kept).map(({ key }) => [key, values[key]]);
    onAdded(kinds, goesOn.current && Object.fromEntries(kept));
  }).finally(() => (goesOn.current = false));

  function more(values) {
    const change = (part) => (changed) =>
      setParts((old) => old.map((each) => (each.key === part.key ? { ...each, values: { ...each.values, ...changed } } : each)));
    return html`
      ${values.from && !values.like && html`<p class="notice waiting">${RESTED}</p>`}
      ${parts.map((part) => html`<${Outfit} key=${part.key} part=${part} onChange=${change(part)}
        onRemove=${isBegun(part) && (() => setParts(parts.filter((each) => each !== part)))} />`)}
      <div class="chips">${outfits.map((form) => html`
        <button type="button" class="small" onClick=${() => setParts([...parts, partOf(form)])}>
          + ${inWords(form.verb)}
        </button>`)}</div>`;
  }

  function onChange(change) {
    if ("names" in change) setNames(namesIn(change.names));
    // What was kept from the last newcomer does not hold for another side.
    if ("side" in change) setGiven({ like: given?.like });
  }

  function addAndGoOn({ target }) {
    goesOn.current = target.form.checkValidity();
  }

  return html`
    <${Form} form=${{ ...join, blanks: [name, HOW_MANY, ...rest] }} submit="Add" busy=${sender.busy} onSubmit=${add}
      onChange=${onChange} more=${more}
      beside=${html`<button class="big" onClick=${addAndGoOn}>Add, and another</button>`}>
      ${names.length > 1 && html`<p class="notice waiting">${sentence(`This adds each of ${listed(names)}.`)}</p>`}
      <${Notice} sender=${sender} form=${{ blanks: [join, ...outfits].flatMap(({ blanks }) => blanks) }} />
    <//>`;
}

function Joining({ values: first }) {
  const { scene } = useTable();
  const [{ values, added }, setState] = useState({ values: first, added: [] });
  const onAdded = (names, kept) => (kept ? setState({ values: kept, added: [...added, ...names] }) : Dialogs.close());
  const answer = useAnswer("forms", undefined, Object.keys(scene.state.combatants).length);
  return html`
    ${added.length > 0 && html`<${InSight} key=${added.length} class="notice sound" role="status">
      <p>${sentence(`Added: ${listed(added, 8).replace(/(\d)\.\.(?=\d)/g, "$1 to ")}.`)}</p>
    <//>`}
    <${Answered} answer=${answer}>${(forms) => html`
      <${JoinForm} key=${added.length} ...${{ forms, values, onAdded }} />`}<//>`;
}

export { Joining };
