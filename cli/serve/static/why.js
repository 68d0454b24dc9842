// The dialogs that explain an entry or a value, and that list the rules.
import { drawWhy, ruleName } from "../../web/static/why.js";
import { Dialogs } from "./dialogs.js";
import { EntryTools } from "./entry-tools.js";
import { capital, inWords, own, spaced } from "./helpers.js";
import { Answered } from "./notices.js";
import { useAnswer } from "./sending.js";
import { Drawn, html, useTable } from "./widgets.js";

const isPath = (subject) => /^[^.=]+(\.[^.\s=]+)+$/.test(subject);
// "DV penalty" keeps its capitals.
const lowered = (label) => label.replace(/^.(?![A-Z])/, (first) => first.toLowerCase());

// Admago.hp is "Admago's hit points", and Ana.skills.close-combat "Ana's skills (close combat)".
function figureName(path, scene) {
  const [who, key, ...within] = path.split(".");
  const name = own(scene.state.combatants, who)?.name ?? who;
  if (["effect-terms", "counters"].includes(key) && within.length) return `${name}'s ${spaced(within.join(" "))}`;
  const label = lowered(own(scene.labels, key) ?? inWords(key));
  const part = within.length ? ` (${spaced(within.join(", "))})` : "";
  return label.startsWith("is ") ? `whether ${name} ${label}` : `${name}'s ${label}${part}`;
}

// A figure needs the `scene`, for its label.
function openWhy(subject, scene) {
  const title = isPath(subject) ? `The history of ${figureName(subject, scene)}`
    : `Why ${/^\d+$/.test(subject) ? "#" : ""}${subject}?`;
  Dialogs.open(title, html`<${Why} subject=${subject} />`);
}

function followCitation(event) {
  const link = event.target.closest('a[href^="#"]');
  if (!link) return;
  event.preventDefault();
  openWhy(link.hash.slice(1));
}

function Why({ subject }) {
  const { scene, referee } = useTable();
  // Other sums may share a figure's key by chance, as a roll for an attack does with an attack bonus.
  const isHealth = (key) => scene.picture.tokens.some(({ health }) => health?.field === key);
  const sumName = (key) => (isHealth(key) ? lowered(own(scene.labels, key) ?? key) : key);
  const answer = useAnswer(`why/${encodeURIComponent(subject)}`);
  return html`<${Answered} answer=${answer}>${(why) => {
    const step = why.steps.find(({ seq }) => `#${seq}` === why.subject);
    const name = isPath(why.subject) && !why.legality ? capital(figureName(why.subject, scene)) : undefined;
    const draw = (element) => drawWhy(element, why, { name, sumName, notation: referee });
    return html`
      ${referee && step && html`<${EntryTools} step=${step} />`}
      <${Drawn} draw=${draw} from=${[why]} onClick=${followCitation} />`;
  }}<//>`;
}

const Rules = () => html`
  <${Answered} answer=${useAnswer("rules")}>${(rules) => html`
    <dl class="rules">${rules.map(({ id, standing, text }) => html`
      <dt>${ruleName(id)} <span class=${`badge ${standing}`}>${standing}</span></dt>
      <dd>${text}</dd>`)}
    </dl>`}
  <//>`;

export { openWhy, Rules };
