// Builds a form from a verb's declaration.
import { Blanks } from "./blanks.js";
import { hasMouse, inWords, own, quoted } from "./helpers.js";
import { asTyped, lineOf } from "./lines.js";
import { useAnswer } from "./sending.js";
import { Fold, html, useEffect, useRef, useState, useTable } from "./widgets.js";

// What it says of keys and signs is for those who type.
const helpOf = ({ help }) => help.replace(/[^.]*(\+=|`mod`)[^.]*\./, "").replace(/=(?=\w)/g, " ").replace(/[`=]/g, "");

// Gives a form with some of its blanks filled, where it has them.
const prefilled = (form, values) => ({
  ...form,
  blanks: form.blanks.map((blank) =>
    (own(values, blank.key) ? { ...blank, value: values[blank.key], rare: false } : blank)),
});

// A copy's model is looked for in the fight that it comes from.
function useModels({ verb }, values) {
  const source = own(values, "from");
  const typed = `${verb} _ from=${quoted(source ?? "")} like=`;
  return useAnswer(verb === "join" && source ? "complete" : null, { typed }).reply?.map(({ text }) => text);
}

// `onSubmit` is given the line and the values. `extra` is given the line as it stands, once it is whole, and
// `more` the values. Each draws more under the blanks. `beside` goes by the button.
function Form({ form, submit, onSubmit, onChange, busy, extra, more, beside, children }) {
  const [typed, setTyped] = useState({});
  const given = Object.fromEntries(form.blanks.map(({ key, value }) => [key, value]));
  const values = { ...(form.verb === "join" ? asTyped(given) : given), ...typed };
  const models = useModels(form, values);
  const element = useRef();
  useEffect(() => {
    const empty = [...element.current.querySelectorAll(".blanks input:required")].find((each) => !each.value);
    if (hasMouse()) empty?.focus({ preventScroll: true });
  }, []);

  const all = form.blanks.map((blank) => (blank.key === "like" && models ? { ...blank, choices: models } : blank));
  const take = (change) => (setTyped((old) => ({ ...old, ...change })), onChange?.(change));
  const blanks = (some) => html`<${Blanks} blanks=${some} values=${values} onChange=${take} />`;
  const rare = all.filter((blank) => blank.rare);
  const tokens = useTable().scene.picture?.tokens ?? [];
  const line = lineOf(form, values, tokens.map(({ name }) => name.toLowerCase()));
  const isWhole = all.every(({ key, required }) => !required || own(values, key));
  return html`
    <form class="stack" ref=${element} data-verb=${form.verb}
      onSubmit=${(event) => (event.preventDefault(), busy || onSubmit(line, values))}>
      ${form.help && html`<p class="quiet">${helpOf(form)}</p>`}
      ${blanks(all.filter((blank) => !blank.rare))}
      ${more?.(values)}
      ${rare.length > 0 && html`<${Fold} title="More options">${blanks(rare)}<//>`}
      ${isWhole && extra?.(line)}
      <div class="submit stack">
        ${children}
        <div class="row fills">
          <button class="primary big" aria-disabled=${busy ? "true" : "false"}>${submit ?? inWords(form.verb)}</button>
          ${beside}
        </div>
      </div>
    </form>`;
}

export { helpOf, prefilled, Form };
