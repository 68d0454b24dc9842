// Helpers that render nothing: wording, lookups, the page's link and per-tab storage.
import { last } from "../../web/static/helpers.js";

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const spaced = (key) => key.replace(/[-_]/g, " ");
const inWords = (key) => capital(spaced(key));
const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const counted = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
const classes = (set) => Object.keys(set).filter((name) => set[name]).join(" ");
const isTyping = () => document.activeElement?.matches("input, textarea, select");
const hasMouse = () => matchMedia("(hover: hover)").matches;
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

function listed(names, most = 4, and = "and") {
  if (names.length > most) return `${names.slice(0, most - 1).join(", ")} ${and} ${names.length - most + 1} others`;
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} ${and} ${last(names)}` : names.join("");
}

export { capital, spaced, inWords, quoted, counted, classes, isTyping, hasMouse, own, momentOf, LINK, Tab, listed };
