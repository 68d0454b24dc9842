// Makes a unique abbreviation (mark) to go inside each token, and a label to go under it.
import { groupBy, leastBy } from "./helpers.js";
import { clipped, textWidth } from "./text-layout.js";

const LONGEST_MARK = 3;
const [ONE_LINE, WIDEST_LABEL] = [58, 78];
const WORD = /\p{Lu}+(?![\p{Ll}\p{M}])|\p{Lu}?[^\p{Lu}\d\s_-]+|\d+/gu;

const folded = (text) => text.toUpperCase().toLowerCase();
const start = (text, length) => [...text].slice(0, length).join("");
const initial = (word) => start(word.toUpperCase(), 1);
const wordsOf = (name) => name.match(WORD) ?? [name];

// The first letter in which a name differs from the most similar of the others.
function tellingLetter(name, others) {
  const letters = [...folded(wordsOf(name).join(""))];
  const shared = others.filter((other) => other !== name).map((other) => {
    const theirs = [...folded(wordsOf(other).join(""))];
    return letters.findIndex((letter, n) => letter !== theirs[n]);
  });
  return letters[Math.max(1, ...shared)] ?? "";
}

function initials(name) {
  const [first, second] = wordsOf(name);
  return initial(first) + (second ? initial(second) : "");
}

const opening = (name, length) => initial(name) + [...wordsOf(name).join("")].slice(1, length).join("");

const WAYS_TO_SHORTEN = [
  initial,
  (name) => (wordsOf(name).length > 1 ? initials(name) : opening(name, 2)),
  (name) => opening(name, 2),
  (name) => opening(name, 3),
  (name, rivals) => initials(name) + tellingLetter(name, rivals),
];

// A short form that would suit two names goes to neither, since a reader could not guess whose it was.
function shortForms(names) {
  const forms = new Map();
  for (const rivals of groupBy(names, initial).values()) {
    for (const shorten of WAYS_TO_SHORTEN) {
      const waiting = rivals.filter((name) => !forms.has(name));
      const taken = new Set(rivals.map((name) => folded(forms.get(name) ?? "")));
      for (const [form, [name, ...others]] of groupBy(waiting, (each) => folded(shorten(each, waiting)))) {
        if (!others.length && !taken.has(form)) forms.set(name, shorten(name, waiting));
      }
    }
  }
  return forms;
}

function numbered(who) {
  const [, stem, digits] = who.match(/^(.+?)[_-]?(\d*)$/u);
  return { who, stem, digits };
}

function* laterChoices({ stem, digits }) {
  const first = initial(stem);
  if (digits) yield* [first + digits, digits];
  for (const letter of [...wordsOf(stem).join("")].slice(1)) {
    yield* [first + letter + digits, initials(stem) + letter + digits];
  }
  for (let n = 10; n < 36 ** 2; n++) yield first + n.toString(36);
  for (let n = 0; ; n++) yield n.toString(36);
}

// By `who`: one to three characters, which no other token has in either case.
function marks(tokens) {
  const names = tokens.map(({ who }) => numbered(who));
  const forms = shortForms([...new Set(names.map(({ stem }) => stem))]);
  const [given, taken] = [new Map(), new Set()];
  function give(who, choices) {
    for (const mark of choices) {
      if ([...mark].length > LONGEST_MARK || taken.has(folded(mark))) continue;
      given.set(who, mark);
      taken.add(folded(mark));
      return;
    }
  }
  for (const { who, stem, digits } of names) if (forms.has(stem)) give(who, [forms.get(stem) + digits]);
  for (const name of names) if (!given.has(name.who)) give(name.who, laterChoices(name));
  return new Map(tokens.map(({ who }) => [who, given.get(who)]));
}

function linesOf(who) {
  const width = (lines) => Math.max(...lines.map((line) => textWidth(line, "label")));
  if (width([who]) <= ONE_LINE) return [who];
  const splits = [...who.matchAll(WORD)]
    .filter(({ 0: word, index }) => index > 0 && (!/\d/.test(word) || width([who]) > WIDEST_LABEL))
    .map(({ index }) => [who.slice(0, index), who.slice(index)]);
  return leastBy([[who], ...splits], width).map((line) => clipped(line, "label", WIDEST_LABEL, 2));
}

// By `who`: one or two lines. Those that clipping has made alike end in their marks.
function labels(tokens, marked) {
  const lines = new Map(tokens.map(({ who }) => [who, linesOf(who)]));
  for (const alike of groupBy([...lines.keys()], (who) => lines.get(who).join("")).values()) {
    if (alike.length > 1) for (const who of alike) lines.set(who, [lines.get(who)[0], `(${marked.get(who)})`]);
  }
  return lines;
}

export { marks, labels };
