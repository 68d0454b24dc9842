// The log panel, newest first, with its filters.
import { last } from "../../web/static/helpers.js";
import { classes, listed, own } from "./helpers.js";
import { has, UNFILTERED, useLines } from "./log-lines.js";
import { Failure, Notice } from "./notices.js";
import { useAnswer, useSender } from "./sending.js";
import { openWhy } from "./why.js";
import { html, Select, sentence, Tick, useRef, useState, useTable } from "./widgets.js";

// An undo quotes lines, which have no full stop to part them.
const toldBy = (line) => line.text.join(has(line, "core.head-moved") ? " · " : " ") || line.line;

// A line that has no sentence for a player is cut to its verb and whom it is about.
function withheld({ line }, combatants) {
  const about = (line.split(" ")[1] ?? "").split(",").filter((who) => own(combatants, who));
  return `Something that you are not shown ${about.length ? `happens to ${listed(about)}` : "is set up"}.`;
}

function Told({ line }) {
  const { referee, scene } = useTable();
  return sentence(referee || line.text.length ? toldBy(line) : withheld(line, scene.state.combatants));
}

// A player's rows have no numbers, whose gaps would tell of a roll that was made out of sight.
function Entry({ line }) {
  const { referee } = useTable();
  const { seq, was, by, fate, "was-line": wasLine, "now-line": nowLine } = line;
  const marks = referee ? line.marks : [fate?.replace("-", " ") ?? (wasLine && "corrected")].filter(Boolean);
  return html`
    <li class=${classes({ undone: fate })} data-seq=${seq} data-anchor>
      <p class="text"><${Told} line=${line} /></p>
      <button class="small" aria-label=${`Why #${seq}?`} onClick=${() => openWhy(String(seq))}>Why?</button>
      <p class="origin">
        ${referee && html`<span>#${seq}${was && `, was #${was}`}</span><code>${line.line}</code>`}
        ${referee && by.startsWith("seat:") && html`<span class="badge">${by.slice("seat:".length)}</span>`}
        ${marks?.map((mark) => html`<span class="badge">${mark}</span>`)}
      </p>
      ${referee && wasLine && html`<p class="remark">Amended. It was: <code>${wasLine}</code></p>`}
      ${referee && nowLine && html`<p class="remark">Amended. It is now: <code>${nowLine}</code></p>`}
    </li>`;
}

// What a correction makes of an entry takes over its row, so the scroll stays on the new result.
function Entries({ lines, folded }) {
  const keys = useRef(new Map()).current;
  for (const { seq, was } of lines) keys.set(seq, keys.get(was) ?? was ?? seq);
  const keyOf = ({ seq, was, now, fate }) => (!folded || now || (was && fate) ? `#${seq}` : keys.get(seq));
  const rows = new Map(lines.map((line) => [keyOf(line), line]));
  return [...rows].reverse().map(([key, line]) => html`<${Entry} key=${key} line=${line} />`);
}

function Filters({ filter, onChange }) {
  const { state, when } = useTable().scene;
  const rounds = useAnswer("contents", undefined, when).reply?.rounds.map(([title]) => title) ?? [];
  const select = (key, label, all, choices) => html`
    <${Select} aria-label=${label} value=${filter[key]} onChange=${(value) => onChange({ ...filter, [key]: value })}
      options=${[...new Set(["", ...choices, filter[key]])].map((each) => [each, each || all])} />`;
  return html`
    <div class="filters">
      ${select("round", "When", `Every ${Object.keys(state.clock)[0] ?? "round"}`, rounds)}
      ${select("who", "About", "Everyone", Object.keys(state.combatants))}
      <${Tick} checked=${!filter.folded} onChange=${(on) => onChange({ ...filter, folded: !on })}>
        Unfold what was played again
      <//>
    </div>`;
}

function Log() {
  const { scene } = useTable();
  const [filter, setFilter] = useState();
  const { lines, hasMore, failure, again, fetchEarlier, filter: shown } = useLines(filter ?? UNFILTERED);
  const isOutdated = shown !== (filter ?? UNFILTERED);
  const sender = useSender();
  return html`
    <section id="log" class="scrolls" aria-label="The log">
      <header>
        <h3>The log, newest first</h3>
        <button class="small" onClick=${() => setFilter(filter ? undefined : UNFILTERED)}>
          ${filter ? "Show all" : "Filter"}
        </button>
        ${filter && html`<${Filters} filter=${filter} onChange=${setFilter} />`}
      </header>
      ${failure && html`<${Failure} failure=${failure} /><button onClick=${again}>Load the log again</button>`}
      <ol class=${classes({ outdated: isOutdated })} aria-busy=${isOutdated}>
        <${Entries} lines=${lines} folded=${shown.folded} />
      </ol>
      ${filter && !lines.length && html`<p class="quiet">No entry fits.</p>`}
      ${hasMore && html`<button onClick=${() => sender.run(fetchEarlier)}>Show earlier entries</button>`}
      <${Notice} sender=${sender} />
      <p class="quiet proof">${scene.game}. Fingerprint: <code id="fingerprint">${scene.fingerprint}</code></p>
    </section>`;
}

function Latest() {
  const line = last(useTable().scene.log);
  return html`
    <button id="latest" data-anchor aria-label="Why the latest?" onClick=${() => openWhy(String(line.seq))}>
      <span><${Told} line=${line} /></span>
    </button>`;
}

export { toldBy, Log, Latest };
