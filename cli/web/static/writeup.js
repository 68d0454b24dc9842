// Makes the static write-up interactive: marks its numbers as clickable, and highlights the current entry.
import { colour, html, isolated } from "./dom.js";
import { lastThat } from "./helpers.js";
import { bringIntoView } from "./scrolling.js";

// `order` is the frames as they come in the story.
function openStory(main, frames, order, sides) {
  const all = (selector) => [...main.querySelectorAll(selector)];

  const tokens = new Set(order.flatMap((frame) => frame.picture.tokens));
  const names = [...new Set([...tokens].flatMap(({ who, name }) => [who, name]))]
    .filter((name) => /\d/.test(name) && /\D/.test(name))
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // Names come first, so that the 4 of "Guard 4" is not taken for a number.
  const NUMBER = new RegExp(
    [...names, "[#\\p{L}][\\p{L}\\d]*", "(−?\\d+(?:\\.\\d+)?)"].join("|"), "gu");

  function numbered(text) {
    const pieces = [];
    let done = 0;
    for (const { 1: found, index: start } of text.matchAll(NUMBER)) {
      if (!found) continue;
      // Straight after a digit, a minus is a subtraction and no part of the number.
      const subtracted = found[0] === "−" && /\d/.test(text[start - 1] ?? "");
      const [digits, index] = subtracted ? [found.slice(1), start + 1] : [found, start];
      pieces.push(text.slice(done, index), html("data", { value: digits.replace("−", "-") }, digits));
      done = index + digits.length;
    }
    return [...pieces, text.slice(done)]
      .flatMap((piece) => (typeof piece === "string" ? isolated(piece) : piece));
  }

  // An entry's number and those that it had, as the template writes them.
  const cited = (seq, was = []) => [seq, ...was].map((each, index) => {
    const text = `#${each}${index < was.length ? "," : ""}`;
    return index ? [" ", html("small", {}, `was ${text}`)] : text;
  });
  const link = (seq, was) => html("a", { href: `#${seq}` }, cited(seq, was));

  function undoneLine({ seq, line, text, notes, ruling, amended }) {
    return html("li", { class: `undone${ruling ? " ruled" : ""}`, "data-seq": seq },
      link(seq, amended?.was),
      html("p", {}, numbered([text.join(" ") || line, ...notes].join(" "))));
  }

  for (const line of all(".entries [data-seq] p, [data-owner], .summary li")) {
    for (const node of [...line.childNodes]) {
      if (node instanceof Text) node.replaceWith(...numbered(node.data));
    }
  }
  for (const line of all(".scene, [data-of]")) {
    line.replaceChildren(...isolated(line.textContent));
  }
  for (const node of all(".correction p").flatMap((line) => [...line.childNodes])) {
    if (node instanceof Text) node.replaceWith(...isolated(node.data));
  }
  for (const side of all("[data-side]")) side.className = colour(sides, side.dataset.side);

  const about = frames.map(() => []);
  const lines = frames.map(() => null);
  for (const line of all(":not(#rulings) > .entries > [data-seq]")) {
    for (const seq of line.dataset.entries.split(" ")) {
      about[seq - 1].push(line);
      lines[seq - 1] ??= line;
    }
  }
  for (const line of all(".correction")) {
    for (const seq of line.dataset.about.split(" ")) {
      about[seq - 1].push(line);
      lines[seq - 1] ??= line;
    }
  }
  for (const sentence of all("[data-of]")) {
    for (const seq of sentence.dataset.of.split(" ")) about[seq - 1]?.push(sentence);
  }

  // An undone line goes where it was played: after the last line that comes before it.
  let previous = main.querySelector("#prologue .entries").insertAdjacentElement(
    "afterbegin", html("li", { hidden: "" }));
  for (const frame of order) {
    const index = frame.seq - 1;
    if (frame.undone && !frame.aside) {
      lines[index] = previous.insertAdjacentElement("afterend", undoneLine(frame));
      about[index].push(lines[index]);
    }
    if (!frame.amended?.gone) previous = lines[index] ?? previous;
    while (previous.nextElementSibling?.matches(".correction")) previous = previous.nextElementSibling;
  }

  let marked = [];
  function mark({ seq }) {
    for (const each of marked) each.removeAttribute("aria-current");
    marked = about[seq - 1];
    for (const each of marked) each.setAttribute("aria-current", "step");
  }

  // An entry that only turns the clock has no line of its own.
  function reveal({ seq, rank }, block = "nearest") {
    const sentence = about[seq - 1].find((each) => each.dataset.of);
    const column = sentence?.closest(".narration");
    column?.scrollTo(0, sentence.offsetTop - column.clientHeight / 2);
    const line = lastThat(order.slice(0, rank + 1).map((frame) => lines[frame.seq - 1]), (each) => each?.offsetParent);
    bringIntoView(line ?? main.firstElementChild, block);
  }

  return { numbered, cited, link, mark, reveal };
}

export { openStory };
