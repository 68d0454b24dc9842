"""`amend`: reading the referee's request, running the amendment, and reporting what changed."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import clarified
from sandlog.commands.engine.script import with_defaults
from sandlog.commands.engine.sources import TableDice
from sandlog.commands.engine.verbs.answers import ANSWERS, RollDice
from sandlog.commands.notation.grammar import verb_of
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOT_AMENDABLE
from sandlog.commands.rules.value_types import TEXT, quoted
from sandlog.events import limits
from sandlog.events.asks import Ask, Chosen, Roll, Rolled
from sandlog.events.base import Data
from sandlog.events.entry import Entry
from sandlog.events.errors import CheckFailed, InputError, SandlogError, located, option
from sandlog.projections.history.amendments import AmendmentPlan, How
from sandlog.projections.history.renames import with_names
from sandlog.projections.story.own_words import own_words
from sandlog.projections.text.english import counted
from sandlog.projections.text.spelling import folded
from sandlog.projections.views.doubt_words import ReasonDue, reasons_owed
from sandlog.projections.views.paths import Change, changes
from sandlog.projections.views.sentences import purpose, typed_as
from .amender import Amender, NewQuestion, SkippedLine, StoppedLine, check_plan, opening_of
from .rejudge import RecordedAnswer


class AmendmentRequest(NamedTuple):
    """What the referee asks for. `answers` are for the questions that are new, in order."""

    reference: str
    line: str | None = None
    insert: bool = False
    drop: bool = False
    skip: bool = False
    answers: Sequence[str] = ()
    ruling: str | None = None


class ChangedEntry(Data, frozen=True):
    """An entry whose outcome the amendment changes, or which it adds."""

    seq: int
    line: str
    before: list[str]
    after: list[str]


class UnusedAnswer(Data, frozen=True):
    seq: int
    who: str
    text: str


class OutdatedNarration(Data, frozen=True):
    """The narration in entry `seq`, of an `action` whose outcome the amendment changes."""

    seq: int
    action: int
    text: str


class AmendmentResult(Data, frozen=True):
    """What an amendment did. `differences` compares the old and new states after entry `reached`.

    `line` is the new line or, for a drop, the dropped one. `added` are the entries with no
    original: an inserted line, and new answers. `waits_for` is the first new question left open,
    and `answered` counts the given answers that were used. A name that is only `renamed` in an
    entry is no change.
    """

    seq: int
    line: str
    changed: list[ChangedEntry]
    dropped: list[UnusedAnswer]
    stopped: StoppedLine | None
    reached: int
    differences: list[Change]
    state: dict[str, Any]
    old_head: int
    how: How
    skipped: list[SkippedLine]
    added: list[ChangedEntry]
    answered: int
    waits_for: NewQuestion | None
    unnarrated: list[OutdatedNarration]
    warnings: list[str]
    kept: bool = False
    reasons_due: list[ReasonDue] = []
    renamed: dict[str, str] = {}


def amend_stored(
    repo: FightRepository, request: AmendmentRequest, *, keep: bool, partial: bool
) -> AmendmentResult:
    """Store the result only with `keep` and, if it stops early, only with `partial` too."""
    if partial and not keep:
        message = f"{option('partial')} goes with {option('keep')}."
        raise InputError(message, "Give both, or neither.")
    if not keep:
        return preview_amendment(repo.read(), request)
    with repo.writing() as engine:
        return keep_amendment(engine, request, partial=partial)


def preview_amendment(engine: Engine, request: AmendmentRequest) -> AmendmentResult:
    """The engine is left amended, and must not be stored."""
    engine.bounded = False
    return _amend(engine, request, _RefereeIO(engine, request.answers, may_roll=False))


def keep_amendment(engine: Engine, request: AmendmentRequest, *, partial: bool) -> AmendmentResult:
    """If this fails, the engine is left half amended, and must be thrown away."""
    referee, before = _RefereeIO(engine, request.answers, may_roll=True), len(engine.links)
    try:
        result = _amend(engine, request, referee)
        if (stop := result.stopped) and not partial:
            raise CheckFailed(
                f"The amendment stops at #{stop.seq}, {stop.line}\n{stop.reason}",
                f"{remedy(result)}\n"
                f"Or add {option('partial')} to keep it as far as it goes, and play on from there.",
            )
    except SandlogError:
        if not referee.has_rolled:
            raise
        raise CheckFailed(
            "The amendment does not go through after the engine's roll, so nothing is stored. "
            "To say more would give away a die that is still to come.",
            f"Add {option('partial')} to keep it as far as it goes, with no answer after the roll.",
        ) from None
    return replace(result, kept=True, reasons_due=reasons_owed(engine.replay, before))


def remedy(result: AmendmentResult) -> str:
    """Say how an amendment could go on from where it stopped."""
    if not (question := result.waits_for):
        return f"Add {option('skip')} to leave out the lines that are no longer legal."
    typed = f"Add {option('answer', quoted(question.example))}, or the like."
    if question.asked == Roll.verb:
        keep, roll = option("keep"), option("answer", Roll.verb)
        return f"{typed} With {keep}, {roll} leaves new rolls to the engine."
    return typed


def _amend(engine: Engine, request: AmendmentRequest, referee: "_RefereeIO") -> AmendmentResult:
    history = engine.replay.history
    plan, old_head, old_length = _plan(engine, request), history.head, len(history)
    check_plan(history, plan)
    command = _command(engine, plan, request.line)
    replaces_a_roll = (plan.how, history[plan.entry].verb) == ("replace", Roll.verb)
    if plan.ruling and replaces_a_roll and isinstance(command, RollDice) and not command.own_dice():
        # Only the answer to a new question can be a new engine roll.
        plan, command = plan._replace(how="drop"), None
        referee.answers.append(Roll.verb)
    amender = Amender(engine, plan, referee)
    narrated = _narrations(engine)
    amender.rewind()
    stop = amender.run(command)
    if referee.answers and not (stop or amender.waits_for or referee.leaves_rolls):
        raise InputError(
            f"No new question is left for {counted(len(referee.answers), 'answer')}.",
            "Leave off the last answer. Questions that were answered before keep their answers.",
        )
    view, unused = engine.view(), amender.answers.unused()
    renamed, then = amender.answers.renamed, engine.view(at=amender.reached).state()
    still_narrated = _narrations(engine)
    new = (each for each in history.live(old_length) if each.added)
    return AmendmentResult(
        plan.entry,
        (amender.own or history[plan.entry]).line,
        list(_changed_entries(engine, amender.played, renamed)),
        [_unused(engine, each) for each in unused if each.entry <= amender.reached],
        stop,
        amender.reached,
        changes(with_names(then, renamed), view.state()),
        view.state(),
        old_head,
        plan.how,
        amender.skipped,
        [ChangedEntry(each.seq, each.line, [], view.outcome(each)) for each in new],
        max(0, len(request.answers) - len(referee.answers)),
        amender.waits_for,
        [words for first, words in narrated.items() if first not in still_narrated],
        amender.warnings,
        renamed=renamed,
    )


def _narrations(engine: Engine) -> dict[int, OutdatedNarration]:
    """Give the narrations that are not outdated, keyed by their original entry numbers."""
    first_played = engine.replay.history.first_played
    return {
        first_played(words.seq): OutdatedNarration(words.seq, words.action, words.text)
        for words in own_words(engine.replay)
        if not words.outdated
    }


def _plan(engine: Engine, request: AmendmentRequest) -> AmendmentPlan:
    if request.insert and request.drop:
        message = f"amend takes {option('insert')} or {option('drop')}, not both."
        raise InputError(message, "Keep one of them.")
    limits.ANSWERS.check(len(request.answers))
    history, seq = engine.replay.history, engine.find(request.reference)
    seq = history.live_version(seq) or seq
    how: How = "insert" if request.insert else "drop" if request.drop else "replace"
    seq = opening_of(history) if seq == 1 and how == "replace" else seq
    if request.ruling is None:
        return AmendmentPlan(seq, how, request.skip)
    with located(option("ruling")):
        (reason,) = tokens(quoted(request.ruling))
        return AmendmentPlan(seq, how, request.skip, TEXT.read(reason.value))


def _command(engine: Engine, plan: AmendmentPlan, line: str | None) -> Command | None:
    if plan.how == "drop":
        if line is not None:
            raise InputError(f"{option('drop')} takes no line.", "Leave the line out.")
        return None
    old = engine.replay.history[plan.entry]
    now = f"#{plan.entry} is now: {old.line}"
    if not (words := tokens(line or "")):
        raise InputError(f"amend needs a new line, or else {option('drop')}.", now)
    if plan.how == "replace" and old.is_opening and verb_of(words) != "fight":
        raise NOT_AMENDABLE.refusal("That entry opens the fight.", now)
    if verb_of(words) == "fight":
        words = with_defaults(words, {"rules": engine.game.name, "dice": engine.replay.fight.dice})
    command = engine.read(words)
    if command.aside:
        raise InputError("An amendment is a line of play.", now)
    return clarified(engine.draft(instead_of=old), command)


class _RefereeIO:
    """The `AmendmentIO` of a real amendment: it reads the given answers, and appends entries."""

    def __init__(self, engine: Engine, answers: Sequence[str], *, may_roll: bool) -> None:
        self._engine, self._may_roll = engine, may_roll
        self.answers = deque(answers)
        self.has_rolled = False

    @property
    def leaves_rolls(self) -> bool:
        """A last answer that is just `roll` leaves every further roll to the engine."""
        return len(self.answers) == 1 and folded(self.answers[0].strip()) == Roll.verb

    def source(self) -> TableDice:
        return TableDice(self._engine.replay, self._engine.secrets)

    def answer(self, ask: Ask, *, is_the_engines: bool) -> Command | None:
        if is_the_engines and self._may_roll and not self.answers:
            self.answers.append(Roll.verb)
        elif is_the_engines and self._may_roll and not self._is_a_roll(self.answers[0], ask):
            self.has_rolled = True
            return RollDice(ask.slot.who)
        if not self.answers or (self.leaves_rolls and not isinstance(ask, Roll)):
            return None
        command = self._read(self.answers[0], ask)
        if isinstance(command, RollDice) and not command.own_dice():
            if not self._may_roll:
                return None
            self.has_rolled = True
        if not self.leaves_rolls:
            self.answers.popleft()
        return command

    def write(self, draft: Draft, line: str, **marks: Any) -> Entry:
        return self._engine.append(draft, line, **marks)

    def _is_a_roll(self, text: str, ask: Ask) -> bool:
        command = self._read(text, ask)
        return isinstance(command, RollDice) and folded(command.who) == folded(ask.slot.who)

    def _read(self, text: str, ask: Ask) -> Command:
        """The verb and the name may be left off an answer."""
        words = tokens(text)
        if not words:
            raise InputError("An answer is empty.", f"Begin it: {ask.verb} {ask.slot.who}")
        if verb_of(words) not in ANSWERS:
            words = tokens(f"{ask.verb} {ask.slot.who} {text}")
        elif len(words) == 1:
            words = tokens(f"{text} {ask.slot.who}")
        return self._engine.read(words)


def _changed_entries(
    engine: Engine, played: dict[int, int], renamed: dict[str, str]
) -> Iterator[ChangedEntry]:
    view, history, replay = engine.view(), engine.replay.history, engine.replay
    for seq, copy in played.items():
        before, after = view.outcome(history[seq]), view.outcome(history[copy])
        changed = after not in (before, with_names(before, renamed))
        if history[seq].is_opening:
            old, new = replay.at(seq), replay.at(copy)
            changed = (old.title, old.dice) != (new.title, new.dice)
        if changed:
            line = history[seq if history[copy].copies else copy].line
            yield ChangedEntry(seq, line, before, after)


def _unused(engine: Engine, recorded: RecordedAnswer) -> UnusedAnswer:
    answer, replay = recorded.answer, engine.replay
    reason = purpose(replay.model, replay.at(recorded.entry), answer.slot)
    if isinstance(answer, Rolled):
        what = f"roll of {typed_as(answer)}"
    else:
        what = f"choice of {answer.option}" if isinstance(answer, Chosen) else "secret pick"
    return UnusedAnswer(recorded.entry, answer.slot.who, f"{answer.slot.who}'s {what} for {reason}")
