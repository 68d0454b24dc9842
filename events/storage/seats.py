"""The seats of a served fight, and their requests. None of this is in the log or an export."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from secrets import token_urlsafe
from typing import Literal, NamedTuple

import msgspec

from sandlog.events.base import Data
from sandlog.events.entry import REFEREE_NAME
from sandlog.events.errors import InputError
from .store import Store

Role = Literal["referee", "spectator", "player"]
_DIGEST_BYTES = 32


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
    """The clock and the head at which a player said that they were done."""

    clock: str
    head: int


class Visit(Data, frozen=True):
    """Each seat's combatants, and the count of entries, when the seats moved to another fight."""

    played: dict[str, tuple[str, ...]] = {}
    entries: int | None = None


class TableNotes(Data, frozen=True):
    """Whether players may see `odds`, which fights' `logs` they may read, and `earlier` fights."""

    odds: bool = False
    logs: tuple[int, ...] = ()
    done: dict[str, DoneMark] = {}
    earlier: tuple[int, ...] = ()
    visits: dict[int, Visit] = {}


class Receipt(NamedTuple):
    """Where a request was stored. A `seq` of 0 means that it made no entry."""

    fight: int
    seq: int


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
            with suppress(msgspec.MsgspecError, TypeError):  # Damaged notes grant nothing.
                return msgspec.json.decode(value, type=TableNotes)
        return TableNotes()

    def keep(self, notes: TableNotes) -> None:
        sql = "INSERT OR REPLACE INTO settings VALUES ('table ' || ?, ?)"
        self._store.rows(sql, self._fight, msgspec.json.encode(notes).decode())

    def pass_to(self, fight: int) -> None:
        """Move every seat to another fight, replacing the seats that it has."""
        if not (seats := self.all()):
            return
        notes, there = self.notes(), Seats(self._store, fight)
        there.replace([])
        earlier = tuple(dict.fromkeys((*notes.earlier, self._fight)))
        played = {seat.name: seat.combatants for seat in seats}
        visit = Visit(played, self._store.count(self._fight))
        visits = notes.visits | {self._fight: visit}
        there.keep(TableNotes(notes.odds, notes.logs, {}, earlier, visits))
        self.keep(TableNotes())
        self._store.rows("UPDATE seats SET fight = ? WHERE fight = ?", fight, self._fight)

    def receipt(self, seat: Seat, key: str | None, request: str | None = None) -> Receipt | None:
        """Find an earlier request by the seat's idempotency key, in this fight or in any other."""
        sql = "SELECT digest, seq FROM requests WHERE token = ? AND key = ?"
        for digest, seq in self._store.rows(sql, seat.token, key):
            if request is not None and digest[:_DIGEST_BYTES] != _digest(request):
                raise InputError("That key was used for another request.", "Give each its own.")
            fight = digest[_DIGEST_BYTES:]
            return Receipt(int(fight), int(seq)) if fight else Receipt(self._fight, 0)
        return None

    def remember(self, seat: Seat, key: str | None, request: str, stored: Receipt) -> None:
        """Record a request. `requests` has no fight column, so the id is appended to the digest."""
        if key:
            row = seat.token, key, b"%b%d" % (_digest(request), stored.fight), stored.seq
            self._store.rows("INSERT INTO requests VALUES (?, ?, ?, ?)", *row)


def last_served(store: Store) -> int | None:
    """Find the fight whose seats were written last. `serve` rewrites them whenever it starts."""
    rows = store.rows("SELECT fight FROM seats ORDER BY rowid DESC LIMIT 1")
    return rows[0][0] if rows else None


def newest_entry(store: Store) -> object:
    """Give a value that changes whenever an entry is added to any fight in the file."""
    return store.rows("SELECT max(rowid) FROM entries")


def fight_with(store: Store, tokens: Sequence[str]) -> int | None:
    """Find the fight that these tokens open. All valid ones open the same fight."""
    for token in tokens:
        for (fight,) in store.rows("SELECT fight FROM seats WHERE token = ?", token):
            return int(fight)
    return None


def _digest(request: str) -> bytes:
    return sha256(request.encode()).digest()
