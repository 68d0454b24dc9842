"""Who holds a link to a fight, and what each has sent. None of this is in the log or an export."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from secrets import token_urlsafe
from typing import Literal, NamedTuple

import msgspec

from sandlog.events.base import Data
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


class DoneMark(Data, frozen=True):
    """When someone said that they were done: at that clock, and after that entry."""

    clock: str
    head: int


class TableNotes(Data, frozen=True):
    """`odds` and `export` are open to the table, whose links have been at the `earlier` fights."""

    odds: bool = False
    export: bool = False
    done: dict[str, DoneMark] = {}
    earlier: tuple[int, ...] = ()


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

    def notes(self) -> TableNotes:
        sql = "SELECT value FROM settings WHERE key = 'table ' || ?"
        for (value,) in self._store.rows(sql, self._fight):
            with suppress(msgspec.MsgspecError, TypeError):  # Damaged, they leave everything shut.
                return msgspec.json.decode(value, type=TableNotes)
        return TableNotes()

    def keep(self, notes: TableNotes) -> None:
        sql = "INSERT OR REPLACE INTO settings VALUES ('table ' || ?, ?)"
        self._store.rows(sql, self._fight, msgspec.json.encode(notes).decode())

    def pass_to(self, fight: int) -> None:
        """Let every link open another fight, in place of any that it has.

        A request's entry is in this one, so those go. Open odds stay open, but a log does not.
        """
        if not self.all():
            return
        notes, there = self.notes(), Seats(self._store, fight)
        there.replace([])
        earlier = tuple(dict.fromkeys((*notes.earlier, self._fight)))
        there.keep(TableNotes(odds=notes.odds, earlier=earlier))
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


def fight_with(store: Store, tokens: Sequence[str]) -> int | None:
    """Find the fight that these links open. All but the withdrawn open the same one."""
    for token in tokens:
        for (fight,) in store.rows("SELECT fight FROM seats WHERE token = ?", token):
            return int(fight)
    return None


def _digest(request: str) -> bytes:
    return sha256(request.encode()).digest()
