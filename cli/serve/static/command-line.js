// The referee's command line, and the undo and redo buttons.
import { Branches } from "./amend.js";
import { Api } from "./api.js";
import { Audit } from "./audit.js";
import { Dialogs } from "./dialogs.js";
import { Downloads } from "./downloads.js";
import { capital, classes, momentOf, own } from "./helpers.js";
import { toldBy } from "./log.js";
import { Notice } from "./notices.js";
import { Odds } from "./odds.js";
import { Seen, Sender, useAnswer, useSender } from "./sending.js";
import { Simulate } from "./simulate.js";
import { useSettled } from "./stable-layout.js";
import { askToEnd, EveryVerb } from "./verb-forms.js";
import { openWhy } from "./why.js";
import { html, sentence, TYPING, useRef, useState, useTable } from "./widgets.js";

const TIME_TO_READ = 800;
const isBlank = (line) => /^\s*(#|$)/.test(line);

// The prompt's own words, which open a dialog here.
const LOOKUPS = {
  why: (rest, scene) => openWhy(rest.replace(/^#/, "") || String(scene.state.head), scene),
  odds: (line) => Dialogs.open("Odds", html`<${Odds} line=${line} />`),
  help: () => Dialogs.open("All actions", html`<${EveryVerb} />`),
  amend: (rest, scene) => LOOKUPS.why(rest.split(/\s/)[0], scene),
  audit: () => Dialogs.open("Audit", html`<${Audit} />`),
  simulate: () => Dialogs.open("Simulate", html`<${Simulate} />`),
  branches: () => Dialogs.open("Branches", html`<${Branches} />`),
  report: () => Dialogs.open("Downloads", html`<${Downloads} />`),
};

function Undoing() {
  const { scene } = useTable();
  const sender = useSender();
  const settled = useSettled(scene.undo?.seq, TIME_TO_READ);
  const button = (verb, line) => html`
    <${Sender} id=${verb} held=${!line || !settled} title=${line && toldBy(line)}
      onClick=${() => sender.act("do", { line: verb }, { seen: scene.entries })}>
      <b>${capital(verb)}${line && ` #${line.seq}`}</b>
      <span>${line ? sentence(line.text[0] ?? line.line) : `Nothing to ${verb}`}</span>
    <//>`;
  return html`
    <div class="undoing">${button("undo", scene.undo)}${button("redo", scene.redo)}</div>
    <${Notice} sender=${sender} />`;
}

function completed(typed, { text, replaces }) {
  const letters = [...typed];
  return letters.slice(0, letters.length - replaces).join("") + text + (text.endsWith("=") ? "" : " ");
}

function CommandLine() {
  const { scene } = useTable();
  const sender = useSender();
  const [text, setText] = useState("");
  const [focused, setFocused] = useState(false);
  const box = useRef();
  // `seen` is the log as it was when the line was begun. Lines and Tabs take their turns in `queue`.
  const memory = useRef({
    earlier: [], recalled: 0, seen: null, draft: { tabs: [] }, queue: Promise.resolve(),
  }).current;
  const isTypingOne = focused && text && !text.includes("\n");
  const offered = useAnswer(isTypingOne ? "complete" : null, { typed: text }, momentOf(scene));
  const inTurn = (work) => (memory.queue = memory.queue.then(work));

  function write(value) {
    memory.seen = value ? memory.seen ?? Seen.entries : null;
    box.current.value = value;
    setText(value);
  }

  // A Tab asks about the text that was before it, and whatever has been typed since stays after.
  async function complete(draft) {
    const read = () => draft.entered ?? box.current.value;
    const typed = read().slice(0, draft.tabs[0]);
    const [first] = await Api.tell("complete", { typed }).catch(() => []);
    const whole = first && read().startsWith(typed) ? completed(typed, first) : typed;
    draft.tabs = draft.tabs.slice(1).map((at) => at + whole.length - typed.length);
    if (whole === typed) return;
    const text = whole + read().slice(typed.length);
    if (draft.entered === undefined) write(text);
    else draft.entered = text;
  }

  async function playLine(line, seen) {
    const [, word, rest] = line.trim().match(/^(\S+)\s*(.*)$/);
    if (own(LOOKUPS, word)) return void LOOKUPS[word](rest, scene);
    try {
      const { entry } = await sender.store("do", { line, typed: true }, { seen });
      if (!entry) return;
      // The log's own line is what is recalled, because it holds no pick.
      memory.recalled = memory.earlier.push(entry.line);
      return entry;
    } catch (failure) {
      if (!failure.confirm) throw failure;
      askToEnd();
    }
  }

  // It stops at the first line that is refused, and gives that one back with the rest.
  async function playLines(lines, seen) {
    await sender.run(async () => {
      while (lines.length) {
        const entry = await playLine(lines[0], seen);
        lines.shift();
        if (entry?.seq === 1) {
          // It opened a fight, and the rest is meant for that one.
          Seen.take(await Api.tell("scene"));
          seen = 1;
        }
      }
    });
    if (lines.length) write([...lines, box.current.value].join("\n").trimEnd());
  }

  // The box is emptied at once, so that the next line can be typed meanwhile.
  function submit() {
    const [draft, seen] = [memory.draft, memory.seen ?? Seen.entries];
    draft.entered = box.current.value;
    memory.draft = { tabs: [] };
    write("");
    box.current.focus();
    inTurn(() => playLines(draft.entered.split(/\r?\n/).filter((line) => !isBlank(line)), seen));
  }

  function onKeyDown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const isOneLine = !box.current.value.includes("\n");
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      submit();
    } else if (event.key === "Tab" && !event.shiftKey && box.current.value && isOneLine) {
      const { draft } = memory;
      draft.tabs.push(box.current.value.length);
      inTurn(() => complete(draft));
    } else if (step && isOneLine) {
      memory.recalled = Math.max(0, Math.min(memory.earlier.length, memory.recalled + step));
      write(memory.earlier[memory.recalled] ?? "");
    } else return;
    event.preventDefault();
  }

  const keepFocus = (event) => event.preventDefault();
  return html`
    <div id="command">
      <textarea id="line" ref=${box} rows=${Math.min(5, text.split("\n").length)} ...${TYPING} enterkeyhint="send"
        class=${classes({ veiled: /^\s*pi(ck?)?\s+\S+\s/im.test(text) })}
        aria-label="A line to play" placeholder="Or type a line"
        onInput=${(event) => write(event.target.value)} onKeyDown=${onKeyDown}
        onFocus=${() => setFocused(true)} onBlur=${() => setFocused(false)} />
      <button onMouseDown=${keepFocus} onClick=${submit}>Play</button>
      <div id="suggestions" onMouseDown=${keepFocus}>${offered.fresh && offered.reply?.map((each) => html`
        <button title=${each.note} tabindex="-1"
          onClick=${() => write(completed(text, each))}>${each.text}</button>`)}</div>
    </div>
    <${Notice} sender=${sender} typed onMended=${() => write(box.current.value.split("\n").slice(1).join("\n"))} />`;
}

const Desk = () => html`<section id="desk" class="stack" data-anchor><${Undoing} /><${CommandLine} /></section>`;

export { Desk };
