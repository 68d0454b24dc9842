"""The story's beats for moves, Intercepts and ranges. In a template, `{o}` opposes."""

from collections.abc import Sequence

from sandlog.events.games import acme as e
from sandlog.kit import Deed, People
from .state import Moment

Moments = Sequence[Moment]

_WITHIN = {
    "melee": "arm's reach",
    "close": "a few paces",
    "moderate": "a stone's throw",
    "distant": "a long bowshot",
    "horizon": "a long march",
}
_STARTS = {
    "close": ("{a makes} for {t:him}", "{a advances} on {t:him}"),
    "withdraw": ("{a starts} to back away from {t:him}", "{a begins} to edge away from {t:him}"),
    "reposition": ("{a starts} circling for position", "{a begins} working round to the flank"),
}
_ATTEMPTS = {
    "close": "{a tries} to close with {t:him}",
    "withdraw": "{a tries} to get away from {t:him}",
    "reposition": "{a hunts} for a better angle",
}
_FAILS = {
    "close": ("{a fails} to close with {t:him}", "{a gains} no ground on {t:him}"),
    "withdraw": ("{a fails} to shake {t:him} off", "{t matches} {a:his} retreat step for step"),
    "reposition": ("{o turns} to match {a:his} circling", "{a gains} no edge over {o:him}"),
}
_CUT_OFF = {
    "close": "{t cuts} {a:his} advance short",
    "withdraw": "{a tries} to get away, but {t cuts} off the retreat",
}
_ARRIVES = "{a closes} to within {range} of {t:him}", "{a gets} within {range} of {t:him}"
_OUTPACES = "{a outpaces} {t:him}, closing to within {range}", *_ARRIVES
_DEPARTS = "{a leaves} {t:him} {range} behind", "{a backs} {range} away from {t:him}"
_ESCAPES = "{a outruns} {t:him} and {a:flees} the field", "{a flees} from {t:him} for good"
_OUTFLANKS = "{a works} round to {o:his} blind side", "{a wins} the better ground from {o:him}"
_SLIPS_PAST = "{a fails} to head {t:him} off", "{t slips} past {a:his} attempt to bar the way"


def _deed(
    moment: Moment,
    move: e.MoveDeclared,
    ways: Sequence[str],
    *,
    minor: bool,
    **fields: str | People,
) -> Deed:
    target, wary = People(*filter(None, [move.target])), move.kind == "withdraw"
    return Deed.by(move.who, moment, ways, minor=minor, wary=wary, t=target, **fields)


def _stopped(moment: Moment, move: e.MoveDeclared, rivals: Sequence[str], *, minor: bool) -> Deed:
    way = _ATTEMPTS[move.kind] + ", but {o bars} the way"
    if [move.target] == [*rivals]:
        way = _CUT_OFF[move.kind]
    return _deed(moment, move, [way], minor=minor, o=People(*rivals))


def start(moment: Moment, move: e.MoveDeclared, action: Moments) -> Deed | None:
    """A move that lands in the same chapter is told only by its result."""
    landed = any(isinstance(m.event, e.MoveResolved) and m.event.result != "moot" for m in action)
    told = _deed(moment, move, _STARTS[move.kind], minor=move.kind != "withdraw")
    return None if landed else told


def result(moment: Moment, event: e.MoveResolved, action: Moments) -> Deed | None:
    move = moment.before.game.moves[event.action].declared
    if event.result == "failure":
        rivals = _strongest(moment, event.opposition)
        if move.target not in (None, *rivals):
            return _stopped(moment, move, rivals, minor=True)
        return _deed(moment, move, _FAILS[move.kind], minor=True, o=People(*rivals))
    if event.result != "success":
        return None
    for each in action:
        match each.event:
            case e.Withdrew():
                return _deed(each, move, _ESCAPES, minor=False)
            case e.Placed(band=band) if move.kind == "close":
                ways: Sequence[str] = _OUTPACES if move.target in event.opposition else _ARRIVES
                ways = (*ways, *["{a closes} toe to toe with {t:him}"] * (band == "melee"))
                return _deed(moment, move, ways, minor=band != "melee", range=_WITHIN[band])
            case e.Placed(band=band):
                return _deed(moment, move, _DEPARTS, minor=band != "close", range=_WITHIN[band])
            case e.Hindered(_, opponents):
                return _deed(moment, move, _OUTFLANKS, minor=False, o=People(*opponents))
    return _deed(moment, move, ("{a circles} to no advantage", "{a shifts} ground"), minor=True)


def _strongest(moment: Moment, opposition: Sequence[str]) -> Sequence[str]:
    """Name the one opponent whose roll stopped the move, if the viewer may compare their rolls."""
    if not moment.shows(*opposition):
        return opposition
    rolled = {count.slot.who: count.successes.total for count in moment.before.game.counts()}
    return [max(opposition, key=lambda who: rolled.get(who, 0))]


def intercept(moment: Moment, event: e.InterceptRolled, _: Moments) -> Deed:
    if event.result == "failure":
        return Deed.by(event.who, moment, _SLIPS_PAST, minor=True, t=People(event.mover))
    return _stopped(moment, moment.before.game.moves[event.move].declared, [event.who], minor=False)


def placed(moment: Moment, event: e.Placed, _: Moments) -> Deed | None:
    """A placement that comes of a move is told with that move."""
    ways, t = ("a turn of events leaves {a} within {range} of {t}",), People(event.other)
    told = Deed.by(event.who, moment, ways, t=t, range=_WITHIN[event.band])
    return told if moment.entry.verb == "range" else None
