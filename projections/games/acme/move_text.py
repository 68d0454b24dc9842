"""The words of moves, Intercepts, ranges and hindrances."""

from collections.abc import Sequence

from sandlog import kit
from sandlog.events.games import acme as e
from . import visibility
from .state import BANDS, Moment
from .stats import named, successes, titled
from .text import WORDS, margin_clause, purpose

__all__ = ["WORDS"]

Moments = Sequence[Moment]

_RESULTS = {"success": "succeeds", "failure": "fails"}
_ATTEMPTS = {
    "close": ("{a tries} to close with {t:him}", "{a tries} to reach {t:him}"),
    "withdraw": ("{a tries} to get away from {t:him}", "{a tries} to shake {t:him} off"),
    "reposition": ("{a tries} for a better position", "{a hunts} for a better angle"),
}


def _wording(
    ways: Sequence[str], move: e.MoveDeclared, **fields: kit.People | kit.Wording
) -> kit.Wording:
    target = kit.People(move.target) if move.target else kit.People()
    return kit.Wording(ways, {"a": kit.People(move.who), "t": target, **fields})


def _stopped(ways: Sequence[str], move: e.MoveDeclared, rivals: Sequence[str]) -> kit.Wording:
    return _wording(ways, move, o=kit.People(*rivals), tries=kit.Wording(_ATTEMPTS[move.kind]))


# Declaring a move

_STARTS = {
    "close": ("{a makes} for {t:him}", "{a advances} on {t:him}", "{a starts} towards {t:him}"),
    "withdraw": ("{a starts} to back away from {t:him}", "{a begins} to edge away from {t:him}"),
    "reposition": ("{a starts} circling for position", "{a begins} working round to the flank"),
}


def _start_beat(moment: Moment, move: e.MoveDeclared, action: Moments) -> kit.Deed | None:
    """A move that lands in the same chapter is told only by its result."""
    landed = any(isinstance(each.event, e.MoveResolved) for each in action)
    return None if landed else kit.Deed(moment, _wording(_STARTS[move.kind], move), minor=True)


@WORDS.on(e.MoveDeclared, beat=_start_beat, disclose=visibility.after_action)
def _declared(moment: Moment, move: e.MoveDeclared) -> str:
    slot = kit.Slot(move.who, moment.entry.seq, move.kind, move.target)
    what, using = purpose(moment, slot).removeprefix("the "), " + ".join(map(titled, move.traits))
    lands = move.landing_tick.total
    return f"{moment.name(move.who)} starts a {what} with {using}, to land on tick {lands}."


# A move's result

_WHY_MOOT = {
    "acme.unable": "the mover is out of the fight",
    "acme.no-target": "its target has left the field",
    "acme.pinned": "the mover is held in Melee",
    "acme.range": "the range no longer allows it",
}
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


def _result_briefly(moment: Moment, event: e.MoveResolved) -> str | None:
    rolled = event.margin and event.result in _RESULTS
    return f"{_move_name(moment, event)} {_RESULTS[event.result]}." if rolled else None


def _move_name(moment: Moment, event: e.MoveResolved) -> str:
    kind = moment.before.game.moves[event.action].declared.kind
    return f"{moment.name(event.who)}'s {titled(kind)}"


def _result_beat(moment: Moment, event: e.MoveResolved, action: Moments) -> kit.Deed | None:
    move = moment.before.game.moves[event.action].declared
    if event.result == "failure":
        rivals = _strongest(moment, event.opposition)
        ways = _FAILS[move.kind] if move.target in (None, *rivals) else _STOPPED_BY_ANOTHER
        return kit.Deed(moment, _stopped(ways, move, rivals), minor=True)
    return _success_beat(moment, move, action) if event.result == "success" else None


@WORDS.on(e.MoveResolved, brief=_result_briefly, beat=_result_beat, disclose=visibility.move)
def _move_result(moment: Moment, event: e.MoveResolved) -> str:
    move, margin = _move_name(moment, event), event.margin
    if event.result == "moot":
        return f"{move} is moot: {_WHY_MOOT.get(event.cause.rule, event.cause.rule)}."
    if event.result == "intercepted":
        return f"{move} is stopped."
    shown = margin_clause(moment, margin, event.who, *event.opposition) if margin else " unopposed"
    return f"{move} {_RESULTS[event.result]}{shown}."


def _success_beat(moment: Moment, move: e.MoveDeclared, action: Moments) -> kit.Deed:
    for each in action:
        match each.event:
            case e.Withdrew():
                return kit.Deed(each, _wording(_ESCAPES, move))
            case e.Placed(band=band):
                ways = (_ARRIVES if move.kind == "close" else _DEPARTS)[band]
                in_or_out_of_melee = band == ("melee" if move.kind == "close" else "close")
                return kit.Deed(moment, _wording(ways, move), minor=not in_or_out_of_melee)
            case e.Hindered(_, opponents):
                return kit.Deed(moment, _wording(_OUTFLANKS, move, o=kit.People(*opponents)))
    ways = "{a circles} to no advantage", "{a shifts} ground"
    return kit.Deed.by(move.who, moment, ways, minor=True)


def _strongest(moment: Moment, opposition: Sequence[str]) -> Sequence[str]:
    """Name the one opponent whose roll stopped the move, if the viewer may compare their rolls."""
    if not moment.shows(*opposition):
        return opposition
    rolled = {count.slot.who: count.successes.total for count in moment.before.game.counts()}
    return [max(opposition, key=lambda who: rolled.get(who, 0))]


WORDS.add(e.Withdrew, "{who} leaves the field.", beat=None)

# Intercepts

_SLIPS_PAST = "{a fails} to head {t:him} off", "{t slips} past {a:his} attempt to bar the way"
_INTERCEPTED = "{tries}, but {o bars} the way", "{tries}, but {o cuts} across the path"
_INTERCEPTED_BY_TARGET = {
    "close": ("{t cuts} {a:his} advance short",),
    "withdraw": ("{t cuts} off {a:his} retreat",),
}


@WORDS.on(e.InterceptDeclared, beat=None)
def _intercept_declared(moment: Moment, event: e.InterceptDeclared) -> str:
    name, timing = moment.name, ", out of turn" if event.off_tick else ""
    return f"{name(event.who)} moves to intercept {kit.listed(map(name, event.moves))}{timing}."


def _intercept_briefly(moment: Moment, event: e.InterceptRolled) -> str:
    return f"{moment.name(event.who)}'s Intercept {_RESULTS[event.result]}."


def _intercept_beat(moment: Moment, event: e.InterceptRolled, _: Moments) -> kit.Deed:
    if event.result == "failure":
        return kit.Deed.by(event.who, moment, _SLIPS_PAST, minor=True, t=kit.People(event.mover))
    move = moment.before.game.moves[event.move].declared
    ways = _INTERCEPTED_BY_TARGET[move.kind] if move.target == event.who else _INTERCEPTED
    return kit.Deed(moment, _stopped(ways, move, [event.who]))


@WORDS.on(
    e.InterceptRolled, brief=_intercept_briefly, beat=_intercept_beat, disclose=visibility.intercept
)
def _intercept(moment: Moment, event: e.InterceptRolled) -> str:
    margin = margin_clause(moment, event.margin, event.who, event.mover)
    return f"{moment.name(event.who)}'s Intercept {_RESULTS[event.result]}{margin}."


WORDS.add(e.InterceptLapsed, "{who}'s Intercept of {mover} lapses.", beat=None)

# Ranges and hindrances

_WHERE = {
    "melee": "toe to toe with",
    "close": "a few paces from",
    "moderate": "a stone's throw from",
    "distant": "a long bowshot from",
    "horizon": "almost out of sight of",
}


def _placed_beat(moment: Moment, event: e.Placed, _: Moments) -> kit.Deed | None:
    """A placement that comes of a move is told with that move."""
    if moment.entry.verb != "range":
        return None
    ways = ("a turn of events leaves {a} {where} {t}",)
    return kit.Deed.by(event.who, moment, ways, t=kit.People(event.other), where=_WHERE[event.band])


@WORDS.on(e.Placed, beat=_placed_beat)
def _placed(moment: Moment, event: e.Placed) -> str:
    groups = {event.band: [event.other]}
    for band in BANDS:
        others = (each for each in event.changes.get(band, ()) if each != event.other)
        groups.setdefault(band, []).extend(others)
    ranges = (
        f"{'in Melee with' if band == 'melee' else f'at {titled(band)} from'} "
        f"{named(map(moment.name, group))}"
        for band, group in groups.items()
        if group
    )
    return f"{moment.name(event.who)} is {'; '.join(ranges)}."


@WORDS.on(e.Hindered, beat=None, disclose=visibility.hindrance)
def _hindered(moment: Moment, event: e.Hindered) -> str:
    holder, opponents = moment.name(event.holder), named(map(moment.name, event.opponents))
    known = visibility.knows_penalty(moment, event)
    cost = f"lose {successes(event.penalty.total)}" if known else "are hindered"
    if moment.shows(event.holder):
        cost += f", for {kit.counted(event.actions.total, 'action')}"
    return f"Attacks on {holder} by {opponents} {cost}."


WORDS.add(e.HindranceWorn, "", beat=None, disclose=visibility.actions_left)
WORDS.add(e.HindranceEnded, "{holder}'s Reposition hinders {who} no longer.", beat=None)
