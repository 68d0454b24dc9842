// The players dialog: each seat's link and QR code, and the referee's switches for what players may see.
import { listed, own } from "./helpers.js";
import { Answered, InSight, Notice } from "./notices.js";
import { Sender, useAnswer, useSender } from "./sending.js";
import { Chips, Fold, html, sentence, Tick, useEffect, useState, useTable } from "./widgets.js";

const OPENING_THE_LOG = "Open the whole log to players and spectators. It holds every foe's numbers.";

// Says what becomes of the seats if one takes or gives up a combatant.
function reseating(seat, who, all) {
  const holder = all.find(({ combatants }) => combatants.includes(who));
  if (holder === seat) return `Take ${who} from the seat ${seat.name}? ${who} gets a new seat, with a new link.`;
  const left = holder?.combatants.filter((each) => each !== who);
  const loss = left?.length ? `The seat ${holder.name} keeps only ${listed(left)}.`
    : `The seat ${holder?.name} goes, and whoever holds its link is shut out.`;
  return `Give ${who} to the seat ${seat.name}? ${holder ? loss : ""}`;
}

function Invitation({ seat, all, isOpen, onOpen, onChanged }) {
  const { role, name, combatants, link, code } = seat;
  const { state } = useTable().scene;
  const sender = useSender();
  // Holds { text, yes, route, body }.
  const [asking, setAsking] = useState();
  const [revealed, setRevealed] = useState(false);
  useEffect(() => (setAsking(), setRevealed(false)), [isOpen]);
  const change = async ({ route, body }) =>
    (await sender.set(route, { seat: name, ...body })) && (setAsking(), onChanged());
  const here = combatants.filter((who) => own(state.combatants, who));
  const plays = combatants.join(", ");

  function askToAssign(chosen) {
    const who = [...chosen, ...here].find((each) => chosen.includes(each) !== here.includes(each));
    const after = here.includes(who) ? combatants.filter((each) => each !== who) : [...combatants, who];
    if (!after.length) return;
    const yes = here.includes(who) ? `Take ${who} away` : `Give them ${who}`;
    setAsking({ text: reseating(seat, who, all), yes, route: "assign", body: { combatants: after } });
  }
  const askToWithdraw = () => setAsking({
    text: "Shut out everyone who holds this link? The seat gets a new one.", yes: "Shut them out", route: "withdraw",
  });

  return html`
    <details class="seat fold" data-seat=${name} open=${isOpen}>
      <summary onClick=${(event) => (event.preventDefault(), onOpen(isOpen ? undefined : name))}>
        <bdi>${name}</bdi>${plays && plays !== name && html` <span class="quiet">${plays}</span>`}
      </summary>
      <div class="stack">
        ${role === "referee" && !revealed ? html`
          <p>Whoever sees or scans this link is the referee.</p>
          <button onClick=${() => setRevealed(true)}>Nobody is looking: show my link</button>` : html`
          <img src=${code} alt=${`The QR code of ${name}`} />
          <code>${link}</code>`}
        ${role === "player" && html`
          <${Chips} label="Plays" choices=${Object.keys(state.combatants)} chosen=${here} onChange=${askToAssign} />`}
        ${role !== "referee" && !asking && html`<button onClick=${askToWithdraw}>Withdraw this link</button>`}
        ${asking && html`
          <${InSight} key=${asking.text} class="notice waiting" role="alert">
            <p>${sentence(asking.text)}</p>
            <div class="row">
              <${Sender} class="primary" onClick=${() => change(asking)}>${asking.yes}<//>
              <button onClick=${() => setAsking()}>Leave it as it is</button>
            </div>
          <//>`}
        <${Notice} sender=${sender} />
      </div>
    </details>`;
}

// A box stays as it was ticked until the scene that says so has come, or the request has failed.
function Opening({ isOpen, request, children }) {
  const sender = useSender();
  const [asked, setAsked] = useState();
  useEffect(() => setAsked(), [isOpen, sender.failure]);
  const change = (on) => sender.busy || (setAsked(on), sender.set("open", request(on)));
  return html`
    <${Tick} checked=${asked ?? isOpen} onChange=${change}>${children}<//>
    <${Notice} sender=${sender} />`;
}

function LogOpening({ fight }) {
  const isOpen = useTable().scene["open-logs"].includes(fight);
  return html`
    <${Opening} key=${fight} isOpen=${isOpen} request=${(on) => ({ fight, export: on })}>${OPENING_THE_LOG}<//>`;
}

function Players() {
  const { scene } = useTable();
  const seats = useAnswer("seats?absent=true", undefined, [Object.keys(scene.state.combatants), useTable().landed]);
  // One code at a time is in sight, so that nobody scans another's.
  const [open, setOpen] = useState();
  const isLocal = /^http:\/\/(127\.|localhost:|\[::1\])/.test(seats.reply?.[0].link);
  const rank = ({ role }) => ["player", "spectator", "referee"].indexOf(role);
  // They are folded away, for one may be a foe whose joining was undone.
  const isAbsent = ({ role, combatants }) => role === "player" && !combatants.some((who) => own(scene.state.combatants, who));
  const invitations = (some, all) => html`<div>${some.sort((a, b) => rank(a) - rank(b)).map((seat) => html`
    <${Invitation} key=${seat.name} ...${{ seat, all }} isOpen=${open === seat.name} onOpen=${setOpen}
      onChanged=${seats.again} />`)}</div>`;
  return html`
    <${Opening} isOpen=${scene.opened.odds} request=${(odds) => ({ odds })}>
      Show players their chances. These give a foe's numbers away.
    <//>
    <${LogOpening} fight=${scene.fight} />
    <h3>Links: let each player scan their own</h3>
    ${isLocal && html`
      <p class="notice waiting">
        These links work only on this machine. For phones, start again with: <code>sandlog serve --host 0.0.0.0</code>
      </p>`}
    <${Answered} answer=${seats}>${(all) => html`
      ${invitations(all.filter((seat) => !isAbsent(seat)), all)}
      ${all.some(isAbsent) && html`<${Fold} title="Not in this fight">${invitations(all.filter(isAbsent), all)}<//>`}`}<//>`;
}

export { OPENING_THE_LOG, LogOpening, Players };
