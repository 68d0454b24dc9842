"""Opening the SQLite file: transactions, versions, and its failures in plain words."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from weakref import ref

from sandlog.events.entry import check_version
from sandlog.events.errors import InputError, StorageError, option
from . import files

FILE_VERSION = 2
"""The version of the tables. Entries have their own, so that a new table changes no export."""
APPLICATION_ID = int.from_bytes(b"SAND")
WAIT_SECONDS = 10
USE_A_BACKUP = (
    "To go on from a backup, give it a new name: sandlog backup restored.db --db BACKUP\n"
    "Do not copy it over this file, because a leftover -wal file would damage it too."
)

_FREE = "Free some space and try again."
_READ_ONLY = ("is read-only", "Make it and its folder writable, or copy it.")
_NO_LOCKS = (
    "cannot be locked",
    "Keep it on this machine's own disk: SQLite cannot share a file in a network folder.",
)
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_NOT_ALLOWED = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
_FAILURES = {
    sqlite3.SQLITE_BUSY: (
        f"is still busy after {WAIT_SECONDS} seconds",
        "Another program is writing to it. Try again when that has finished.",
    ),
    sqlite3.SQLITE_FULL: ("cannot grow: the disk is full", _FREE),
    sqlite3.SQLITE_IOERR: ("cannot be used: its disk is full or failing", _FREE),
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_PROTOCOL: _NO_LOCKS,
    sqlite3.SQLITE_IOERR_LOCK: _NO_LOCKS,
    sqlite3.SQLITE_IOERR_RDLOCK: _NO_LOCKS,
    sqlite3.SQLITE_IOERR_SHMLOCK: _NO_LOCKS,
    sqlite3.SQLITE_CANTOPEN: ("cannot be opened", "Name a file in a folder that you can write."),
}


class NoDatabase(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"There are no fights in {path} yet.",
            'Open one with `sandlog new "TITLE"`, giving '
            f"{option('rules', 'GAME')}. Or name another file.",
        )


class CorruptDatabase(StorageError):
    def __init__(self, path: Path, how: str = "", hint: str = "") -> None:
        super().__init__(
            f"The database {path} is damaged{f': {how}' if how else ', or is not a database'}.",
            hint or f"`sandlog export` saves the entries that still verify.\n{USE_A_BACKUP}",
        )


class LogReplaced(StorageError):
    """The open file was replaced or removed, so any further write would be lost."""

    def __init__(self, path: Path, rescued: Path | None = None) -> None:
        saved = f" What it held until then is saved in {rescued}." if rescued else ""
        super().__init__(
            f"The database {path} was replaced or removed while it was open, as by a sync tool."
            f"{saved}",
            "Start sandlog again, and look at what the log now holds. "
            "Keep it out of synced folders.",
        )


class _Connection(sqlite3.Connection):
    """A connection that closes its cursors when it is closed.

    A signal can close it in mid-query. SQLite would then defer closing, and leave its side files.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Not a WeakSet: a signal could land in its callback, while a cursor is half freed.
        self._cursors: list[ref[sqlite3.Cursor]] = []

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor = self.cursor()
        self._cursors = [*(each for each in self._cursors if each()), ref(cursor)]
        return cursor.execute(sql, parameters)

    def close(self) -> None:
        while self._cursors:
            if cursor := self._cursors.pop()():
                cursor.close()
        super().close()


class Database:
    """A connection that is made when it is first needed, and kept until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._single_use = False
        """The connection cannot share the file with writers, so it lasts for one transaction."""
        self._checkpointed: tuple[int, int] | None = None
        self._files: files.OpenFiles | None = None
        self._seen = 0
        """The data version in the last transaction."""
        self._is_restricted = False
        """Whether `restrict_permissions` has been run on the file."""

    @contextmanager
    def transaction(
        self, *, write: bool = False, create: bool = False
    ) -> Iterator[sqlite3.Connection]:
        """Commit if the block ends without an error. Inside another transaction, join that one."""
        write = write or create
        try:
            if connection := self.current():
                yield connection
                return
            self._check_not_replaced()
            connection = self._connection or self._open(write, create)
            if self._files and self._files.were_written():
                # SQLite would trust its cached pages even after a copy was made over the file.
                connection.execute("PRAGMA shrink_memory")
            # A deferred writer would fail at once on meeting another; an immediate one waits.
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                self._seen = _data_version(connection)
                yield connection
                if not (replaced := write and self._is_replaced()):
                    connection.execute("COMMIT")
            finally:
                connection.rollback()
                if self._single_use:
                    self.close()
            if replaced:
                self._check_not_replaced()
            if write and not self._is_restricted:
                files.restrict_permissions(self.path)
                self._is_restricted = True
        except sqlite3.Error as error:
            exact = getattr(error, "sqlite_errorcode", 0)
            if not (words := _FAILURES.get(exact) or _FAILURES.get(_code(error))):
                raise CorruptDatabase(self.path) from error
            raise _failure(self.path, *words) from error

    def check(self) -> None:
        """Run SQLite's integrity check on every page of the file."""
        with self.transaction() as connection:
            if not _is_intact(connection):
                raise CorruptDatabase(self.path, "some of its pages are not as SQLite wrote them")

    def current(self) -> sqlite3.Connection | None:
        """Give the connection, if a transaction is under way."""
        return self._connection if self._connection and self._connection.in_transaction else None

    def checkpoint(self) -> None:
        """Move the WAL into the file and empty it, if anything has changed. It never blocks.

        The file alone then holds everything, and a kill leaves no WAL that could damage another
        file of that name. With no change it does nothing: before SQLite 3.51.3, a checkpoint that
        follows a finished one can lose another process's write.
        """
        if not (connection := self._connection) or self._is_replaced():
            return
        with suppress(sqlite3.Error, OSError):
            seen = _data_version(connection), connection.total_changes
            if seen == self._checkpointed or not files.side_files(self.path)[0].stat().st_size:
                return
            if _empty_wal(connection):
                self._checkpointed = seen

    def close(self) -> None:
        if not self.current():
            with suppress(LogReplaced):
                self._check_not_replaced()
        self._disconnect()
        self._files = None

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._checkpointed = None

    def _is_replaced(self) -> bool:
        return self._files is not None and self._files.are_replaced()

    def _check_not_replaced(self) -> None:
        """If the file was replaced, rescue its old contents and refuse all work until closed."""
        if not (self._files and self._is_replaced()):
            return
        if self._connection:
            ours = self._files.identities
            twins = (each for each in files.open_files() if each.identities == ours)
            earlier = next((each.rescued for each in twins if each.rescued), None)
            self._files.rescued = earlier or _rescue(self._connection, self._files.paths[0])
            # Our pages in the WAL would damage the new file. Anyone else's may belong to it.
            with suppress(sqlite3.Error):
                if _data_version(self._connection) == self._seen:
                    _empty_wal(self._connection)
            self._disconnect()
        raise LogReplaced(self.path, self._files.rescued)

    def _open(self, write: bool, create: bool) -> sqlite3.Connection:
        for other in files.open_files():
            # Two files of one name would share a WAL, which no lock guards within a process.
            if other.paths[0] == Path(os.path.realpath(self.path)) and other.are_replaced():
                raise LogReplaced(self.path, other.rescued)
        if create:
            files.create_private(self.path)
        elif not os.path.exists(self.path):  # noqa: PTH110 (Path.exists can raise)
            raise NoDatabase(self.path)
        with ExitStack() as on_failure:
            connection, self._single_use = _connect_or_fall_back(self.path, write, create)
            on_failure.callback(connection.close)
            version = _version(connection, self.path)
            if version == 0 and not create:
                raise NoDatabase(self.path)
            if version < FILE_VERSION:
                # A file that is read-only, or on a full disk, can still be read as it is.
                with suppress(*() if write else [sqlite3.Error]):
                    _upgrade(connection)
                connection.rollback()
            on_failure.pop_all()
        self._connection = connection
        self._files = None if self._single_use else files.OpenFiles(self.path)
        return connection


def _rescue(connection: sqlite3.Connection, path: Path) -> Path | None:
    """Copy an open database whose file was replaced or removed to a new file beside it."""
    copy = path.with_stem(f"{path.stem}-rescued-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}")
    try:
        files.create_private(copy)
        with closing(connect(copy, "mode=rw")) as target:
            connection.backup(target)
            if not _is_intact(target):
                raise CorruptDatabase(copy)
    except (sqlite3.Error, StorageError):
        with suppress(OSError):
            copy.unlink()
        return None
    return copy


def _is_intact(connection: sqlite3.Connection) -> bool:
    return connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]


def _data_version(connection: sqlite3.Connection) -> int:
    """Give a number that changes when another connection commits."""
    return int(connection.execute("PRAGMA data_version").fetchone()[0])


def _empty_wal(connection: sqlite3.Connection) -> bool:
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        _, frames, moved = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        connection.execute(f"PRAGMA busy_timeout = {round(WAIT_SECONDS * 1000)}")
    return bool(frames == moved >= 0)


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a UNC path goes in the URI's path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


def connect(path: Path, options: str, first: str = "") -> sqlite3.Connection:
    """Open a file and read its schema, so that any failure shows before a transaction."""
    uri = f"{uri_of(path.absolute())}?{options}"
    connection = sqlite3.connect(
        uri,
        uri=True,
        timeout=WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        factory=_Connection,
    )
    with ExitStack() as on_failure:
        on_failure.callback(connection.close)
        try:
            connection.execute(first)
            connection.execute("SELECT 1 FROM sqlite_master LIMIT 0")
        except UnicodeDecodeError:
            # SQLite's complaint quotes the garbled schema.
            raise CorruptDatabase(path) from None
        connection.execute("PRAGMA synchronous = FULL")
        # On macOS, a plain fsync leaves the data in the drive's own cache.
        connection.execute("PRAGMA fullfsync = ON")
        on_failure.pop_all()
    return connection


def _failure(path: Path, what: str, hint: str) -> StorageError:
    return StorageError(f"The database {path} {what}.", hint)


def _connect_or_fall_back(path: Path, write: bool, create: bool) -> tuple[sqlite3.Connection, bool]:
    """Give a connection, and whether it is single-use because it has no WAL index file."""
    exists = os.path.isfile(path)  # noqa: PTH113 (Path.is_file can raise)
    if exists and not os.access(path, os.W_OK):
        # SQLite would make its two side files read-only as well, and leave them to block writers.
        return _connect_to_read(path, write)
    try:
        return connect(path, "mode=rwc" if create else "mode=rw"), False
    except sqlite3.Error as error:
        # Only trying shows whether a folder can be written: on Windows, `os.access` always says so.
        if exists and _code(error) in _NOT_ALLOWED:
            return _connect_to_read(path, write)
        if write or _code(error) not in _NO_ROOM:
            raise
    # A full disk has no room for the index, which SQLite keeps in memory if it has the file alone.
    return connect(path, "mode=rw", "PRAGMA locking_mode = EXCLUSIVE"), True


def _connect_to_read(path: Path, write: bool) -> tuple[sqlite3.Connection, bool]:
    if write:
        raise _failure(path, *_READ_ONLY)
    if os.path.lexists(files.side_files(path)[0]):
        return connect(path, "mode=rw"), False
    return connect(path, "immutable=1"), True


def _version(connection: sqlite3.Connection, path: Path) -> int:
    """Give the file's version, which is 0 while it is empty."""
    application, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or tables):
        return 0
    if application != APPLICATION_ID:
        raise InputError(f"{path} is another program's database.", "Name another file.")
    check_version(version, FILE_VERSION, f"The database {path}")
    return int(version)


def _upgrade(connection: sqlite3.Connection) -> None:
    from .schema import migrate

    _enter_wal(connection)
    connection.execute("BEGIN IMMEDIATE")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    try:
        migrate(connection)
    except UnicodeDecodeError as error:
        raise sqlite3.DatabaseError from error  # The list of migrations is garbled.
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
