"""The served fight: what each seat is shown and what it sends. It knows nothing of HTTP."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from sandlog.commands.assist.completion import Suggestion, suggestions
from sandlog.commands.assist.offers import offers
from sandlog.commands.assist.shorthand import bare_answer, expanded
from sandlog.commands.engine.engine import Engine, Played
from sandlog.commands.engine.names import with_short_name
from sandlog.commands.notation.grammar import ASSERTIONS, verb_of
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.review.explain import explain
from sandlog.commands.review.forgery import blaming
from sandlog.commands.seats import permission, questions, seating
from sandlog.commands.seats.permission import Forbidden, viewer_of
from sandlog.commands.seats.scene import Due, Scene, You
from sandlog.events.base import Data
from sandlog.events.chain import short
from sandlog.events.errors import InputError, SandlogError
from sandlog.events.storage.seats import Seat, Seats
from sandlog.projections.moment import Viewer
from sandlog.projections.spelling import match
from sandlog.projections.view import Line, View
from sandlog.projections.why import Explanation

T = TypeVar("T")
PAGE = 30


class Done(Data, frozen=True):
    entry: Line
    warnings: list[str]
    repeated: bool


class Table:
    """Only one thread at a time may use it."""

    def __init__(self, repo: FightRepository) -> None:
        self._repo = repo
        self._stored = Seats(repo.store, repo.pin())
        self._told = lru_cache(maxsize=8192)(self._tell)
        self.seats = self._stored.all()
        self.engine = repo.head()

    def another(self) -> "Table":
        """Open the same fight again, for another thread. Any thread may ask."""
        return Table(self._repo.another())

    def close(self) -> None:
        self._repo.close()

    def run(self, work: Callable[["Table"], T]) -> T:
        """Do something on the fight as it now stands."""
        with blaming(self._repo.read):
            self.refresh()
            return work(self)

    def refresh(self) -> tuple[bytes, list[Seat]]:
        """Take in what other processes did, and give something that differs after any change."""
        self._move_on()
        self.engine = self._repo.head()
        self.seats = self._stored.all()
        if self.seats != seating.completed(self.seats, self.engine.replay.fight.roster):
            self.arrange(list)
        return self.engine.fingerprint, self.seats

    def arrange(self, change: Callable[[list[Seat]], list[Seat]]) -> None:
        with self._repo.store.writing():
            self._move_on()
            self.engine = self._repo.head()
            roster = self.engine.replay.fight.roster
            seats = seating.completed(change(seating.completed(self._stored.all(), roster)), roster)
            self._stored.replace(seats)
        self.seats = seats

    def rest(self) -> None:
        self._repo.store.database.checkpoint()

    def seat(self, token: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.token == token), None)

    def present(self) -> list[Seat]:
        """List the seats, without any whose combatants' joining has been taken back."""
        roster = self.engine.replay.fight.roster.keys()
        return [seat for seat in self.seats if seat.role != "player" or roster & seat.combatants]

    def scene(self, seat: Seat) -> Scene:
        engine, history = self.engine, self.engine.replay.history
        view, fight = engine.view(viewer_of(seat)), engine.standing()
        dues = {
            Due.of(engine.game.model, fight, question): question in fight.questions
            for question in questions.answerable(fight, engine.replay.ledger.revealed)
            if permission.may_answer(engine.game, seat, question.ask)
        }
        return Scene(
            you=You(seat.role, seat.name, seat.combatants),
            game=engine.game.model.title,
            entries=len(history),
            fingerprint=short(engine.fingerprint),
            when=view.when.brief,
            state=view.state(),
            picture=view.picture(),
            held=bool(fight.questions),
            owed=[due for due, is_owed in dues.items() if is_owed],
            shown=view.shown_picks(),
            again=[due for due, is_owed in dues.items() if not is_owed],
            actions=offers(engine, seat.combatants),
            log=self.log(seat, len(history) + 1),
        )

    def log(self, seat: Seat, before: int) -> list[Line]:
        last = min(before - 1, len(self.engine.links))
        view = self.engine.view(viewer_of(seat))
        return [self._line(view, seq) for seq in range(max(1, last - PAGE + 1), last + 1)]

    def why(self, seat: Seat, subject: str) -> Explanation:
        if seat.role == "referee":
            return explain(self.engine, subject)
        # The history of a foe's field would show where it stood just before it hid.
        subject = with_short_name(self.engine.replay.fight, subject)
        if "." in subject and not match(subject.partition(".")[0], seat.combatants):
            raise Forbidden(
                "A seat is told only of its own combatants' fields.", "Ask the referee."
            )
        return explain(self.engine, subject, viewer_of(seat))

    def complete(self, seat: Seat, typed: str) -> list[Suggestion]:
        permission.check_referee(seat, "use the command line")
        return suggestions(self.engine, typed)

    def withdraw(self, seat: Seat, name: str) -> None:
        permission.check_referee(seat, "withdraw a link")
        self.arrange(lambda seats: seating.withdrawn(seats, name))

    def do(self, seat: Seat, text: str, key: str | None) -> Done:
        def play(engine: Engine) -> Played:
            if not (line := tokens(text)):
                raise InputError("The line is empty.", "Give a verb and its words.")
            if seat.role == "referee":
                answer = bare_answer(engine.standing(), line)
                line = expanded(engine, answer[1] if answer else line)
            if verb_of(line) in ASSERTIONS:
                raise InputError("An assertion is no line of play.", "Put it in a script.")
            return permission.declare(engine, seat, engine.read(line))

        return self._once(seat, key, text, play)

    def answer(self, seat: Seat, name: str, text: str, key: str | None) -> Done:
        def play(engine: Engine) -> Played:
            question = questions.named(engine.standing(), name, engine.replay.ledger.revealed)
            command = questions.answer_to(question, text)
            return permission.answer(engine, seat, question.ask, command)

        return self._once(seat, key, f"{name} {text}", play)

    def _move_on(self) -> None:
        """The seats have gone to a fight that was opened after this one."""
        if self._repo.move_on():
            self._stored = Seats(self._repo.store, self._repo.pin())
            self._told.cache_clear()

    def _once(
        self, seat: Seat, key: str | None, request: str, play: Callable[[Engine], Played]
    ) -> Done:
        """The key is stored with the entry, so that a retry acts once even across a restart."""
        permission.check_may_write(seat)
        with self._repo.writing() as self.engine:
            if key and (seq := self._stored.entry_for(seat, key, request)):
                return Done(self._line(self.engine.view(viewer_of(seat)), seq), [], repeated=True)
            entry, warnings = play(self.engine)
            if key:
                self._stored.remember(seat, key, request, entry.seq)
            # An error must mean that nothing was stored, so the reply is made before the commit.
            view = self.engine.view(viewer_of(seat))
            told = _placed(view, view.told(entry))
        with suppress(SandlogError):
            self.refresh()
        return Done(told, warnings if seat.role == "referee" else [], repeated=False)

    def _line(self, view: View, seq: int) -> Line:
        return _placed(view, self._told(view.viewer, seq, view.shown))

    def _tell(self, viewer: Viewer, seq: int, _shown: frozenset[str]) -> Line:
        """An entry reads the same for ever, unless a pick in it has been shown."""
        return self.engine.view(viewer).told(self.engine.replay.history[seq])


def _placed(view: View, line: Line) -> Line:
    return replace(view.placed(line), live=not view.replay.history.is_undone(line.seq))
