// The rendering library, the table that every component can see, and small helpers.

const { h, render, createContext } = preact;
const { useContext, useEffect, useLayoutEffect, useRef, useState } = preactHooks;
const html = htm.bind(h);

// Holds { scene, status, referee, away, landed, locked, lock, warn }.
const TableContext = createContext();
const useTable = () => useContext(TableContext);

// In capitals, autoCorrect is set as an attribute. The property would take "off" for true.
const TYPING = { autocomplete: "off", autocapitalize: "none", autoCorrect: "off", spellcheck: false };

const last = (list) => list[list.length - 1];
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const inWords = (key) => capital(key.replace(/[-_]/g, " "));
const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const counted = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
const classes = (set) => Object.keys(set).filter((name) => set[name]).join(" ");
const isTyping = () => document.activeElement?.matches("input, textarea, select");
const hasMouse = () => matchMedia("(hover: hover)").matches;
const sidesOf = (picture) => [...new Set(picture.tokens.map((token) => token.side))];
// A name of the players' making may be "constructor".
const own = (object, key) => (Object.keys(object ?? {}).includes(key) ? object[key] : undefined);
// It differs whenever the log does.
const momentOf = (scene) => `${scene.fight}.${scene.entries}`;

// The address bar does not always hold the link.
const LINK = location.pathname;

// What this tab keeps across a reload. With storage shut or full, it lasts as long as the page.
const Tab = {
  get(name) {
    try {
      return JSON.parse(sessionStorage.getItem(`sandlog ${LINK.slice(1, 7)} ${name}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      sessionStorage.setItem(`sandlog ${LINK.slice(1, 7)} ${name}`, JSON.stringify(value));
    } catch {}
  },
};

function listed(names, most = 4) {
  if (names.length > most) return `${names.slice(0, most - 1).join(", ")} and ${names.length - most + 1} others`;
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${last(names)}` : names.join("");
}

// A sentence in which a right-to-left name cannot pull the numbers after it out of order.
const sentence = (text) =>
  Parts.isolated(text).map((run) => (typeof run === "string" ? run : html`<bdi>${run.textContent}</bdi>`));

// Lends an element to the drawing code that the replay page shares.
function Drawn({ draw, from, ...attributes }) {
  const element = useRef();
  useLayoutEffect(() => draw(element.current), from);
  return html`<div ref=${element} ...${attributes} />`;
}

const Fold = ({ title, children, ...attributes }) => html`
  <details class="fold" ...${attributes}><summary>${title}</summary><div class="stack">${children}</div></details>`;

const Tick = ({ checked, onChange, children }) => html`
  <label class="tick">
    <input type="checkbox" checked=${Boolean(checked)} onChange=${(event) => onChange(event.target.checked)} />
    <span>${children}</span>
  </label>`;

const Labelled = ({ label, help, wide, children }) => html`
  <label class=${classes({ blank: true, wide })}>
    <span>${label}</span>${children}${help && html`<small>${help}</small>`}
  </label>`;

// `options` are pairs of a value and its words.
const Select = ({ value, onChange, options, ...attributes }) => html`
  <select value=${value} onChange=${(event) => onChange(event.target.value)} ...${attributes}>
    ${options.map(([each, words]) => html`<option key=${each} value=${each}>${words}</option>`)}
  </select>`;

const Input = ({ value, onChange, ...attributes }) =>
  html`<input ...${TYPING} value=${value} onInput=${(event) => onChange(event.target.value)} ...${attributes} />`;

// Several of some words, in the order in which they are tapped.
function Chips({ label, choices, chosen, onChange }) {
  const toggle = (word) =>
    onChange(chosen.includes(word) ? chosen.filter((each) => each !== word) : [...chosen, word]);
  return html`
    <div class="blank wide" role="group" aria-label=${label}>
      <span>${label}</span>
      <div class="chips">${choices.map((word) => html`
        <button type="button" key=${word} aria-pressed=${chosen.includes(word)} onClick=${() => toggle(word)}>
          ${chosen.length > 1 && chosen.includes(word) && html`
            <small aria-hidden="true">${chosen.indexOf(word) + 1}</small>`}
          ${word}
        </button>`)}
      </div>
    </div>`;
}
