"""The words of moves, Intercepts, ranges and hindrances."""

from sandlog import kit
from sandlog.events.games import acme as e
from . import move_story, visibility
from .state import BANDS, Moment
from .stats import named, successes, titled
from .text import WORDS, margin_clause, purpose

__all__ = ["WORDS"]


_RESULTS = {"success": "succeeds", "failure": "fails"}


# Declaring a move


@WORDS.on(e.MoveDeclared, beat=move_story.start, disclose=visibility.after_action)
def _declared(moment: Moment, move: e.MoveDeclared) -> str:
    slot = kit.Slot(move.who, moment.entry.seq, move.kind, move.target)
    what, using = purpose(moment, slot).removeprefix("the "), " + ".join(map(titled, move.traits))
    lands = kit.number(move.landing_tick)
    return f"{moment.name(move.who)} starts a {what} with {using}, to land on tick {lands}."


# A move's result

_WHY_MOOT = {
    "acme.unable": "the mover is out of the fight",
    "acme.no-target": "its target has left the field",
    "acme.pinned": "the mover is held in Melee",
    "acme.range": "the range no longer allows it",
}


def _result_briefly(moment: Moment, event: e.MoveResolved) -> str | None:
    rolled = event.margin and event.result in _RESULTS
    return f"{_move_name(moment, event)} {_RESULTS[event.result]}." if rolled else None


def _move_name(moment: Moment, event: e.MoveResolved) -> str:
    kind = moment.before.game.moves[event.action].declared.kind
    return f"{moment.name(event.who)}'s {titled(kind)}"


@WORDS.on(e.MoveResolved, brief=_result_briefly, beat=move_story.result, disclose=visibility.move)
def _move_result(moment: Moment, event: e.MoveResolved) -> str:
    move, margin = _move_name(moment, event), event.margin
    if event.result == "moot":
        return f"{move} is moot: {_WHY_MOOT.get(event.cause.rule, event.cause.rule)}."
    if event.result == "intercepted":
        return f"{move} is stopped."
    shown = margin_clause(moment, margin, event.who, *event.opposition) if margin else " unopposed"
    return f"{move} {_RESULTS[event.result]}{shown}."


WORDS.add(e.Withdrew, "{who} leaves the field.", beat=None)

# Intercepts


@WORDS.on(e.InterceptDeclared, beat=None)
def _intercept_declared(moment: Moment, event: e.InterceptDeclared) -> str:
    name, timing = moment.name, ", out of turn" if event.off_tick else ""
    return f"{name(event.who)} moves to intercept {kit.listed(map(name, event.moves))}{timing}."


def _intercept_briefly(moment: Moment, event: e.InterceptRolled) -> str:
    return f"{moment.name(event.who)}'s Intercept {_RESULTS[event.result]}."


@WORDS.on(
    e.InterceptRolled,
    brief=_intercept_briefly,
    beat=move_story.intercept,
    disclose=visibility.intercept,
)
def _intercept(moment: Moment, event: e.InterceptRolled) -> str:
    margin = margin_clause(moment, event.margin, event.who, event.mover)
    return f"{moment.name(event.who)}'s Intercept {_RESULTS[event.result]}{margin}."


WORDS.add(e.InterceptLapsed, "{who}'s Intercept of {mover} lapses.", beat=None)

# Ranges and hindrances


@WORDS.on(e.Placed, beat=move_story.placed)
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
    cost = f"lose {successes(event.penalty)}" if known else "are hindered"
    if moment.shows(event.holder):
        cost += f", for {kit.counted(event.actions, 'action')}"
    return f"Attacks on {holder} by {opponents} {cost}."


WORDS.add(e.HindranceWorn, "", beat=None, disclose=visibility.actions_left)
WORDS.add(e.HindranceEnded, "{holder}'s Reposition hinders {who} no longer.", beat=None)
