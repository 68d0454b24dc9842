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

_DAMAGED = ("is damaged, or is not a database", "Restore a copy, or name another file with --db.")
_FAILURES = {
    sqlite3.SQLITE_BUSY: (
        f"is still busy after {WAIT_SECONDS} seconds",
        "Another program is writing to it. Try again when that has finished.",
    ),
    sqlite3.SQLITE_FULL: ("cannot grow: the disk is full", "Free some space and try again."),
    sqlite3.SQLITE_IOERR: ("cannot be read or written", "See whether its disk is full or failing."),
    sqlite3.SQLITE_READONLY: ("is read-only", "Make it and its folder writable, or copy it."),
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


class Database:
    """A connection that is made when it is first needed, and kept until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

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
        except sqlite3.Error as error:
            what, hint = _FAILURES.get(_code(error), _DAMAGED)
            raise StorageError(f"The database {self.path} {what}.", hint) from error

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
            connection = _connect(self.path, write, create)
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


def _connect(path: Path, write: bool, create: bool) -> sqlite3.Connection:
    def connect(options: str) -> sqlite3.Connection:
        uri = f"{path.absolute().as_uri()}?{options}"
        return sqlite3.connect(
            uri, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )

    connection = connect("mode=rwc" if create else "mode=rw")
    try:
        connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        connection.close()
        # In a read-only folder WAL cannot make its index. With no WAL file, none is needed.
        read_only = _code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
        if write or not read_only or Path(f"{path}-wal").exists():
            raise
        return connect("immutable=1")
    return connection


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
