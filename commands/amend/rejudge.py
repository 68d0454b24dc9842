"""Judging stored commands again with their recorded answers, for amending and auditing."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from sandlog.commands.analysis.what_if import AlternativeRules
from sandlog.commands.engine.draft import Draft, OtherFight, OtherFights
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import judge
from sandlog.commands.engine.resolve import ask_lost_picks_again
from sandlog.commands.engine.sources import AnswerSource, SeededDice, StoredDice
from sandlog.commands.engine.verbs import grammar_of
from sandlog.commands.engine.verbs.answers import (
    ANSWERS,
    Answering,
    PickOption,
    RollDice,
    answer_line,
)
from sandlog.commands.engine.verbs.house import rebuilt_house_source
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOT_ASKED
from sandlog.commands.rules.newcomers import as_ranges, newcomers
from sandlog.events.asks import Answer, Ask, Picked, PickLost, PickWithdrawn, Roll, Rolled, Slot
from sandlog.events.base import Event
from sandlog.events.core import Followed, Joined, SeedCommitted, SeedPublished, SeedRevealed
from sandlog.events.entry import Entry
from sandlog.events.rolls import fitted, has_grown
from sandlog.projections.state.fight import Fight, Question
from sandlog.projections.state.fold import advance
from sandlog.projections.text.spelling import match
from sandlog.projections.text.value_type import COMBATANT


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
        self.released: int | None = None
        """The entry whose engine rolls a ruling has set aside."""
        self.keeps_more = False
        """From format 3, a roll outlasts a change in its pool, and a sealed pick is not lost."""
        self.renamed: dict[str, str] = {}
        """The new names of those whose `join` is amended, by their old ones."""
        self.lost: set[Slot] = set()
        self._unused: dict[int, list[RecordedAnswer]] = {}
        self.order: dict[RecordedAnswer, int] = {}
        for entry in entries:
            self.lost.update(each.slot for each in entry.every(PickLost))
            for index, answer in enumerate(entry.answers):
                recorded = RecordedAnswer(entry.seq, answer)
                self._unused.setdefault(answer.slot.action, []).append(recorded)
                self.order[recorded] = len(self.order)
                if index == 0 and ANSWERS.get(entry.verb) is type(answer):
                    self.held.add(recorded)

    def unused(self) -> list[RecordedAnswer]:
        return [each for each in self.order if each in self._unused[each.answer.slot.action]]

    def original(self, slot: Slot) -> Slot:
        if self.renamed:
            old = {new: old for old, new in self.renamed.items()}.get
            slot = replace(
                slot, who=old(slot.who, slot.who), about=old(slot.about or "", slot.about)
            )
        return replace(slot, action=self.copies.get(slot.action, slot.action))

    def find(self, ask: Ask) -> RecordedAnswer | None:
        return next((each for each in self._alike(ask) if self._fits(each, ask)), None)

    def replaced_in(self, ask: Ask) -> RecordedAnswer | None:
        """Give what a new answer takes the place of: one that fits, or a roll that it extends."""
        is_redone = self.outgrown(ask) or self.is_the_engines(ask)
        return self.find(ask) or (self._alike(ask)[0] if is_redone else None)

    def outgrown(self, ask: Ask) -> Rolled | None:
        """Give the roll that is on record for the first of a question's dice."""
        if not (self.keeps_more and isinstance(ask, Roll)):
            return None
        rolls = (each.answer for each in self._alike(ask) if not self._is_released(each))
        return next((r for r in rolls if isinstance(r, Rolled) and has_grown(r, ask.dice)), None)

    def is_the_engines(self, ask: Ask) -> bool:
        """Say whether a new question only has the engine add to its roll, or make it again."""
        roll = self.outgrown(ask)
        return roll.source == "engine" if roll else any(map(self._is_released, self._alike(ask)))

    def _alike(self, ask: Ask) -> list[RecordedAnswer]:
        slot = self.original(ask.slot)
        alike = [
            each
            for each in self._unused.get(slot.action, ())
            if each.entry != self.dropped
            and type(each.answer) is ANSWERS[ask.verb]
            and replace(each.answer.slot, about=slot.about) == slot
            # The amended line may have another target, and still be the same attack.
            and (each.answer.slot.about == slot.about or slot.action == self.amended)
        ]
        return sorted(alike, key=lambda each: each.answer.slot != slot)

    def _fits(self, recorded: RecordedAnswer, ask: Ask) -> bool:
        roll = recorded.answer
        if not (isinstance(roll, Rolled) and isinstance(ask, Roll)):
            return True
        shrinks = self.keeps_more and not has_grown(roll, ask.dice) and fitted(roll, ask, None)
        return bool(roll.dice == ask.dice or shrinks) and not self._is_released(recorded)

    def _is_released(self, recorded: RecordedAnswer) -> bool:
        roll = recorded.answer
        is_its_own = self.released in (recorded.entry, roll.slot.action)
        return is_its_own and isinstance(roll, Rolled) and roll.source == "engine"

    def use(self, recorded: RecordedAnswer) -> None:
        some = self._unused[recorded.answer.slot.action]
        if recorded in some:
            some.remove(recorded)


class RecordedDice(AnswerSource):
    """Reuses recorded rolls, and makes new ones only if `may_roll`. It sees no sealed secret."""

    def __init__(self, engine: Engine, answers: RecordedAnswers, fresh: SeededDice) -> None:
        """`fresh` supplies new dice and secrets."""
        self.sealed = fresh.sealed
        self.secrets = ChainMap(self.sealed, engine.replay.ledger.revealed)
        self.answers = answers
        self.reused: list[RecordedAnswer] = []
        self.rolls: list[Rolled] = []
        """The reused rolls, each with as many faces as it has now."""
        self.may_roll = False
        self.salt = None
        self._fresh = fresh

    def seal(self, value: str) -> str:
        """A pick that is played again keeps its commitment."""
        picks = (each.answer for each in self.reused if isinstance(each.answer, Picked))
        return next((pick.commitment for pick in picks), None) or self._fresh.seal(value)

    def is_lost(self, slot: Slot, commitment: str) -> bool:
        was_lost = not self.answers.keeps_more or self.answers.original(slot) in self.answers.lost
        return was_lost and super().is_lost(slot, commitment)

    def is_found(self, slot: Slot, commitment: str) -> bool:
        return False

    def roll(self, ask: Roll) -> Rolled:
        if (recorded := self._find(ask)) and (roll := self._recorded(ask)):
            self.reused.append(recorded)
            self.rolls.append(roll)
            return roll
        if not self.may_roll:
            message = f"No roll of {ask.dice} is on record for that."
            raise NOT_ASKED.refusal(message, f"Give the dice, like: {answer_line(ask)}")
        fresh, smaller = self._fresh, self.answers.outgrown(ask)
        fresh.salt = self.salt
        if smaller and smaller.source == "typed":
            return fresh.new_roll(ask, smaller.faces)
        return (smaller and fresh.fitted(smaller, ask)) or fresh.roll(ask)

    def recalled(self, ask: Roll) -> Rolled | None:
        return self._recorded(ask) if self.answers.keeps_more else None

    def _recorded(self, ask: Roll) -> Rolled | None:
        roll = recorded.answer if (recorded := self._find(ask)) else None
        return fitted(roll, ask, None) if isinstance(roll, Rolled) else None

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


class _AsStored(RecordedDice):
    """Its `fresh` source has the stored entry, and so also says which picks are lost or found."""

    def is_lost(self, slot: Slot, commitment: str) -> bool:
        return self._fresh.is_lost(slot, commitment)

    def is_found(self, slot: Slot, commitment: str) -> bool:
        return self._fresh.is_found(slot, commitment)


def rejudge(engine: Engine, entry: Entry, what_if: AlternativeRules) -> Draft:
    """Judge an entry under other rules, from its stored parent, so that differences do not cascade.

    A roll that those rules cannot read is left unanswered.
    """
    stored = StoredDice(entry, engine.replay, engine.replay.ledger.revealed, rolls_unasked=False)
    answers, unknown = RecordedAnswers([entry]), what_if.unreadable(entry)
    for roll in unknown:
        answers.use(RecordedAnswer(entry.seq, roll))
    source = _AsStored(engine, answers, stored)
    draft = engine.draft(source, instead_of=entry)
    draft.fight = what_if.applied(draft.fight)
    ask_lost_picks_again(draft)
    if unknown and entry.verb == Roll.verb and entry.answers[0] in unknown:
        return draft
    if not (command := stored_command(entry, draft, source)):
        raise NOT_ASKED.refusal("Nobody is waiting for that answer.")
    judge(draft, replace(command, label=None))
    return draft


def without_seeds(events: Iterable[Event]) -> list[Event]:
    return [e for e in events if not isinstance(e, SeedCommitted | SeedPublished | SeedRevealed)]


def stored_command(entry: Entry, draft: Draft, source: RecordedDice) -> Command | None:
    """Prepare an entry's command for a new draft. Give None if it answers no open question."""
    command = grammar_of(draft.game).parse_stored(entry.line)
    command = replace(command, roll=None, total=None, successes=None)
    if source.answers.renamed:
        command = _with_new_names(draft, command, source.answers.renamed)
    draft.others = rebuilt_other_fights(draft, entry)
    if not isinstance(command, Answering):
        return command
    own, fight = RecordedAnswer(entry.seq, entry.answers[0]), draft.fight
    questions = [*fight.questions]
    if any(isinstance(event, PickWithdrawn) for event in entry.events):
        questions += fight.shown_picks(draft.replay.ledger.revealed)
    question = next((q for q in questions if source.answers.find(q.ask) == own), None)
    if question is None:
        return None
    command = addressed_to(command, question, fight)
    if isinstance(command, RollDice):
        return replace(command, dice=None)
    source.reused.append(own)
    if isinstance(own.answer, Picked) and not own.answer.posted:
        secret = source.secrets.get(own.answer.commitment)
        assert isinstance(command, PickOption)
        return replace(command, option=secret.value if secret else "random")
    return command


def _with_new_names(draft: Draft, command: Command, names: Mapping[str, str]) -> Command:
    def in_group(part: str) -> Iterable[str]:
        members = [each.who for each in newcomers([part])]
        if names.keys().isdisjoint(members):
            return [part]
        members = [names.get(who, who) for who in members]
        is_a_range = members[1:] and all(who[-1].isdigit() for who in members)
        return as_ranges(members) if is_a_range else members

    def respell(kind: str, word: str) -> str:
        parts = (each for part in word.split(",") for each in in_group(part))
        return ",".join(parts) if kind == COMBATANT else word

    command = grammar_of(draft.game).syntax(type(command)).respelled(command, respell)
    values = getattr(command, "values", {})
    if command.takes_terms and (foe := match(values.get("against", ""), names)):
        return replace(command, values=values | {"against": names[foe]})
    return command


def addressed_to(command: Answering, question: Question, fight: Fight) -> Answering:
    """Add `for=` to an answer, unless its question is the one that it would answer anyway."""
    alike = (q for q in fight.owed_by(question.ask.slot.who) if type(q.ask) is type(question.ask))
    if command.for_ or question != next(alike, question):
        return replace(command, for_=str(question.entry))
    return command


def rebuilt_other_fights(draft: Draft, entry: Entry) -> OtherFights:
    """Rebuild an entry's source fight from its events, as the real one may be changed or gone."""

    def other(_: str) -> OtherFight:
        after = advance(draft.game.model.fold, draft.replay.at(entry.parent), entry)
        arrivals = [event for event in entry.events if isinstance(event, Joined)]
        described = {each.who: each.description for each in arrivals if each.description}
        if earlier := entry.first(Followed):
            state = replace(after, title=earlier.title, head=earlier.head)
            other = OtherFight(state, earlier.entries, earlier.fingerprint, descriptions=described)
            return other._replace(thrown_away=earlier.thrown_away)
        if entry.house_rule:
            return OtherFight(rebuilt_house_source(draft.game, entry, after))
        state = replace(after, title=arrivals[0].carried_from or "")
        return OtherFight(state, stand_in=arrivals[0].who, descriptions=described)

    return other
