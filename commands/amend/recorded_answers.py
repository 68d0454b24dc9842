"""Answer sources that reuse a stored log's dice and secrets, for amending and auditing."""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.engine.verbs.answers import answer_line
from sandlog.commands.rules.core_rules import NOT_ASKED
from sandlog.commands.rules.rule import Refusal
from sandlog.events.asks import Ask, Choice, Chosen, Pick, Picked, Roll, Rolled, Slot
from sandlog.events.base import Event
from sandlog.events.entry import Entry
from sandlog.projections.state.event_search import Answer, answers_in

_ANSWERS = {Roll: Rolled, Choice: Chosen, Pick: Picked}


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
