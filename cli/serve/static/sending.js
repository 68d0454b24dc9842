// Hooks for writing to the server (useSender) and reading from it (useAnswer), and a double-tap-safe button.
import { Api } from "./api.js";
import { momentOf } from "./helpers.js";
import { PendingWrites } from "./pending-writes.js";
import { html, useEffect, useLayoutEffect, useRef, useState, useTable } from "./widgets.js";

const [SLOW, SHOWN_FOR] = [1500, 8000];
const ONLY_ONCE = "That had gone through already, and was not done twice.";
const UNSALTED = "The log does not hold this page's salt, so the referee's machine could have foreseen that roll.";

// A player's salt keeps the referee from working out a roll before it is asked for.
const freshSalt = () => [...crypto.getRandomValues(new Uint8Array(6))].map((n) => (n % 32).toString(32)).join("");
const lacksSalt = ({ entry, repeated }, salt) =>
  Boolean(salt) && !repeated && !entry.line.endsWith("…") && !entry.line.includes(`salt="${salt}"`);

function mayRoll(scene, { line, answer }) {
  if (scene.dice !== "engine") return answer === "";
  return answer !== undefined || scene["rolling-verbs"].includes(line?.split(" ")[0]);
}

// The log's length as this page has shown it. Its `own` entries are no news to it, whenever they come.
const Seen = {
  fight: null,
  entries: 0,
  own: new Set(),
  take({ fight, entries }) {
    if (fight !== Seen.fight) Seen.own.clear();
    Object.assign(Seen, { fight, entries: fight === Seen.fight ? Math.max(entries, Seen.entries) : entries });
  },
};

// `play` stores lines, `act` anything else that is about the fight as it was seen, and `set` the rest. Each says
// whether all went well, as does `run`, which takes any work. `store` and `inOrder` are for use inside that.
function useSender() {
  const { scene, lock, warn } = useTable();
  const [state, setState] = useState({});
  const [busy, unfinished] = [useRef(false), useRef()];

  // A refusal is about one state of the fight. Word that the log has moved on outlasts the move.
  const { failure } = state;
  const isOvertaken = failure?.status === 409 && !failure.rules && !failure.confirm;
  const isStale = failure?.doubt?.landed ||
    ((failure?.rules || failure?.unanswered) && state.moment !== momentOf(scene));
  useEffect(() => {
    const timer = isOvertaken && setTimeout(() => setState({}), SHOWN_FOR);
    return () => clearTimeout(timer);
  }, [failure]);

  async function run(work) {
    if (busy.current) return false;
    busy.current = true;
    setState({ sending: true });
    const timer = setTimeout(() => setState({ sending: true, slow: true }), SLOW);
    try {
      await lock(work());
      setState({});
      return true;
    } catch (thrown) {
      setState({ failure: thrown, moment: momentOf(Seen) });
      return false;
    } finally {
      clearTimeout(timer);
      busy.current = false;
    }
  }

  async function store(route, body, saw) {
    const sent = { fight: Seen.fight, seen: Seen.entries, ...saw };
    while (Seen.own.has(sent.seen + 1)) sent.seen += 1;
    if (scene.you.role === "player" && mayRoll(scene, body)) sent.salt = freshSalt();
    const done = await PendingWrites.send(route, body, sent);
    if (done.entry && done.fight === Seen.fight) Seen.own.add(done.entry.seq);
    if (done.entry?.seq === 1) Api.lookAt(route === "prepare" ? done.fight : 0);
    warn(done.again && done.repeated ? [ONLY_ONCE] : lacksSalt(done, sent.salt) ? [UNSALTED] : done.warnings ?? []);
    return done;
  }

  // When a tap of several requests is tried again, it goes on from the one that had no answer.
  async function inOrder(...requests) {
    const tap = JSON.stringify([requests, scene.fight, scene.when]);
    const from = unfinished.current?.tap === tap ? unfinished.current.next : 0;
    unfinished.current = null;
    for (let next = from; next < requests.length; next++) {
      await store(...requests[next]).catch((thrown) => {
        if (thrown.unanswered) unfinished.current = { tap, next };
        throw thrown;
      });
    }
  }

  return {
    run, store, inOrder,
    play: (...lines) => run(() => inOrder(...lines.map((line) => ["do", { line }]))),
    act: (...request) => run(() => store(...request)),
    set: (route, body) => run(() => PendingWrites.send(route, body)),
    clear: () => setState({}),
    busy: Boolean(state.sending),
    slow: state.slow,
    failure: isStale ? null : failure,
  };
}

// For taps that come faster than their answers, and must all count. It takes a function that gives a line, or none.
function useQueue(sender) {
  const queue = useRef(Promise.resolve());
  return (next) => (queue.current = queue.current.then(next).then((line) => line && sender.play(line)));
}

// A button that stores something. For a moment after one has, none does, so a double tap acts once.
function Sender({ onClick, held, children, ...attributes }) {
  const shut = useTable().locked || held;
  return html`
    <button type="button" aria-disabled=${shut ? "true" : "false"} onClick=${() => shut || onClick()} ...${attributes}>
      ${children}
    </button>`;
}

// Asks again whenever the question or `when` changes, and keeps the old reply until the new one comes.
// With no route it asks nothing.
function useAnswer(route, body, when) {
  const [state, setState] = useState({});
  const [tries, setTries] = useState(0);
  const question = JSON.stringify([route, body, when, tries]);
  useLayoutEffect(() => {
    if (!route) return;
    const stop = new AbortController();
    let wanted = true;
    const settle = (outcome) => wanted && setState({ ...outcome, question });
    Api.ask(route, body, stop).then((reply) => settle({ reply }), (failure) => settle({ failure }));
    return () => ((wanted = false), stop.abort());
  }, [question]);
  return { ...(route ? state : {}), fresh: state.question === question, again: () => setTries(tries + 1) };
}

export { Seen, useSender, useQueue, Sender, useAnswer };
