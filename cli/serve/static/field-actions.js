// The interactive map and the action buttons, with the selected actor and what they have tapped.
import { drawMap, sidesOf } from "../../web/static/map.js";
import { shown } from "../../web/static/why.js";
import { classes, inWords, momentOf, own } from "./helpers.js";
import { openSheet } from "./roster.js";
import { useAnswer } from "./sending.js";
import { useRatchet } from "./stable-layout.js";
import { Drawn, html, useLayoutEffect, useRef, useState, useTable } from "./widgets.js";

// Gives { actor, moves, aim, ... }. An aim is { target }, { zone }, { goal } or { offer }.
function useActing() {
  const { scene, status, referee } = useTable();
  const [{ chosen, aim }, setState] = useState({});
  const roster = scene.state.combatants;
  const mine = scene.you.combatants.filter((who) => own(roster, who));
  const usual = mine.find((who) => scene.turn.due.includes(who)) ?? mine[0];
  const actor = own(roster, chosen) ? chosen : usual;

  const answer = useAnswer(actor && `moves/${encodeURIComponent(actor)}`, undefined, [momentOf(scene), status]);
  const moves = answer.reply?.who === actor ? answer.reply : undefined;

  // Taking aim settles who acts, so that a change of turn cannot hand the card to someone else.
  const take = (next) => setState({ chosen: actor, aim: next });
  const choose = (who) => setState({ chosen: who });
  const reset = () => setState({});

  function tap(who) {
    const isOpponent = actor && roster[who].side !== roster[actor].side;
    if (mine.includes(who) && !isOpponent) choose(who);
    else if (isOpponent && !scene.state.ended) take({ target: who });
    else if (referee) choose(who === actor ? undefined : who);
    else openSheet(who);
  }

  return { actor, mine, moves, loading: Boolean(actor) && !answer.fresh, aim, take, choose, reset, tap };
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
      <div class="row heading">
        ${mine.length > 1
          ? mine.map((who) => html`<button key=${who} class="small" aria-pressed=${who === actor}
            onClick=${() => choose(who)}>${who}</button>`)
          : actor && html`<b><bdi>${actor}</bdi></b>`}
        <span class="quiet">${!scene.state.ended && guideFor(actor, moves)}</span>
        ${actor && html`
          <button class="small" onClick=${() => openSheet(actor)}>${referee ? "Sheet and gear" : "My sheet"}</button>`}
      </div>
      <div class="chips">${moves?.offers.map((offer) => html`
        <button key=${offer.verb} aria-pressed=${aim?.offer?.verb === offer.verb} onClick=${() => take({ offer })}>
          ${inWords(offer.verb)}
        </button>`)}
      </div>
    </section>`;
}

export { useActing, Field, Actions };
