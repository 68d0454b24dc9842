"""What follows the order of appending and never rewinds: seeds, roll numbers and reveals."""

from msgspec.structs import replace

from sandlog.events.asks import PickRevealed, Rolled
from sandlog.events.base import Data
from sandlog.events.chain import Secret
from sandlog.events.core import NoteUnsealed, SeedCommitted, SeedPublished, SeedRevealed
from sandlog.events.entry import Entry

_NOTED = {Rolled, SeedCommitted, SeedPublished, SeedRevealed, PickRevealed, NoteUnsealed}


class Seed(Data, frozen=True):
    """A dice seed: either a commitment, or a value that was public from the start."""

    commitment: str = ""
    public: str = ""
    rolls: int = 0

    @classmethod
    def of(cls, event: SeedCommitted | SeedPublished) -> "Seed":
        return cls(event.commitment) if isinstance(event, SeedCommitted) else cls("", event.value)


class Ledger(Data, frozen=True):
    seeds: dict[int, Seed] = {}
    revealed: dict[str, Secret] = {}

    def add(self, entry: Entry) -> None:
        for event in entry.events:
            if type(event) not in _NOTED:
                continue
            if isinstance(event, Rolled):
                if event.seed is not None:
                    seed = self.seeds[event.seed]
                    self.seeds[event.seed] = replace(seed, rolls=max(seed.rolls, event.number or 0))
            elif isinstance(event, SeedCommitted | SeedPublished):
                self.seeds[event.seed] = Seed.of(event)
            elif isinstance(event, SeedRevealed | PickRevealed | NoteUnsealed):
                self.revealed[event.commitment] = Secret(event.value, event.salt)
