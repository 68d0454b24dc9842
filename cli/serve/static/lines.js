// Writes the values of a form as a command line.
import { own, quoted } from "./helpers.js";

// What a name of the players' making cannot hold.
const BETWEEN_WORDS = /[\s.,"“”=#:]+/g;
const RANGE = /\s*(\d+\.\.\d+)$/;

// "Dr. Voss" becomes Dr-Voss.
const oneWord = (text) => text.replace(BETWEEN_WORDS, " ").trim().replaceAll(" ", "-") || text;
const partsOf = (text) => text.split(",").map((part) => part.trim()).filter(Boolean);
// A comma parts names, but for one like that in "Grum, the Bold".
const namesIn = (text = "") => text.split(/,(?!\s*(?:the|of|called)\s)/).map((part) => part.trim()).filter(Boolean);
const unspaced = (text) => text.trim().replace(/\s*([-+/])\s*/g, "$1");
const takesAmounts = ({ shape }) => shape.endsWith("NAME[:N],…");

// Reads `uphill:-1,rage,+2` as pairs of a name and an amount.
const amountsIn = (value = "") => (Array.isArray(value) ? value : partsOf(value).map((part) =>
  (/^[-+]?\d+$/.test(part) ? ["", part] : [...part.split(":"), ""].slice(0, 2))));

function wordsFor(blank, value, fullNames = []) {
  const { key, kind, shape, many } = blank;
  if (kind === "pairs") {
    const prefix = key.slice(0, key.lastIndexOf(".") + 1);
    return (value || []).filter(([name]) => name.trim())
      .map(([name, each]) => `${prefix}${oneWord(name)}=${quoted(unspaced(each))}`);
  }
  let text = takesAmounts(blank)
    ? amountsIn(value).map(([name, amount]) => [oneWord(name.trim()), amount.trim()].filter(Boolean).join(":"))
      .filter(Boolean).join()
    : value?.trim();
  if (!text) return [];
  if (kind === "flag") return [key];
  const isSomebody = shape.endsWith("|NAME") && fullNames.includes(text.toLowerCase());
  if (blank["one-word"] && !isSomebody) text = many ? partsOf(text).map(oneWord).join() : oneWord(text);
  if (shape.endsWith("DICE")) text = unspaced(text);
  if (shape.startsWith("X[,Y]")) text = text.replace(/^([-+\d.]+)\s+([-+\d.]+)$/, "$1,$2");
  return [`${kind === "option" ? `${key}=` : ""}${quoted(text)}`];
}

// "Wild Man 1..6" is Wild-Man1..6 on a line, and each has a full name, from Wild Man 1 on.
function newcomer(typed) {
  const [plain, range = ""] = typed.split(RANGE);
  const stem = oneWord(plain);
  return { names: stem + (range && /\d$/.test(stem) ? "-" : "") + range, name: stem === plain ? "" : plain };
}

// Someone who is carried over may be called by their full name.
function withShortNames(values) {
  if (values.from && !values.like) return values;
  const all = namesIn(values.names).map(newcomer);
  return { ...values, names: all.map(({ names }) => names).join(), name: values.name || (all.length === 1 ? all[0].name : "") };
}

// Gives a stored join's values as they were typed, so that a corrected name is not overruled by the old full name.
function asTyped(values) {
  const typed = { ...values, names: `${values.name} ${values.names?.match(RANGE)?.[1] ?? ""}`.trim(), name: "" };
  const { names, name } = withShortNames(typed);
  return values.name && names === values.names && name === values.name ? typed : values;
}

function lineOf({ verb, who, blanks }, filled, fullNames) {
  const values = verb === "join" ? withShortNames(filled) : filled;
  const words = blanks.flatMap((blank) => wordsFor(blank, own(values, blank.key), fullNames));
  return [verb, ...(who ? [quoted(who)] : []), ...words].join(" ");
}

export { RANGE, namesIn, takesAmounts, amountsIn, wordsFor, newcomer, asTyped, lineOf };
