// The control for each kind of blank in a form.
import { last } from "../../web/static/helpers.js";
import { inWords, own, spaced } from "./helpers.js";
import { amountsIn, takesAmounts } from "./lines.js";
import { useAnswer } from "./sending.js";
import { Chips, html, Input, Labelled, OneOf, Select, Tick, useRef, useTable } from "./widgets.js";

const FEW_CHOICES = 5;
const SHAPES = { N: "a number", "X[,Y]": "like 20 or 20,5", "X[,Y]|NAME": "feet, or a name", "N|DICE": "like 8, or 1d6+2",
  "N|NAME": "number, or name", "NAME[,…]": "like Wild Man", "N,…": "like 1,2,3", DIE: "like d8",
  "N[/MAX]": "like 12, or 10/20", "N|always": "a number, or always" };

// There is always an empty row to fill. `change(n, part)` sets one half of a row.
function rowsOf(pairs, onChange) {
  const rows = last(pairs)?.some(Boolean) === false ? pairs : [...pairs, ["", ""]];
  const change = (n, part) => (text) =>
    onChange(rows.map((row, m) => (m === n ? Object.assign([...row], { [part]: text }) : row)));
  return [rows, change];
}

function Pairs({ blank: { key, shape, choices = [] }, value, onChange }) {
  const [rows, change] = rowsOf(value || [], onChange);
  const noun = inWords(last(key.split(".")).toLowerCase());
  return rows.map(([name, each], n) => html`
    <${Labelled} label=${noun}><${Input} value=${name} onChange=${change(n, 0)} /><//>
    <${Labelled} label="Its value">${choices.length
      ? html`<${Select} value=${each} onChange=${change(n, 1)} options=${["", ...choices].map((c) => [c, c || "—"])} />`
      : html`<${Input} value=${each} onChange=${change(n, 1)} placeholder=${own(SHAPES, shape)} />`}<//>`);
}

// Named modifiers, or what an action costs. A defined effect is a name with no amount.
function Amounts({ blank: { label, shape, choices = [] }, value, onChange }) {
  const { scene } = useTable();
  const isSigned = shape.startsWith("N|");
  const [effects, counters] = isSigned ? [choices, []] : [[], choices];
  const isDefined = ([name, amount]) => !amount && effects.includes(name);
  const [defined, typed] = [true, false].map((wanted) => amountsIn(value).filter((row) => isDefined(row) === wanted));
  const [rows, change] = rowsOf(typed, (some) => onChange([...defined, ...some]));
  const list = useRef(`choices-${Math.random()}`).current;

  function stepped(amount, step) {
    const sum = (Number(amount.replace("−", "-")) || 0) + step;
    return sum > 0 ? `${isSigned ? "+" : ""}${sum}` : sum < 0 && isSigned ? String(sum) : "";
  }

  return html`
    <div class="blank wide amounts" role="group" aria-label=${label}>
      <span>${label}</span>
      ${effects.length > 0 && html`<${Chips} choices=${effects} words=${spaced}
        titles=${scene.effects} chosen=${defined.map(([name]) => name)}
        onChange=${(names) => onChange([...names.map((name) => [name, ""]), ...typed])} />`}
      ${rows.map(([name, amount], n) => html`
        <div class="row">
          <${Input} value=${name} onChange=${change(n, 0)} list=${list} aria-label=${isSigned ? "For what" : "From"}
            placeholder=${isSigned ? (n ? "and for what?" : "for what? like uphill") : "from which counter?"} />
          <button type="button" aria-label="Less" onClick=${() => change(n, 1)(stepped(amount, -1))}>−</button>
          <${Input} value=${amount} onChange=${change(n, 1)} aria-label="How much" placeholder="0" />
          <button type="button" aria-label="More" onClick=${() => change(n, 1)(stepped(amount, 1))}>+</button>
        </div>`)}
      <datalist id=${list}>${counters.map((each) => html`<option value=${each} />`)}</datalist>
    </div>`;
}

function FightSelect({ value, onChange }) {
  const { scene } = useTable();
  const others = (useAnswer("fights").reply ?? []).filter(({ id, rules }) =>
    id !== scene.fight && rules === scene.rules);
  const options = others.map(({ id, label }) => [String(id), label]);
  const stored = value && !options.some(([id]) => id === value) ? [[value, value]] : [];
  return html`<${Select} value=${value} onChange=${onChange} options=${[["", "—"], ...stored, ...options]} />`;
}

function Blank({ blank, value = "", onChange }) {
  const { key, kind, label, help, shape, required, closed, many, choices = [] } = blank;
  const list = useRef(`choices-${Math.random()}`).current;
  if (kind === "pairs") return html`<${Pairs} ...${{ blank, value, onChange }} />`;
  if (takesAmounts(blank)) return html`<${Amounts} ...${{ blank, value, onChange }} />`;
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
  const options = all.map((each) => [each, own(blank.names, each) ?? each]);
  const shared = { name: key, value, onChange, required: required && !blank.spare };
  if (closed && required && all.length && all.length <= FEW_CHOICES) {
    return html`<${OneOf} ...${shared} name=${list} label=${label} options=${options} />`;
  }
  let control = html`
    <${Input} ...${shared} list=${choices.length ? list : undefined}
      placeholder=${(shape !== "N|DICE" && blank.default) || own(SHAPES, shape)} />
    <datalist id=${list}>${choices.map((each) => html`<option value=${each} />`)}</datalist>`;
  const unsaid = required ? "Choose…" : blank.default ?? "—";
  if (closed) control = html`<${Select} ...${shared} options=${[["", unsaid], ...options]} />`;
  if (shape === "FIGHT") control = html`<${FightSelect} ...${shared} />`;
  return html`<${Labelled} label=${label} help=${help} wide=${required && shape === '"TEXT"'}>${control}<//>`;
}

const Blanks = ({ blanks, values, onChange }) => html`
  <div class="blanks">${blanks.map((blank) => html`
    <${Blank} key=${blank.key} blank=${blank} value=${own(values, blank.key)}
      onChange=${(value) => onChange({ [blank.key]: value })} />`)}</div>`;

export { Blanks };
