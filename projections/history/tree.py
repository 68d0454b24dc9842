"""The tree of play, and which path through it is live."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sandlog.events.base import Data
from sandlog.events.core import Annotation, Described, HeadMoved, Retracted
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError
from sandlog.projections.text.spelling import folded


class Outline(Data, frozen=True):
    """An index of the tree, which snapshots store so that entries need not be read."""

    line: list[int] = []
    """The live entries of play, from the first to the head."""
    latest_child: dict[int, int] = {}
    """For each entry whose child was taken back, the child that was live last."""
    labels: dict[str, list[int]] = {}
    anchors: dict[int, int] = {}
    bound: dict[int, list[int]] = {}
    """For each note, what a retraction takes with it: asides on it, its copies, its original."""
    retracted: dict[int, int] = {}
    """Each retracted aside, with its retraction. A retraction is listed too, with itself."""
    successors: dict[int, list[int]] = {}
    """The copies and replacements that amendments made of each entry."""
    first_played: dict[int, int] = {}
    """For each copy, the entry that it comes from, through any copies of copies."""
    displaced: dict[int, int] = {}
    """For each entry that an amendment took off the live line, the latest one that did.

    An entry that was brought back and then undone is not among them.
    """


class History:
    def __init__(
        self, entries: Sequence[Entry], outline: Outline | None = None, length: int = 0
    ) -> None:
        """`entries` must hold each entry by the time it is added. `outline` covers `length`."""
        self.entries = entries
        self.outline = outline = outline or Outline()
        self.line = outline.line
        self._length = length

    def __getitem__(self, seq: int) -> Entry:
        return self.entries[seq - 1]

    def __len__(self) -> int:
        return self._length

    @property
    def head(self) -> int:
        return self.line[-1]

    def add(self, entry: Entry) -> None:
        seq, line = entry.seq, self.line
        if seq != self._length + 1 or entry.parent != (line[-1] if line else None):
            raise _faulty("is out of order")
        self._length = seq
        if entry.label:
            self.outline.labels.setdefault(folded(entry.label), []).append(seq)
        if (original := entry.original) and 0 < original < seq:
            self.outline.successors.setdefault(original, []).append(seq)
            if entry.copies:
                self.outline.first_played[seq] = self.first_played(original)
        if not entry.aside:
            line.append(seq)
            return
        if not line:
            raise _faulty("does not open a fight")
        for event in entry.events:
            if isinstance(event, HeadMoved):
                self._displace(self._move(event.to), entry)
            elif isinstance(event, Annotation):
                self._attach(entry, event.on)
            elif isinstance(event, Described):
                self._attach(entry, 1)
            elif isinstance(event, Retracted):
                if not self.is_note(event.on):
                    raise _faulty("retracts no note")
                self.outline.anchors[seq] = self.anchor(event.on)
                self._retract([event.on, seq], seq)

    def live(self, after: int = 0) -> Iterator[Entry]:
        """Go along the live entries of play, as they are now, from after one of them."""
        return map(self.__getitem__, self.line[bisect_right(self.line, after) :])

    def anchor(self, seq: int) -> int:
        """Give the entry that a note is on, through any notes on notes; or the entry itself."""
        return self.outline.anchors.get(seq, seq)

    def is_live(self, seq: int) -> bool:
        return self._on_line(self.anchor(seq))

    def is_undone(self, seq: int) -> bool:
        """Say whether an entry is off the live line. A move of the head was never on it."""
        return not self.is_live(seq) and not self[self.anchor(seq)].aside

    def is_note(self, seq: int) -> bool:
        """Say whether an entry is an aside that speaks about another, and is no retraction."""
        return seq in self.outline.anchors and self.outline.retracted.get(seq) != seq

    def retraction(self, seq: int) -> int | None:
        """Give the entry that retracted a note, or a copy of it, or the note that it is on."""
        return self.outline.retracted.get(seq) if self.is_note(seq) else None

    def notes_on(self, note: int) -> list[int]:
        """Give the unretracted asides that are directly on a note."""
        bound, anchor = self.outline.bound.get(note, ()), self.anchor(note)
        return [seq for seq in bound if self.anchor(seq) == anchor and not self.retraction(seq)]

    def successors(self, seq: int) -> Sequence[int]:
        return self.outline.successors.get(seq, ())

    def first_played(self, seq: int) -> int:
        return self.outline.first_played.get(seq, seq)

    def live_version(self, seq: int) -> int | None:
        """Give an entry if it is live, or else its live copy or replacement."""
        waiting = [seq]
        while waiting:
            if self.is_live(each := waiting.pop()):
                return each
            waiting += self.successors(each)
        return None

    def displacer(self, seq: int) -> int | None:
        """Give the aside of the latest amendment that took an entry off the live line."""
        return self.outline.displaced.get(self.anchor(seq))

    def labelled(self, label: str) -> int | None:
        """Give the live entry with that label, or else the latest."""
        bearers = self.outline.labels.get(folded(label), [])
        return max(bearers, key=lambda seq: (self.is_live(seq), seq), default=None)

    def labels(self) -> list[str]:
        return list(self.outline.labels)

    def notes(self) -> dict[int, list[Entry]]:
        """Give the unretracted asides on each entry, oldest first."""
        notes = defaultdict(list)
        for seq, anchor in self.outline.anchors.items():
            if seq not in self.outline.retracted:
                notes[anchor].append(self[seq])
        return notes

    def node(self, seq: int) -> int:
        """Give the entry of play that any entry stands for: a note's, or where a move led."""
        entry = self[self.anchor(seq)]
        moves = (event.to for event in entry.events if isinstance(event, HeadMoved))
        return next(moves, entry.parent or 1) if entry.aside else entry.seq

    def ahead(self, seq: int | None = None) -> Iterator[int]:
        """Follow the line that `redo` would: at each fork, the child that was live last."""
        seq = seq or self.head
        if self._on_line(seq):
            yield from self.line[bisect_right(self.line, seq) :]
            seq = self.head
        while seq in self.outline.latest_child:
            seq = self.outline.latest_child[seq]
            yield seq

    def tip(self, seq: int) -> int:
        return max(self.ahead(seq), default=seq)

    def ancestry(self, seq: int | None) -> Iterator[int]:
        """Walk from an entry of play back to the first."""
        while seq is not None and not self._on_line(seq):
            yield seq
            seq = self[seq].parent
        # The live line is known without reading its entries.
        yield from (self.line[at] for at in reversed(range(bisect_right(self.line, seq or 0))))

    def route(self, to: int, start: int | None = None) -> tuple[list[int], list[int]]:
        """Give the entries left and those entered, in that order, on the way from the head."""
        here, left, entered = start or self.head, [], []
        while here != to:
            # A parent is always older than its child, so the later of the two is not the fork.
            if here > to:
                left.append(here)
                here = self[here].parent or 1
            else:
                entered.append(to)
                to = self[to].parent or 1
        return left, entered[::-1]

    def _on_line(self, seq: int) -> bool:
        return self.line[bisect_right(self.line, seq) - 1] == seq

    def _attach(self, note: Entry, on: int) -> None:
        if not 0 < on < note.seq:
            raise _faulty("is a note on no earlier entry")
        bound = self.outline.bound
        for earlier in (on, note.copies):
            if earlier and earlier in self.outline.anchors:
                bound.setdefault(earlier, []).append(note.seq)
                if retraction := self.outline.retracted.get(earlier):
                    self._retract([note.seq], retraction)
        if note.copies and note.copies in self.outline.anchors:
            bound.setdefault(note.seq, []).append(note.copies)
        self.outline.anchors[note.seq] = self.anchor(on)

    def _retract(self, waiting: list[int], retraction: int) -> None:
        while waiting:
            if (seq := waiting.pop()) not in self.outline.retracted:
                self.outline.retracted[seq] = retraction
                waiting += self.outline.bound.get(seq, ())

    def _displace(self, left: list[int], move: Entry) -> None:
        """A switch between the lines before and after an amendment changes no entry's fate."""
        if move.verb == "amend":
            self.outline.displaced.update(dict.fromkeys(left, move.seq))
        elif move.verb == "undo":
            for seq in left:
                self.outline.displaced.pop(seq, None)

    def _move(self, to: int) -> list[int]:
        """Move the head, and give the entries that it left."""
        if not 0 < to <= len(self) or self[to].aside:
            raise _faulty("moves the head to no entry of play")
        left, revived = self.route(to)
        fork = len(self.line) - len(left)
        self.outline.latest_child.update(pairwise(self.line[fork - 1 :]))
        self.line[fork:] = revived
        return left


def _faulty(fault: str) -> InputError:
    return InputError(f"The entry {fault}.", "Export the fight again.")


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
