// Sending from a control, asking for something to show, and saying beside either what went wrong.

const [SLOW, SHOWN_FOR] = [1500, 8000];

// The log's length as this page has shown it. Its own entries count even before their scene comes.
const Seen = {
  fight: null,
  entries: 0,
  take({ fight, entries }) {
    Object.assign(Seen, { fight, entries: fight === Seen.fight ? Math.max(entries, Seen.entries) : entries });
  },
};

// `play` stores lines, `act` anything else that makes an entry, and `set` what makes none. Each says
// whether all went well, as does `run`, which takes any work. `store` is for use inside that.
function useSender() {
  const { scene, lock, warn } = useTable();
  const [state, setState] = useState({});
  const busy = useRef(false);

  // A refusal is about one state of the fight. Word that the log has moved on outlasts the move.
  const { failure } = state;
  const isOvertaken = failure?.status === 409 && !failure.rules && !failure.confirm;
  const isStale = (failure?.rules || failure?.unanswered) && state.moment !== momentOf(scene);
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

  async function store(route, body) {
    const sent = { fight: Seen.fight, seen: Seen.entries, ...body };
    const done = await Wire.act(route, sent);
    if (done.entry?.seq === Seen.entries + 1 && sent.fight === Seen.fight) Seen.entries += 1;
    warn(done.warnings);
    return done;
  }

  const play = (...lines) => run(async () => {
    for (const line of lines) await store("do", { line });
  });

  return {
    run, store, play,
    act: (route, body) => run(() => store(route, body)),
    set: (route, body) => run(() => Wire.tell(route, body)),
    clear: () => setState({}),
    busy: Boolean(state.sending),
    slow: state.slow,
    failure: isStale ? null : failure,
  };
}

// A button that stores something. For a moment after one has, none does, so a double tap acts once.
function Sender({ onClick, held, children, ...attributes }) {
  const shut = useTable().locked || held;
  return html`
    <button type="button" aria-disabled=${shut ? "true" : "false"} onClick=${() => shut || onClick()} ...${attributes}>
      ${children}
    </button>`;
}

// What has become of a sender's last request. `onMended` is called once a remedy has been played.
function Notice({ sender, onMended, typed }) {
  if (sender.slow) return html`<${InSight} class="notice waiting" role="status"><p>No answer yet. Still trying…</p><//>`;
  return sender.failure && html`<${Failure} ...${{ failure: sender.failure, onMended, typed }} />`;
}

function InSight({ children, ...attributes }) {
  const element = useRef();
  useEffect(() => void element.current.scrollIntoView({ block: "nearest" }), []);
  return html`<div ref=${element} ...${attributes}>${children}</div>`;
}

// Hints in the notation are for whoever has typed some.
const plainHints = (hint = "") => hint.split("\n").filter((line) => !/`|\w=|--|^The line is/.test(line));

function Failure({ failure, onMended = () => {}, typed }) {
  const sender = useSender();
  const { error, hint, reasons, advice, remedies = [], unanswered } = failure;
  const hints = advice ?? (typed ? hint?.split("\n") : plainHints(hint));

  async function mend({ label, lines, form }) {
    if (form) Dialogs.open(label.replace("…", ""), html`<${PlayedForm} form=${form} onPlayed=${onMended} />`);
    else if (await sender.play(...lines)) onMended();
  }

  return html`
    <${InSight} class="notice refused" role="alert">
      ${(reasons ?? [{ text: error ?? String(failure) }]).map(({ text }) => html`<p>${sentence(text)}</p>`)}
      ${unanswered && html`<p class="quiet">It is safe to try again: nothing is done twice.</p>`}
      ${hints?.map((line) => html`<p class="quiet">${sentence(line)}</p>`)}
      ${remedies.length > 0 && html`<div class="row">${remedies.map((remedy) => html`
        <${Sender} class=${remedy.form ? "" : "primary"} onClick=${() => mend(remedy)}>${remedy.label}<//>`)}</div>`}
      ${reasons && html`<${Fold} title="The rule">${reasons.map(({ rule }) => html`<p class="quiet">${rule}</p>`)}<//>`}
      <${Notice} sender=${sender} onMended=${onMended} />
    <//>`;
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
    Wire.ask(route, body, stop).then((reply) => settle({ reply }), (failure) => settle({ failure }));
    return () => ((wanted = false), stop.abort());
  }, [question]);
  return { ...(route ? state : {}), fresh: state.question === question, again: () => setTries(tries + 1) };
}

function Answered({ answer: { reply, failure, fresh, again }, children }) {
  if (failure && fresh) {
    return html`<${Failure} failure=${failure} />${failure.unanswered && html`<button onClick=${again}>Try again</button>`}`;
  }
  if (!reply) return html`<p class="quiet" role="status">Working it out…</p>`;
  return html`<div class=${classes({ stack: true, outdated: !fresh })} aria-busy=${!fresh}>${children(reply)}</div>`;
}
