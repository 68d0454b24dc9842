// Preact and its hooks, the context that holds the scene, and basic components such as inputs and folds.
import { isolated } from "../../web/static/dom.js";
import { classes, own } from "./helpers.js";

const { h, render, createContext } = preact;
const { useContext, useEffect, useLayoutEffect, useRef, useState } = preactHooks;
const html = htm.bind(h);

// Holds { scene, status, referee, away, landed, locked, lock, warn }.
const TableContext = createContext();
const useTable = () => useContext(TableContext);

// In capitals, autoCorrect is set as an attribute. The property would take "off" for true.
const TYPING = { autocomplete: "off", autocapitalize: "none", autoCorrect: "off", spellcheck: false };

// A sentence in which a right-to-left name cannot pull the numbers after it out of order.
const sentence = (text) =>
  isolated(text).map((run) => (typeof run === "string" ? run : html`<bdi>${run.textContent}</bdi>`));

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

// One of a few options, in one tap. They are pairs, as for a Select.
const OneOf = ({ label, value, onChange, options, ...attributes }) => html`
  <div class="blank" role="radiogroup" aria-label=${label}>
    <span>${label}</span>
    <div class="chips">${options.map(([each, words]) => html`
      <label class="choice" key=${each}>
        <input type="radio" value=${each} checked=${each === value} onChange=${() => onChange(each)} ...${attributes} />
        <span>${words}</span>
      </label>`)}
    </div>
  </div>`;

// Several of some words, in the order in which they are tapped.
function Chips({ label, choices, chosen, onChange, words = (word) => word, titles }) {
  const toggle = (word) =>
    onChange(chosen.includes(word) ? chosen.filter((each) => each !== word) : [...chosen, word]);
  return html`
    <div class="blank wide" role="group" aria-label=${label}>
      ${label && html`<span>${label}</span>`}
      <div class="chips">${choices.map((word) => html`
        <button type="button" key=${word} title=${own(titles, word)} aria-pressed=${chosen.includes(word)}
          onClick=${() => toggle(word)}>
          ${chosen.length > 1 && chosen.includes(word) && html`
            <small aria-hidden="true">${chosen.indexOf(word) + 1}</small>`}
          ${words(word)}
        </button>`)}
      </div>
    </div>`;
}

export {
  render, useEffect, useLayoutEffect, useRef, useState, html, TableContext, useTable, TYPING, sentence, Drawn, Fold,
  Tick, Labelled, Select, Input, OneOf, Chips,
};
