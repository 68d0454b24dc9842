"""The served fight and its seats. It knows nothing of HTTP."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from msgspec.structs import replace

from sandlog.commands.audit.verdict import blaming
from sandlog.commands.engine.engine import Engine
from sandlog.commands.repository.fights import FightRepository
from sandlog.events.errors import InputError, SandlogError
from sandlog.events.storage.database import NoDatabase
from sandlog.events.storage.seats import Seat, Seats, TableNotes, fight_with, newest_entry
from sandlog.projections.state.fighters import BaseState
from . import seating
from .log_pages import SeatLogs
from .scene import Lobby, Scene, SeatInfo, TableLocation, scene_of

T = TypeVar("T")


class Table:
    """Follows the fight that holds its links' tokens. Only one thread at a time may use it.

    Until the file has a fight, the referee's and the spectators' links are only in memory.
    """

    def __init__(self, repo: FightRepository, seats: list[Seat] | None = None) -> None:
        self.repo = repo
        self.fight: int | None = None
        self.seats = seats or seating.with_missing_seats([], [])
        self.notes = TableNotes()
        self.logs = SeatLogs(lambda: self.engine)
        self._engine: Engine | None = None
        self._preview: PreviewTable | None = None

    @property
    def home(self) -> "Table":
        """The table at the served fight. It differs from `self` only for a `PreviewTable`."""
        return self

    @property
    def engine(self) -> Engine:
        if self._engine is None:
            raise _no_fight()
        return self._engine

    @property
    def stored(self) -> Seats:
        return Seats(self.repo.store, self.fight or 0)

    def another(self) -> "Table":
        """Open the same fight with a new connection, for another thread. This is thread-safe."""
        return Table(self.repo.another(), self.seats)

    def at(self, fight: int | None) -> "Table":
        """Give a preview of another fight, without moving the links."""
        if fight is None or fight == self.fight:
            return self
        if not self._preview or self._preview.fight != fight:
            self._preview = PreviewTable(self, self.repo.store.find(str(fight)))
        self._preview.refresh()
        return self._preview

    def run(self, work: Callable[["Table"], T]) -> T:
        """Refresh, and run a job. An unexpected error is blamed on the log, if that is unsound."""
        with blaming(self.repo.read):
            self.refresh()
            return work(self)

    def refresh(self) -> object:
        """Load other processes' changes, and give a version that differs after any change."""
        try:
            with self.repo.store.reading():
                stored, newest = self.catch_up(), newest_entry(self.repo.store)
        except NoDatabase:
            if self.fight is not None:
                raise
            return self.seats
        if stored != seating.with_missing_seats(stored, self.engine.replay.fight.roster):
            self.update_seats(list)
        return self.fight, self.engine.fingerprint, newest, self.seats, self.notes

    def catch_up(self) -> list[Seat]:
        """Load the fight that the links now open, and give its stored seats."""
        self._go_to(self.fight or self.repo.pin())
        tokens = [seat.token for seat in self.seats]
        if (elsewhere := fight_with(self.repo.store, tokens)) and elsewhere != self.fight:
            self._go_to(elsewhere)
        self._engine, self.notes = self.repo.head(), self.stored.notes()
        if stored := self.stored.all():
            self.seats = stored
        return stored

    def update_seats(self, change: Callable[[list[Seat]], list[Seat]]) -> None:
        with self.repo.store.writing():
            self.catch_up()
            roster = self.engine.replay.fight.roster
            changed = change(seating.with_missing_seats(self.seats, roster))
            seats = seating.with_missing_seats(changed, roster)
            self.stored.replace(seats)
        self.seats = seats

    def update_notes(self, change: Callable[[TableNotes], TableNotes]) -> None:
        with self.repo.store.writing():
            self.catch_up()
            self.stored.keep(notes := change(self.notes))
        self.notes = notes

    def read(self) -> Engine:
        """Read the whole fight and check every hash, ignoring snapshots."""
        if self.fight is None:
            raise _no_fight()
        return self.repo.read()

    @contextmanager
    def writing(self) -> Iterator[Engine]:
        """Hold the write lock on the served fight."""
        if self.fight is None:
            raise _no_fight()
        with self.repo.writing() as self._engine:
            yield self._engine
        with suppress(SandlogError):  # The write is committed. The next poll reports the error.
            self.refresh()

    def move_links_to(self, fight: int) -> None:
        """Move every link to another fight, and make it current. The caller holds the lock."""
        if self.fight is None:
            Seats(self.repo.store, fight).replace(self.seats)
        elif fight != self.fight:
            self.stored.pass_to(fight)
        self.repo.store.use(fight)

    def checkpoint(self) -> None:
        self.repo.store.database.checkpoint()

    def seat(self, token: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.token == token), None)

    def present(self) -> list[Seat]:
        """List the seats, without any whose combatants are not in this fight."""
        roster = self._engine.replay.fight.roster if self._engine else {}
        return [s for s in self.seats if s.role != "player" or roster.keys() & s.combatants]

    def has_only_npcs(self, seat: Seat) -> bool:
        """Say whether the game marks all of a seat's combatants in this fight as NPCs."""
        fight = self.engine.replay.fight
        fighters = fight.game.fighters if isinstance(fight.game, BaseState) else {}
        present = (who for who in seat.combatants if who in fight.roster)
        return all(who in fighters and fighters[who].is_npc for who in present)

    def scene(self, seat: Seat) -> Scene | Lobby:
        if self.fight is None:
            return Lobby(SeatInfo(seat.role, seat.name, seat.combatants))
        home, where = self.home, None
        if seat.role == "referee":
            title = home.engine.replay.fight.title
            where = TableLocation(home.fight, title, self.repo.store.find(), home.notes.earlier)
        return scene_of(self.fight, self.engine, self.logs, seat, self.notes, where)

    def _go_to(self, fight: int) -> None:
        if fight != self.fight:
            self.repo.go_to(str(fight))
            self.fight, self.logs = fight, SeatLogs(lambda: self.engine)


class PreviewTable(Table):
    """A fight that the referee looks at or prepares, while the links stay where they are."""

    def __init__(self, home: Table, fight: int) -> None:
        super().__init__(FightRepository(home.repo.path, str(fight)), home.seats)
        # Share the connection: another would deadlock on a lock that `home` holds.
        self.repo.store, self.fight, self._home = home.repo.store, fight, home

    @property
    def home(self) -> Table:
        return self._home

    def refresh(self) -> object:
        self._engine, self.notes = self.repo.head(), replace(self.home.notes, done={})
        return self.engine.fingerprint


def _no_fight() -> InputError:
    return InputError("No fight has been opened yet.", "The referee's page opens one.")
