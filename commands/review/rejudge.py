"""Judging a stored command again, with the answers that it had and never a new roll."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import judge
from sandlog.commands.engine.resolve import ask_lost_picks_again
from sandlog.commands.engine.verbs import grammar_of
from sandlog.commands.engine.verbs.answers import Answering, PickOption, RollDice
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOT_ASKED
from sandlog.commands.rules.rule import Refusal
from sandlog.events.asks import Ask, Choice, Chosen, Pick, Picked, PickLost, Roll, Rolled, Slot
from sandlog.events.base import Event
from sandlog.events.chain import Secret
from sandlog.events.core import Joined, SeedCommitted, SeedPublished, SeedRevealed
from sandlog.events.entry import Entry
from sandlog.projections.contents import Answer, answers_in
from sandlog.projections.fight import Fight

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
            if type(each.answer) is _ANSWERS[type(ask)]
            and getattr(each.answer, "dice", None) == getattr(ask, "dice", None)
            and replace(each.answer.slot, about=slot.about) == slot
            # The amended line may have another target, and still be the same attack.
            and (each.answer.slot.about == slot.about or slot.action == self.amended)
        ]
        return min(fitting, key=lambda each: each.answer.slot != slot, default=None)

    def use(self, recorded: Recorded) -> None:
        some = self._unused[recorded.answer.slot.action]
        if recorded in some:
            some.remove(recorded)


class Rerun(Draft[Any]):
    """A draft that takes its dice from the record, and knows no secret that is not revealed."""

    def __init__(
        self, engine: Engine, answers: RecordedAnswers, original: Entry, fight: Fight[Any]
    ) -> None:
        super().__init__(engine.game, engine.replay, engine.secrets, engine.others, fight)
        self.original = original
        self.reused: list[Recorded] = []
        self._answers = answers
        self._questions = fight.questions
        self._pick: str | None = None

    def command(self) -> Command | None:
        """Give the original's command without its dice, or None if its question is not open."""
        command = grammar_of(self.game).parse(tokens(self.original.line))
        command = replace(command, roll=None, total=None, successes=None)
        self.others = self._as_carried
        if not isinstance(command, Answering):
            return command
        own = Recorded(self.original.seq, answers_in(self.original)[0])
        question = next((q for q in self.fight.questions if self._answers.find(q.ask) == own), None)
        if question is None:
            return None
        command = replace(command, for_=command.for_ and str(question.entry))
        first = next(
            q for q in self.fight.owed_by(command.who) if type(q.ask) is type(question.ask)
        )
        if first != question:
            command = replace(command, for_=str(question.entry))
        if isinstance(command, RollDice):
            return replace(command, dice=None)
        self.reused.append(own)
        if isinstance(own.answer, Picked):
            self._pick = own.answer.commitment
            secret = self.pick_secret(self._pick)
            assert isinstance(command, PickOption)
            return replace(command, option=secret.value if secret else "random")
        return command

    def answered(self) -> list[Ask]:
        """Give the questions that this draft has answered, in whatever way."""
        asks = [*(q.ask for q in self._questions), *(e for e in self.events if isinstance(e, Ask))]
        slots = {event.slot for event in self.events if isinstance(event, Answer)}
        return [ask for ask in asks if ask.slot in slots]

    def engine_roll(self, ask: Roll) -> Rolled:
        recorded = self._find(ask)
        if recorded is None:
            message = f"No roll of {ask.dice} is on record for that, and an amendment never rolls."
            raise Refusal([NOT_ASKED.broken(message, f"Give the dice: roll {ask.slot.who} DICE")])
        assert isinstance(recorded.answer, Rolled)
        self.reused.append(recorded)
        return replace(recorded.answer, slot=ask.slot)

    def unprompted_roll(self) -> Rolled | None:
        asks = (each.ask for each in self.fight.questions if isinstance(each.ask, Roll))
        ready = {
            recorded: ask
            for ask in asks
            if (recorded := self._find(ask)) and recorded not in self._answers.held
        }
        return (
            self.engine_roll(ready[min(ready, key=self._answers.order.__getitem__)])
            if ready
            else None
        )

    def seal(self, value: str) -> str:
        return self._pick or super().seal(value)

    def pick_secret(self, commitment: str) -> Secret | None:
        return self.sealed.get(commitment) or self.replay.ledger.revealed.get(commitment)

    def ensure_seed(self) -> None:
        """Nothing is rolled, so no seed is needed."""

    def _find(self, ask: Ask) -> Recorded | None:
        recorded = self._answers.find(ask)
        return None if recorded in self.reused else recorded

    def _as_carried(self, _: str) -> Fight[Any]:
        """The other fight may have gone on or be gone, so carry from what this log wrote out."""
        joined = next(event for event in self.original.events if isinstance(event, Joined))
        return replace(self.replay.at(self.original.seq), title=joined.carried_from or "")


class _Rejudged(Rerun):
    def is_lost(self, slot: Slot, commitment: str) -> bool:
        return PickLost(slot) in self.original.events and PickLost(slot) not in self.events

    def reveal_seeds(self) -> None:
        """Seeds are no matter for the rules."""


def rejudge(engine: Engine, entry: Entry) -> list[Event]:
    """Judge an entry from its stored parent, so that one difference does not cause the next."""
    fight = replace(engine.replay.at(entry.parent), head=entry.seq)
    draft = _Rejudged(engine, RecordedAnswers([entry]), entry, fight)
    ask_lost_picks_again(draft)
    command = draft.command()
    assert command, "a stored answer's question is open in the stored parent"
    judge(draft, replace(command, label=None))
    return without_seeds(draft.events)


def without_seeds(events: Iterable[Event]) -> list[Event]:
    return [e for e in events if not isinstance(e, SeedCommitted | SeedPublished | SeedRevealed)]
