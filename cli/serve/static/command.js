// The referee's desk: undo and redo, and the command line for those who like it.

const SETTLE = 800;
const isBlank = (line) => /^\s*(#|$)/.test(line);

// The prompt's own words, which open a dialog here.
const LOOKUPS = {
  why: (rest, scene) => openWhy(rest.replace(/^#/, "") || String(scene.state.head)),
  odds: (line) => Dialogs.open("Odds", html`<${Odds} line=${line} />`),
  help: () => Dialogs.open("Every line", html`<${EveryVerb} />`),
  amend: (rest, scene) => LOOKUPS.why(rest.split(/\s/)[0], scene),
  audit: () => Dialogs.open("Audit", html`<${Audit} />`),
  simulate: () => Dialogs.open("Simulate", html`<${Simulate} />`),
  branches: () => Dialogs.open("Branches", html`<${Branches} />`),
  report: () => Dialogs.open("Downloads", html`<${Downloads} />`),
};

// An entry that has only just come has not been read, so for a moment it cannot be taken back.
function useSettled(line) {
  const [settled, setSettled] = useState(line?.seq);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(line?.seq), SETTLE);
    return () => clearTimeout(timer);
  }, [line?.seq]);
  return settled === line?.seq;
}

function Undoing() {
  const { scene } = useTable();
  const sender = useSender();
  const settled = useSettled(scene.undo);
  const button = (verb, line) => html`
    <${Sender} id=${verb} held=${!line || !settled} title=${line && toldBy(line)}
      onClick=${() => sender.act("do", { line: verb, seen: scene.entries })}>
      <b>${capital(verb)}${line && ` #${line.seq}`}</b>
      <span>${line ? sentence(line.text[0] ?? line.line) : `Nothing to ${verb}`}</span>
    <//>`;
  return html`<div class="undoing">${button("undo", scene.undo)}${button("redo", scene.redo)}</div><${Notice} sender=${sender} />`;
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
  const memory = useRef({ earlier: [], recalled: 0, seen: null, queue: Promise.resolve(), mine: new Set() }).current;
  const offered = useAnswer(focused && text && !text.includes("\n") ? "complete" : null, { typed: text }, momentOf(scene));
  const inTurn = (work) => (memory.queue = memory.queue.then(work).catch(() => {}));

  function write(value) {
    memory.seen = value ? memory.seen ?? Seen.entries : null;
    box.current.value = value;
    setText(value);
  }

  // What was typed after the Tab goes after the word that it completes.
  function complete() {
    const pressedAt = box.current.value.length;
    const before = memory.grown ?? 0;
    inTurn(async () => {
      const end = pressedAt + (memory.grown ?? 0) - before;
      const typed = box.current.value.slice(0, end);
      const [first] = await Wire.tell("complete", { typed });
      if (!first || !box.current.value.startsWith(typed)) return;
      const whole = completed(typed, first);
      memory.grown = (memory.grown ?? 0) + whole.length - typed.length;
      write(whole + box.current.value.slice(end));
    });
  }

  async function playLine(line, seen) {
    const [, word, rest] = line.trim().match(/^(\S+)\s*(.*)$/);
    if (own(LOOKUPS, word)) return void LOOKUPS[word](rest, scene);
    try {
      const { entry } = await sender.store("do", { line, typed: true, seen });
      if (!entry) return;
      memory.mine.add(entry.seq);
      // The log's own line is what is recalled, because it holds no pick.
      memory.recalled = memory.earlier.push(entry.line);
    } catch (failure) {
      if (!failure.confirm) throw failure;
      askToEnd();
    }
  }

  // It stops at the first line that is refused, and gives that one back with the rest.
  async function playLines(lines, seen) {
    await sender.run(async () => {
      while (lines.length) {
        while (memory.mine.has(seen + 1)) seen += 1;
        const opens = /^\s*fight\s/i.test(lines[0]);
        await playLine(lines[0], seen);
        lines.shift();
        if (opens) [seen] = [1, memory.mine.clear(), Seen.take(await Wire.tell("scene"))];
      }
    });
    if (lines.length) write([...lines, box.current.value].join("\n").trimEnd());
  }

  function submit() {
    box.current.focus();
    const take = () => {
      const taken = [box.current.value.split(/\r?\n/).filter((line) => !isBlank(line)), memory.seen ?? Seen.entries];
      write("");
      return taken;
    };
    // Emptied at once where it can be, so that the next line can be typed meanwhile.
    const taken = memory.completing ? null : take();
    inTurn(() => playLines(...(taken ?? take())));
  }

  function onKeyDown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const isOneLine = !box.current.value.includes("\n");
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      submit();
    } else if (event.key === "Tab" && !event.shiftKey && box.current.value && isOneLine) {
      memory.completing = (memory.completing ?? 0) + 1;
      complete();
      inTurn(() => (memory.completing -= 1));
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
        <button title=${each.note} tabindex="-1" onClick=${() => write(completed(text, each))}>${each.text}</button>`)}</div>
    </div>
    <${Notice} sender=${sender} typed onMended=${() => write(box.current.value.split("\n").slice(1).join("\n"))} />`;
}

const Desk = () => html`<section id="desk" class="stack" data-anchor><${Undoing} /><${CommandLine} /></section>`;
