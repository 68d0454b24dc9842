"""Opening the SQLite file: transactions, versions, and its failures in plain words."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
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


@contextmanager
def transaction(path: Path, *, write: bool, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Hold one transaction on the file, and commit it if the block ends without an error."""
    try:
        if not create and not path.exists():
            raise NoDatabase(path)
        with closing(_connect(path, write, create)) as connection:
            version = _version(connection, path)
            if version == 0 and not create:
                raise NoDatabase(path)
            connection.execute("PRAGMA synchronous = FULL")
            if version < FORMAT:
                _upgrade(connection)
            # A deferred writer would fail at once on meeting another; an immediate one waits.
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        what, hint = _FAILURES.get(_code(error), _DAMAGED)
        raise StorageError(f"The database {path} {what}.", hint) from error


def _connect(path: Path, write: bool, create: bool) -> sqlite3.Connection:
    def connect(options: str) -> sqlite3.Connection:
        uri = f"{path.absolute().as_uri()}?{options}"
        return sqlite3.connect(uri, uri=True, timeout=WAIT_SECONDS, isolation_level=None)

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
