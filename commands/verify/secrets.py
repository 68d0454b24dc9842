"""The part of `verify` that holds picks and sealed notes to their commitments."""

from collections.abc import Iterator
from typing import NamedTuple

from sandlog.commands.verify.dice import FALSE_REVEAL
from sandlog.events.asks import Picked, PickLost, PickRestored, PickRevealed, PickWithdrawn, Slot
from sandlog.events.base import Event
from sandlog.events.chain import Secret
from sandlog.events.core import NoteSealed, NoteUnsealed, SeedCommitted
from sandlog.events.entry import Entry
from sandlog.projections.history.tree import History
from sandlog.projections.state.records import without


class _Picks(NamedTuple):
    sealed: dict[Slot, str]
    lost: frozenset[tuple[Slot, str]]


class SecretsCheck:
    def __init__(self, history: History) -> None:
        self._history = history
        self._after: dict[int | None, _Picks] = {None: _Picks({}, frozenset())}
        """The picks after each entry, on its own line of play."""
        self._owners: dict[str, tuple[type[Event], str | None]] = {}

    def faults(self, entry: Entry) -> Iterator[str]:
        yield from self._borrowed(entry)
        sealed, lost = self._after[entry.parent]
        for event in entry.events:
            match event:
                case Picked(slot, commitment):
                    sealed = {**sealed, slot: commitment}
                case PickLost(slot) | PickWithdrawn(slot) if slot not in sealed:
                    yield "gives up a pick that is not sealed"
                case PickLost(slot):
                    sealed, lost = without(sealed, slot), lost | {(slot, sealed[slot])}
                case PickWithdrawn(slot):
                    sealed = without(sealed, slot)
                case PickRestored(slot, commitment):
                    if (slot, commitment) not in lost:
                        yield "restores a pick that was not lost on this line of play"
                    sealed, lost = {**sealed, slot: commitment}, lost - {(slot, commitment)}
                case PickRevealed(slot):
                    if not _opens(event, sealed.get(slot)):
                        yield FALSE_REVEAL
                    sealed = without(sealed, slot)
                case NoteUnsealed(on) if entry.aside:
                    seals = (e for e in self._history[on].events if isinstance(e, NoteSealed))
                    if not _opens(event, next((seal.commitment for seal in seals), None)):
                        yield FALSE_REVEAL
        self._after[entry.seq] = _Picks(sealed, lost)

    def _borrowed(self, entry: Entry) -> Iterator[str]:
        """A pick with the seed's commitment would be shown the seed, in the file that holds it."""
        for event in entry.events:
            if isinstance(event, Picked | NoteSealed | SeedCommitted):
                owner = type(event), event.slot.who if isinstance(event, Picked) else None
                may_repeat = entry.copies and not isinstance(event, SeedCommitted)
                if (first := self._owners.get(event.commitment)) is None:
                    self._owners[event.commitment] = owner
                elif not (may_repeat and first == owner):
                    yield "seals a secret with the commitment of another"


def _opens(reveal: PickRevealed | NoteUnsealed, committed: str | None) -> bool:
    return reveal.commitment == committed and Secret(reveal.value, reveal.salt).opens(committed)
