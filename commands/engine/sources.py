"""Answer sources, which supply a draft with dice, secrets and seeds.

Play uses `TableDice` or `EngineDice`. Amending uses `RecordedDice`, the audit `StoredDice`, and the
odds `Enumeration`.
"""

import os
from collections import ChainMap
from collections.abc import Iterator, Mapping, MutableMapping
from itertools import takewhile

from msgspec.structs import replace

from sandlog.commands.notation.lexer import tokens
from sandlog.commands.rules.core_rules import NOT_ASKED
from sandlog.commands.rules.typed_rolls import TypedRoll
from sandlog.events import chain
from sandlog.events.asks import Picked, PickLost, PickRestored, Roll, Rolled, Slot
from sandlog.events.base import Event
from sandlog.events.chain import Secret
from sandlog.events.core import NoteSealed, SeedCommitted, SeedPublished, SeedRevealed
from sandlog.events.entry import Entry
from sandlog.events.rolls import drawn, fitted, reads_the_same
from sandlog.projections.history.replay import Replay
from sandlog.projections.history.takebacks import Attempt
from sandlog.projections.history.tree import History

_SALTED = ' salt="'
"""A stored salt is always quoted, unlike a counter or a skill of that name."""


class AnswerSource:
    """The base source: it never rolls, has no seed, and knows only the secrets given to it."""

    def __init__(self, *known: MutableMapping[str, Secret]) -> None:
        self.sealed: dict[str, Secret] = {}
        """The new secrets, which are stored with the entry."""
        self.secrets = ChainMap(self.sealed, *known)
        self.salt: str | None = None
        """The salt of the line that is being played."""

    def seal(self, value: str) -> str:
        """Keep a secret out of the log, and give the commitment that goes in its place."""
        secret = Secret.of(value)
        self.sealed[secret.commitment] = secret
        return secret.commitment

    def is_lost(self, slot: Slot, commitment: str) -> bool:
        """Say whether a sealed pick has to be made again."""
        return commitment not in self.secrets

    def is_found(self, slot: Slot, commitment: str) -> bool:
        """Say whether a pick that another copy of the log marked as lost can be restored."""
        return commitment in self.secrets

    def roll(self, ask: Roll) -> Rolled:
        """Make a roll for a `roll` line that gives no dice."""
        raise NOT_ASKED.refusal("Nothing is rolled here.", "Give the dice on the line.")

    def recalled(self, ask: Roll) -> Rolled | None:
        """Give the earlier roll that `roll` would use again, if there is one."""
        return None

    def typed_roll(self, ask: Roll, typed: TypedRoll) -> Rolled:
        """Whoever copies out an undone engine roll means that roll, and it keeps its proof."""
        rolled, known = typed.answer(ask), self.recalled(ask)
        is_copied = known and known.source == "engine" and reads_the_same(known, rolled)
        return self.roll(ask) if is_copied else rolled

    def unprompted_roll(self, owed: Iterator[Roll]) -> Rolled | None:
        """Make one of the rolls that are owed, or leave them all to wait."""
        return None

    def new_seed(self, public: str | None = None) -> list[Event]:
        """Give the event for a new seed, if there is no usable one for this entry's rolls."""
        return []

    def reveal_seeds(self) -> list[Event]:
        return []


class SeededDice(AnswerSource):
    """Keeps the dice that were undone, and takes any others from the fight's seed."""

    def __init__(self, replay: Replay, *known: MutableMapping[str, Secret]) -> None:
        super().__init__(*known, replay.ledger.revealed)
        self.keeps_dice = True
        """Before format 3, an undone roll was rolled anew."""
        self.amendment = 0
        """The aside of the amendment that is under way, if one is."""
        self._replay = replay
        self._replaced: list[Attempt] = []

    def roll(self, ask: Roll) -> Rolled:
        rolled = self.recalled(ask) or self.new_roll(ask)
        self._replaced += self._waiting_for(ask)[:1]
        return rolled

    def recalled(self, ask: Roll) -> Rolled | None:
        for undone in self._waiting_for(ask)[:1] if self.keeps_dice else ():
            roll = undone.engine_roll
            if roll and undone.by not in self._replay.takebacks.record.rulings:
                return self.fitted(replace(roll, kept=True), ask)
        return None

    def fitted(self, roll: Rolled, ask: Roll) -> Rolled | None:
        seed = self._replay.ledger.seeds.get(roll.seed or 0)
        return fitted(roll, ask, seed.public if seed else None)

    def new_roll(self, ask: Roll, typed: tuple[int, ...] = ()) -> Rolled:
        """Take the seed's next roll, for all of a question's dice but the `typed` ones."""
        history = self._replay.history
        salt = salt_for(history, history.head, ask.slot.action, self.salt)
        return self._next(Rolled(ask.slot, ask.dice, "engine", salt=salt, typed=typed))

    def _next(self, blank: Rolled) -> Rolled:
        raise NotImplementedError

    def _waiting_for(self, ask: Roll) -> list[Attempt]:
        waiting = self._replay.takebacks.waiting_for(ask.slot, self.amendment)
        return [each for each in waiting if each not in self._replaced]


def salt_for(history: History, parent: int, action: int, own: str | None) -> str | None:
    """Join the salts of an action's declaration, picks and choices, and of the line that rolls."""
    since = (history[seq] for seq in takewhile(action.__le__, history.ancestry(parent)))
    salted = (each for each in since if _SALTED in each.line and each.verb != Roll.verb)
    earlier = [salt_in(each.line) for each in salted if action in each.actions]
    return "; ".join(filter(None, [*reversed(earlier), own])) or None


def salt_in(line: str) -> str | None:
    """Read a stored line's salt, which needs no game."""
    words = tokens(line) if _SALTED in line else ()
    return next((token.value for token in words if token.key == "salt"), None)


class TableDice(SeededDice):
    """A roll waits to be typed, unless a line asks the engine to make it."""

    def __init__(self, replay: Replay, secrets: MutableMapping[str, Secret]) -> None:
        super().__init__(replay, secrets)
        # A copy of the seeds, for the entry may yet be refused.
        self._ledger = replace(replay.ledger, seeds=dict(replay.ledger.seeds))

    def _next(self, blank: Rolled) -> Rolled:
        seed = len(self._ledger.seeds)
        number = self._ledger.seeds[seed].rolls + 1
        value = self._ledger.value_of(seed, self.secrets)
        assert value is not None, "`new_seed` comes before any roll"
        link = next_chain = None
        if self._ledger.seeds[seed].chain:
            link = chain.link_of(value, number)
            if chain.is_last(number):
                next_chain = chain.end_after(value, number)
        blank = replace(blank, seed=seed, number=number, link=link, next_chain=next_chain)
        self._ledger.note(rolled := drawn(blank, link or value))
        return rolled

    def new_seed(self, public: str | None = None) -> list[Event]:
        ledger = self._ledger
        if ledger.seeds and self._can_roll(len(ledger.seeds)):
            return []
        event: Event
        if public:
            event = SeedPublished(ledger.next_seed, public)
        else:
            value = os.urandom(32).hex()
            event = SeedCommitted(ledger.next_seed, self.seal(value), chain.end_after(value, 0))
        ledger.note(event)
        return [event]

    def reveal_seeds(self) -> list[Event]:
        """Reveal the seeds that have no hash chain, since nothing else can prove their rolls."""
        return [
            SeedRevealed(number, seed.commitment, *secret)
            for number, seed in self._ledger.seeds.items()
            if not (seed.chain or self._ledger.is_spent(number))
            and (secret := self.secrets.get(seed.commitment))
        ]

    def _can_roll(self, number: int) -> bool:
        """Say whether a seed is usable: public, or unrevealed with its secret in this file."""
        seed, value = self._ledger.seeds[number], self._ledger.value_of(number, self.secrets)
        if not value or self._ledger.is_spent(number):
            return False
        # An import may bring a secret that does not give its chain. Its rolls would never verify.
        return seed.chain is None or seed.chain == chain.end_after(value, seed.rolls)


class EngineDice(TableDice):
    """Every roll is made as soon as it is owed, the oldest first."""

    def unprompted_roll(self, owed: Iterator[Roll]) -> Rolled | None:
        return next(map(self.roll, owed), None)


class StoredDice(SeededDice):
    """Supplies from a stored entry what its line lacks: commitments, engine faces and lost picks.

    `verify` proves those. The engine still decides who rolls, when, and what follows, so a forged
    entry comes out differently.
    """

    def __init__(
        self, entry: Entry, replay: Replay, revealed: Mapping[str, Secret], *, rolls_unasked: bool
    ) -> None:
        """`replay` is as it was before the entry, and `revealed` is of the whole log."""
        commitments = (getattr(event, "commitment", "") for event in entry.events)
        own = {each: revealed[each] for each in commitments if each in revealed}
        super().__init__(replay, own)
        self.keeps_dice = entry.format >= 3
        self._events, self._ledger, self._revealed = entry.events, replay.ledger, revealed
        self._rolls_unasked = rolls_unasked
        self._rolls = iter([e for e in entry.events if isinstance(e, Rolled) and self._is_new(e)])

    def secret(self) -> str | None:
        """Give the value that the entry sealed, if the log ever reveals it."""
        secret = self._revealed.get(self._commitment())
        return secret.value if secret else None

    def seal(self, value: str) -> str:
        commitment = self._commitment()
        secret = self._revealed.get(commitment, Secret(value, ""))
        if secret.value != value or not chain.is_digest(commitment):
            return super().seal(value)
        self.sealed[commitment] = secret
        return commitment

    def is_lost(self, slot: Slot, commitment: str) -> bool:
        return PickLost(slot) in self._events

    def is_found(self, slot: Slot, commitment: str) -> bool:
        return PickRestored(slot, commitment) in self._events

    def _next(self, blank: Rolled) -> Rolled:
        stored = next(self._rolls, None)
        if stored is None or stored.dice != blank.dice:
            message = f"The engine would roll {blank.dice} for {blank.slot.who}, and did not."
            raise NOT_ASKED.refusal(message)
        return replace(stored, slot=blank.slot, salt=blank.salt, kept=False, typed=blank.typed)

    def unprompted_roll(self, owed: Iterator[Roll]) -> Rolled | None:
        return next(map(self.roll, owed), None) if self._rolls_unasked else None

    def new_seed(self, public: str | None = None) -> list[Event]:
        """Accept a new seed unless the last one is public: the file may have lacked its secret."""
        ledger, number = self._ledger, self._ledger.next_seed
        if public:
            return [SeedPublished(number, public)]
        if number > 1 and ledger.seeds[number - 1].public:
            return []
        for event in self._events:
            if isinstance(event, SeedCommitted) and chain.is_digest(event.commitment):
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
