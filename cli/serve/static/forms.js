// Builds a form from a verb's declaration, and turns its values into a command line.
import { last } from "../../web/static/helpers.js";
import { hasMouse, inWords, own, quoted } from "./helpers.js";
import { useAnswer } from "./sending.js";
import { Chips, Fold, html, Input, Labelled, Select, Tick, useEffect, useRef, useState, useTable } from "./widgets.js";

const SHAPES = { N: "a number", "X[,Y]": "like 20 or 20,5", "X[,Y]|NAME": "feet, or a name",
  "N|NAME": "number, or name", "NAME[,…]": "Ana, or Orc 1..4", "N,…": "like 1,2,3", DIE: "like d8" };

// "Wild Man 1..6" becomes Wild-Man1..6, and "long bow, axe" long-bow,axe.
const hyphenated = (text) =>
  text.trim().replace(/\s*,\s*/g, ",").replace(/\s+(?=\d+\.\.\d+)/g, "").replace(/\s+/g, "-");

function wordsFor(blank, value, fullNames) {
  const { key, kind, shape } = blank;
  if (kind === "pairs") {
    const prefix = key.slice(0, key.lastIndexOf(".") + 1);
    return (value || []).filter(([name]) => name.trim())
      .map(([name, each]) => `${prefix}${hyphenated(name)}=${quoted(each.trim())}`);
  }
  let text = value?.trim();
  if (!text) return [];
  if (kind === "flag") return [key];
  const isSomebody = shape.endsWith("|NAME") && fullNames.includes(text.toLowerCase());
  if (blank["one-word"] && !isSomebody) text = hyphenated(text);
  if (shape.startsWith("X[,Y]")) text = text.replace(/^([-+\d.]+)\s+([-+\d.]+)$/, "$1,$2");
  return [`${kind === "option" ? `${key}=` : ""}${quoted(text)}`];
}

// A newcomer's name of several words is their full name, and with hyphens their short one.
function withShortName(values) {
  const names = values.names?.trim() ?? "";
  const isCarried = values.from && !values.like;
  if (isCarried || !/\s/.test(names)) return values;
  const full = names.includes(",") ? "" : names.replace(/\s*\d+\.\.\d+$/, "");
  return { ...values, names: hyphenated(names), name: values.name || full };
}

function lineOf({ verb, who, blanks }, filled, fullNames) {
  const values = verb === "join" ? withShortName(filled) : filled;
  const words = blanks.flatMap((blank) => wordsFor(blank, own(values, blank.key), fullNames));
  return [verb, ...(who ? [quoted(who)] : []), ...words].join(" ");
}

// What it says of keys and signs is for those who type.
const helpOf = ({ help }) => help.replace(/[^.]*(\+=|`mod`)[^.]*\./, "").replace(/[`=]/g, "");

// Gives a form with some of its blanks filled, where it has them.
const prefilled = (form, values) => ({
  ...form,
  blanks: form.blanks.map((blank) =>
    (own(values, blank.key) ? { ...blank, value: values[blank.key], rare: false } : blank)),
});

function Pairs({ blank: { key, choices = [] }, value, onChange }) {
  const rows = [...(value || []).filter((row) => row.some(Boolean)), ["", ""]];
  const change = (n, part) => (text) =>
    onChange(rows.map((row, m) => (m === n ? Object.assign([...row], { [part]: text }) : row)));
  const noun = inWords(last(key.split(".")).toLowerCase());
  return rows.map(([name, each], n) => html`
    <${Labelled} label=${noun}><${Input} value=${name} onChange=${change(n, 0)} /><//>
    <${Labelled} label="Its value">${choices.length
      ? html`<${Select} value=${each} onChange=${change(n, 1)} options=${["", ...choices].map((c) => [c, c || "—"])} />`
      : html`<${Input} value=${each} onChange=${change(n, 1)} />`}<//>`);
}

function FightSelect({ value, onChange }) {
  const { scene } = useTable();
  const others = (useAnswer("fights").reply ?? []).filter(({ id, rules }) =>
    id !== scene.fight && rules === scene.rules);
  const options = others.map(({ id, title }) => [String(id), title]);
  const stored = value && !options.some(([id]) => id === value) ? [[value, value]] : [];
  return html`<${Select} value=${value} onChange=${onChange} options=${[["", "—"], ...stored, ...options]} />`;
}

function Blank({ blank, value = "", onChange }) {
  const { key, kind, label, help, shape, required, closed, many, choices = [] } = blank;
  const list = useRef(`choices-${Math.random()}`).current;
  if (kind === "pairs") return html`<${Pairs} ...${{ blank, value, onChange }} />`;
  if (kind === "flag") {
    return html`<${Tick} checked=${value} onChange=${(on) => onChange(on ? "yes" : "")}>${label}<//>`;
  }
  const chosen = value ? value.split(",") : [];
  const others = choices.filter((each) => required || many || each !== blank.default);
  const all = [...new Set([...others, ...(many ? chosen : [value])])].filter(Boolean);
  if (closed && many) {
    return all.length > 0 && html`
      <${Chips} label=${label} choices=${all} chosen=${chosen} onChange=${(some) => onChange(some.join())} />`;
  }
  const shared = { name: key, value, onChange, required };
  const unsaid = required ? "Choose…" : blank.default ?? "—";
  let control = html`
    <${Input} ...${shared} list=${choices.length ? list : undefined}
      placeholder=${blank.default ?? own(SHAPES, shape)} />
    <datalist id=${list}>${choices.map((each) => html`<option value=${each} />`)}</datalist>`;
  const options = [["", unsaid], ...all.map((each) => [each, own(blank.names, each) ?? each])];
  if (closed) control = html`<${Select} ...${shared} options=${options} />`;
  if (shape === "FIGHT") control = html`<${FightSelect} ...${shared} />`;
  return html`<${Labelled} label=${label} help=${help} wide=${required && shape === '"TEXT"'}>${control}<//>`;
}

// A copy's model is looked for in the fight that it comes from.
function useModels({ verb }, values) {
  const source = own(values, "from");
  const typed = `${verb} _ from=${quoted(source ?? "")} like=`;
  return useAnswer(verb === "join" && source ? "complete" : null, { typed }).reply?.map(({ text }) => text);
}

// `onSubmit` is given the line. `extra` is given it too, as it stands, and draws more under the blanks.
function Form({ form, submit, onSubmit, busy, extra, children }) {
  const [typed, setTyped] = useState({});
  const values = { ...Object.fromEntries(form.blanks.map(({ key, value }) => [key, value])), ...typed };
  const models = useModels(form, values);
  const element = useRef();
  useEffect(() => {
    const empty = [...element.current.querySelectorAll(".blanks input:required")].find((each) => !each.value);
    if (hasMouse()) empty?.focus({ preventScroll: true });
  }, []);

  const blanks = (some) => html`<div class="blanks">${some.map((blank) => html`
    <${Blank} key=${blank.key} blank=${blank.key === "like" && models ? { ...blank, choices: models } : blank}
      value=${own(values, blank.key)}
      onChange=${(value) => setTyped((old) => ({ ...old, [blank.key]: value }))} />`)}</div>`;
  const rare = form.blanks.filter((blank) => blank.rare);
  const tokens = useTable().scene.picture?.tokens ?? [];
  const line = lineOf(form, values, tokens.map(({ name }) => name.toLowerCase()));
  const isWhole = form.blanks.every(({ key, required }) => !required || own(values, key));
  return html`
    <form class="stack" ref=${element} data-verb=${form.verb}
      onSubmit=${(event) => (event.preventDefault(), busy || onSubmit(line))}>
      ${form.help && html`<p class="quiet">${helpOf(form)}</p>`}
      ${blanks(form.blanks.filter((blank) => !blank.rare))}
      ${rare.length > 0 && html`<${Fold} title="More options">${blanks(rare)}<//>`}
      ${isWhole && extra?.(line)}
      <div class="submit stack">
        ${children}
        <button class="primary big" aria-disabled=${busy ? "true" : "false"}>${submit ?? inWords(form.verb)}</button>
      </div>
    </form>`;
}

export { helpOf, prefilled, Form };
