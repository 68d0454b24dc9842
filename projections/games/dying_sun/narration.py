"""A round as a story: each clash in turn, then who went where."""

from bisect import bisect
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import dist, inf

from sandlog.events.games import dying_sun as e
from sandlog.kit import (
    Adjusted,
    Filling,
    Healed,
    Hurt,
    Interludes,
    Moment,
    Narration,
    listed,
    number,
    spaced,
)
from .blows import clashes, gather
from .fighting import Clash
from .phrases import DODGE, MEANWHILE
from .state import State

INTERLUDES = Interludes()

_ASIDES = (e.Entered, e.Dodged, e.Intended, Adjusted, Hurt, Healed, e.Revived, e.Fell, e.ThrowMade)

_INTENDS = (
    "{a} has one thought: {plan}",
    "the plan forming in {a}'s head is simple: {plan}",
    "for {a} the next step is clear: {plan}",
)
_TOWARDS = (
    "{a} hurries {feet} feet towards {t}",
    "a dash of {feet} feet takes {a} towards {t}",
    "making for {t}, {a} covers {feet} feet",
)
_AWAY = (
    "{a} backs {feet} feet away from {t}",
    "a dash of {feet} feet takes {a} away from {t}",
    "keeping an eye on {t}, {a} falls back {feet} feet",
)
_SHIFTS = ("{a} shifts ground", "a few steps take {a} to a new spot", "warily, {a} circles")
_FLEES = (
    "{a} runs, and is gone",
    "that is enough for {a}, who flees",
    "the fight sees no more of {a}",
)
_ESCAPES = (
    "{a} does not look back, and is gone",
    "a moment later {a} is out of sight",
    "there is no catching {a} after that",
)
_RETREATS = (
    "{a} breaks away from {t} and runs, back exposed",
    "turning away from {t}, {a} bolts",
    "suddenly {a} wants no more of {t}, and turns to run",
)
_STOPPED = ("{a} gets no further", "there the retreat ends for {a}", "escape is now beyond {a}")
_STANDS = ("{a} scrambles up", "with an effort, {a} stands", "a moment later {a} is upright again")
_DRAWS = ("{a} readies the {w}", "out comes {a}'s {w}", "in a moment {a} has the {w} in hand")
_DECREED = {
    "active": (
        "{a} is back in the fight",
        "against the odds, {a} rises",
        "it is not over yet for {a}",
    ),
    "down": ("{a} goes down", "suddenly {a} is on the ground", "it is {a}'s turn to fall"),
    "dead": ("{a} dies", "death comes for {a}", "that is the end of {a}"),
    "fled": _FLEES,
}
_MORALE = {
    True: ("{a} wavers, but holds", "{a}'s nerve holds", "{a} thinks of running, and stays"),
    False: ("{a}'s nerve breaks", "the fight goes out of {a}", "panic takes hold of {a}"),
}
_BLEEDING = (
    "all this while {a} lies bleeding",
    "{a} has not stirred, and is still losing blood",
    "on the ground, {a} bleeds on",
)
_BLED_TO = {
    "down": (
        "{a} has lost too much blood, and sinks to the ground",
        "at last the bleeding brings {a} down",
        "weak from loss of blood, {a} collapses",
    ),
    "dead": (
        "{a} bleeds to death",
        "no help comes in time, and {a} dies of the bleeding",
        "the last of {a}'s blood runs out",
    ),
}


def narrate(moments: Sequence[Moment[State]], story: Narration) -> None:
    for phase, group in groupby(moments, lambda moment: moment.before.game.phase):
        part = list(group)
        story.paragraph(after=3)
        if phase == "movement":
            _movement(part, story)
        else:
            _attacks(part, story)
    first, last = moments[0].before, moments[-1].after
    for who, fighter in first.game.fighters.items():
        now = last.game.fighters[who]
        bleeding = fighter.status == now.status == "down" and "bleeding" in now.conditions
        if bleeding and story.first_mention(("bleeding", who)):
            story.say(_BLEEDING, (), a=last.name(who))
    for before, moment in pairwise(moments):
        if isinstance(before.event, e.Bled) and isinstance(fell := moment.event, e.Fell):
            story.say(_BLED_TO[fell.status], [moment.entry.seq], a=last.name(fell.who))


def _attacks(moments: Sequence[Moment[State]], story: Narration) -> None:
    """A phase is simultaneous, so it is told clash by clash, and not in the order of the log.

    No clash runs across a turn of fortune, lest someone be healed before being struck.
    """
    fight = moments[-1].after
    waiting = [moment for moment in moments if isinstance(moment.event, _ASIDES)]
    turns = [moment.entry.seq for moment in waiting if _turns_fortune(moment)]
    for passed, blows in groupby(gather(moments), lambda b: bisect(turns, b.landed or inf)):
        for count, clash in enumerate(clashes(list(blows))):
            start = min(blow.entries[0] for blow in clash)
            start = max(start, turns[passed - 1] + 1) if passed else start
            names = {who for blow in clash for who in (blow.attacker, blow.target)}
            for moment in list(waiting):
                if moment.entry.seq < start or _opens_for(moment) in names:
                    _aside(moment, story)
                    waiting.remove(moment)
            story.paragraph(after=2)
            if count:
                story.bridge(MEANWHILE)
            Clash(story, fight).tell(clash)
    for moment in waiting:
        _aside(moment, story)


def _turns_fortune(moment: Moment[State]) -> bool:
    if isinstance(event := moment.event, Adjusted):
        before, after = (each.game.fighters[event.who] for each in (moment.before, moment.after))
        return before.status != after.status
    return isinstance(event, Hurt | Healed)


def _opens_for(moment: Moment[State]) -> str | None:
    """Name whoever dodges or arrives, which is told before their clash."""
    return moment.event.who if isinstance(moment.event, e.Dodged | e.Entered) else None


def _aside(moment: Moment[State], story: Narration) -> None:
    seq, name = [moment.entry.seq], moment.name
    match moment.event:
        case e.Entered(who):
            INTERLUDES.tell_arrival(story, moment.entry.seq, name(who))
        case e.Dodged(who):
            story.say(DODGE, seq, a=name(who))
        case e.Intended(who, plan):
            story.say(_INTENDS, seq, a=name(who), plan=plan)
        case Adjusted(who) if _turns_fortune(moment):
            story.say(_DECREED[moment.after.game.fighters[who].status], seq, a=name(who))
        case Hurt(who) | Healed(who) as mishap:
            INTERLUDES.tell_mishap(story, moment.entry.seq, mishap, name(who))
        case e.Revived(who, "active"):
            story.say(_DECREED["active"], seq, a=name(who))
        case e.Fell(who, status) if _is_by_mishap(moment):
            story.say(_DECREED[status], seq, a=name(who))
        case e.ThrowMade(action, who, passed=passed) if _called(moment, action, "dying-sun.morale"):
            story.say(_MORALE[passed], seq, a=name(who))


def _is_by_mishap(moment: Moment[State]) -> bool:
    return any(isinstance(event, Hurt) for event in moment.entry.events)


def _called(moment: Moment[State], action: int, rule: str) -> bool:
    throws = moment.before.game.throws
    return any((each.action, each.cause.rule) == (action, rule) for each in throws)


def _movement(moments: Sequence[Moment[State]], story: Narration) -> None:
    shots = {blow.entries[0]: blow for blow in gather(moments)}
    for moment in moments:
        seq, name, state = [moment.entry.seq], moment.name, moment.before.game
        match moment.event:
            case e.Moved(who) as moved:
                templates, fields = _course(moment, moved)
                story.say(templates, seq, a=name(who), **fields)
            case e.Fled(who):
                story.say(_ESCAPES if state.retreat else _FLEES, seq, a=name(who))
            case e.RetreatBegan(who):
                story.say(_RETREATS, seq, a=name(who), t=listed(map(name, state.engaged_with(who))))
            case e.RetreatStopped(who):
                story.say(_STOPPED, seq, a=name(who))
            case e.AttackDeclared():
                Clash(story, moment.after).tell([shots[moment.entry.seq]])
            case e.ConditionEnded(who, "prone"):
                story.say(_STANDS, seq, a=name(who))
            case e.Drew(who, weapon):
                story.say(_DRAWS, seq, a=name(who), w=spaced(weapon))
            case _:
                _aside(moment, story)


def _course(moment: Moment[State], moved: e.Moved) -> tuple[Sequence[str], dict[str, Filling]]:
    """Describe a move by whom it was steered by, or approaches or, failing that, leaves."""
    state, who, to = moment.before.game, moved.who, moved.to
    start = state.place(who)
    others = {
        other: fighter.sheet.at
        for other, fighter in state.fighters.items()
        if other != who and fighter.sheet.at and fighter.status in ("active", "down")
    }
    if start is None or start == to or not others:
        return _SHIFTS, {}
    feet = number(round(dist(start, to)))
    if mark := moved.toward or moved.away:
        return _TOWARDS if moved.toward else _AWAY, {"t": moment.name(mark), "feet": feet}
    nearer = {other: at for other, at in others.items() if dist(at, to) < dist(at, start)}
    marks, around = (nearer, to) if nearer else (others, start)
    spot = min(marks.values(), key=lambda at: dist(at, around))
    names = listed(moment.name(other) for other, at in marks.items() if at == spot)
    return _TOWARDS if nearer else _AWAY, {"t": names, "feet": feet}
