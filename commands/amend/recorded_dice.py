"""The answers that a log holds, as a source for playing its lines again."""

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


class Recorded(NamedTuple):
    entry: int
    answer: Answer


class RecordedAnswers:
    """Recorded answers, each good for one use: the same question of the same command."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.copies: dict[int, int] = {}
        """The original of each entry that has been played again."""
        self.amended: int | None = None
        self.held: set[Recorded] = set()
        """Answers that had a line of their own, and so wait for that line."""
        self._withdrawn: int | None = None
        self._unused: dict[int, list[Recorded]] = {}
        self.order: dict[Recorded, int] = {}
        for entry in entries:
            for index, answer in enumerate(answers_in(entry)):
                recorded = Recorded(entry.seq, answer)
                self._unused.setdefault(answer.slot.action, []).append(recorded)
                self.order[recorded] = len(self.order)
                if index == 0 and entry.verb in (Roll.verb, Choice.verb, Pick.verb):
                    self.held.add(recorded)

    def unused(self) -> list[Recorded]:
        return [each for each in self.order if each in self._unused[each.answer.slot.action]]

    def original(self, slot: Slot) -> Slot:
        return replace(slot, action=self.copies.get(slot.action, slot.action))

    def find(self, ask: Ask) -> Recorded | None:
        slot = self.original(ask.slot)
        fitting = [
            each
            for each in self._unused.get(slot.action, ())
            if each.entry != self._withdrawn
            and type(each.answer) is _ANSWERS[type(ask)]
            and getattr(each.answer, "dice", None) == getattr(ask, "dice", None)
            and replace(each.answer.slot, about=slot.about) == slot
            # The amended line may have another target, and still be the same attack.
            and (each.answer.slot.about == slot.about or slot.action == self.amended)
        ]
        return min(fitting, key=lambda each: each.answer.slot != slot, default=None)

    def withdraw(self, entry: int) -> None:
        """Give none of the answers that an entry holds."""
        self._withdrawn = entry

    def use(self, recorded: Recorded) -> None:
        some = self._unused[recorded.answer.slot.action]
        if recorded in some:
            some.remove(recorded)


class RecordedDice(AnswerSource):
    """It knows no stored secret that is not revealed, and rolls anew only if it `may_roll`."""

    def __init__(
        self,
        engine: Engine,
        answers: RecordedAnswers,
        fresh: AnswerSource,
        *,
        as_stored: bool = False,
    ) -> None:
        """`fresh` gives what is not on record and, `as_stored`, says which picks are lost too."""
        self.sealed = fresh.sealed
        self.secrets = ChainMap(self.sealed, engine.replay.ledger.revealed)
        self.answers = answers
        self.reused: list[Recorded] = []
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

    def _find(self, ask: Ask) -> Recorded | None:
        recorded = self.answers.find(ask)
        return None if recorded in self.reused else recorded
