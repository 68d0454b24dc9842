// The log panel, newest first. Entries that are already loaded stay when new ones arrive.
import { last } from "../../web/static/helpers.js";
import { Api } from "./api.js";
import { classes } from "./helpers.js";
import { Notice } from "./notices.js";
import { useSender } from "./sending.js";
import { openWhy } from "./why.js";
import { html, sentence, useLayoutEffect, useRef, useState, useTable } from "./widgets.js";

const movesTheHead = ({ events }) => events.some(({ type }) => type === "core.head-moved");
// An undo quotes lines, which have no full stop to part them.
const toldBy = (line) => line.text.join(movesTheHead(line) ? " · " : " ") || line.line;

async function linesFrom(oldest, before) {
  const page = await Api.ask(`log?before=${before}`);
  return page.length && page[0].seq > oldest ? [...(await linesFrom(oldest, page[0].seq)), ...page] : page;
}

function useLines(recent) {
  const kept = useRef([]);
  const [, redraw] = useState();
  const [first, newest] = [recent[0].seq, last(kept.current)?.seq ?? Infinity];
  const older = kept.current.filter(({ seq }) => seq < first);
  // An undo or a retraction changes old entries, and a page that was away may have missed some.
  const retracts = ({ events }) => events.some(({ type }) => type === "core.retracted");
  const hasMoved = recent.some((line) => line.seq > newest && (movesTheHead(line) || retracts(line)));
  const isOutdated = older.length && (hasMoved || newest < first - 1);
  kept.current = [...older, ...recent];

  function take(lines) {
    const bySeq = new Map([...kept.current, ...lines].map((line) => [line.seq, line]));
    kept.current = [...bySeq.values()].sort((a, b) => a.seq - b.seq);
    redraw({});
  }

  useLayoutEffect(() => void (isOutdated && linesFrom(older[0].seq, first).then(take, () => {})), [recent]);
  return [kept.current, async () => take(await Api.tell(`log?before=${kept.current[0].seq}`))];
}

// A player's rows have no numbers, whose gaps would tell of a roll that was made out of sight.
function Entry({ line }) {
  const { referee } = useTable();
  const { seq, was, by, fate, marks = [], "was-line": wasLine, "now-line": nowLine } = line;
  return html`
    <li class=${classes({ undone: fate })} data-seq=${seq} data-anchor>
      <p class="text">${sentence(toldBy(line))}</p>
      <button class="small" aria-label=${`Why #${seq}?`} onClick=${() => openWhy(String(seq))}>Why?</button>
      <p class="origin">
        ${referee && html`<span>#${seq}${was && `, was #${was}`}</span><code>${line.line}</code>`}
        ${referee && by.startsWith("seat:") && html`<span class="badge">${by.slice("seat:".length)}</span>`}
        ${marks.map((mark) => html`<span class="badge">${mark}</span>`)}
      </p>
      ${wasLine && html`<p class="remark">Amended. It was: <code>${wasLine}</code></p>`}
      ${nowLine && html`<p class="remark">Amended. It is now: <code>${nowLine}</code></p>`}
    </li>`;
}

function Log() {
  const { scene } = useTable();
  const [lines, fetchEarlier] = useLines(scene.log);
  const sender = useSender();
  return html`
    <section id="log" class="scrolls" aria-label="The log">
      <h3>The log, newest first</h3>
      <ol>${[...lines].reverse().map((line) => html`<${Entry} key=${line.seq} line=${line} />`)}</ol>
      ${lines[0].seq > 1 && html`<button onClick=${() => sender.run(fetchEarlier)}>Show earlier entries</button>`}
      <${Notice} sender=${sender} />
      <p class="quiet proof">${scene.game}. Fingerprint: <code id="fingerprint">${scene.fingerprint}</code></p>
    </section>`;
}

function Latest() {
  const { log } = useTable().scene;
  const line = last(log);
  return html`
    <button id="latest" data-anchor aria-label="Why the latest?" onClick=${() => openWhy(String(line.seq))}>
      <span>${sentence(toldBy(line))}</span>
    </button>`;
}

export { toldBy, Log, Latest };
