"""An entry in the making. Until the engine accepts it, nothing outside it has changed."""

import os
from collections.abc import Callable, Mapping
from typing import Any, Generic

from msgspec.structs import replace

from sandlog.commands.rules.core_rules import unknown
from sandlog.commands.rules.dice import Dice
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Refusal
from sandlog.events.asks import Roll, Rolled, Slot
from sandlog.events.base import Event
from sandlog.events.chain import Secret
from sandlog.events.core import SeedCommitted, SeedPublished, SeedRevealed
from sandlog.projections.fight import Fight, S
from sandlog.projections.fold import apply
from sandlog.projections.history import History
from sandlog.projections.ledger import Seed
from sandlog.projections.replay import Replay

OtherFights = Callable[[str], Fight[Any]]
"""Gives the state of another fight, by its id or its title."""


def find_entry(history: History, reference: str) -> int:
    """Give the number of the entry that a number or a label means."""
    reference = reference.removeprefix("#")
    if reference.isascii() and reference.isdigit():
        if len(reference) < 10 and 0 < int(reference) <= len(history):
            return int(reference)
        breach = unknown("entry", f"#{reference}", ())
        hint = f"The entries run from 1 to {len(history)}: `sandlog log --all` lists them."
        raise Refusal([breach._replace(hint=hint)])
    if seq := history.labelled(reference):
        return seq
    raise Refusal([unknown("label", reference, history.labels())])


class Draft(Generic[S]):
    def __init__(
        self,
        game: Game[S],
        replay: Replay[S],
        secrets: Mapping[str, Secret],
        others: OtherFights,
        fight: Fight[S],
    ) -> None:
        """`fight` is the state to judge against, with the new entry's number as its head."""
        self.game = game
        self.replay = replay
        self.history = replay.history
        self.others = others
        self.seq = fight.head
        self.fight = fight
        self.events: list[Event] = []
        self.sealed: dict[str, Secret] = {}
        self.warnings: list[str] = []
        self._secrets = secrets
        self._seeds = dict(replay.ledger.seeds)

    def emit(self, *events: Event) -> None:
        for event in events:
            self.fight = apply(self.game.model.fold, self.fight, event)
            self.events.append(event)

    def seal(self, value: str) -> str:
        """Keep a secret out of the log, and give the commitment that goes in its place."""
        secret = Secret.of(value)
        self.sealed[secret.commitment] = secret
        return secret.commitment

    def secret(self, commitment: str) -> Secret | None:
        """Give a secret, if this file holds it or any line of play has revealed it."""
        revealed = self.replay.ledger.revealed
        return (
            self.sealed.get(commitment) or self._secrets.get(commitment) or revealed.get(commitment)
        )

    def pick_secret(self, commitment: str) -> Secret | None:
        return self.secret(commitment)

    def is_lost(self, slot: Slot, commitment: str) -> bool:
        return self.pick_secret(commitment) is None

    def publish_seed(self, value: str) -> None:
        self._add_seed(SeedPublished(len(self._seeds) + 1, value))

    def ensure_seed(self) -> None:
        """Commit to a fresh seed, unless the last is public, or still secret and in this file."""
        seed = self._seeds.get(len(self._seeds))
        spent = seed is None or seed.commitment in self.replay.ledger.revealed
        if seed is None or spent or not (seed.public or self.secret(seed.commitment)):
            self._add_seed(SeedCommitted(len(self._seeds) + 1, self.seal(os.urandom(32).hex())))

    def reveal_seeds(self) -> None:
        for number, seed in self._seeds.items():
            secret = self.secret(seed.commitment)
            if secret and seed.commitment not in self.replay.ledger.revealed:
                self.emit(SeedRevealed(number, seed.commitment, *secret))

    def engine_roll(self, ask: Roll) -> Rolled:
        number = len(self._seeds)
        seed = self._seeds[number]
        seed = self._seeds[number] = replace(seed, rolls=seed.rolls + 1)
        secret = self.secret(seed.commitment)
        dice = Dice.parse(ask.dice)
        faces = dice.roll(secret.value if secret else seed.public, seed.rolls)
        return Rolled(
            ask.slot, ask.dice, "engine", faces, dice.sum(faces), seed=number, number=seed.rolls
        )

    def unprompted_roll(self) -> Rolled | None:
        """With engine dice, make the oldest roll that is owed."""
        asks = (each.ask for each in self.fight.questions if isinstance(each.ask, Roll))
        ask = next(asks, None) if self.fight.dice == "engine" else None
        return self.engine_roll(ask) if ask else None

    def _add_seed(self, event: SeedCommitted | SeedPublished) -> None:
        self._seeds[event.seed] = Seed.of(event)
        self.emit(event)
