"""A move for the story: the attempt, whoever tried to cut it off, and how it came out."""

from collections.abc import Iterator, Sequence

from sandlog.events.games import acme as e
from sandlog.kit import Deed, Moment, People, Wording
from . import phrases
from .state import State


def setting_off(moment: Moment[State], move: e.MoveDeclared) -> Deed:
    return Deed(moment, Wording(phrases.SETS_OFF[move.kind], _cast(move)), minor=True)


def landing(
    moment: Moment[State], resolved: e.MoveResolved, action: Sequence[Moment[State]]
) -> Iterator[Deed]:
    move = moment.before.game.moves[resolved.action].declared
    if resolved.result == "success":
        yield _success(moment, move, action)
    elif resolved.result == "failure":
        rivals = _strongest(resolved, moment)
        ways = phrases.FOILED[move.kind] if move.target in (None, *rivals) else phrases.THWARTED
        yield Deed(moment, _stopped(move, ways, rivals), minor=True)


def interception(moment: Moment[State], rolled: e.InterceptRolled) -> Deed:
    if rolled.result == "failure":
        return Deed.by(rolled.who, moment, phrases.SLIPS_PAST, minor=True, t=People(rolled.mover))
    move = moment.before.game.moves[rolled.move].declared
    ways = phrases.CUT_OFF[move.kind] if move.target == rolled.who else phrases.INTERCEPTED
    return Deed(moment, _stopped(move, ways, [rolled.who]))


def _stopped(move: e.MoveDeclared, ways: Sequence[str], rivals: Sequence[str]) -> Wording:
    tries = Wording(phrases.ATTEMPTS[move.kind])
    return Wording(ways, {**_cast(move), "o": People(*rivals), "tries": tries})


def _success(moment: Moment[State], move: e.MoveDeclared, action: Sequence[Moment[State]]) -> Deed:
    for each in action:
        match each.event:
            case e.Withdrew():
                return Deed(each, Wording(phrases.ESCAPES, _cast(move)))
            case e.Placed(band=band):
                ways = (phrases.ARRIVES if move.kind == "close" else phrases.DEPARTS)[band]
                in_or_out_of_melee = band == ("melee" if move.kind == "close" else "close")
                return Deed(moment, Wording(ways, _cast(move)), minor=not in_or_out_of_melee)
            case e.Hindered(_, opponents):
                fields = {**_cast(move), "o": People(*opponents)}
                return Deed(moment, Wording(phrases.OUTFLANKS, fields))
    return Deed(moment, Wording(phrases.CIRCLES, {"a": People(move.who)}), minor=True)


def _cast(move: e.MoveDeclared) -> dict[str, People]:
    return {"a": People(move.who), "t": People(*filter(None, [move.target]))}


def _strongest(resolved: e.MoveResolved, moment: Moment[State]) -> Sequence[str]:
    """Name the one opponent whose roll stopped the move, if the viewer may compare their rolls."""
    if not moment.shows(*resolved.opposition):
        return resolved.opposition
    counts = (pool.counted for pool in moment.before.game.pools.values() if pool.counted)
    rolled = {count.slot.who: count.successes.total for count in counts}
    return [max(resolved.opposition, key=lambda who: rolled.get(who, 0))]
