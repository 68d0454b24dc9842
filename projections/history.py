"""The tree of play, and which path through it is live."""

from collections import defaultdict
from collections.abc import Iterator

from sandlog.events.core import HeadMoved, Noted, NoteSealed, NoteUnsealed
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError
from sandlog.projections.spelling import folded


class History:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.line: list[int] = []
        """The live entries of play, from the first to the head."""
        self._live: set[int] = set()
        self._latest_child: dict[int | None, int] = {}
        self._labels: dict[str, list[int]] = defaultdict(list)
        self._anchors: dict[int, int] = {}

    def __getitem__(self, seq: int) -> Entry:
        return self.entries[seq - 1]

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def head(self) -> int:
        return self.line[-1]

    def add(self, entry: Entry) -> None:
        head = self.head if self.line else None
        _require(entry.seq == len(self) + 1 and entry.parent == head, "is out of order")
        _require(bool(self.line) or not entry.aside, "does not open a fight")
        self.entries.append(entry)
        if entry.label:
            self._labels[folded(entry.label)].append(entry.seq)
        if not entry.aside:
            self._extend(entry.seq)
            return
        for event in entry.events:
            if isinstance(event, HeadMoved):
                self._move(event.to)
            elif isinstance(event, Noted | NoteSealed | NoteUnsealed):
                _require(0 < event.on < entry.seq, "is a note on no earlier entry")
                self._anchors[entry.seq] = self.anchor(event.on)

    def anchor(self, seq: int) -> int:
        """Give the entry that a note is on, through any notes on notes; or the entry itself."""
        return self._anchors.get(seq, seq)

    def is_live(self, seq: int) -> bool:
        return self.anchor(seq) in self._live

    def is_undone(self, seq: int) -> bool:
        """Say whether an entry is off the live line. A move of the head was never on it."""
        return not self.is_live(seq) and not self[self.anchor(seq)].aside

    def labelled(self, label: str) -> int | None:
        """Give the live entry with that label, or else the latest."""
        bearers = self._labels.get(folded(label), [])
        return max(bearers, key=lambda seq: (self.is_live(seq), seq), default=None)

    def labels(self) -> list[str]:
        return [entry.label for entry in self.entries if entry.label]

    def notes(self) -> dict[int, list[Entry]]:
        """Give the notes and unseals on each entry, oldest first."""
        notes = defaultdict(list)
        for seq, anchor in self._anchors.items():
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
        while seq in self._latest_child:
            seq = self._latest_child[seq]
            yield seq

    def tip(self, seq: int) -> int:
        return max(self.ahead(seq), default=seq)

    def ancestry(self, seq: int | None) -> Iterator[int]:
        """Walk from an entry of play back to the first."""
        while seq is not None:
            yield seq
            seq = self[seq].parent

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

    def _extend(self, seq: int) -> None:
        self._latest_child[self[seq].parent] = seq
        self.line.append(seq)
        self._live.add(seq)

    def _move(self, to: int) -> None:
        _require(0 < to <= len(self) and not self[to].aside, "moves the head to no entry of play")
        left, revived = self.route(to)
        self._live.difference_update(left)
        del self.line[len(self.line) - len(left) :]
        for seq in revived:
            self._extend(seq)


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise InputError(f"The entry {fault}.", "Export the fight again.")
