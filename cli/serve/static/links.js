// The players' links and codes, and what the referee opens to them.

function Invitation({ seat: { role, name, combatants, link, code }, onChanged }) {
  const { state } = useTable().scene;
  const sender = useSender();
  const [asking, setAsking] = useState(false);
  const change = async (route, body) =>
    (await sender.set(route, { seat: name, ...body })) && (setAsking(false), onChanged());
  const here = combatants.filter((who) => own(state.combatants, who));
  const plays = combatants.join(", ");
  return html`
    <details class="seat fold" data-seat=${name}>
      <summary>
        <bdi>${name}</bdi>${plays && plays !== name && html` <span class="quiet">${plays}</span>`}
        ${role === "player" && !here.length && html` <span class="badge">not in this fight</span>`}
      </summary>
      <div class="stack">
        <img src=${code} alt=${`The QR code of ${name}`} />
        <code>${link}</code>
        ${role === "player" && html`<${Chips} label="Plays" choices=${Object.keys(state.combatants)} chosen=${here}
          onChange=${(some) => some.length && change("assign", { combatants: some })} />`}
        ${role === "player" && html`<p class="quiet">Another seat that is left with nobody goes, with its link.</p>`}
        ${role !== "referee" && !asking && html`<button onClick=${() => setAsking(true)}>Withdraw this link</button>`}
        ${asking && html`
          <p>Shut out everyone who holds this link? The seat gets a new one.</p>
          <div class="row">
            <${Sender} class="primary" onClick=${() => change("withdraw")}>Shut them out<//>
            <button onClick=${() => setAsking(false)}>Keep the link</button>
          </div>`}
        <${Notice} sender=${sender} />
      </div>
    </details>`;
}

function Players() {
  const { scene } = useTable();
  const sender = useSender();
  const seats = useAnswer("seats?absent=true", undefined, Object.keys(scene.state.combatants));
  // A box stays as it was ticked until the scene that says so has come, or the request has failed.
  const [asked, setAsked] = useState({});
  useEffect(() => setAsked({}), [JSON.stringify(scene.opened), sender.failure]);
  const opening = (key, words) => html`
    <${Tick} checked=${asked[key] ?? scene.opened[key]}
      onChange=${(on) => sender.busy || (setAsked({ [key]: on }), sender.set("open", { [key]: on }))}>${words}<//>`;
  const isLocal = /^http:\/\/(127\.|localhost:|\[::1\])/.test(seats.reply?.[0].link);
  const rank = ({ role }) => ["player", "spectator", "referee"].indexOf(role);
  return html`
    ${opening("odds", "Show players their chances. These give a foe's numbers away.")}
    ${opening("export", "Let everyone download the log before the fight ends. It holds every number.")}
    <${Notice} sender=${sender} />
    <h3>Links: let each player scan their own</h3>
    ${isLocal && html`
      <p class="notice waiting">
        These links work only on this machine. For phones, start again with: <code>sandlog serve --host 0.0.0.0</code>
      </p>`}
    <${Answered} answer=${seats}>${(all) => html`<div>${[...all].sort((a, b) => rank(a) - rank(b))
      .map((seat) => html`<${Invitation} key=${seat.name} seat=${seat} onChanged=${seats.again} />`)}</div>`}<//>`;
}
