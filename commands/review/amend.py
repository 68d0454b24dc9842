"""What if that had been right? One entry replaced, and the rest played again with the same dice."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft, find_entry
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import judge
from sandlog.commands.engine.progress import tracked
from sandlog.commands.engine.verbs.answers import RollDice
from sandlog.commands.engine.verbs.notes import Note, Unseal
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.review.record import Recorded, RecordedAnswers, RecordedDice
from sandlog.commands.review.rejudge import stored_command
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOT_AMENDABLE
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.typed_rolls import written_in
from sandlog.events.asks import Ask, Chosen, Picked, Roll, Rolled
from sandlog.events.base import Data, Event
from sandlog.events.chain import Secret
from sandlog.events.core import HeadMoved, Noted, NoteSealed, NoteUnsealed
from sandlog.events.entry import Entry
from sandlog.events.errors import CheckFailed, InputError
from sandlog.projections.contents import Answer, answers_in
from sandlog.projections.fight import Fight, Question
from sandlog.projections.paths import Change, changes
from sandlog.projections.text.sentences import demand, purpose, typed_as


class Retold(Data, frozen=True):
    """An entry that comes out differently."""

    seq: int
    line: str
    before: list[str]
    after: list[str]


class Unused(Data, frozen=True):
    seq: int
    who: str
    text: str


class Halt(Data, frozen=True):
    """`left` counts the entries that were not played again."""

    seq: int
    line: str
    reason: str
    rules: list[str]
    left: int


class Amendment(Data, frozen=True):
    """`differences` compares the new state with the old one after the same entry, `reached`."""

    seq: int
    line: str
    changed: list[Retold]
    dropped: list[Unused]
    stopped: Halt | None
    reached: int
    differences: list[Change]
    state: dict[str, Any]
    old_head: int
    kept: bool = False


def amend_stored(
    repo: FightRepository, reference: str, line: str, *, keep: bool, partial: bool
) -> Amendment:
    """Store the result only with `keep` and, if it stops early, only with `partial` too."""
    if partial and not keep:
        raise InputError("--partial goes with --keep.", "Add --keep, or leave --partial off.")
    if not keep:
        engine = repo.read()
        engine.bounded = False
        return amend(engine, reference, line)
    with repo.writing() as engine:
        result = amend(engine, reference, line)
        if (stop := result.stopped) and not partial:
            raise CheckFailed(
                f"The amendment stops at #{stop.seq}, {stop.line}\n{stop.reason}",
                "Add --partial to keep it as far as it goes, and play on from there.",
            )
        return replace(result, kept=True)


def amend(engine: Engine, reference: str, line: str) -> Amendment:
    """Append the amended line of play to the engine. The caller decides whether to store it."""
    history = engine.replay.history
    seq = find_entry(history, reference)
    _check_amendable(engine, seq)
    command = engine.grammar.parse(words) if (words := tokens(line)) else None
    if command is None or command.aside:
        raise InputError("An amendment is a line of play.", f"#{seq} is now: {history[seq].line}")
    return _Amender(engine, seq).run(command)


def _check_amendable(engine: Engine, seq: int) -> None:
    history = engine.replay.history
    if history[seq].aside or seq == 1:
        what = "opens the fight" if seq == 1 else "is no entry of play"
        raise Refusal([NOT_AMENDABLE.broken(f"#{seq} {what}.", "`sandlog log` lists the entries.")])
    if not history.is_live(seq):
        hint = f"Make its line the live one first: sandlog switch {history.tip(seq)}"
        raise Refusal([NOT_AMENDABLE.broken(f"#{seq} has been undone.", hint)])


class _Amender:
    def __init__(self, engine: Engine, seq: int) -> None:
        self._engine = engine
        self._history = history = engine.replay.history
        self._originals = [each for each in history.line if each >= seq]
        self._answers = RecordedAnswers(history.live(seq - 1))
        self._answers.amended = seq
        self._notes = history.notes()
        self._was_asked = {
            question.ask.slot
            for each in self._originals
            for question in engine.replay.at(each).questions
        } - {each.answer.slot for each in self._answers.unused()}
        self._unrevealed = {
            each
            for each in self._answers.unused()
            if isinstance(each.answer, Picked)
            and each.answer.commitment not in engine.replay.ledger.revealed
        }
        self._played: dict[int, int] = {}
        self._secrets: dict[str, Secret] = {}

    def run(self, command: Command) -> Amendment:
        engine, history = self._engine, self._history
        first, later = history[self._originals[0]], self._originals[1:]
        assert first.parent
        draft = engine.draft()
        draft.emit(HeadMoved(first.parent))
        engine.append(draft, f"amend {first.seq}", aside=True)

        self._play(first, replace(command, label=command.label or first.label))
        reached, stop = first, None
        for index, seq in enumerate(tracked(later, "Playing again")):
            original = history[seq]
            if question := self._unanswerable():
                owed = demand(engine.game.model, engine.replay.fight, question.ask)
                reason = f"It waits for {owed}, which nobody gave."
                stop = Halt(reached.seq, reached.line, reason, [], len(later) - index)
                break
            try:
                self._play(original)
            except Refusal as refusal:
                stop = Halt(
                    original.seq, original.line, refusal.message, refusal.rules, len(later) - index
                )
                break
            reached = original

        view, old = engine.view(), engine.view(at=reached.seq)
        return Amendment(
            first.seq,
            history[self._played[first.seq]].line,
            list(self._retold()),
            [self._unused(each) for each in self._answers.unused() if each.entry <= reached.seq],
            stop,
            reached.seq,
            changes(old.state(), view.state()),
            view.state(),
            self._originals[-1],
        )

    def _play(self, original: Entry, given: Command | None = None) -> None:
        engine, answers = self._engine, self._answers
        own = [Recorded(original.seq, answer) for answer in answers_in(original)[:1]]
        answers.held.difference_update(own)
        source = RecordedDice(engine, answers)
        source.sealed.update(self._secrets)
        draft = engine.draft(source)
        answers.copies[draft.seq] = original.seq
        command = given
        if not (given or self._unrevealed.intersection(own)):
            command = stored_command(original, draft, source)
        if command:
            command = judge(draft, command)
            # An answer that the new line gives is replaced, not dropped.
            replaced = [answers.find(ask) for ask in _answered(engine.replay.fight, draft.events)]
            for recorded in (*source.reused, *filter(None, replaced)):
                answers.use(recorded)
            self._secrets = source.sealed
            marks: dict[str, Any] = {"amends" if given else "copies": original.seq}
            line = engine.grammar.line(_with_typed_dice(command, draft, source.reused))
            self._played[original.seq] = engine.append(
                draft, line, label=command.label, **marks
            ).seq
        self._copy_notes(original.seq)

    def _copy_notes(self, seq: int) -> None:
        engine, copies = self._engine, {seq: self._history.head}
        for note in self._notes.get(seq, ()):
            draft = engine.draft()
            event = next(e for e in note.events if isinstance(e, Noted | NoteSealed | NoteUnsealed))
            draft.emit(replace(event, on=copies[event.on]))
            command = engine.grammar.parse(tokens(note.line))
            if isinstance(command, Unseal):
                command = replace(command, note=str(copies[event.on]))
            elif isinstance(command, Note) and command.on:
                command = replace(command, on=str(copies[event.on]))
            line = engine.grammar.line(command)
            copies[note.seq] = engine.append(
                draft, line, label=note.label, aside=True, copies=note.seq
            ).seq

    def _unanswerable(self) -> Question | None:
        """Find an open question that is new, or whose recorded answer no longer fits."""
        for question in self._engine.replay.fight.questions:
            unanswered = self._answers.original(question.ask.slot) in self._was_asked
            if not (unanswered or self._answers.find(question.ask)):
                return question
        return None

    def _retold(self) -> Iterator[Retold]:
        view, history = self._engine.view(), self._history
        for seq, copy in self._played.items():
            before, after = view.outcome(history[seq]), view.outcome(history[copy])
            if before != after:
                yield Retold(
                    seq, history[seq if history[copy].copies else copy].line, before, after
                )

    def _unused(self, recorded: Recorded) -> Unused:
        answer, replay = recorded.answer, self._engine.replay
        reason = purpose(replay.model, replay.at(recorded.entry), answer.slot)
        if isinstance(answer, Rolled):
            what = f"roll of {typed_as(answer)}"
        else:
            what = f"choice of {answer.option}" if isinstance(answer, Chosen) else "secret pick"
        return Unused(recorded.entry, answer.slot.who, f"{answer.slot.who}'s {what} for {reason}")


def _answered(before: Fight[Any], events: Sequence[Event]) -> list[Ask]:
    """Give the questions that some events answer, whether or not they ask them too."""
    asks = [*(q.ask for q in before.questions), *(e for e in events if isinstance(e, Ask))]
    slots = {event.slot for event in events if isinstance(event, Answer)}
    return [ask for ask in asks if ask.slot in slots]


def _with_typed_dice(command: Command, draft: Draft[Any], reused: list[Recorded]) -> Command:
    """Put back on the line the dice that were typed on it, now that they are known to be used."""
    rolls = [each.answer for each in reused if isinstance(each.answer, Rolled)]
    if isinstance(command, RollDice) and not command.own_dice():
        own = rolls.pop(0)
        command = command.written_with(own) if own.source == "typed" else command
    first = next(iter(rolls), None)
    # `roll=` answers only a question that its own line asks.
    asked = any(isinstance(each, Roll) and each.slot.who == command.actor for each in draft.events)
    if asked and first and first.source == "typed" and first.slot.who == command.actor:
        free = not (command.typed() or command.secretive)
        if free and not (isinstance(command, RollDice) and first.sum is None):
            return replace(command, **written_in(first, "roll"))
    return command
