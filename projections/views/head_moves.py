"""A move of the head in words: what an undo took back, and what an amendment set out to do."""

from collections.abc import Callable, Iterator

from sandlog.events.entry import Entry
from sandlog.projections.history.amendments import Plan, plan_in
from sandlog.projections.history.tree import History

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


def _deed(plan: Plan) -> str:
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
    """Whoever types `undo` straight after a note may have meant the note."""
    note = move.seq - 1
    if move.verb != "undo" or not history.is_note(note) or history[note].copies:
        return
    left, on = history.route(to, move.parent)[0], history.anchor(note)
    went = f", though it goes with #{on}, which it is on" if on in left else ""
    yield f"The note #{note} is not what was undone{went}."
    redo = "redo" if len(left) == 1 else f"redo {len(left)}"
    yield f"To withdraw only the note: `{redo}`, and then `retract {note}`."
