"""A seat's requests that write. Each is idempotent by its key, and refused if it is stale."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from msgspec.structs import replace

from sandlog.commands.amend.amend import AmendmentRequest, keep_amendment
from sandlog.commands.assist.gestures import own_idling
from sandlog.commands.assist.preview import try_out
from sandlog.commands.assist.shorthand import bare_answer, use_expanded, with_fight_defaults
from sandlog.commands.engine.engine import Engine, Played
from sandlog.commands.engine.script import run_line
from sandlog.commands.engine.verbs.fight import End
from sandlog.commands.engine.verbs.history import Redo, Undo
from sandlog.commands.notation.grammar import ASSERTIONS, verb_of
from sandlog.commands.notation.lexer import Token, text_of
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.rule import Refusal
from sandlog.events.base import Data
from sandlog.events.errors import InputError, SandlogError
from sandlog.events.storage.seats import Receipt, Seat, Seats, TableNotes
from sandlog.projections.state.fight import Fight
from sandlog.projections.views.view import Line
from . import permission, questions, scene
from .log_pages import placed
from .permission import viewer_of
from .remedies import with_remedies
from .table import Table

_Play = Callable[[Engine], Played | None]


class WriteContext(NamedTuple):
    """A request's idempotency key, the `fight` and `entries` that the sender saw, and a `salt`."""

    key: str | None = None
    fight: int | None = None
    seen: int | None = None
    salt: str | None = None


class WriteResult(Data, frozen=True):
    """The reply to a write. `entry` is None for an assertion, which stores nothing."""

    entry: Line | None
    warnings: list[str]
    repeated: bool
    fight: int | None


class StaleRequest(SandlogError):
    """The fight is no longer as the sender saw it."""

    exit_status = 1


class NeedsConfirmation(SandlogError):
    """A typed line would end the fight."""

    exit_status = 1


def do(
    table: Table,
    seat: Seat,
    text: str,
    sent: WriteContext,
    also: Sequence[str] = (),
    *,
    typed: bool = False,
) -> WriteResult:
    """Play a line, and `also` others after it: all of them, or none.

    A `typed` line may be an assertion, and its `end` must be confirmed.
    """
    line, *later = (permission.line_from(seat, each) for each in (text, *also))
    if seat.role == "referee" and verb_of(line) == "fight" and not later:
        return open_fight(table, seat, line, sent)

    def play_expanded(engine: Engine, words: list[Token]) -> Played | None:
        if verb_of(words) in ASSERTIONS:
            if typed and seat.role == "referee":
                return run_line(engine, words)
            raise InputError("An assertion is no line of play.", "Put it in a script.")
        command = engine.read(words)
        if isinstance(command, Undo | Redo) and seat.role == "referee":
            _check_seen(table, sent)
        if typed and isinstance(command, End) and not engine.replay.fight.ended:
            permission.check_referee(seat, "end the fight")
            raise NeedsConfirmation("That would end the fight.", "Send it again without `typed`.")
        try:
            return permission.declare(engine, seat, _salted(engine, command, sent.salt))
        except Refusal as refusal:
            raise with_remedies(engine, seat, refusal, command) from None

    def play_first(engine: Engine) -> Played | None:
        if seat.role != "referee":
            return play_expanded(engine, line)
        if sent.seen is not None and _is_short_answer(engine, line, sent.seen):
            _check_seen(table, sent)
        return use_expanded(engine, _written_out(engine, line), lambda w: play_expanded(engine, w))

    def play(engine: Engine) -> Played | None:
        every = [play_first(engine), *(play_expanded(engine, words) for words in later)]
        warnings = [text for played in every if played for text in played.warnings]
        return every[-1] and Played(every[-1].entry, warnings)

    return _once(table, seat, "\n".join((text, *also)), sent, play)


def answer(table: Table, seat: Seat, name: str, text: str, sent: WriteContext) -> WriteResult:
    def play(engine: Engine) -> Played:
        question = questions.named(engine.current_state(), name, engine.replay.ledger.revealed)
        command = _salted(engine, questions.answer_to(question, text), sent.salt)
        return permission.answer(engine, seat, question.ask, command)

    permission.check_may_write(seat)
    return _once(table, seat, f"{name} {text}", sent, play)


def check_legal(table: Table, seat: Seat, text: str) -> None:
    """Refuse a combatant's action as `do` would, but store nothing if it is legal."""
    engine = table.engine
    command = permission.own_action(engine, seat, text)
    try:
        with permission.redacting_refusals(engine, seat):
            try_out(engine, command, viewer_of(seat))
    except Refusal as refusal:
        raise with_remedies(engine, seat, refusal, command) from None


def amend(
    table: Table, seat: Seat, request: AmendmentRequest, sent: WriteContext, *, partial: bool
) -> WriteResult:
    """Keep an amendment. The reply's entry is the aside that begins it."""

    def play(engine: Engine) -> Played:
        _check_seen(table, sent)
        first = len(engine.links) + 1
        keep_amendment(engine, request, partial=partial)
        return Played(engine.replay.history[first], [])

    permission.check_referee(seat, "correct an entry")
    return _once(table, seat, repr(request), sent, play)


def mark_done(table: Table, seat: Seat, who: str | None, sent: WriteContext, *, done: bool) -> None:
    def mark() -> None:
        engine = table.engine
        _check_fight(table, sent)
        names = list(seat.combatants) if who is None else [engine.combatant(who)]
        for name in names:
            permission.check_plays(seat, name)
        if scene.clock_of(engine, _as_seen(engine, sent.seen)) != scene.clock_of(engine):
            message = "The clock has moved on. Nothing was stored."
            raise StaleRequest(message, "See whose turn it is.")
        before = table.notes
        table.update_notes(lambda notes: scene.marked(engine, notes, names, done=done))
        if not done:
            _take_back_idling(engine, seat, names, before)

    permission.check_may_write(seat)
    change_once(table, seat, repr((who, done)), sent.key, mark)


def _take_back_idling(engine: Engine, seat: Seat, names: list[str], notes: TableNotes) -> None:
    """Undo the passes that went with saying "done", unless play has gone on since."""
    history, done = engine.replay.history, scene.turn_of(engine, notes).done
    marks = {who: notes.done[who].head for who in names if who in done}
    for who in sorted(marks, key=marks.__getitem__, reverse=True):
        idle = engine.game.controls.idle(who)
        if not (idle and history[marks[who]].line == engine.grammar.line(idle)):
            continue
        if marks[who] not in (own := own_idling(engine, seat.author)):
            message = f"Play has gone on since {who} was done, so that stands."
            raise StaleRequest(message, permission.ASK)
        engine.play(Undo(len(own)), by=seat.author)


def change_once(
    table: Table, seat: Seat, request: str, key: str | None, change: Callable[[], None]
) -> None:
    """Change the seats or their notes once, so that a late retry cannot undo a newer change."""
    with table.writing():
        table.catch_up()
        if not table.stored.receipt(seat, key, request):
            change()
            table.stored.remember(seat, key, request, Receipt(table.fight or 0, 0))


def open_fight(
    table: Table, seat: Seat, line: list[Token], sent: WriteContext, *, bring: bool = True
) -> WriteResult:
    """Open a fight, and `bring` every link there. A refused first fight leaves no file behind."""
    home, request = table.home, text_of(line)
    repo = home.repo
    with repo.store.writing() if home.fight else nullcontext():
        if home.fight:
            home.catch_up()
            if receipt := home.stored.receipt(seat, sent.key, request):
                return _repeated(table, seat, receipt)
            _check_fight(table, sent)
            line = with_fight_defaults(line, table.engine, str(table.fight))
        engine, (played,) = repo.begin(text_of(line))
        with repo.store.writing(create=True) as store:
            there = Seats(store, fight := repo.create(engine))
            if bring or not home.fight:
                home.move_links_to(fight)
            else:
                # `create` moves the links if this follows the served fight, so put them back.
                there.replace([])
                there.keep(TableNotes())
                home.stored.replace(home.seats)
                home.stored.keep(home.notes)
                store.use(home.fight)
            there.remember(seat, sent.key, request, Receipt(fight, 1))
    return WriteResult(engine.view().line(played.entry), played.warnings, False, fight)


def _once(table: Table, seat: Seat, request: str, sent: WriteContext, play: _Play) -> WriteResult:
    """Play a request once. Its key is stored with the entry, so this holds across a restart."""
    with table.writing() as engine:
        if receipt := table.stored.receipt(seat, sent.key, request):
            return _repeated(table, seat, receipt)
        _check_fight(table, sent)
        if not (played := play(engine)):
            return WriteResult(None, [], False, table.fight)
        receipt = Receipt(table.fight or 0, played.entry.seq)
        table.stored.remember(seat, sent.key, request, receipt)
        # An error must mean that nothing was stored, so the reply is made before the commit.
        view = engine.view(viewer_of(seat))
        told = placed(view, view.told(played.entry))
    warnings = played.warnings if seat.role == "referee" else []
    return WriteResult(told, warnings, False, receipt.fight)


def _salted(engine: Engine, command: Command, salt: str | None) -> Command:
    takes_one = "salt" in engine.grammar.syntax(type(command)).options
    return replace(command, salt=salt) if salt and takes_one else command


def _repeated(table: Table, seat: Seat, receipt: Receipt) -> WriteResult:
    there = table.home.at(receipt.fight)
    line = there.logs.line(there.engine.view(viewer_of(seat)), receipt.seq) if receipt.seq else None
    return WriteResult(line, [], True, receipt.fight)


def _check_fight(table: Table, sent: WriteContext) -> None:
    if sent.fight not in (None, table.fight):
        title = table.engine.replay.fight.title
        message = f"The table has gone on to “{title}”. Nothing was stored."
        raise StaleRequest(message, "Look at it.")


def _check_seen(table: Table, sent: WriteContext) -> None:
    history = table.engine.replay.history
    if sent.seen not in (None, len(history)):
        raise StaleRequest(
            f"The log has moved on to #{len(history)}. Nothing was stored.",
            "Look at what has happened, and send it again if you still mean it.",
        )


def _as_seen(engine: Engine, seen: int | None) -> Fight:
    history = engine.replay.history
    if not seen or seen >= len(history):
        return engine.current_state()
    played = next(seq for seq in range(seen, 0, -1) if not history.is_note(seq))
    return engine.replay.at(history.node(played))


def _is_short_answer(engine: Engine, line: list[Token], seen: int) -> bool:
    """Say whether a line is a bare answer, either now or in the scene that the sender saw."""
    fights = engine.current_state(), _as_seen(engine, seen)
    try:
        return _is_bare_roll(line) or any(bare_answer(fight, line) for fight in fights)
    except InputError:  # Several owe such an answer.
        return True


def _written_out(engine: Engine, line: list[Token]) -> list[Token]:
    fight = engine.current_state()
    if _is_bare_roll(line) and (owed := next(fight.rolls_owed(), None)):
        return [*line, Token(owed.slot.who)]
    short = bare_answer(fight, line)
    return short[1] if short else line


def _is_bare_roll(line: list[Token]) -> bool:
    return len(line) == 1 and verb_of(line) == "roll"
