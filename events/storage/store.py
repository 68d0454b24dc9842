"""Reading and writing the fights, secrets and snapshots in one SQLite file. It knows no game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from sandlog.events.chain import GENESIS, Batch, Link, Secret, first_broken
from sandlog.events.entry import opening
from sandlog.events.errors import InputError
from .database import CorruptDatabase, Database, NoDatabase

SAVE_THE_REST = "`sandlog export` saves the entries before it. Import those into a new file."
TITLE = "coalesce((SELECT value FROM settings WHERE key = 'title ' || id), title)"
"""The title of a row of `fights`, as it was last corrected."""
_LIST = "`sandlog fights` lists them."
_UNLISTED = "its list of fights does not match its entries"
_LAST = 2**62
_BATCH = 512
_LINKS = (
    "SELECT coalesce(CAST(body AS BLOB), x''), coalesce(CAST(hash AS BLOB), x'') "
    "FROM entries WHERE fight = ? AND seq > ? AND seq <= ? ORDER BY seq"
)
_SNAPSHOTS_TABLE = """
    CREATE TABLE IF NOT EXISTS snapshots (
        fight INTEGER NOT NULL, part INTEGER NOT NULL, seq INTEGER NOT NULL,
        seal BLOB NOT NULL, data BLOB NOT NULL, PRIMARY KEY (fight, part))"""


Mark = Literal["imported", "unsound", "bestiary"]


class Listing(NamedTuple):
    id: int
    title: str
    rules: str
    entries: int


class Store:
    """Calls inside `reading` or `writing` are one transaction. Any other call is its own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = Database(path)

    @contextmanager
    def reading(self) -> Iterator[Self]:
        with self.database.transaction():
            yield self

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[Self]:
        with self.database.transaction(write=True, create=create):
            yield self

    def rows(self, sql: str, *values: object) -> list[Any]:
        if connection := self.database.current():
            return connection.execute(sql, values).fetchall()
        with self.database.transaction() as connection:
            return connection.execute(sql, values).fetchall()

    def fights(self, only: int | None = None) -> list[Listing]:
        rows = self.rows(
            f"SELECT id, {TITLE}, rules, (SELECT max(seq) FROM entries WHERE fight = id) "
            "FROM fights WHERE id BETWEEN ? AND ? ORDER BY id",
            only or 0,
            only or _LAST,
        )
        if any(tuple(map(type, row)) != (int, str, str, int) for row in rows):
            raise CorruptDatabase(self.path, _UNLISTED)
        return [Listing(*row) for row in rows]

    def listing(self, fight: int) -> Listing:
        for listing in self.fights(fight):
            return listing
        raise CorruptDatabase(self.path, _UNLISTED)

    def find(self, wanted: str | None = None) -> int:
        """Give the id of the fight with that id or title, or else of the current fight."""
        if wanted is None:
            for (current,) in self.rows("SELECT value FROM settings WHERE key = 'current'"):
                if isinstance(current, int):
                    return current
            if self.rows("SELECT 1 FROM entries LIMIT 1"):
                raise CorruptDatabase(self.path, _UNLISTED)
            raise NoDatabase(self.path)
        for (fight,) in self.rows("SELECT id FROM fights WHERE id = ?", wanted):
            return int(fight)
        titled = [each.id for each in self.fights() if each.title.casefold() == wanted.casefold()]
        if titled and all(self.is_marked(fight, "bestiary") for fight in titled):
            return max(titled)  # It is the spreadsheet as it was imported last.
        if len(titled) > 1:
            raise InputError(f'Several fights are titled "{wanted}".', f"Give its id: {_LIST}")
        if not titled:
            raise InputError(f"There is no fight {wanted} in {self.path}.", _LIST)
        return titled[0]

    def use(self, fight: int) -> None:
        self.rows("INSERT OR REPLACE INTO settings VALUES ('current', ?)", fight)

    def retitle(self, fight: int, title: str) -> None:
        """Store a corrected title in `settings`, because the `fights` table is append-only."""
        if title != self.listing(fight).title:
            self.rows("INSERT OR REPLACE INTO settings VALUES ('title ' || ?, ?)", fight, title)

    def mark(self, fight: int, how: Mark) -> None:
        self.rows("INSERT OR REPLACE INTO settings VALUES (? || ' ' || ?, 1)", how, fight)

    def is_marked(self, fight: int, how: Mark) -> bool:
        return bool(self.rows("SELECT 1 FROM settings WHERE key = ? || ' ' || ?", how, fight))

    def newest(self) -> int:
        return int(self.rows("SELECT coalesce(max(id), 0) FROM fights")[0][0])

    def mark_sequel(self, earlier: int, later: int) -> None:
        """Record that `later` was opened in this file as a sequel to `earlier`."""
        self.rows("INSERT OR REPLACE INTO settings VALUES ('after ' || ?, ?)", later, earlier)

    def first_sequel(self, earlier: int, newer_than: int) -> int | None:
        sql = "SELECT min(id) FROM fights JOIN settings ON key = 'after ' || id "
        start = max(earlier, newer_than)
        later: int | None = self.rows(f"{sql}WHERE id > ? AND value = ?", start, earlier)[0][0]
        return later

    def fight_with_entry(self, later: int | None, seq: int, digest: bytes) -> int | None:
        """Find the fight that has this entry. Of several copies, prefer the one before `later`.

        No index holds every hash, so the likeliest fights are tried first.
        """
        sql = "SELECT id FROM fights CROSS JOIN entries ON fight = id AND seq = ? AND hash = ?"
        marked = "WHERE id = (SELECT value FROM settings WHERE key = 'after ' || ?)"
        for (fight,) in self.rows(f"{sql} {marked}", seq, digest, later):
            return int(fight)
        for nearest in ("WHERE id < ? ORDER BY id DESC", "WHERE id >= ? ORDER BY id"):
            for (fight,) in self.rows(f"{sql} {nearest} LIMIT 1", seq, digest, later or _LAST):
                copies = self.starting_with(Link(b"", self.hash_of(fight, 1) or b""))
                return next((n for n in copies if self.hash_of(n, seq) == digest), int(fight))
        return None

    def starting_with(self, first: Link) -> list[int]:
        sql = "SELECT fight FROM entries WHERE seq = 1 AND hash = ? ORDER BY fight"
        return [fight for (fight,) in self.rows(sql, first.hash)]

    def hash_of(self, fight: int, seq: int) -> bytes | None:
        sql = "SELECT CAST(hash AS BLOB) FROM entries WHERE fight = ? AND seq = ?"
        rows = self.rows(sql, fight, seq)
        return rows[0][0] if rows else None

    def links(self, fight: int, last: int = _LAST) -> Iterator[Link]:
        """Yield entries unchecked, one by one, so that a damaged page loses only the later ones."""
        with self.database.transaction() as connection:
            yield from map(Link._make, connection.execute(_LINKS, (fight, 0, last)))

    def count(self, fight: int) -> int:
        return self.rows("SELECT max(seq) FROM entries WHERE fight = ?", fight)[0][0] or 0

    def batches(self, fight: int, after: int, last: int) -> Iterator[Batch]:
        """Yield entries, checking their hashes. Batches are a fifth quicker than single rows."""
        with self.database.transaction() as connection:
            seq, previous = after, self.hash_of(fight, after) or GENESIS
            cursor = connection.execute(_LINKS, (fight, after, last))
            while rows := cursor.fetchmany(_BATCH):
                if broken := first_broken(rows, previous):
                    seq += broken - 1
                    break
                seq, previous = seq + len(rows), rows[-1][1]
                yield Batch(*zip(*rows, strict=True))
        if seq != last:
            how = f"#{seq + 1} of fight {fight} does not match its hash"
            raise CorruptDatabase(self.path, how, SAVE_THE_REST)

    def create(self, links: Sequence[Link], secrets: Iterable[Secret]) -> int:
        """Store a new fight, and make it the current one."""
        opened = opening(links[0].body)
        fight = self.newest() + 1
        self.rows("INSERT INTO fights VALUES (?, ?, ?)", fight, opened.title, opened.rules)
        self.append(fight, 0, links, secrets)
        self.use(fight)
        return fight

    def append(
        self, fight: int, after: int, links: Iterable[Link], secrets: Iterable[Secret]
    ) -> None:
        for seq, (body, digest) in enumerate(links, after + 1):
            self.rows("INSERT INTO entries VALUES (?, ?, ?, ?)", fight, seq, body.decode(), digest)
        for secret in secrets:
            if secret.commitment not in Secrets(self, fight):
                self.rows(
                    "INSERT INTO secrets VALUES (?, ?, ?, ?)", fight, secret.commitment, *secret
                )

    def save_snapshot(self, fight: int, part: int, seq: int, checksum: bytes, data: bytes) -> None:
        self.rows(_SNAPSHOTS_TABLE)
        sql = "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?, ?)"
        self.rows(sql, fight, part, seq, checksum, data)

    def load_snapshot(self, fight: int, part: int) -> list[tuple[int, bytes, bytes]]:
        """Give a snapshot's entry number, checksum and data, as a list of at most one row."""
        if not self.rows("SELECT 1 FROM sqlite_master WHERE name = 'snapshots'"):
            return []
        sql = "SELECT seq, seal, CAST(data AS BLOB) FROM snapshots WHERE fight = ? AND part = ?"
        return self.rows(sql, fight, part)


class Secrets(Mapping[str, Secret]):
    """One fight's secrets by their commitments, each read from the file when it is first wanted."""

    def __init__(self, store: Store, fight: int) -> None:
        self._store = store
        self._fight = fight
        self._read: dict[str, Secret] = {}

    def __getitem__(self, commitment: str) -> Secret:
        if commitment not in self._read:
            sql = "SELECT value, salt FROM secrets WHERE fight = ? AND commitment = ?"
            for row in self._store.rows(sql, self._fight, commitment):
                # A corrupt seed would give rolls that could never be verified.
                if tuple(map(type, row)) != (str, str) or not Secret(*row).opens(commitment):
                    raise CorruptDatabase(
                        self._store.path, "a secret does not match its commitment"
                    )
                self._read[commitment] = Secret(*row)
        return self._read[commitment]

    def __iter__(self) -> Iterator[str]:
        rows = self._store.rows("SELECT commitment FROM secrets WHERE fight = ?", self._fight)
        return (commitment for (commitment,) in rows)

    def __len__(self) -> int:
        return sum(1 for _ in self)
