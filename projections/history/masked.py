"""A replay for one viewer, from which the combatants that they have not seen are left out."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from sandlog.events.entry import Entry
from sandlog.projections.state.fight import REFEREE, Fight, Moment, Viewer
from sandlog.projections.state.unseen import Mask, as_known_to, hidden_from, mask_of
from .replay import Declaration, Replay


class MaskedReplay(Replay):
    """Each entry is shown as it was known at the time, so a reveal uncovers nothing earlier."""

    def __init__(self, whole: Replay, viewer: Viewer) -> None:
        super().__init__(whole.model, whole.history, whole._read, whole.ledger)
        self._whole, self._viewer = whole, viewer
        # Each of these looks at every combatant, and a view asks for them again and again.
        self._known = lru_cache(32)(lambda seq: as_known_to(viewer, whole.at(seq)))
        self._mask = lru_cache(32)(self._mask_at)

    @property
    def whole(self) -> Replay:
        return self._whole

    def hidden_in(self, entry: Entry) -> frozenset[str]:
        return self.mask_in(entry).names

    def mask_in(self, entry: Entry) -> Mask:
        return self._mask(entry.parent if entry.aside else entry.seq)

    def _mask_at(self, seq: int | None) -> Mask:
        fight = self.whole.at(seq)
        return mask_of(fight, hidden_from(self._viewer, fight))

    def at(self, seq: int | None) -> Fight:
        return self._known(seq)

    def declaration(self, entry: Entry) -> Declaration:
        said, hidden = self.whole.declaration(entry), self.hidden_in(entry)
        return replace(said, actors=tuple(who for who in said.actors if who not in hidden))

    def moments(
        self, entry: Entry, viewer: Viewer = REFEREE, before: Fight | None = None
    ) -> Iterator[Moment]:
        mask = self.mask_in(entry)
        known = replace(entry, events=mask.events(entry.events))
        for moment in self.whole.moments(entry, viewer, before):
            for event in mask.events([moment.event]):
                yield Moment(
                    known, event, mask.fight(moment.before), mask.fight(moment.after), viewer
                )
