// Measures the map's text, and fits it to a width. SVG does not wrap or clip text itself.
import { svg } from "./dom.js";
import { last } from "./helpers.js";

// These are the fonts that base.css gives to the same classes.
const FONTS = { name: "600 11px", label: "500 11px", mark: "700 11px", note: "400 10px", chip: "400 9px" };
const LINE = 13;
const pen = document.createElement("canvas").getContext("2d");
const widths = new Map();
let family = null;

function textWidth(text, font) {
  const key = `${font} ${text}`;
  if (!widths.has(key)) {
    family ??= getComputedStyle(document.documentElement).getPropertyValue("--sans") || "sans-serif";
    pen.font = `${FONTS[font]} ${family}`;
    widths.set(key, pen.measureText(text).width);
  }
  return widths.get(key);
}

// `kept` letters stay at the end, which is where numbered names differ.
function clipped(text, font, room, kept = 0) {
  if (textWidth(text, font) <= room) return text;
  const letters = [...text];
  const end = `…${letters.splice(letters.length - kept).join("")}`;
  while (letters.length > 1 && textWidth(letters.join("") + end, font) > room) letters.pop();
  return letters.join("") + end;
}

function wrapped(text, font, room, mostLines) {
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const joins = lines.length && textWidth(`${last(lines)} ${word}`, font) <= room;
    if (joins || lines.length === mostLines) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines.map((line) => clipped(line, font, room));
}

// Text that is a little too wide for its room reads better narrowed than clipped.
const narrowed = (text, font, room) =>
  textWidth(text, font) > room && { textLength: room, lengthAdjust: "spacingAndGlyphs" };

// Centred lines from `top` down, and the box that links must keep out of.
function lettered(lines, font, x, top, room = Infinity) {
  const half = Math.min(room, Math.max(0, ...lines.map((line) => textWidth(line, font)))) / 2;
  return {
    drawn: lines.map((line, n) =>
      svg("text", { class: font, x, y: top + 10 + n * LINE, ...narrowed(line, font, room) }, line)),
    box: { left: x - half, right: x + half, top, bottom: top + lines.length * LINE },
  };
}

export { LINE, textWidth, clipped, wrapped, narrowed, lettered };
