"""What each action comes to, for the story."""

from collections.abc import Iterator, Sequence
from math import dist

from sandlog.events.games import dying_sun as e
from sandlog.kit import (
    Adjusted,
    Beat,
    Blow,
    Deed,
    Fight,
    Moment,
    People,
    Thing,
    Wording,
    infinitive,
    spaced,
)
from . import phrases
from .state import State
from .story import arm, blow


def beats(action: Sequence[Moment[State]]) -> Iterator[Beat]:
    attacked = any(isinstance(moment.event, e.AttackResolved) for moment in action)
    for moment in action:
        match moment.event:
            case e.AttackDeclared(attacker, target, kind) as attack:
                if kind == "charge":
                    wording = Wording(phrases.CHARGES, {"a": People(attacker), "t": People(target)})
                    yield Deed(moment, wording, mutual=phrases.MUTUAL_CHARGE)
                if not attacked:
                    yield Blow(moment, attacker, target, "unsettled", arm(attack))
            case e.AttackResolved() as resolved:
                yield blow(moment, resolved, action)
            case e.Dodged(who):
                yield Deed.by(who, moment, phrases.DODGES, minor=True)
            case e.ThrowMade(_, who, "morale", _, passed) if not attacked:
                yield Deed.by(who, moment, phrases.MORALE[passed])
            case _:
                yield from _wounds(moment, action, attacked)
                yield from _movement(moment)


def _wounds(
    moment: Moment[State], action: Sequence[Moment[State]], attacked: bool
) -> Iterator[Deed]:
    def place() -> Thing:
        wounds = (m.event.wound for m in action if isinstance(m.event, e.Wounded))
        return Thing(spaced([wound.location for wound in wounds][-1]))

    match moment.event:
        case e.Wounded(_, who, _, _, wound) if not (attacked or wound.deadly):
            yield Deed.by(who, moment, phrases.WOUNDED, place=place())
        case e.WoundJudged(_, who, _, True):
            yield Deed.by(who, moment, phrases.MAIMED, place=place())
        case e.Fell(who, _, cause) if cause.rule == "dying-sun.wounds-table":
            yield Deed.by(who, moment, phrases.MORTAL, place=place())
        case e.Fell(who, status) if moment.entry.verb == "next":
            yield Deed.by(who, moment, phrases.BLEEDS[status])._replace(turning=True)


def _movement(moment: Moment[State]) -> Iterator[Deed]:
    ways: Sequence[str]
    match moment.event:
        case e.Intended(who, text):
            plan = infinitive(text)
            ways = phrases.INTENDS if plan else phrases.PLANS
            yield Deed.by(who, moment, ways, plan=plan or text)
        case e.Moved(who) as moved:
            ways, marks = _course(moment.before.game, moved)
            wording = Wording(ways, {"a": People(who), "t": People(*marks)})
            yield Deed(moment, wording, minor=not moment.before.game.retreat)
        case e.RetreatBegan(who, opponents) if opponents:
            yield Deed.by(who, moment, phrases.RETREATS, t=People(*opponents))
        case e.RetreatStopped(who) if moment.after.game.fighters[who].active:
            yield Deed.by(who, moment, phrases.STOPPED)
        case e.Fled(who):
            yield Deed.by(
                who, moment, phrases.ESCAPES if moment.before.game.retreat else phrases.FLEES
            )
        case e.ConditionEnded(who, "prone") if _is_prone(moment.before, who):
            yield Deed.by(who, moment, phrases.STANDS)
        case Adjusted(who) if _is_prone(moment.after, who) and not _is_prone(moment.before, who):
            yield Deed.by(who, moment, phrases.FLOORED)
        case e.Drew(who, weapon):
            yield Deed.by(who, moment, phrases.DRAWS, thing=spaced(weapon))


def _is_prone(fight: Fight[State], who: str) -> bool:
    return "prone" in fight.game.fighters[who].conditions


def _course(state: State, moved: e.Moved) -> tuple[Sequence[str], list[str]]:
    """Describe a move by whom it was steered by, or approaches or, failing that, leaves."""
    start, to = state.place(moved.who), moved.to
    others = {
        who: fighter.sheet.at
        for who, fighter in state.fighters.items()
        if who != moved.who and fighter.sheet.at and fighter.status in ("active", "down")
    }
    if start is None or start == to or not others:
        return phrases.SHIFTS, []
    if mark := moved.toward or moved.away:
        return phrases.TOWARDS if moved.toward else phrases.AWAY, [mark]
    # Whoever has just moved is no landmark, if there is any other.
    others = {w: at for w, at in others.items() if not state.fighters[w].deeds.half_moves} or others
    nearer = {who: at for who, at in others.items() if dist(at, to) < dist(at, start)}
    marks, around = (nearer, to) if nearer else (others, start)
    spot = min(marks.values(), key=lambda at: dist(at, around))
    there = [who for who, at in marks.items() if at == spot]
    if len(there) > 2:
        return phrases.INTO_THE_PRESS if nearer else phrases.OUT_OF_THE_PRESS, []
    return phrases.TOWARDS if nearer else phrases.AWAY, there
