"""A user's own SQL: it may read anything but the secrets, and may write nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from sandlog.events import limits
from sandlog.events.errors import InputError
from .database import Database
from .store import TITLE

# The last two would show the secrets' pages, or their lengths.
_HIDDEN = ("secrets", "seats", "requests", "sqlite_dbpage", "dbstat")
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_SHOWN = {
    "fights": ("id", f"id, {TITLE} AS title, rules"),
    "entries": ("fight", "*"),
    "events": ("fight", "*"),
}
_TABLES = "Query `fights`, `entries` or `events`, like: SELECT seq, type FROM events"


def query(path: Path, sql: str, fight: int | None = None) -> Iterator[tuple[Any, ...]]:
    """Yield the column names, and then each row. With `fight`, only that fight's rows are seen."""
    limits.check_text(" ".join(sql.split()))
    with closing(Database(path)) as database, database.transaction() as connection:
        connection.text_factory = lambda data: data.decode(errors="replace")
        sources = {table: f"main.{table}" for table in _SHOWN}
        if connection.execute("PRAGMA user_version").fetchone() == (1,):
            from .schema import EVENTS  # The file cannot be written, so it was not upgraded.

            sources["events"] = f"({EVENTS})"
        for table, (key, columns) in _SHOWN.items():
            # A temporary view takes the place of a table of the same name.
            if fight or table != "entries":
                only = f" WHERE {key} = {fight:d}" if fight else ""
                rows = f"SELECT {columns} FROM {sources[table]}{only}"
                connection.execute(f"CREATE TEMP VIEW {table} AS {rows}")
        connection.execute("PRAGMA query_only = ON")
        # Opening a table-valued function for the first time counts as a write to the schema.
        connection.execute("SELECT 1 FROM json_each('0'), json_tree('0')").fetchall()
        connection.set_authorizer(_authorize)
        # Run Python between the steps of a long query, so that Ctrl-C can interrupt it.
        connection.set_progress_handler(lambda: 0, 100_000)
        try:
            cursor = connection.execute(sql)
            if cursor.description is None:
                raise InputError("There is no query.", _TABLES)
            yield tuple(column[0] for column in cursor.description)
            yield from cursor
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            if code == sqlite3.SQLITE_INTERRUPT:
                raise KeyboardInterrupt from None
            if code == sqlite3.SQLITE_AUTH or "not authorized" in str(error):
                raise InputError(
                    "`sql` only reads, and cannot read the secrets.", _TABLES
                ) from None
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY):
                raise
            raise InputError(f"The query fails: {str(error).rstrip('.')}.", _TABLES) from None
        finally:
            connection.set_authorizer(None)


def _authorize(action: int, table: str | None, *_: str | None) -> int:
    readable = action == sqlite3.SQLITE_READ and (table or "").lower() not in _HIDDEN
    return sqlite3.SQLITE_OK if readable or action in _READING else sqlite3.SQLITE_DENY
