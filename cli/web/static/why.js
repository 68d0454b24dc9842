// Draws an explanation: its steps, their sums, the odds and the rules.
import { html, number } from "./dom.js";

const cite = (seq) => html("a", { class: "seq", href: `#${seq}` }, `#${seq}`);
const standing = (word) => html("span", { class: `badge ${word}` }, word);
const ruleName = (id) => id.slice(id.indexOf(".") + 1).replace(/[-_]/g, " ").replace(/^./, (c) => c.toUpperCase());
const heading = (entry, notation) => [
  html("p", { class: "command" },
    entry.was ? html("span", { class: "seq" }, cite(entry.seq), `, was #${entry.was}`) : cite(entry.seq),
    notation && html("code", {}, entry.line)),
  provenance(notation ? entry : { marks: entry.marks }),
];

// What amendments and retractions have made of an entry.
const provenance = ({ marks = [], "was-line": was, "now-line": now }) => [
  marks.length > 0 && html("div", { class: "marks" },
    marks.map((mark) => html("span", { class: "badge" }, mark))),
  was && html("p", { class: "remark" }, "Amended. It was: ", html("code", {}, was)),
  now && html("p", { class: "remark" }, "Amended. It is now: ", html("code", {}, now)),
];

function shown(value) {
  if (typeof value === "number") return number(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value === null || typeof value === "string") return value ?? "none";
  const pairs = Object.entries(value);
  return pairs.map(([key, each]) => (Array.isArray(value) ? "" : `${key} `) + shown(each))
    .join(", ") || "none";
}

function term({ amount, what, rule, entries }, signed, rules) {
  const sign = signed && amount >= 0 ? "+" : "";
  return html("tr", {},
    html("td", {}, amount !== null && sign + number(amount)),
    html("td", {}, what || "by rule", entries.map((seq) => [" ", cite(seq)])),
    html("td", { title: rules.get(rule) ?? "" }, ruleName(rule)));
}

function reason({ text, sums, causes }, rules, sumName) {
  const tally = ({ name, total, terms, hidden }) => html("tbody", {},
    html("tr", {},
      html("th", {}, total === null ? "?" : number(total)),
      html("th", { colspan: 2 }, total === null ? `${sumName(name)}, in part` : sumName(name))),
    terms.map((each, index) => term(each, index > 0 || total === null, rules)),
    hidden && html("tr", {}, html("td", {}), html("td", { class: "unknown", colspan: 2 }, hidden)));
  return [
    html("p", { class: "sentence" }, text),
    sums.length + causes.length && html("table", {}, sums.map(tally),
      causes.length && html("tbody", {}, causes.map((each) => term(each, false, rules)))),
  ];
}

function change({ topic, before, after }) {
  if (topic === (before ?? after)) return after ? `Now ${topic}` : `No longer ${topic}`;
  const [was, is] = [before, after].map((text) => (text ?? "none").replace(`${topic} `, "").split(" "));
  while (was.length > 1 && is.length > 1 && was[0] === is[0]) for (const each of [was, is]) each.shift();
  return `${topic}: ${was.join(" ")} → ${is.join(" ")}`;
}

// A pool's exact chance can run to hundreds of digits.
function likelihood(result, chance, percent) {
  const exact = /\/\d{1,5}$/.test(chance) ? ` (${chance})` : "";
  return `When it was declared, the chance of “${result}” was ${percent}${exact}.`;
}

const verdict = (answer, { text, checks }, rules) => html("div", { class: "answer" },
  answer && html("p", {}, html("b", {}, answer)),
  html("p", {}, text),
  checks.length && html("ul", {}, checks.map((check) =>
    html("li", { class: check.passed ? "passed" : "failed", title: rules.get(check.rule) ?? "" }, check.text))));

// `name` is the subject in words, and `sumName` words a sum's. Without `notation`, no line and no rule's id is shown.
function drawWhy(element, why, { name = why.subject, sumName = String, notation = true } = {}) {
  const { steps, sources, rules, result, chance, percent, answer, legality } = why;
  const texts = new Map(rules.map((rule) => [rule.id, rule.text]));
  element.replaceChildren(html("div", { class: "why" },
    legality ? verdict(answer, legality, texts) : !steps.length && html("p", {}, `${name} has been none all along.`),
    steps.map((step) => html("section", { "data-seq": step.seq },
      heading(step, notation),
      "after" in step && html("p", { class: "change" },
        `${name}: ${shown(step.before)} → ${shown(step.after)}`),
      step.changes?.map((each) => html("p", { class: "change" }, change(each))),
      step.reasons.map((each) => reason(each, texts, sumName)))),
    chance && html("p", { class: "chance" }, likelihood(result, chance, percent)),
    rules.length && [html("h3", {}, "By these rules"), html("dl", {}, rules.map((rule) => [
      html("dt", {}, ruleName(rule.id), " ", notation && [html("code", {}, rule.id), " "], standing(rule.standing)),
      html("dd", {}, rule.text),
    ]))],
    sources.length && [html("h3", {}, "That goes back to"), sources.map((source) =>
      [heading(source, notation), html("p", { class: "quiet" }, source.text.join(" "))])]));
}

export { shown, ruleName, drawWhy };
