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
    elif resolved.result != "moot":
        rivals = _strongest(resolved, moment)
        ways: Sequence[str]
        ways = phrases.INTERCEPTED if resolved.result == "intercepted" else phrases.THWARTED
        if resolved.result == "failure" and move.target in (None, *rivals):
            ways = phrases.FOILED[move.kind]
        elif [move.target] == [*rivals]:
            ways = phrases.CUT_OFF[move.kind]
        fields = {**_cast(move), "o": People(*rivals)}
        wording = Wording(ways, {**fields, "tries": Wording(phrases.ATTEMPTS[move.kind])})
        yield Deed(moment, wording, minor=resolved.result == "failure")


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
