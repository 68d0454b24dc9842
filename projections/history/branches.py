"""The tree of play as runs of entries between its forks."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sandlog.projections.history.tree import History


class Segment(NamedTuple):
    """Entries that follow one another with no fork. `lead` is the drawing to the left of them."""

    lead: str
    entries: list[int]


def runs(history: History) -> Iterator[Segment]:
    """Walk the tree. At a fork the side lines come first, indented, and then the main one goes on.

    The main line is the one that was live last, so a long fight with many undos stays narrow.
    """
    children = defaultdict(list)
    for entry in history.entries:
        if not entry.aside:
            children[entry.parent].append(entry.seq)
    waiting = [(1, "", "")]
    while waiting:
        seq, lead, indent = waiting.pop()
        run = [seq]
        while len(children[seq]) == 1 and seq != history.head:
            run.append(seq := children[seq][0])
        yield Segment(lead, run)
        if main := next(history.ahead(seq), None):
            waiting.append((main, indent, indent))
            sides = (child for child in reversed(children[seq]) if child != main)
            waiting.extend((child, f"{indent}├─", f"{indent}│ ") for child in sides)
