"""Making an amendment's entries. `amend` stores them, and the audit compares them with a log's."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import judge
from sandlog.commands.engine.progress import tracked
from sandlog.commands.engine.sources import SeededDice
from sandlog.commands.engine.verbs.answers import Answering, RollDice, answer_line
from sandlog.commands.engine.verbs.fight import Open
from sandlog.commands.engine.verbs.notes import Note, Unseal
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOT_AMENDABLE, NOT_ASKED
from sandlog.commands.rules.newcomers import newcomers
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.typed_rolls import TypedRoll, written_in
from sandlog.commands.rules.typed_rolls import example as example_of
from sandlog.events.asks import Answer, Ask, Choice, Pick, Picked, Roll, Rolled
from sandlog.events.base import Data, Event
from sandlog.events.chain import Secret
from sandlog.events.core import Annotation, HeadMoved, Narrated, Ruled
from sandlog.events.entry import Entry
from sandlog.projections.history.amendments import AmendmentPlan
from sandlog.projections.history.fates import fate_of, last_version
from sandlog.projections.history.renames import joining, paired, renames_in
from sandlog.projections.history.tree import History
from sandlog.projections.state.fight import Fight, Question
from sandlog.projections.text.english import counted
from sandlog.projections.text.spelling import folded
from sandlog.projections.views.sentences import demand, typed_as
from .rejudge import RecordedAnswer, RecordedAnswers, RecordedDice, addressed_to, stored_command


class AmendmentIO(Protocol):
    """Supplies the dice and answers that the log does not have, and receives the new entries."""

    def source(self) -> SeededDice:
        """Give the source of the next entry's new secrets, seeds and engine rolls."""

    def answer(self, ask: Ask, *, is_the_engines: bool) -> Command | None:
        """Give a line for a new question, or None to stop there."""

    def write(self, draft: Draft, line: str, **marks: Any) -> Entry:
        """Put the next entry into the engine."""


class SkippedLine(Data, frozen=True):
    """A line that is no longer legal."""

    seq: int
    line: str
    reason: str
    rules: list[str]


class StoppedLine(SkippedLine, frozen=True):
    """The line at which an amendment stopped. `left` counts the entries that were not replayed."""

    left: int


class NewQuestion(Data, frozen=True):
    """A question that only the amended fight asks. `asked` is the verb that answers it.

    If it is the `engines`, the engine answers it unasked when the amendment is kept.
    """

    who: str
    asked: str
    text: str
    example: str
    options: tuple[str, ...] = ()
    engines: bool = False


def check_plan(history: History, plan: AmendmentPlan) -> None:
    seq, hint = plan.entry, "`sandlog log` lists the entries."
    if history[seq].aside:
        fault = "is no entry of play"
        if history.anchor(seq) != seq:
            hint = f"To withdraw a note: retract {seq}"
    elif not history.is_live(seq):
        fate = fate_of(history, last_version(history, seq))
        fault = f"has been {fate.text if fate else 'undone'}"
        hint = f"Make its line the live one first: sandlog switch {history.tip(seq)}"
    elif plan.how == "insert" and history[seq].is_opening:
        fault, hint = "opens the fight", "Insert the line before the entry that follows it."
    elif seq == 1 and (plan.how == "drop" or opening_of(history) != 1):
        fault = "opens the fight"
    else:
        return
    raise NOT_AMENDABLE.refusal(f"#{seq} {fault}.", hint)


def opening_of(history: History) -> int:
    """Give the live entry that sets the fight's title: the first, or its amendment."""
    return max(seq for seq in history.line[:2] if seq == 1 or history[seq].is_opening)


class Amender:
    def __init__(self, engine: Engine, plan: AmendmentPlan, io: AmendmentIO) -> None:
        self._engine, self._plan, self._io = engine, plan, io
        self._history = history = engine.replay.history
        check_plan(history, plan)
        self._originals = [each for each in history.line if each >= plan.entry]
        self._aside = len(history) + 1
        self._notes = history.notes()
        self._secrets: dict[str, Secret] = {}
        self._rulings_waive_all = False
        """In an amendment of format 1, a ruling waives whatever its line has come to break."""
        self.answers = answers = RecordedAnswers(history.live(plan.entry - 1))
        self._was_asked = {
            question.ask.slot
            for each in self._originals
            for question in engine.replay.at(each).questions
        } - {each.answer.slot for each in answers.unused()}
        picks = [each.answer for each in answers.unused() if isinstance(each.answer, Picked)]
        # Such an action's picks wait for a phrase, so playing it again reveals none.
        by_post = {each.slot.action for each in picks if each.posted}
        self._unrevealed = {
            each
            for each in answers.unused()
            if isinstance(each.answer, Picked)
            and each.answer.slot.action not in by_post
            and each.answer.commitment not in engine.replay.ledger.revealed
        }
        self.played: dict[int, int] = {}
        """The new number of each entry that was played again, or replaced."""
        self.own: Entry | None = None
        """The entry of the line that was given."""
        self.warnings: list[str] = []
        """Warnings about the new lines. Replayed lines give none."""
        self.skipped: list[SkippedLine] = []
        self.waits_for: NewQuestion | None = None
        self.reached = plan.entry
        """The last of the old entries that has been dealt with."""

    def rewind(self) -> None:
        """Write the amendment's first aside, which moves the head to before the amended entry."""
        draft = self._engine.draft()
        if self._plan.ruling:
            draft.emit(Ruled(self._plan.ruling))
        draft.emit(HeadMoved(self._history[self._plan.entry].parent or 1))
        aside = self._io.write(draft, self._plan.line, aside=True)
        self._rulings_waive_all = aside.format == 1
        self.answers.keeps_more = aside.format >= 3

    def run(self, command: Command | None) -> StoppedLine | None:
        """Apply the new line, which is None for a drop, and replay the later entries."""
        last = self._begin(command)
        later = self._originals[self._plan.how != "insert" :]
        for index, seq in enumerate(tracked(later, "Playing again")):
            original, left = self._history[seq], len(later) - index
            self._answer_new_questions()
            if question := self.waits_for:
                reason = f"It waits for {question.text}, which nobody gave."
                return StoppedLine(*last, reason, [], left)
            try:
                self._copy(original)
                last = seq, original.line
            except Refusal as refusal:
                if not self._plan.skip:
                    return StoppedLine(seq, original.line, refusal.message, refusal.rules, left)
                self.skipped.append(SkippedLine(seq, original.line, refusal.message, refusal.rules))
            self.reached = seq
        self._answer_new_questions()
        return None

    def _begin(self, command: Command | None) -> tuple[int, str]:
        """Replace, insert or drop the line. Give the entry and line to report if it stops here."""
        first = self._history[self._plan.entry]
        if command is None:
            self.answers.dropped = first.seq
        elif self._plan.how == "insert":
            self.own, self.reached = self._add(command), first.parent or 1
            return first.seq, self.own.line
        elif first.is_opening:
            self.own = self._reopen(first, command)
        else:
            self.own = self._replace(first, replace(command, label=command.label or first.label))
        return first.seq, first.line

    def _reopen(self, old: Entry, command: Command) -> Entry:
        engine = self._engine
        opened = engine.grammar.parse_stored(self._history[1].line)
        assert isinstance(opened, Open)
        draft = engine.draft()
        line = engine.grammar.line(opened.corrected(draft, command))
        entry = self._io.write(draft, line, amends=old.seq)
        self.played[old.seq] = entry.seq
        if old.seq != 1:  # The first entry stays live, and so do the notes on it.
            self._copy_notes(old.seq)
        return entry

    def _replace(self, original: Entry, command: Command) -> Entry:
        self.answers.amended = original.seq
        draft, source = self._draft(original)
        if self._plan.ruling:
            self.answers.released = original.seq
        if isinstance(command, Join) and self.answers.keeps_more:
            names = [each.who for each in newcomers(command.names)]
            self.answers.renamed = paired(joining(self._history, original.seq), names)
        entry = self._write(draft, source, command, amends=original.seq)
        if self.answers.renamed:  # With `from=`, the other fight's spelling counts.
            self.answers.renamed = renames_in(self._history, entry)
        self.played[original.seq] = entry.seq
        self._copy_notes(original.seq)
        return entry

    def _copy(self, original: Entry) -> None:
        draft, source = self._draft(original)
        is_secret = self._unrevealed.intersection(_own_answer(original))
        if not is_secret and (command := stored_command(original, draft, source)):
            self.played[original.seq] = self._write(draft, source, command, copies=original.seq).seq
        self._copy_notes(original.seq)

    def _add(self, command: Command, *, may_roll: bool = False) -> Entry:
        draft, source = self._draft(None)
        source.may_roll = may_roll
        return self._write(draft, source, command, added=self._aside)

    def _draft(self, original: Entry | None) -> tuple[Draft, RecordedDice]:
        fresh = self._io.source()
        fresh.amendment = self._aside
        source = RecordedDice(self._engine, self.answers, fresh)
        source.sealed.update(self._secrets)
        draft = self._engine.draft(source)
        self.answers.copies[draft.seq] = original.seq if original else draft.seq
        if original:
            self.answers.held.difference_update(_own_answer(original))
        return draft, source

    def _write(self, draft: Draft, source: RecordedDice, command: Command, **marks: int) -> Entry:
        command = judge(draft, command)
        if "copies" not in marks:
            self.warnings += draft.warnings
        elif not self._rulings_waive_all:
            _check_ruling(draft, self._history[marks["copies"]])
        # An answer that the new line gives is replaced, not dropped.
        asks = _answered(self._engine.replay.fight, draft.events)
        for recorded in (*source.reused, *filter(None, [*map(self.answers.replaced_in, asks)])):
            self.answers.use(recorded)
        self._secrets = source.sealed
        if not source.may_roll:
            command = _with_typed_dice(
                command, draft, source.rolls, strictly=self.answers.keeps_more
            )
        line = self._engine.grammar.line(command)
        return self._io.write(draft, line, label=command.label, **marks)

    def _copy_notes(self, seq: int) -> None:
        engine, copies = self._engine, {seq: self._history.head}
        for note in self._notes.get(seq, ()):
            event = next(each for each in note.events if isinstance(each, Annotation))
            if event.on not in copies:
                continue
            event = replace(event, on=copies[event.on])
            command = engine.grammar.parse_stored(note.line)
            if isinstance(event, Narrated):
                if not (action := self._history.live_version(event.action)):
                    continue
                event = replace(event, action=action)
                command = replace(command, entry=str(action))
            elif isinstance(command, Unseal):
                command = replace(command, note=str(event.on))
            elif isinstance(command, Note) and command.on:
                command = replace(command, on=str(event.on))
            draft = engine.draft()
            draft.emit(event)
            line = engine.grammar.line(command)
            copies[note.seq] = self._io.write(
                draft, line, label=note.label, aside=True, copies=note.seq
            ).seq

    def _answer_new_questions(self) -> None:
        while questions := self._new_questions():
            engines = self.answers.is_the_engines(ask := questions[0].ask)
            if (command := self._io.answer(ask, is_the_engines=engines)) is None:
                self.waits_for = self._described(ask, engines=engines)
                return
            command = self._addressed_to_new(command, questions)
            self._add(command, may_roll=isinstance(command, RollDice) and not command.own_dice())

    def _described(self, ask: Ask, *, engines: bool) -> NewQuestion:
        owed = demand(self._engine.game.model, self._engine.replay.fight, ask)
        example = answer_line(ask) + (f" {ask.options[0]}" if isinstance(ask, Pick) else "")
        if isinstance(ask, Roll) and (smaller := self.answers.outgrown(ask)):
            faces = example_of(ask).split(",")[len(smaller.faces) :]
            owed += f", of which {typed_as(smaller)} stand: {counted(len(faces), 'more face')}"
            example = f"{ask.verb} {ask.slot.who} {','.join(faces)}"
        options = ask.options if isinstance(ask, Choice | Pick) else ()
        return NewQuestion(ask.slot.who, ask.verb, owed, example, options, engines)

    def _with_old_faces(self, command: Answering, ask: Ask) -> Answering:
        """Complete an answer that gives only the dice by which a pool has grown."""
        smaller = self.answers.outgrown(ask)
        if smaller and isinstance(command, RollDice) and isinstance(command.dice, tuple):
            whole = TypedRoll((*smaller.faces, *command.dice))
            if isinstance(ask, Roll) and whole.fits(ask):
                return replace(command, dice=whole.numbers)
        return command

    def _new_questions(self) -> list[Question]:
        """Find the open questions that are new, or whose recorded answer no longer fits."""
        return [
            each
            for each in self._engine.replay.fight.questions
            if self.answers.original(each.ask.slot) not in self._was_asked
            and not self.answers.find(each.ask)
        ]

    def _addressed_to_new(self, command: Command, questions: list[Question]) -> Command:
        """Address an answer to a new question, not to one whose recorded answer comes later."""
        fight, verb = self._engine.replay.fight, command.verb()
        if isinstance(command, Answering):
            for each in questions:
                if (each.ask.verb, folded(each.ask.slot.who)) == (verb, folded(command.who)):
                    whole = self._with_old_faces(replace(command, for_=None), each.ask)
                    return addressed_to(whole, each, fight)
        ask = questions[0].ask
        owed = demand(self._engine.game.model, fight, ask)
        hint = f"The next answer must begin: {ask.verb} {ask.slot.who}"
        raise NOT_ASKED.refusal(f"The amendment waits for {owed}.", hint)


def _check_ruling(draft: Draft, original: Entry) -> None:
    """Refuse a replayed line whose ruling would now waive more rules than it did.

    A ruling that let someone flee a melee must not let them flee now that they are dead.
    """
    waived = _waived(original.events)
    rules = (draft.game.rule_named(each) for each in _waived(draft.events) if each not in waived)
    message = "It now breaks a rule that its ruling was not given for."
    if breaches := [rule.broken(message) for rule in rules if rule]:
        raise draft.game.rules.restated(Refusal(breaches), draft.fight.settings)


def _waived(events: Sequence[Event]) -> list[str]:
    return [rule for event in events if isinstance(event, Ruled) for rule in event.waived]


def _own_answer(entry: Entry) -> list[RecordedAnswer]:
    return [RecordedAnswer(entry.seq, answer) for answer in entry.answers[:1]]


def _answered(before: Fight, events: Sequence[Event]) -> list[Ask]:
    """Give the questions that these events answer, including any that they also ask."""
    asks = [*(q.ask for q in before.questions), *(e for e in events if isinstance(e, Ask))]
    slots = {event.slot for event in events if isinstance(event, Answer)}
    return [ask for ask in asks if ask.slot in slots]


def _with_typed_dice(
    command: Command, draft: Draft, rolls: list[Rolled], *, strictly: bool
) -> Command:
    """Put reused typed dice back on the command's line, where they were first typed.

    Before format 3, they could land on a line that did not ask for them.
    """
    if isinstance(command, RollDice) and not command.own_dice():
        own = rolls.pop(0)
        command = command.written_with(own) if own.source == "typed" else command
    first = next(iter(rolls), None)
    # `roll=` answers only a question that its own line asks.
    asked = [e.slot for e in draft.events if isinstance(e, Roll) and e.slot.who == command.actor]
    if strictly and first and first.slot not in asked[:1]:
        return command
    if asked and first and first.source == "typed" and first.slot.who == command.actor:
        free = not (command.typed() or command.secretive)
        if free and not (isinstance(command, RollDice) and first.sum is None):
            return replace(command, **written_in(first, "roll"))
    return command
