// The top of the page: whose turn it is, and the buttons that move it on.
import { last } from "../../web/static/helpers.js";
import { Opener } from "./dialogs.js";
import { Downloads } from "./downloads.js";
import { NewFight } from "./fights.js";
import { capital, classes, counted, listed, momentOf, spaced } from "./helpers.js";
import { Notice } from "./notices.js";
import { Sender, useAnswer, useSender } from "./sending.js";
import { html, sentence, useEffect, useTable } from "./widgets.js";

const MOST_IN_A_HEADLINE = 2;
const OWED = { roll: "Your roll", choose: "Your choice", pick: "Your secret pick", open: "Your phrase" };

// The verbs that are open to a combatant just now, without those that nearly always are.
const verbsOpenTo = ({ actions }, actor) =>
  actions.filter(({ who, anytime }) => who === actor && !anytime).map(({ verb }) => spaced(verb));
const isOut = ({ picture }, actor) => picture.tokens.some(({ who, out }) => who === actor && out);

function howToAct(scene, actor, moves) {
  if (!moves) return "";
  const mayTarget = Object.values(moves.targets).some(({ gestures }) => gestures.length);
  const mayMove = moves.reach || moves.destinations.length;
  if (mayTarget) return mayMove ? "Tap a foe, or the field to move." : "Tap a foe, or an action below.";
  if (mayMove) return "Tap the field to move, or an action below.";
  const verbs = verbsOpenTo(scene, actor);
  return verbs.length ? `You may ${listed(verbs, Infinity, "or")}.` : `${actor} can do nothing just now.`;
}

// Each of these gives a headline, a second line, and whether the viewer is `called` on or only `may` act.
function awaited({ state, turn }) {
  const owing = [...new Set(state.waiting.map(({ who }) => who))];
  if (owing.length) return [`Waiting for ${listed(owing)}`, `${state.waiting[0].text}.`];
  if (turn.due.length) return [`Waiting for ${listed(turn.due)}`, ""];
  return ["Waiting for the referee", ""];
}

function playersTurn(scene, actor, moves, hindrance) {
  const { you, state, turn, owed } = scene;
  if (owed.length) return [OWED[owed[0].kind], `${owed[0].text.split(":")[0]}.`, "called"];
  if (you.role === "player" && !actor) {
    return ["You are not in this fight yet", `The referee can bring in ${listed(you.combatants)}.`];
  }
  const isMany = you.combatants.length > 1;
  const due = you.combatants.filter((who) => turn.due.includes(who));
  if (due.length && !state.waiting.length && !(due.includes(actor) && moves?.["may-wait"])) {
    const how = due.includes(actor) ? howToAct(scene, actor, moves) : `Choose ${due[0]} under the field.`;
    return [isMany ? `Your turn: ${listed(due, 2)}` : "Your turn", how, "called"];
  }
  const [waiting, detail] = awaited(scene);
  const able = [actor, ...you.combatants].find((who) => verbsOpenTo(scene, who).length);
  const verbs = verbsOpenTo(scene, able);
  const choice = listed(verbs, Infinity, "or");
  if (turn.done.includes(able ?? actor)) {
    return [waiting, detail || (choice ? `You are done, but may still ${choice}.` : "You have said that you are done.")];
  }
  const [subject, urge] = [isMany ? able : "You", due.length ? "called" : "may"];
  if (verbs.length > MOST_IN_A_HEADLINE) return [`${subject} may act now`, `${capital(choice)}.`, urge];
  if (choice) return [`${subject} may ${choice}`, moves?.["may-wait"] && due.length ? "Or say that you are done." : `${waiting}.`, urge];
  return [waiting, detail || (isOut(scene, actor) ? `${actor} is out of the fight.` : hindrance ?? "")];
}

// Where nothing is open to a player, the rules say why the likeliest thing is not.
function useHindrance(actor, moves) {
  const { scene, referee } = useTable();
  const isIdle = !referee && !scene.state.waiting.length && !isOut(scene, actor) && !verbsOpenTo(scene, actor).length;
  const line = isIdle && Object.entries(moves?.targets ?? {}).find(([foe]) => !isOut(scene, foe))?.[1].instead;
  const { failure, fresh } = useAnswer(line && "try", { line }, momentOf(scene));
  return fresh ? failure?.reasons?.[0].text : undefined;
}

function refereesTurn(scene) {
  const { state, turn, picture } = scene;
  const done = turn.done.length ? `Done: ${listed(turn.done, 6)}.` : "";
  if (!picture.tokens.length) return ["Bring everyone in", "Start with Add combatant."];
  if (state.waiting.length) return awaited(scene);
  const due = turn.due.length > 3 ? counted(turn.due.length, "combatant") : listed(turn.due);
  if (due) return [`To act: ${due}`, done || "Tap one, and then a target."];
  return [done ? "Everyone has acted, or is done" : "Nobody is due to act", done];
}

function PlayersButtons({ actor, moves, sender, onDone }) {
  const { scene } = useTable();
  const { turn, state, log, you } = scene;
  const [idle, ...more] = moves?.idle ?? [];
  if (turn.done.includes(actor)) {
    // A pass can be taken back only until play goes on.
    const stands = !moves || (idle && last(log.filter(({ fate }) => !fate))?.line !== idle.line);
    return !stands && html`<${Sender} onClick=${() => sender.act("done", { who: actor, done: false })}>Not done<//>`;
  }
  if (!turn.due.includes(actor) || (state.waiting.length && !verbsOpenTo(scene, actor).length)) return null;
  const finish = () => sender.run(async () => {
    // Where the others wait for an action, saying so is not enough.
    const idling = idle ? [["do", { line: idle.line, also: more.map(({ line }) => line) }]] : [];
    await sender.inOrder(...idling, ["done", { who: actor }]);
    onDone();
  });
  const detail = [you.combatants.length > 1 && actor, idle && idle.label + (more.length ? ` ×${more.length + 1}` : "")];
  return html`
    <${Sender} held=${!moves} onClick=${finish} aria-label="I'm done">
      I'm done<small>${sentence(detail.filter(Boolean).join(": "))}</small>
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
  const hindrance = useHindrance(actor, moves);
  const told = referee ? refereesTurn(scene) : playersTurn(scene, actor, moves, hindrance);
  const over = ["The fight is over", referee ? "" : "Stay here for the next one."];
  const [headline, detail, urge] = ended ? over : told;
  useEffect(() => void (document.title = (urge === "called" ? "● " : "") + scene.state.title));

  let buttons = actor && html`<${PlayersButtons} ...${{ actor, moves, sender, onDone }} />`;
  if (referee) buttons = html`<${RefereesButtons} sender=${sender} />`;
  if (ended) {
    buttons = html`
      <${Opener} title="Downloads" content=${html`<${Downloads} />`} />
      ${referee && !away && html`<${Opener} class="primary" title="Next fight" content=${html`<${NewFight} />`} />`}`;
  }
  return html`
    <section id="turn" class=${urge}>
      <div class="told" role="status"><h2>${sentence(headline)}</h2><p>${sentence(detail)}</p></div>
      <div class="row">${buttons}</div>
      <div class="below">
        <${Notice} sender=${sender} onMended=${sender.clear} />
        ${sender.failure && html`<button onClick=${sender.clear}>Dismiss</button>`}
      </div>
    </section>`;
}

export { Turn };
