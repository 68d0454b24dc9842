"""Opening the SQLite file: transactions, versions, and its failures in plain words."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sandlog.events.entry import FORMAT, check_format
from sandlog.events.errors import InputError, StorageError

APPLICATION_ID = int.from_bytes(b"SAND")
WAIT_SECONDS = 10

_FREE = "Free some space and try again."
_READ_ONLY = ("is read-only", "Make it and its folder writable, or copy it.")
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_FAILURES = {
    sqlite3.SQLITE_BUSY: (
        f"is still busy after {WAIT_SECONDS} seconds",
        "Another program is writing to it. Try again when that has finished.",
    ),
    sqlite3.SQLITE_FULL: ("cannot grow: the disk is full", _FREE),
    sqlite3.SQLITE_IOERR: ("cannot be used: its disk is full or failing", _FREE),
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: (
        "cannot be opened",
        "Give --db a file in a folder that you can write.",
    ),
}


class NoDatabase(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"There are no fights in {path} yet.",
            'Open one with `sandlog new "TITLE" --rules GAME`, or name another file with --db.',
        )


class Damaged(StorageError):
    def __init__(self, path: Path, how: str = "", hint: str = "") -> None:
        super().__init__(
            f"The database {path} is damaged{f': {how}' if how else ', or is not a database'}.",
            hint or "Restore a copy. `sandlog export` saves the entries that still verify.",
        )


class Database:
    """A connection that is made when it is first needed, and kept until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._makeshift = False
        """The connection cannot share the file with writers, so it lasts one transaction."""

    @contextmanager
    def transaction(
        self, *, write: bool = False, create: bool = False
    ) -> Iterator[sqlite3.Connection]:
        """Commit if the block ends without an error. Inside another transaction, join that one."""
        try:
            connection = self._connection or self._open(write or create, create)
            if connection.in_transaction:
                yield connection
                return
            # A deferred writer would fail at once on meeting another; an immediate one waits.
            connection.execute("BEGIN IMMEDIATE" if write or create else "BEGIN")
            try:
                yield connection
                connection.execute("COMMIT")
            finally:
                connection.rollback()
                if self._makeshift:
                    self.close()
        except sqlite3.Error as error:
            if _code(error) not in _FAILURES:
                raise Damaged(self.path) from error
            raise _failure(self.path, *_FAILURES[_code(error)]) from error

    def check(self) -> None:
        """Have SQLite look over every page of the file."""
        with self.transaction() as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise Damaged(self.path, "some of its pages are not as SQLite wrote them")

    def current(self) -> sqlite3.Connection | None:
        """Give the connection, if a transaction is under way."""
        return self._connection if self._connection and self._connection.in_transaction else None

    def checkpoint(self) -> None:
        """Move what is in the WAL into the file, so that a copy of the file alone is a backup."""
        with suppress(sqlite3.Error):
            if self._connection:
                self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _open(self, write: bool, create: bool) -> sqlite3.Connection:
        if not create and not os.path.exists(self.path):  # noqa: PTH110 (Path.exists can raise)
            raise NoDatabase(self.path)
        with ExitStack() as on_failure:
            connection, self._makeshift = _connect(self.path, write, create)
            on_failure.callback(connection.close)
            version = _version(connection, self.path)
            if version == 0 and not create:
                raise NoDatabase(self.path)
            connection.execute("PRAGMA synchronous = FULL")
            if version < FORMAT:
                _upgrade(connection)
            on_failure.pop_all()
        self._connection = connection
        return connection


def _failure(path: Path, what: str, hint: str) -> StorageError:
    return StorageError(f"The database {path} {what}.", hint)


def _connect(path: Path, write: bool, create: bool) -> tuple[sqlite3.Connection, bool]:
    """Give a connection, and say whether it had to do without the WAL's index file."""

    def connect(options: str, first: str = "") -> sqlite3.Connection:
        uri = f"{path.absolute().as_uri()}?{options}"
        connection = sqlite3.connect(
            uri, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        with ExitStack() as on_failure:
            on_failure.callback(connection.close)
            try:
                connection.execute(first)
                connection.execute("SELECT 1 FROM sqlite_master LIMIT 0")
            except UnicodeDecodeError:
                # SQLite's complaint quotes the garbled schema.
                raise Damaged(path) from None
            on_failure.pop_all()
        return connection

    if _is_read_only(path):
        if write:
            raise _failure(path, *_READ_ONLY)
        # SQLite would make its two side files read-only as well, and leave them to block writers.
        if not os.access(f"{os.path.realpath(path)}-wal", os.F_OK):
            return connect("immutable=1"), True
    try:
        return connect("mode=rwc" if create else "mode=rw"), False
    except sqlite3.Error as error:
        if write or _code(error) not in _NO_ROOM:
            raise
    # A full disk has no room for the index, which SQLite keeps in memory if it has the file alone.
    return connect("mode=rw", "PRAGMA locking_mode = EXCLUSIVE"), True


def _is_read_only(path: Path) -> bool:
    real = os.path.realpath(path)
    folder = os.path.dirname(real)  # noqa: PTH120
    if not os.path.isfile(real):  # noqa: PTH113
        return False
    # While the WAL is there, nothing has to be made in the folder.
    return not os.access(real, os.W_OK) or not (
        os.access(folder, os.W_OK) or os.access(f"{real}-wal", os.W_OK)
    )


def _version(connection: sqlite3.Connection, path: Path) -> int:
    """Give the file's format version, which is 0 while it is empty."""
    application, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or tables):
        return 0
    if application != APPLICATION_ID:
        raise InputError(f"{path} is another program's database.", "Name another file with --db.")
    check_format(version, f"The database {path}")
    return int(version)


def _upgrade(connection: sqlite3.Connection) -> None:
    from sandlog.events.schema import migrate

    _enter_wal(connection)
    connection.execute("BEGIN IMMEDIATE")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    migrate(connection)
    connection.execute("COMMIT")


def _enter_wal(connection: sqlite3.Connection) -> None:
    """Switch to WAL. SQLite does not wait for this one lock by itself."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
