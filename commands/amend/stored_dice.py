"""One stored entry as a source, for making that entry again."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.rules.core_rules import NOT_ASKED
from sandlog.commands.rules.rule import Refusal
from sandlog.events.asks import Picked, PickLost, PickRestored, Roll, Rolled, Slot
from sandlog.events.base import Event
from sandlog.events.chain import Secret
from sandlog.events.core import NoteSealed, SeedCommitted, SeedPublished, SeedRevealed
from sandlog.events.entry import Entry
from sandlog.projections.history.ledger import Ledger

_COMMITMENT = re.compile("[0-9a-f]{64}")


class StoredDice(AnswerSource):
    """It gives only what no line can tell: commitments, engine faces, and which secrets were held.

    `verify` proves those. Who rolls, when and what follows is left to the engine, so that an entry
    which says otherwise comes out differently.
    """

    def __init__(
        self, entry: Entry, ledger: Ledger, revealed: Mapping[str, Secret], *, rolls_unasked: bool
    ) -> None:
        """`ledger` is as it was before the entry, and `revealed` is of the whole log."""
        super().__init__(dict(_shown_in(entry, revealed)), ledger.revealed)
        self._events, self._ledger, self._revealed = entry.events, ledger, revealed
        self._rolls_unasked = rolls_unasked
        self._rolls = iter([e for e in entry.events if isinstance(e, Rolled) and self._is_new(e)])

    def secret(self) -> str | None:
        """Give what the entry sealed, if the log ever shows it."""
        secret = self._revealed.get(self._commitment())
        return secret.value if secret else None

    def seal(self, value: str) -> str:
        commitment = self._commitment()
        secret = self._revealed.get(commitment, Secret(value, ""))
        if secret.value != value or not _COMMITMENT.fullmatch(commitment):
            return super().seal(value)
        self.sealed[commitment] = secret
        return commitment

    def is_lost(self, slot: Slot, commitment: str) -> bool:
        return PickLost(slot) in self._events

    def is_found(self, slot: Slot, commitment: str) -> bool:
        return PickRestored(slot, commitment) in self._events

    def roll(self, ask: Roll) -> Rolled:
        stored = next(self._rolls, None)
        if stored is None or stored.dice != ask.dice:
            message = f"The engine would roll {ask.dice} for {ask.slot.who}, and did not."
            raise Refusal([NOT_ASKED.broken(message)])
        return replace(stored, slot=ask.slot)

    def unprompted_roll(self, owed: Iterator[Roll]) -> Rolled | None:
        return next(map(self.roll, owed), None) if self._rolls_unasked else None

    def new_seed(self, public: str | None = None) -> list[Event]:
        """Any file might have lacked the last seed, unless that is public."""
        ledger, number = self._ledger, self._ledger.next_seed
        if public:
            return [SeedPublished(number, public)]
        if number > 1 and ledger.seeds[number - 1].public:
            return []
        for event in self._events:
            if isinstance(event, SeedCommitted) and _COMMITMENT.fullmatch(event.commitment):
                return [replace(event, seed=number)]
        return [SeedCommitted(number, "")] if number == 1 or ledger.is_spent(number - 1) else []

    def reveal_seeds(self) -> list[Event]:
        reveals = {e.seed: e for e in self._events if isinstance(e, SeedRevealed)}
        return [e for _, e in sorted(reveals.items()) if e.commitment not in self._ledger.revealed]

    def _commitment(self) -> str:
        return next((e.commitment for e in self._events if isinstance(e, Picked | NoteSealed)), "")

    def _is_new(self, roll: Rolled) -> bool:
        seed = self._ledger.seeds.get(roll.seed or 0)
        return roll.source == "engine" and (roll.number or 0) > (seed.rolls if seed else 0)


def _shown_in(entry: Entry, revealed: Mapping[str, Secret]) -> Iterator[tuple[str, Secret]]:
    for event in entry.events:
        if (commitment := getattr(event, "commitment", "")) in revealed:
            yield commitment, revealed[commitment]
