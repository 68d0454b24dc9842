"""Answer sources that reuse a stored log's dice and secrets, for amending and auditing."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.engine.verbs.answers import answer_line
from sandlog.commands.rules.core_rules import NOT_ASKED
from sandlog.commands.rules.rule import Refusal
from sandlog.events.asks import (
    Ask,
    Choice,
    Chosen,
    Pick,
    Picked,
    PickLost,
    PickRestored,
    Roll,
    Rolled,
    Slot,
)
from sandlog.events.base import Event
from sandlog.events.chain import Secret
from sandlog.events.core import NoteSealed, SeedCommitted, SeedPublished, SeedRevealed
from sandlog.events.entry import Entry
from sandlog.projections.history.ledger import Ledger
from sandlog.projections.state.event_search import Answer, answers_in

_ANSWERS = {Roll: Rolled, Choice: Chosen, Pick: Picked}
_COMMITMENT = re.compile("[0-9a-f]{64}")


class RecordedAnswer(NamedTuple):
    entry: int
    answer: Answer


class RecordedAnswers:
    """A log's answers. Each can be used once, for the same question of the same command."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.copies: dict[int, int] = {}
        """The original of each entry that has been played again."""
        self.amended: int | None = None
        self.held: set[RecordedAnswer] = set()
        """Answers that had their own line. They are used only when that line is replayed."""
        self.dropped: int | None = None
        """The entry that is dropped, whose answers are no longer offered."""
        self._unused: dict[int, list[RecordedAnswer]] = {}
        self.order: dict[RecordedAnswer, int] = {}
        for entry in entries:
            for index, answer in enumerate(answers_in(entry)):
                recorded = RecordedAnswer(entry.seq, answer)
                self._unused.setdefault(answer.slot.action, []).append(recorded)
                self.order[recorded] = len(self.order)
                if index == 0 and entry.verb in (Roll.verb, Choice.verb, Pick.verb):
                    self.held.add(recorded)

    def unused(self) -> list[RecordedAnswer]:
        return [each for each in self.order if each in self._unused[each.answer.slot.action]]

    def original(self, slot: Slot) -> Slot:
        return replace(slot, action=self.copies.get(slot.action, slot.action))

    def find(self, ask: Ask) -> RecordedAnswer | None:
        slot = self.original(ask.slot)
        fitting = [
            each
            for each in self._unused.get(slot.action, ())
            if each.entry != self.dropped
            and type(each.answer) is _ANSWERS[type(ask)]
            and getattr(each.answer, "dice", None) == getattr(ask, "dice", None)
            and replace(each.answer.slot, about=slot.about) == slot
            # The amended line may have another target, and still be the same attack.
            and (each.answer.slot.about == slot.about or slot.action == self.amended)
        ]
        return min(fitting, key=lambda each: each.answer.slot != slot, default=None)

    def use(self, recorded: RecordedAnswer) -> None:
        some = self._unused[recorded.answer.slot.action]
        if recorded in some:
            some.remove(recorded)


class RecordedDice(AnswerSource):
    """Reuses recorded rolls, and makes new ones only if `may_roll`. It sees no sealed secret."""

    def __init__(
        self,
        engine: Engine,
        answers: RecordedAnswers,
        fresh: AnswerSource,
        *,
        as_stored: bool = False,
    ) -> None:
        """`fresh` supplies new dice and secrets and, if `as_stored`, says which picks are lost."""
        self.sealed = fresh.sealed
        self.secrets = ChainMap(self.sealed, engine.replay.ledger.revealed)
        self.answers = answers
        self.reused: list[RecordedAnswer] = []
        self.may_roll = False
        self._fresh = fresh
        self._as_stored = as_stored

    def seal(self, value: str) -> str:
        """A pick that is played again keeps its commitment."""
        picks = (each.answer for each in self.reused if isinstance(each.answer, Picked))
        return next((pick.commitment for pick in picks), None) or self._fresh.seal(value)

    def is_lost(self, slot: Slot, commitment: str) -> bool:
        if self._as_stored:
            return self._fresh.is_lost(slot, commitment)
        return super().is_lost(slot, commitment)

    def is_found(self, slot: Slot, commitment: str) -> bool:
        return self._as_stored and self._fresh.is_found(slot, commitment)

    def roll(self, ask: Roll) -> Rolled:
        recorded = self._find(ask)
        if recorded is None and self.may_roll:
            return self._fresh.roll(ask)
        if recorded is None:
            message = f"No roll of {ask.dice} is on record for that."
            raise Refusal([NOT_ASKED.broken(message, f"Give the dice, like: {answer_line(ask)}")])
        assert isinstance(recorded.answer, Rolled)
        self.reused.append(recorded)
        return replace(recorded.answer, slot=ask.slot)

    def unprompted_roll(self, owed: Iterator[Roll]) -> Rolled | None:
        ready = {
            self.answers.order[recorded]: ask
            for ask in owed
            if (recorded := self._find(ask)) and recorded not in self.answers.held
        }
        return self.roll(ready[min(ready)]) if ready else None

    def new_seed(self, public: str | None = None) -> list[Event]:
        return self._fresh.new_seed() if self.may_roll else []

    def reveal_seeds(self) -> list[Event]:
        return self._fresh.reveal_seeds()

    def _find(self, ask: Ask) -> RecordedAnswer | None:
        recorded = self.answers.find(ask)
        return None if recorded in self.reused else recorded


class StoredDice(AnswerSource):
    """Supplies from a stored entry what its line lacks: commitments, engine faces and lost picks.

    `verify` proves those. The engine still decides who rolls, when, and what follows, so a forged
    entry comes out differently.
    """

    def __init__(
        self, entry: Entry, ledger: Ledger, revealed: Mapping[str, Secret], *, rolls_unasked: bool
    ) -> None:
        """`ledger` is as it was before the entry, and `revealed` is of the whole log."""
        commitments = (getattr(event, "commitment", "") for event in entry.events)
        own = {each: revealed[each] for each in commitments if each in revealed}
        super().__init__(own, ledger.revealed)
        self._events, self._ledger, self._revealed = entry.events, ledger, revealed
        self._rolls_unasked = rolls_unasked
        self._rolls = iter([e for e in entry.events if isinstance(e, Rolled) and self._is_new(e)])

    def secret(self) -> str | None:
        """Give the value that the entry sealed, if the log ever reveals it."""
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
        """Accept a new seed unless the last one is public: the file may have lacked its secret."""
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
