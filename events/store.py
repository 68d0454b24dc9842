"""The fights in one SQLite file."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sandlog.events.chain import Link, Secret
from sandlog.events.database import NoDatabase, transaction
from sandlog.events.entry import opening
from sandlog.events.errors import InputError

_LIST = "`sandlog fights` lists them."


class Listing(NamedTuple):
    id: int
    title: str
    rules: str
    entries: int


class Store:
    """Rows in, rows out, within one transaction. It knows no game."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._db = connection
        self.path = path

    @classmethod
    @contextmanager
    def open(cls, path: Path, *, write: bool = False, create: bool = False) -> Iterator["Store"]:
        with transaction(path, write=write or create, create=create) as connection:
            yield cls(connection, path)

    def fights(self) -> list[Listing]:
        rows = self._db.execute(
            "SELECT id, title, rules, (SELECT max(seq) FROM entries WHERE fight = id) "
            "FROM fights ORDER BY id"
        )
        return [Listing(*row) for row in rows]

    def find(self, wanted: str | None = None) -> int:
        """Give the id of the fight with that id or title, or else of the current fight."""
        if wanted is None:
            current = self._db.execute("SELECT value FROM settings WHERE key = 'current'")
            if row := current.fetchone():
                return int(row[0])
            raise NoDatabase(self.path)
        if row := self._db.execute("SELECT id FROM fights WHERE id = ?", [wanted]).fetchone():
            return int(row[0])
        titled = [each.id for each in self.fights() if each.title.casefold() == wanted.casefold()]
        if len(titled) > 1:
            raise InputError(f'Several fights are titled "{wanted}".', f"Give its id: {_LIST}")
        if not titled:
            raise InputError(f"There is no fight {wanted} in {self.path}.", _LIST)
        return titled[0]

    def rules(self, fight: int) -> str:
        return str(self._db.execute("SELECT rules FROM fights WHERE id = ?", [fight]).fetchone()[0])

    def use(self, fight: int) -> None:
        self._db.execute("INSERT OR REPLACE INTO settings VALUES ('current', ?)", [fight])

    def opened_by(self, first: Link) -> list[int]:
        """List the fights that begin with this very entry."""
        rows = self._db.execute(
            "SELECT fight FROM entries WHERE seq = 1 AND hash = ? ORDER BY fight", [first.hash]
        )
        return [fight for (fight,) in rows]

    def links(self, fight: int) -> list[Link]:
        rows = self._db.execute(
            "SELECT CAST(body AS BLOB), hash FROM entries WHERE fight = ? ORDER BY seq", [fight]
        )
        return list(map(Link._make, rows))

    def secrets(self, fight: int) -> dict[str, Secret]:
        rows = self._db.execute(
            "SELECT commitment, value, salt FROM secrets WHERE fight = ?", [fight]
        )
        return {commitment: Secret(value, salt) for commitment, value, salt in rows}

    def create(self, links: Sequence[Link], secrets: Iterable[Secret]) -> int:
        """Store a new fight, and make it the current one."""
        opened = opening(links[0].body)
        fight: int = self._db.execute("SELECT coalesce(max(id), 0) + 1 FROM fights").fetchone()[0]
        self._db.execute("INSERT INTO fights VALUES (?, ?, ?)", [fight, opened.title, opened.rules])
        self.extend(fight, links, secrets)
        self.use(fight)
        return fight

    def extend(self, fight: int, links: Sequence[Link], secrets: Iterable[Secret]) -> None:
        """Given all of a fight's entries and secrets, store those that are not stored yet."""
        last = self._db.execute("SELECT max(seq) FROM entries WHERE fight = ?", [fight])
        stored = last.fetchone()[0] or 0
        self._db.executemany(
            "INSERT INTO entries VALUES (?, ?, ?, ?)",
            (
                (fight, seq, body.decode(), digest)
                for seq, (body, digest) in enumerate(links[stored:], stored + 1)
            ),
        )
        self._db.executemany(
            "INSERT INTO secrets VALUES (?, ?, ?, ?)",
            (
                (fight, secret.commitment, *secret)
                for secret in set(secrets) - set(self.secrets(fight).values())
            ),
        )
