// A stack of modal dialogs. Each is a step in the browser's history, so Back closes it.
import { last } from "../../web/static/helpers.js";
import { classes, hasMouse, LINK } from "./helpers.js";
import { html, sentence, useLayoutEffect, useRef, useState } from "./widgets.js";

const Dialogs = (() => {
  let stack = [], show = () => {}, goingBack = Promise.resolve(), arrived = () => {};

  // A dialog that is `shown` to players hides the fight behind it, and takes the link out of the address bar.
  async function open(title, content, shown) {
    const opener = document.activeElement;
    await goingBack;
    history.pushState({ depth: stack.length + 1 }, "", shown ? "/" : undefined);
    show((stack = [...stack, { title, content, opener, shown }]));
  }

  function keep(depth) {
    const opener = stack[depth]?.opener;
    show((stack = stack.slice(0, depth)));
    // It can take the focus only once it is in sight again.
    setTimeout(() => nextToTypeIn(opener)?.focus({ preventScroll: true }));
  }

  function nextToTypeIn(opener) {
    const roll = !stack.length && hasMouse() && !opener?.matches("input, textarea") &&
      document.querySelector(".dock .roll input");
    return roll || opener;
  }

  function back(steps) {
    if (!steps || steps > stack.length) return;
    keep(stack.length - steps);
    goingBack = new Promise((resolve) => (arrived = resolve));
    history.go(-steps);
  }

  function Stack() {
    const [shown, setShown] = useState([]);
    show = setShown;
    useLayoutEffect(() => void document.body.classList.toggle("behind", shown.length > 0));
    return shown.map((each, n) => html`<${Dialog} key=${n} ...${each} covered=${n < shown.length - 1} />`);
  }

  history.replaceState({ depth: 0 }, "");
  addEventListener("popstate", ({ state }) => {
    if ((state?.depth ?? 0) < stack.length) keep(state?.depth ?? 0);
    if (!stack.length) history.replaceState(state, "", LINK);
    arrived();
  });
  addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape") return;
    // Firefox and WebKit pass on the Escape that shuts a blank's suggestions, which must not lose the form.
    const dialog = target.list && target.closest(".dialog");
    if (dialog) dialog.focus({ preventScroll: true });
    else back(1);
  });

  return { open, close: () => back(1), closeAll: () => back(stack.length), Stack };
})();

function Dialog({ title, content, covered, shown }) {
  const box = useRef();
  // The focus goes to the part that scrolls, for the keys that scroll it.
  useLayoutEffect(() => void (box.current.contains(document.activeElement) || box.current.lastChild.focus()), []);

  function keepTabInside(event) {
    if (event.key !== "Tab") return;
    const stops = [...box.current.querySelectorAll("a, button, input, select, summary")]
      .filter((each) => each.offsetParent && !each.closest("details:not([open]) > div"));
    const [from, to] = event.shiftKey ? [stops[0], last(stops)] : [last(stops), stops[0]];
    if (event.target === from || (event.shiftKey && event.target === box.current)) {
      event.preventDefault();
      to.focus();
    }
  }

  return html`
    <div class=${classes({ backdrop: true, opaque: shown })} hidden=${covered}>
      <section class="dialog" role="dialog" aria-modal="true" aria-label=${title} tabindex="-1"
        ref=${box} onKeyDown=${keepTabInside}>
        <header><h2>${sentence(title)}</h2><button onClick=${Dialogs.close}>Close</button></header>
        <div class="stack" tabindex="-1">${content}</div>
      </section>
    </div>`;
}

const Opener = ({ title, children, content, shown, ...attributes }) =>
  html`<button type="button" onClick=${() => Dialogs.open(title, content, shown)}
    ...${attributes}>${children ?? title}</button>`;

export { Dialogs, Opener };
