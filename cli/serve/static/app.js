// The served page's entry point: the root component, the header, the menu and the layout.
import { AimCard } from "./action-card.js";
import { Branches } from "./amend.js";
import { Api } from "./api.js";
import { Audit } from "./audit.js";
import { Desk } from "./command-line.js";
import { Dialogs, Opener } from "./dialogs.js";
import { Downloads, Fingerprints } from "./downloads.js";
import { Actions, Field, useActing } from "./field-actions.js";
import { Away, Fights, FirstSteps, Lobby } from "./fights.js";
import { Figures } from "./figures.js";
import { classes } from "./helpers.js";
import { Latest, Log } from "./log.js";
import { PendingWrites } from "./pending-writes.js";
import { Players } from "./player-links.js";
import { Questions } from "./questions.js";
import { Roster } from "./roster.js";
import { Seen } from "./sending.js";
import { Simulate } from "./simulate.js";
import { Turn } from "./turn.js";
import { askToEnd, EveryVerb, VerbButton } from "./verb-forms.js";
import { Rules } from "./why.js";
import { html, render, sentence, TableContext, useEffect, useLayoutEffect, useState, useTable } from "./widgets.js";

const [DOUBLE_TAP, LONGEST_LOCK] = [350, 1500];
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

function Menu() {
  const { scene, referee, away } = useTable();
  const item = (title, Content) => html`<${Opener} title=${title} content=${html`<${Content} />`} />`;
  if (!referee) return [item("Rules", Rules), item("Downloads", Downloads)];
  return [
    !away && html`<${Opener} title="Players" shown content=${html`<${Players} />`} />`,
    html`<${VerbButton} verb="house" />`, item("All actions", EveryVerb),
    scene.tactics.length > 0 && item("Simulate", Simulate), item("Audit", Audit), item("Branches", Branches),
    item("Figures", Figures), item("Rules", Rules), item("Downloads", Downloads), item("Fights", Fights),
    !scene.state.ended && html`<button onClick=${askToEnd}>End</button>`,
  ];
}

function Masthead() {
  const { you, state, when } = useTable().scene;
  const plays = you.combatants.join(", ");
  const seat = { referee: "Referee", spectator: "Spectator" }[you.role] ??
    (you.combatants.includes(you.name) ? plays : `${you.name}: ${plays}`);
  return html`
    <header id="masthead">
      <div>
        <h1 dir="auto">${state.title}</h1>
        <p><b id="you"><bdi>${seat}</bdi></b> <span id="when" class="quiet">${when}</span></p>
      </div>
      <nav class="wide-only"><${Menu} /></nav>
      <${Opener} class="narrow-only" title="Menu" content=${html`<nav class="options"><${Menu} /></nav>`} />
    </header>`;
}

function Fight({ warnings }) {
  const { scene, referee, warn } = useTable();
  const acting = useActing();
  return html`
    <${Turn} actor=${acting.actor} moves=${acting.moves} onDone=${acting.reset} />
    <div id="play" class="scrolls stack">
      ${referee && !scene.picture.tokens.length && html`<${FirstSteps} />`}
      <${Field} acting=${acting} />
      <${Latest} />
      <${Actions} acting=${acting} />
    </div>
    <${Roster} acting=${acting} />
    <${Log} />
    <div class="dock stack">
      ${warnings.length > 0 && html`
        <div class="notice waiting row heading" role="status">
          <div>${warnings.map((text) => html`<p>${sentence(text)}</p>`)}</div>
          <button class="small" onClick=${() => warn([])}>Dismiss</button>
        </div>`}
      <${Questions} />
      <${AimCard} acting=${acting} />
    </div>`;
}

function App() {
  const [scene, setScene] = useState();
  const [status, setStatus] = useState("connecting");
  const [locks, setLocks] = useState(0);
  const [warnings, warn] = useState([]);
  const [trouble, setTrouble] = useState();
  const landed = PendingWrites.useLanded();

  useEffect(() => Api.listen((next) => {
    Seen.take(next);
    Fingerprints.keep(next);
    PendingWrites.review(next);
    setScene(next);
  }, setStatus, setTrouble), []);
  useLayoutEffect(() => void Dialogs.closeAll(), [scene?.fight, Boolean(trouble)]);
  // The log that comes back may be a shorter one.
  useEffect(() => void (trouble && Seen.take({ fight: null, entries: 0 })), [trouble]);

  // A request that stalls does not hold the rest of the page for long.
  function lock(request) {
    setLocks((n) => n + 1);
    const answered = Promise.allSettled([request, pause(DOUBLE_TAP)]);
    Promise.race([answered, pause(LONGEST_LOCK)]).then(() => setLocks((n) => n - 1));
    return request;
  }

  if (status === "withdrawn") {
    return html`<p id="offline" class="alone">This link has been withdrawn. Ask the referee for the new one.</p>`;
  }
  if (trouble) {
    return html`
      <main id="trouble" class="alone stack" role="alert">
        <h1>Nothing can be stored</h1>
        <p>${trouble.error}</p>
        ${trouble.hint.split("\n").map((line) => html`<p>${line}</p>`)}
        <p class="quiet">This page goes on by itself when that is mended.</p>
      </main>`;
  }
  if (!scene) {
    const text = status === "lost"
      ? "The referee's machine does not answer. Are you on its Wi-Fi? Trying again…" : "Connecting…";
    return html`<p id="offline" class="alone" role="status">${text}</p>`;
  }
  const referee = scene.you.role === "referee";
  const away = Boolean(scene.table) && scene.table.fight !== scene.fight;
  return html`
    <${TableContext.Provider} value=${{ scene, status, referee, away, landed, locked: locks > 0, lock, warn }}>
      <p id="offline" class="banner" role="alert" hidden=${status === "live"}>Out of touch. Trying again…</p>
      ${landed && status === "live" && html`
        <div id="landed" class="banner row" role="alert">
          <span>Your last tap went through after all.</span>
          <button class="small" onClick=${PendingWrites.dismiss}>OK</button>
        </div>`}
      ${scene.fight ? html`
        <main class=${classes({ table: true, referee, stale: status !== "live" })} data-entries=${scene.entries}
          data-fight=${scene.fight}>
          ${away && html`<${Away} />`}
          <${Masthead} />
          <${Fight} key=${scene.fight} warnings=${warnings} />
          ${referee && html`<${Desk} />`}
        </main>` : html`<${Lobby} />`}
      <${Dialogs.Stack} />
    <//>`;
}

if (!window.tooOld) render(html`<${App} />`, document.getElementById("app"));
