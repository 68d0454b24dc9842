"""A fight's entries, folded: the state at any of them, and the events one by one."""

from collections.abc import Callable, Iterator
from typing import Generic

from msgspec.structs import replace

from sandlog.events.entry import Entry
from sandlog.projections.fight import Fight, S
from sandlog.projections.fold import advance, apply
from sandlog.projections.history import History
from sandlog.projections.ledger import Ledger
from sandlog.projections.model import REFEREE, Model, Moment, Viewer

# Keeping every state would take a gigabyte for the largest fights.
_KEEP_EVERY = 64


class Replay(Generic[S]):
    def __init__(
        self,
        model: Model[S],
        history: History | None = None,
        ledger: Ledger | None = None,
        stored: Callable[[int], Fight[S] | None] = lambda _: None,
    ) -> None:
        """`stored` may know the state after an entry, which saves folding up to it."""
        self.model = model
        self.history = History() if history is None else history
        self.ledger = ledger or Ledger()
        self._stored = stored
        self._first = self._latest = Fight(model.first_state)
        self._kept: dict[int, Fight[S]] = {}
        self._folded = 0

    def add(self, entry: Entry) -> None:
        self.history.add(entry)
        self.ledger.add(entry)

    @property
    def fight(self) -> Fight[S]:
        return self.at(self.history.head if self.history.line else None)

    def at(self, seq: int | None) -> Fight[S]:
        """Give the state after an entry of play, live or not."""
        fight, path = self._first, []
        for step in self.history.ancestry(seq):
            known = self._latest if step == self._latest.head else self._kept.get(step)
            if known := known or self._stored(step):
                fight = known
                break
            path.append(step)
        for step in reversed(path):
            fight = advance(self.model.fold, fight, self.history[step])
            self._folded += 1
            if self._folded % _KEEP_EVERY == 0:
                self._kept[step] = fight
        self._latest = fight
        return fight

    def moments(self, entry: Entry, viewer: Viewer = REFEREE) -> Iterator[Moment[S]]:
        before = self.at(entry.parent)
        if not entry.aside:
            before = replace(before, head=entry.seq)
        for event in entry.events:
            after = apply(self.model.fold, before, event)
            yield Moment(entry, event, before, after, viewer)
            before = after
