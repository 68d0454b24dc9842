// Makes the static write-up interactive: marks its numbers as clickable, and highlights the current entry.
import { colour, html, isolated } from "./dom.js";
import { lastThat } from "./helpers.js";
import { bringIntoView } from "./scrolling.js";

// `links` are JSON, from `parted` in links.py. Python counts code points, as spreading a string does.
function numbered(text, links, seq) {
  const letters = [...text];
  const take = (count) => letters.splice(0, count).join("");
  const pieces = JSON.parse(`[${links}]`).flatMap(([gap, length, ...link]) => {
    const absolute = link.map((each, index) => (index < 2 && Number.isInteger(each) ? each + seq : each));
    const [words, digits] = [take(gap), take(length)];
    const attributes = { value: digits.replace("−", "-"), "data-link": JSON.stringify(absolute) };
    return [...isolated(words), html("data", attributes, digits)];
  });
  return [...pieces, ...isolated(letters.join(""))];
}

// `order` is the frames as they come in the story.
function openStory(main, frames, order, sides) {
  const all = (selector) => [...main.querySelectorAll(selector)];

  // An entry's number and those that it had, as the template writes them.
  const cited = (seq, was = []) => [seq, ...was].map((each, index) => {
    const text = `#${each}${index < was.length ? "," : ""}`;
    return index ? [" ", html("small", {}, `was ${text}`)] : text;
  });
  const link = (seq, was) => html("a", { href: `#${seq}` }, cited(seq, was));

  function undoneLine({ seq, line, text, links, notes, ruling, amended }) {
    return html("li", { class: `undone${ruling ? " ruled" : ""}`, "data-seq": seq },
      link(seq, amended?.was),
      html("p", {}, numbered([text.join(" ") || line, ...notes].join(" "), links, seq)));
  }

  for (const line of all(".entries [data-seq] p, [data-owner], .summary li")) {
    const seq = Number(line.closest("[data-seq]")?.dataset.seq ?? 0);
    line.replaceChildren(...numbered(line.textContent, line.dataset.links ?? "", seq));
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

  return { cited, link, mark, reveal };
}

export { numbered, openStory };
