// The top of the page: whose turn it is, and the buttons that move it on.
import { Opener } from "./dialogs.js";
import { Downloads } from "./downloads.js";
import { NewFight } from "./fights.js";
import { classes, counted, listed } from "./helpers.js";
import { Notice } from "./notices.js";
import { Sender, useSender } from "./sending.js";
import { html, sentence, useEffect, useTable } from "./widgets.js";

const OWED = { roll: "Your roll", choose: "Your choice", pick: "Your secret pick", open: "Your phrase" };

const canDoAnything = (moves) => moves &&
  (moves.reach || [...moves.destinations, ...Object.values(moves.targets)].some(({ gestures }) => gestures.length));

// Each of these gives a headline, a second line, and whether the viewer is called on.
function awaited({ state, turn }) {
  const owing = [...new Set(state.waiting.map(({ who }) => who))];
  if (owing.length) return [`Waiting for ${listed(owing)}`, `${state.waiting[0].text}.`];
  if (turn.due.length) return [`Waiting for ${listed(turn.due)}`, ""];
  return ["Waiting for the referee", ""];
}

function playersTurn(scene, actor, moves) {
  const { you, state, turn, owed, picture } = scene;
  if (owed.length) return [OWED[owed[0].kind], `${owed[0].text.split(":")[0]}.`, true];
  if (you.role === "player" && !actor) {
    return ["You are not in this fight yet", `The referee can bring in ${listed(you.combatants)}.`];
  }
  const due = you.combatants.filter((who) => turn.due.includes(who));
  if (due.length && (!state.waiting.length || canDoAnything(moves))) {
    const canMove = moves?.reach || moves?.destinations.length;
    const how = canMove ? "Tap a foe, or the field to move." : "Tap a foe, or an action below.";
    return [you.combatants.length > 1 ? `Your turn: ${listed(due)}` : "Your turn", how, true];
  }
  const [headline, detail] = awaited(scene);
  const isOut = picture.tokens.some((token) => token.who === actor && token.out);
  if (detail) return [headline, detail];
  if (turn.done.includes(actor)) return [headline, "You have said that you are done."];
  return [headline, isOut ? `${actor} is out of the fight.` : ""];
}

function refereesTurn(scene) {
  const { state, turn, picture } = scene;
  const done = turn.done.length ? `Done: ${listed(turn.done, 6)}.` : "";
  if (!picture.tokens.length) return ["Bring everyone in", "Start with Add combatant."];
  if (state.waiting.length) return awaited(scene);
  const due = turn.due.length > 3 ? counted(turn.due.length, "combatant") : listed(turn.due);
  if (due) return [`To act: ${due}`, done || "Tap a combatant, and then a target."];
  return [done ? "Everyone has acted, or is done" : "Nobody is due to act", done, true];
}

function PlayersButtons({ actor, moves, sender, onDone }) {
  const { turn, state } = useTable().scene;
  if (turn.done.includes(actor)) {
    return html`<${Sender} onClick=${() => sender.act("done", { who: actor, done: false })}>Not done<//>`;
  }
  if (!turn.due.includes(actor) || (state.waiting.length && !canDoAnything(moves))) return null;
  const finish = () => sender.run(async () => {
    // Where the others wait for an action, saying so is not enough.
    await sender.inOrder(...(moves?.idle ? [["do", { line: moves.idle.line }]] : []), ["done", { who: actor }]);
    onDone();
  });
  return html`
    <${Sender} held=${!moves} onClick=${finish} aria-label="I'm done">
      I'm done${moves?.idle && html`<small>${moves.idle.label}</small>`}
    <//>`;
}

function RefereesButtons({ sender }) {
  const { clock, state, turn, picture } = useTable().scene;
  const isTime = !turn.due.length && !state.waiting.length;
  return picture.tokens.length > 0 && clock.map(({ label, line }, n) => html`
    <${Sender} key=${n} class=${classes({ primary: !n && isTime })} onClick=${() => sender.play(line)}>${label}<//>`);
}

function Turn({ actor, moves, onDone }) {
  const { scene, referee, away } = useTable();
  const sender = useSender();
  const { ended } = scene.state;
  const told = referee ? refereesTurn(scene) : playersTurn(scene, actor, moves);
  const over = ["The fight is over", referee ? "" : "Stay here for the next one."];
  const [headline, detail, called] = ended ? over : told;
  useEffect(() => void (document.title = (called && !referee ? "● " : "") + scene.state.title));

  let buttons = actor && html`<${PlayersButtons} ...${{ actor, moves, sender, onDone }} />`;
  if (referee) buttons = html`<${RefereesButtons} sender=${sender} />`;
  if (ended) {
    buttons = html`
      <${Opener} title="Downloads" content=${html`<${Downloads} />`} />
      ${referee && !away && html`<${Opener} class="primary" title="Next fight" content=${html`<${NewFight} />`} />`}`;
  }
  return html`
    <section id="turn" class=${classes({ called: called && !referee })}>
      <div class="told" role="status"><h2>${sentence(headline)}</h2><p>${sentence(detail)}</p></div>
      <div class="row">${buttons}</div>
      <div class="below">
        <${Notice} sender=${sender} onMended=${sender.clear} />
        ${sender.failure && html`<button onClick=${sender.clear}>Dismiss</button>`}
      </div>
    </section>`;
}

export { Turn };
