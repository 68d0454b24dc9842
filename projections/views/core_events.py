"""Words for the core events that need more than a sentence: `set`, `house`, undo and amend."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from sandlog.events.core import Adjusted, HouseRuled, ThrowSettled
from sandlog.events.entry import Entry
from sandlog.projections.history.amendments import AmendmentPlan, plan_in
from sandlog.projections.history.tree import History
from sandlog.projections.model.presenter import Model
from sandlog.projections.state.fight import REFEREE, Fight
from sandlog.projections.state.stats import stats_of
from sandlog.projections.text.english import listed, number, shown, spaced


def decreed(model: Model[Any], before: Fight[Any], event: Adjusted) -> str:
    """Give a clause such as "Ila now has attack +1, is prone, and is no longer bleeding"."""

    def tell(key: str, value: Any) -> str:
        return stats_of(before.game).told(before, key, value) or _plainly(key, value)

    told, endings = [], []
    for key, value in event.changes.items():
        was = on_card(model, before, event.who, key) if isinstance(value, list | tuple) else None
        was = was if isinstance(was, list) else []
        if ended := [each for each in was if isinstance(each, str) and each not in value]:
            verb, _, rest = tell(key, ended).partition(" ")
            endings.append(f"is no longer {rest}" if verb == "is" else f"no longer {verb} {rest}")
        if not ended or any(each not in was for each in value):
            told.append(tell(key, value))
    had = [each.removeprefix("has ") for each in told if each.startswith("has ")]
    clauses = [each for each in told if not each.startswith("has ")]
    first, *others = [*([f"has {listed(had)}"] if had else []), *clauses, *endings]
    if told:
        first = f"is now {first[3:]}" if first.startswith("is ") else f"now {first}"
    if others:
        others[-1] = f"and {others[-1]}"
    return f"{before.name(event.who)} {', '.join([first, *others])}"


def on_card(model: Model[Any], fight: Fight[Any], who: str, key: str) -> Any:
    """Give what the referee's card shows for a key of `set`, or None."""
    value = msgspec.to_builtins(model.presenter.card(fight, who, REFEREE))
    for part in key.split("."):
        value = value.get(part) if isinstance(value, dict) else None
    return value


def throw_result(event: ThrowSettled) -> str:
    if event.successes is None:
        return number(event.sum)
    successes = f"{event.successes} success{'' if event.successes == 1 else 'es'}"
    return f"{successes}, and is a botch" if event.botch else successes


def _plainly(key: str, value: Any) -> str:
    field = spaced(key.replace(".", " "))
    match key, value:
        case "name", _:
            return f"is called {value}"
        case "side", _:
            return f"is on the side {value}"
        case "status", "fled":
            return "is gone from the field"
        case "status", _:
            return f"is {spaced(value)}"
        case _, bool():
            return f"is {field}" if value else f"is not {field}"
        case _, None | []:
            return f"has no {field}"
        case _, [*items]:
            return f"has {field} {', '.join(map(_in_words, items))}"
    return f"has {field} {_in_words(value)}"


def _in_words(value: object) -> str:
    return number(value) if isinstance(value, int | float) else spaced(str(value))


def house_changes(event: HouseRuled) -> str:
    """Say what one `house` line changed, with its settings as they would be typed."""
    parts = [f"{key}={shown(value)}" for key, value in event.values.items()]
    for rules, state in ((event.off, "switched off"), (event.on, "switched on")):
        if names := [rule.partition(".")[2] for rule in rules]:
            parts.append(f"the {'rule' if len(names) == 1 else 'rules'} {listed(names)} {state}")
    origins = []
    if event.carried_from:
        origins.append(f"those of “{event.carried_from}”")
    if event.preset:
        origins.append(f"the preset {event.preset}")
    if origins and parts:
        return f"{listed(origins)}, with {listed(parts)}"
    return listed(origins or parts)


_MOST_LISTED = 10

LineOf = Callable[[int], str]
"""Gives an entry's line as the viewer may see it."""


def amendment_text(aside: Entry, line_of: LineOf) -> list[str]:
    """Tell the aside that begins an amendment. Any other entry gives nothing."""
    plan = plan_in(aside)
    if plan is None or plan.entry >= aside.seq:
        return []
    told = [f"{_deed(plan)} #{plan.entry}: {line_of(plan.entry)}"]
    if plan.how == "insert" or plan.entry != aside.parent:
        legal = ", but for any line that is no longer legal" if plan.skip else ""
        told.append(f"What follows is played again with the same dice{legal}.")
    return told


def _deed(plan: AmendmentPlan) -> str:
    if plan.how == "insert":
        return "An amendment inserts a line before"
    return "An amendment drops" if plan.how == "drop" else "An amendment replaces"


def route_text(
    history: History, move: Entry, to: int, line_of: LineOf, hides: Callable[[int], bool]
) -> Iterator[str]:
    routes = ([seq for seq in seqs if not hides(seq)] for seqs in history.route(to, move.parent))
    for word, seqs in zip(("Taken back", "Restored"), routes, strict=True):
        if len(seqs) <= _MOST_LISTED:
            yield from (f"{word}: #{seq} {line_of(seq)}" for seq in seqs)
            continue
        first, last = min(seqs), max(seqs)
        yield f"{word}: {len(seqs)} entries."
        yield f"The first: #{first} {line_of(first)}"
        yield f"The last: #{last} {line_of(last)}"


def passed_note_text(history: History, move: Entry, to: int) -> Iterator[str]:
    """Point out that `undo` left a note in place, in case the note was meant."""
    note = move.seq - 1
    if move.verb != "undo" or not history.is_note(note) or history[note].copies:
        return
    left, on = history.route(to, move.parent)[0], history.anchor(note)
    went = f", though it goes with #{on}, which it is on" if on in left else ""
    yield f"The note #{note} is not what was undone{went}."
    redo = "redo" if len(left) == 1 else f"redo {len(left)}"
    yield f"To withdraw only the note: `{redo}`, and then `retract {note}`."
