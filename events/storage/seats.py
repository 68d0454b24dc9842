"""Who holds a link to a fight, and what each has sent. None of this is in the log or an export."""

from collections.abc import Iterable
from hashlib import sha256
from secrets import token_urlsafe
from typing import Literal, NamedTuple

from sandlog.events.entry import REFEREE_NAME
from sandlog.events.errors import InputError
from sandlog.events.storage.store import Store

Role = Literal["referee", "spectator", "player"]


class Seat(NamedTuple):
    role: Role
    name: str
    combatants: tuple[str, ...]
    token: str

    @classmethod
    def new(cls, role: Role, name: str, combatants: Iterable[str] = ()) -> "Seat":
        return cls(role, name, tuple(combatants), token_urlsafe(16))

    @property
    def author(self) -> str:
        """The `by` of its entries."""
        return REFEREE_NAME if self.role == "referee" else f"seat:{self.name}"


class Seats:
    def __init__(self, store: Store, fight: int) -> None:
        self._store = store
        self._fight = fight

    def all(self) -> list[Seat]:
        sql = "SELECT role, name, combatants, token FROM seats WHERE fight = ? ORDER BY rowid"
        return [
            Seat(role, name, tuple(combatants.split()), token)
            for role, name, combatants, token in self._store.rows(sql, self._fight)
        ]

    def replace(self, seats: Iterable[Seat]) -> None:
        with self._store.writing():
            self._store.rows("DELETE FROM seats WHERE fight = ?", self._fight)
            for role, name, combatants, token in seats:
                row = self._fight, role, name, " ".join(combatants), token
                self._store.rows("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", *row)

    def pass_to(self, fight: int) -> None:
        """Let every link open another fight. A request's entry is in this one, so those go."""
        tokens = "SELECT token FROM seats WHERE fight = ?"
        self._store.rows(f"DELETE FROM requests WHERE token IN ({tokens})", self._fight)
        self._store.rows("UPDATE seats SET fight = ? WHERE fight = ?", fight, self._fight)

    def entry_for(self, seat: Seat, key: str, request: str) -> int | None:
        """Give the entry that a request made, if the seat has sent this one before."""
        sql = "SELECT digest, seq FROM requests WHERE token = ? AND key = ?"
        for digest, seq in self._store.rows(sql, seat.token, key):
            if digest != _digest(request):
                raise InputError(f"That key was used for #{seq}.", "Give each request its own.")
            return int(seq)
        return None

    def remember(self, seat: Seat, key: str, request: str, seq: int) -> None:
        row = seat.token, key, _digest(request), seq
        self._store.rows("INSERT INTO requests VALUES (?, ?, ?, ?)", *row)


def _digest(request: str) -> bytes:
    return sha256(request.encode()).digest()
