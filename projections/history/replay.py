"""A fight's entries, folded: the state at any of them, and the events one by one."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic

from msgspec.structs import replace

from sandlog.events.asks import Picked, PickLost, PickRestored, PickWithdrawn, Slot
from sandlog.events.base import Data
from sandlog.events.core import Grouped
from sandlog.events.entry import Entry
from sandlog.events.errors import SandlogError
from sandlog.projections.model.presenter import Model
from sandlog.projections.state.event_search import named_in_event
from sandlog.projections.state.fight import REFEREE, Fight, Moment, S, Viewer
from sandlog.projections.state.fold import advance, apply, in_edition
from .ledger import Ledger
from .takebacks import Takebacks
from .tree import History


class Declaration(Data, frozen=True):
    """What an entry's line says. The grammar reads it, so no projection takes a line apart."""

    verb: str
    without_ruling: str
    without_options: str
    """The line up to its first `key=value`."""
    actors: tuple[str, ...] = ()
    """The combatants of its first word: who acts, joins or is changed."""
    target: str | None = None
    """The combatant of its second word."""
    named: frozenset[str] = frozenset()
    """Every combatant that it names."""
    setup: bool = False
    introduced: bool = False
    """`setup` and `introduced` are copied from the verb's class."""


# Keeping every state would take a gigabyte for the largest fights.
_KEEP_EVERY = 64
_RECENT = 32


class Replay(Generic[S]):
    def __init__(
        self,
        model: Model[S],
        history: History,
        read: Callable[[str], Declaration],
        ledger: Ledger | None = None,
        stored: Callable[[int], Fight[S] | None] = lambda _: None,
    ) -> None:
        """`read` parses a line. `stored` may know the state after an entry, to save folding."""
        self.model = model
        self.history = history
        self.ledger = ledger or Ledger()
        self._read = read
        self._stored = stored
        self._first = Fight(model.first_state)
        self._recent = deque([self._first], _RECENT)
        self._kept: dict[int, Fight[S]] = {}
        self._folded = 0
        self.takebacks = Takebacks(model, history, self.ledger.takebacks, self.at)

    def add(self, entry: Entry) -> None:
        """Add the next entry, and fold it while it is still decoded."""
        self.history.add(entry)
        self.ledger.add(entry)
        if not entry.aside:
            fight = self._recent[-1]
            before = fight if fight.head == entry.parent else self.at(entry.parent)
            self._recent.append(self._advance(before, entry))
        self.takebacks.add(entry, self._recent[-1])

    @property
    def whole(self) -> "Replay[S]":
        """The replay with nobody left out, as a viewer's may leave them."""
        return self

    @property
    def fight(self) -> Fight[S]:
        return self.at(self.history.head if self.history.line else None)

    def at(self, seq: int | None) -> Fight[S]:
        """Give the state after an entry of play, live or not."""
        newest_first: Iterator[Fight[S]] = reversed(self._recent)
        for fight in newest_first:
            if fight.head == seq:
                return fight
        recent = {fight.head: fight for fight in self._recent}
        fight, path = self._first, []
        for step in self.history.ancestry(seq):
            if known := recent.get(step) or self._kept.get(step) or self._stored(step):
                fight = known
                break
            path.append(step)
        for step in reversed(path):
            # Cache only the parent's state, which is usually wanted next.
            if step == seq:
                self._recent.append(fight)
            fight = self._advance(fight, self.history[step])
        self._recent.append(fight)
        return fight

    def declaration(self, entry: Entry) -> Declaration:
        try:
            said = self._read(entry.line)
        except SandlogError:
            # Another version of the game wrote it. Views then show no more than its verb.
            return Declaration(entry.verb, entry.line, entry.verb)
        if group := entry.first(Grouped):
            return replace(
                said, actors=group.names, named=said.named.union(group.names) - {*said.actors}
            )
        return said

    def named_in(self, entry: Entry) -> set[str]:
        return set(self.declaration(entry).named).union(*map(named_in_event, entry.events))

    def moments(
        self, entry: Entry, viewer: Viewer = REFEREE, before: Fight[S] | None = None
    ) -> Iterator[Moment[S]]:
        """`before` is a state to start from in place of the entry's parent."""
        before = before or in_edition(self.at(entry.parent), entry.edition)
        if not entry.aside:
            before = replace(before, head=entry.seq)
        for event in entry.events:
            after = apply(self.model.fold, before, event)
            yield Moment(entry, event, before, after, viewer)
            before = after

    def _advance(self, fight: Fight[S], entry: Entry) -> Fight[S]:
        fight = advance(self.model.fold, fight, entry)
        self._folded += 1
        if not self._folded % _KEEP_EVERY:
            self._kept[fight.head] = fight
        return fight


def live_picks(history: History) -> dict[Slot, str]:
    """Give the commitment that answers each pick, revealed or not. It reads every live entry."""
    live: dict[Slot, str] = {}
    for entry in history.live():
        for event in entry.events:
            if isinstance(event, Picked | PickRestored):
                live[event.slot] = event.commitment
            elif isinstance(event, PickLost | PickWithdrawn):
                live.pop(event.slot, None)
    return live


def spelled_line(replay: Replay, seq: int) -> str:
    """Give an entry's line with the option that a `pick` leaves off, once that is revealed."""
    entry = replay.history[seq]
    picks = (pick for pick in entry.every(Picked) if not pick.posted)
    secrets = (replay.ledger.revealed.get(pick.commitment) for pick in picks)
    return " ".join([entry.line, *(secret.value for secret in secrets if secret)])
