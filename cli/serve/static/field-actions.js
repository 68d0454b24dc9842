// The interactive map and the action buttons, with the selected actor and what they have tapped.
import { last } from "../../web/static/helpers.js";
import { drawMap, sidesOf } from "../../web/static/map.js";
import { shown } from "../../web/static/why.js";
import { Counters, EffectList } from "./effects.js";
import { classes, inWords, momentOf, own } from "./helpers.js";
import { useAnswer } from "./sending.js";
import { openSheet, Reveal } from "./sheet.js";
import { useRatchet } from "./stable-layout.js";
import { Drawn, html, useLayoutEffect, useRef, useState, useTable } from "./widgets.js";

// Of a seat's combatants, the one who is most likely to be wanted.
function usualOf(mine, { turn, actions, picture }) {
  const mayAct = (who) => actions.some((offer) => offer.who === who && !offer.anytime);
  const isUp = (who) => picture.tokens.some((token) => token.who === who && !token.out);
  const isLastDone = (who) => who === last(turn.done.filter((each) => mine.includes(each)));
  return [(who) => turn.due.includes(who), mayAct, isLastDone, isUp, Boolean].map((test) => mine.find(test)).find(Boolean);
}

// Gives { actor, moves, aim, ... }. An aim is { target }, { zone }, { goal }, { offer } or { effect }.
function useActing() {
  const { scene, status, referee } = useTable();
  const [{ chosen, turn, aim, aimer }, setState] = useState({});
  const roster = scene.state.combatants;
  const mine = scene.you.combatants.filter((who) => own(roster, who));
  // A player's choice among their own lasts until the turn changes. Taking aim settles who acts, so that
  // a change of turn cannot hand the card to someone else.
  const thisTurn = referee ? "" : JSON.stringify([scene.when, mine.filter((who) => scene.turn.due.includes(who))]);
  const actor = [aimer, turn === thisTurn && chosen].find((who) => own(roster, who)) ?? usualOf(mine, scene);

  const answer = useAnswer(actor && `moves/${encodeURIComponent(actor)}`, undefined, [momentOf(scene), status]);
  const moves = answer.reply?.who === actor ? answer.reply : undefined;

  const take = (next) => setState({ chosen, turn, aim: next, aimer: actor });
  const cancel = () => setState({ chosen, turn });
  const choose = (who) => setState({ chosen: who, turn: thisTurn });
  const reset = () => setState({});

  function tap(who) {
    const isOpponent = actor && roster[who].side !== roster[actor].side;
    if (mine.includes(who) && !isOpponent) choose(who);
    else if (isOpponent && !scene.state.ended) take({ target: who });
    else if (referee) choose(who === actor ? undefined : who);
    else openSheet(who);
  }

  return { actor, mine, moves, loading: Boolean(actor) && !answer.fresh, aim, take, cancel, choose, reset, tap };
}

function useWidth(element) {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(element.current.clientWidth);
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return width;
}

function Field({ acting }) {
  const { picture } = useTable().scene;
  const { actor, moves, aim = {} } = acting;
  const [element, latest] = [useRef(), useRef()];
  latest.current = acting;
  const width = Math.min(760, useWidth(element)) || undefined;
  const frame = useRatchet(`${width} ${picture.tokens.length}`);
  const isOpenTo = ({ who, out }) => !out && own(moves?.targets, who)?.gestures.length;
  const shown = {
    sides: sidesOf(picture),
    width,
    selected: actor,
    target: aim.target,
    targets: picture.tokens.filter(isOpenTo).map(({ who }) => who),
    reach: moves?.reach ?? undefined,
    goal: aim.goal,
    beyond: moves?.beyond,
    open: moves?.destinations.map(({ zone }) => zone),
    chosen: aim.zone,
  };
  const draw = (map) => drawMap(map, picture, {
    ...shown,
    onToken: (who) => latest.current.tap(who),
    onZone: (zone) => latest.current.take({ zone }),
    onPoint: (goal) => latest.current.take({ goal }),
  });
  return html`
    <section id="field" ref=${frame}
      aria-label="The field" data-anchor class=${classes({ empty: !picture.tokens.length })}>
      <div ref=${element}><${Drawn} draw=${draw} from=${[JSON.stringify([picture, shown])]} /></div>
    </section>`;
}

function guideFor(actor, moves) {
  if (!actor) return "Tap a combatant to act for them.";
  if (!moves) return "";
  const { reach, destinations, offers } = moves;
  if (reach?.radius) return `Tap the field to go up to ${shown(reach.radius)} ${reach.unit}.`;
  if (reach) return "Tap the field to give them a place.";
  if (destinations.length) return "Tap a lit part of the field to move.";
  return offers.length ? "" : "can do nothing just now.";
}

function Actions({ acting: { actor, mine, moves, loading, aim, take, choose } }) {
  const { scene, referee } = useTable();
  const frame = useRatchet(innerWidth);
  return html`
    <section id="actions" ref=${frame} data-anchor aria-label="Actions" aria-busy=${loading}
      hidden=${!scene.picture.tokens.length || !(actor || referee)}>
      ${mine.length > 1 && html`<div class="chips" role="group" aria-label="Act for">${mine.map((who) => html`
        <button key=${who} class="small" aria-pressed=${who === actor} onClick=${() => choose(who)}>
          <bdi>${who}</bdi>
        </button>`)}</div>`}
      <div class="row heading">
        ${actor && html`<b><bdi>${actor}</bdi></b>`}
        <span class="quiet">${!scene.state.ended && guideFor(actor, moves)}</span>
        ${actor && html`
          <button class="small" onClick=${() => openSheet(actor)}>${referee ? "Sheet and gear" : "My sheet"}</button>`}
      </div>
      <div class="chips">${moves?.offers.map((offer) => html`
        <button key=${offer.verb} aria-pressed=${aim?.offer?.verb === offer.verb} onClick=${() => take({ offer })}>
          ${inWords(offer.verb)}
        </button>`)}
        ${actor && !scene.state.ended && html`${referee && html`<${Reveal} who=${actor} />`}<${Counters} who=${actor} />`}
      </div>
      ${referee && !scene.state.ended && html`
        <div hidden=${Boolean(actor)}>
          <${EffectList} chosen=${aim?.effect?.name} onChoose=${(effect) => take({ effect })} />
        </div>`}
    </section>`;
}

export { useActing, Field, Actions };
