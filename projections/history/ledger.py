"""State that undo does not restore: dice seeds, roll numbers, secrets and undone dice."""

from collections.abc import Mapping

from msgspec import field
from msgspec.structs import replace

from sandlog.events.asks import Picked, PickRevealed, Rolled
from sandlog.events.base import Data, Event
from sandlog.events.chain import Secret
from sandlog.events.core import (
    Joined,
    NoteSealed,
    NoteUnsealed,
    SeedCommitted,
    SeedPublished,
    SeedRevealed,
)
from sandlog.events.entry import Entry
from .takebacks import TakebackRecord

_NOTED = {
    *(Joined, Rolled, SeedCommitted, SeedPublished, SeedRevealed),
    *(Picked, PickRevealed, NoteSealed, NoteUnsealed),
}


class Seed(Data, frozen=True):
    """A dice seed: either a commitment, or a value that was public from the start."""

    commitment: str = ""
    public: str | None = None
    rolls: int = 0
    chain: str | None = None
    """The end of the hash chain that its next roll is on. Older seeds and public ones have none."""


class Ledger(Data, frozen=True):
    seeds: dict[int, Seed] = {}
    """Numbered from 1. Rolls come from the last."""
    revealed: dict[str, Secret] = {}
    unseen: set[str] = set()
    """All who have ever joined unseen. With none, no view has anything to mask."""
    commitments: dict[str, str] = {}
    """Those of all picks and notes. One that was posted has its owner's name."""
    takebacks: TakebackRecord = field(default_factory=TakebackRecord)

    def add(self, entry: Entry) -> None:
        for event in entry.events:
            if type(event) in _NOTED:
                self.note(event)

    def note(self, event: Event) -> None:
        match event:
            case Rolled(seed=int(number)):
                seed = self.seeds[number]
                if event.number and event.number > seed.rolls:
                    chain = event.next_chain or seed.chain
                    self.seeds[number] = replace(seed, rolls=event.number, chain=chain)
            case Picked(slot, commitment, posted):
                self.commitments[commitment] = slot.who if posted else ""
            case NoteSealed():
                self.commitments[event.commitment] = ""
            case Joined(who, unseen=True):
                self.unseen.add(who)
            case SeedCommitted(number, commitment, chain):
                self.seeds[number] = Seed(commitment, chain=chain)
            case SeedPublished(number, value):
                self.seeds[number] = Seed(public=value)
            case SeedRevealed() | PickRevealed() | NoteUnsealed():
                self.revealed[event.commitment] = Secret(event.value, event.salt)

    @property
    def next_seed(self) -> int:
        return len(self.seeds) + 1

    def is_spent(self, number: int) -> bool:
        """Say whether a seed has been revealed, after which its rolls could be foreseen."""
        return self.seeds[number].commitment in self.revealed

    def value_of(self, number: int, secrets: Mapping[str, Secret]) -> str | None:
        """Give a seed, if it is public or among those secrets."""
        seed = self.seeds[number]
        if seed.public is not None:
            return seed.public
        return secret.value if (secret := secrets.get(seed.commitment)) else None
