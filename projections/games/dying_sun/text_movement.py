"""The words for places, for what half-moves buy, and for leaving a melee."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import dist

from sandlog import kit
from sandlog.events.games import dying_sun as e
from .state import Moment, State
from .stats import place
from .story import Moments
from .text import WORDS

# Places


def _whereabouts(moment: Moment, places: Mapping[str, e.Point]) -> str:
    groups = defaultdict(list)
    for who, at in places.items():
        groups[at].append(moment.name(who))
    return "; ".join(
        f"{kit.listed(names)} {'is' if len(names) == 1 else 'are'} at {place(at)}"
        for at, names in sorted(groups.items())
    )


WORDS.add(e.Placed, lambda m, ev: f"{_whereabouts(m, dict.fromkeys(ev.names, ev.at))}.", beat=None)
WORDS.add(e.Shifted, lambda m, ev: f"After the {ev.by}s, {_whereabouts(m, ev.places)}.", beat=None)

# Engagement and the Full Retreat


def _explain_disengaged(moment: Moment, event: e.Disengaged) -> kit.Because:
    """The log leaves this out, since it follows from the fall or the dodge."""
    fighters = (moment.before.game.fighters[who] for who in event.pair)
    reasons = [
        f"{moment.name(each.who)} is {each.status if each.down else 'dodging'}"
        for each in fighters
        if each.down or each.deeds.dodge
    ]
    pair = kit.listed(map(moment.name, event.pair))
    return kit.Because(f"{pair} are no longer engaged: {kit.listed(reasons)}.")


WORDS.add(e.Disengaged, "", beat=None, explain=_explain_disengaged)


def _retreat_beat(moment: Moment, event: e.RetreatBegan, _: Moments) -> kit.Deed | None:
    ways = ("{a breaks} away from {t:him}", "{a pulls} back from {t:him}")
    foes = kit.People(*event.opponents)
    return kit.Deed.by(event.who, moment, ways, t=foes) if foes else None


@WORDS.on(e.RetreatBegan, beat=_retreat_beat)
def _tell_retreat(moment: Moment, event: e.RetreatBegan) -> str:
    foes = kit.listed(map(moment.name, event.opponents))
    offer = f", which offers {foes} a parting shot" if foes else ""
    return f"{moment.name(event.who)} turns to run in Full Retreat{offer}."


def _shot_declined(moment: Moment) -> str:
    """The core omits a choice that other sentences follow, so those must mention a `pass`."""
    for event in moment.entry.events:
        match event:
            case kit.Chosen(kit.Slot(who, _, "parting-shot"), "pass"):
                return f"{moment.name(who)} takes no parting shot. "
    return ""


@WORDS.on(kit.Chosen, beat=None)
def _tell_chosen(moment: Moment, event: kit.Chosen) -> str | None:
    """Tell a choice to do nothing: to spare a fumbled artifact, or to let a runner go."""
    slot, attacks = event.slot, moment.before.game.attacks
    spared = slot.purpose == "artifact" and event.option == "none"
    if spared and (weapon := attacks[slot.action].declared.weapon):
        return f"The referee spares {moment.name(slot.who)}'s {kit.spaced(weapon.name)}."
    return _shot_declined(moment).strip() or None


_STOPPED = kit.deed("{a gets} no further", when=lambda m, ev: m.after.game.fighters[ev.who].active)


@WORDS.on(e.RetreatStopped, beat=_STOPPED)
def _tell_stopped(moment: Moment, event: e.RetreatStopped) -> str:
    return f"{_shot_declined(moment)}{moment.name(event.who)} does not get away."


# Moving and fleeing

WORDS.add(e.HalfMovesSpent, "", beat=None, disclose=kit.to_own_side)

_TOWARDS = ("{a hurries} towards {t:him}", "{a makes} for {t:him}", "{a heads} towards {t:him}")
_AWAY = ("{a backs} away from {t:him}", "{a draws} off from {t:him}")


def _moved_beat(moment: Moment, event: e.Moved, _: Moments) -> kit.Deed:
    state = moment.before.game
    ways, landmarks = _course(state, event)
    return kit.Deed.by(event.who, moment, ways, minor=not state.retreat, t=kit.People(*landmarks))


def _course(state: State, moved: e.Moved) -> tuple[Sequence[str], list[str]]:
    """Give a move's templates and landmarks: whom its line named, or it nears, or it leaves."""
    start, to = state.place(moved.who), moved.to
    others = {
        who: fighter.sheet.at
        for who, fighter in state.fighters.items()
        if who != moved.who and fighter.sheet.at and not fighter.gone
    }
    if start is None or start == to or not others:
        return ("{a shifts} ground", "{a circles} warily"), []
    if named := moved.toward or moved.away:
        return _TOWARDS if moved.toward else _AWAY, [named]
    # Whoever has just moved is no landmark, if there is any other.
    others = {w: at for w, at in others.items() if not state.fighters[w].deeds.half_moves} or others
    nearer = {who: at for who, at in others.items() if dist(at, to) < dist(at, start)}
    landmarks, around = (nearer, to) if nearer else (others, start)
    spot = min(landmarks.values(), key=lambda at: dist(at, around))
    there = [who for who, at in landmarks.items() if at == spot]
    if len(there) > 2:
        way = "{a hurries} into" if nearer else "{a backs} away from"
        return (f"{way} the thick of the fight",), []
    return _TOWARDS if nearer else _AWAY, there


def _fled_beat(moment: Moment, event: e.Fled, _: Moments) -> kit.Deed:
    escapes = ("{a gets} clear and {a:flees}", "{a flees} without looking back")
    flees = ("{a flees} the field", "{a turns} and {a:flees}", "{a breaks} off and {a:flees}")
    return kit.Deed.by(event.who, moment, escapes if moment.before.game.retreat else flees)


def _explain_leaving(moment: Moment, event: e.Moved | e.Fled) -> kit.Because | None:
    state = moment.before.game
    if state.house.engagement == "none" and state.engaged_with(event.who):
        cause = kit.Cause("dying-sun.full-retreat", state.house.source("engagement"))
        return kit.Because("That draws no parting shot.", cause)
    return None


@WORDS.on(e.Fled, beat=_fled_beat, explain=_explain_leaving)
def _tell_fled(moment: Moment, event: e.Fled) -> str:
    return f"{_shot_declined(moment)}{moment.name(event.who)} flees the field."


@WORDS.on(e.Moved, beat=_moved_beat, explain=_explain_leaving)
def _tell_moved(moment: Moment, event: e.Moved) -> str:
    start = moment.before.game.place(event.who)
    origin = f"from {place(start)} " if start else ""
    return f"{_shot_declined(moment)}{moment.name(event.who)} moves {origin}to {place(event.to)}."


# Standing up, and drawing a weapon


def _stood_beat(moment: Moment, event: e.ConditionEnded, _: Moments) -> kit.Deed | None:
    if event.condition == "prone" and moment.before.game.fighters[event.who].prone:
        return kit.Deed.by(event.who, moment, ("{a scrambles} up", "{a climbs} upright again"))
    return None


@WORDS.on(e.ConditionEnded, beat=_stood_beat)
def _tell_condition_ended(moment: Moment, event: e.ConditionEnded) -> str:
    if event.condition == "prone":
        return f"{moment.name(event.who)} stands up."
    return f"{moment.name(event.who)} is no longer {kit.spaced(event.condition)}."


def _made_prone(moment: Moment, event: kit.Adjusted) -> bool:
    was, now = (fight.game.fighters[event.who].prone for fight in (moment.before, moment.after))
    return now and not was


WORDS.add(kit.Adjusted, None, beat=kit.deed("{a ends} up flat on the ground", when=_made_prone))


def _drew_beat(moment: Moment, event: e.Drew, _: Moments) -> kit.Deed:
    ways = ("{a readies} {a:own} {thing}", "{a takes} up {a:own} {thing}")
    return kit.Deed.by(event.who, moment, ways, thing=kit.spaced(event.weapon))


@WORDS.on(e.Drew, beat=_drew_beat)
def _tell_drew(moment: Moment, event: e.Drew) -> str:
    return f"{moment.name(event.who)} readies the {kit.spaced(event.weapon)}."
