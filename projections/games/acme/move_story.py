"""The story's beats for moves, Intercepts and ranges. In a template, `{o}` opposes."""

from collections.abc import Sequence

from sandlog.events.games import acme as e
from sandlog.kit import Deed, People, Wording
from .state import Moment

Moments = Sequence[Moment]


_ATTEMPTS = {
    "close": ("{a tries} to close with {t:him}", "{a tries} to reach {t:him}"),
    "withdraw": ("{a tries} to get away from {t:him}", "{a tries} to shake {t:him} off"),
    "reposition": ("{a tries} for a better position", "{a hunts} for a better angle"),
}


def _wording(ways: Sequence[str], move: e.MoveDeclared, **fields: People | Wording) -> Wording:
    target = People(move.target) if move.target else People()
    return Wording(ways, {"a": People(move.who), "t": target, **fields})


def _stopped(ways: Sequence[str], move: e.MoveDeclared, rivals: Sequence[str]) -> Wording:
    return _wording(ways, move, o=People(*rivals), tries=Wording(_ATTEMPTS[move.kind]))


_STARTS = {
    "close": ("{a makes} for {t:him}", "{a advances} on {t:him}", "{a starts} towards {t:him}"),
    "withdraw": ("{a starts} to back away from {t:him}", "{a begins} to edge away from {t:him}"),
    "reposition": ("{a starts} circling for position", "{a begins} working round to the flank"),
}


def start(moment: Moment, move: e.MoveDeclared, action: Moments) -> Deed | None:
    """A move that lands in the same chapter is told only by its result."""
    landed = any(isinstance(each.event, e.MoveResolved) for each in action)
    return None if landed else Deed(moment, _wording(_STARTS[move.kind], move), minor=True)


_FAILS = {
    "close": ("{t keeps} out of {a:his} reach", "{a gains} no ground on {t:him}"),
    "withdraw": ("{a fails} to shake {t:him} off", "{t matches} {a:his} retreat step for step"),
    "reposition": (
        "{o turns} to match {a:his} circling",
        "{a circles} but {a:gains} no edge over {o:him}",
    ),
}
_STOPPED_BY_ANOTHER = "{tries}, but {o gets} in the way", "{tries}, but {o prevents} that"
_ARRIVES = {
    "melee": ("{a closes} toe to toe with {t:him}", "{a comes} within arm's reach of {t:him}"),
    "close": ("{a closes} to a few paces from {t:him}", "{a gets} within a few strides of {t:him}"),
    "moderate": ("{a closes} to a stone's throw from {t:him}", "{a comes} within hail of {t:him}"),
    "distant": ("{a closes} to a long bowshot from {t:him}",),
}
_DEPARTS = {
    "close": ("{a breaks} a few paces clear of {t:him}", "{a backs} out of {t:his} reach"),
    "moderate": ("{a retreats} to a stone's throw from {t:him}",),
    "distant": ("{a retreats} to a long bowshot from {t:him}",),
    "horizon": ("{a leaves} {t:him} far behind, at the edge of sight",),
}
_ESCAPES = "{a outruns} {t:him} and {a:flees} the field", "{a flees} from {t:him} for good"
_OUTFLANKS = (
    "{a works} round to {o:his} blind side",
    "{a outflanks} {o:him}",
    "{a wins} the better ground from {o:him}",
)


def result(moment: Moment, event: e.MoveResolved, action: Moments) -> Deed | None:
    move = moment.before.game.moves[event.action].declared
    if event.result == "failure":
        rivals = _strongest(moment, event.opposition)
        ways = _FAILS[move.kind] if move.target in (None, *rivals) else _STOPPED_BY_ANOTHER
        return Deed(moment, _stopped(ways, move, rivals), minor=True)
    return _success_beat(moment, move, action) if event.result == "success" else None


def _success_beat(moment: Moment, move: e.MoveDeclared, action: Moments) -> Deed:
    for each in action:
        match each.event:
            case e.Withdrew():
                return Deed(each, _wording(_ESCAPES, move))
            case e.Placed(band=band):
                ways = (_ARRIVES if move.kind == "close" else _DEPARTS)[band]
                in_or_out_of_melee = band == ("melee" if move.kind == "close" else "close")
                return Deed(moment, _wording(ways, move), minor=not in_or_out_of_melee)
            case e.Hindered(_, opponents):
                return Deed(moment, _wording(_OUTFLANKS, move, o=People(*opponents)))
    ways = "{a circles} to no advantage", "{a shifts} ground"
    return Deed.by(move.who, moment, ways, minor=True)


def _strongest(moment: Moment, opposition: Sequence[str]) -> Sequence[str]:
    """Name the one opponent whose roll stopped the move, if the viewer may compare their rolls."""
    if not moment.shows(*opposition):
        return opposition
    rolled = {count.slot.who: count.successes.total for count in moment.before.game.counts()}
    return [max(opposition, key=lambda who: rolled.get(who, 0))]


_SLIPS_PAST = "{a fails} to head {t:him} off", "{t slips} past {a:his} attempt to bar the way"
_INTERCEPTED = "{tries}, but {o bars} the way", "{tries}, but {o cuts} across the path"
_INTERCEPTED_BY_TARGET = {
    "close": ("{t cuts} {a:his} advance short",),
    "withdraw": ("{t cuts} off {a:his} retreat",),
}


def intercept(moment: Moment, event: e.InterceptRolled, _: Moments) -> Deed:
    if event.result == "failure":
        return Deed.by(event.who, moment, _SLIPS_PAST, minor=True, t=People(event.mover))
    move = moment.before.game.moves[event.move].declared
    ways = _INTERCEPTED_BY_TARGET[move.kind] if move.target == event.who else _INTERCEPTED
    return Deed(moment, _stopped(ways, move, [event.who]))


_WHERE = {
    "melee": "toe to toe with",
    "close": "a few paces from",
    "moderate": "a stone's throw from",
    "distant": "a long bowshot from",
    "horizon": "almost out of sight of",
}


def placed(moment: Moment, event: e.Placed, _: Moments) -> Deed | None:
    """A placement that comes of a move is told with that move."""
    if moment.entry.verb != "range":
        return None
    ways = ("a turn of events leaves {a} {where} {t}",)
    return Deed.by(event.who, moment, ways, t=People(event.other), where=_WHERE[event.band])
