"""Fights to put in harm's way, and a look at a file that does not go through sandlog."""

import sqlite3
from contextlib import closing

OPENING = """fight "Long day" rules=dying-sun
join Ana side=left hp=90000 attack=-20
join Bo side=right hp=90000 attack=-20
"""
TABLES = ("fights", "entries", "secrets", "settings")


def rounds(count):
    """Give rounds of four entries, with engine dice, a secret, and an entry of several pages."""
    return "".join(
        f'attack Ana Bo\nattack Bo Ana\nnote "{n} {"and on " * 700 if n % 7 == 3 else ""}"'
        f"{' sealed' if n % 5 == 0 else ''}\nnext round\n"
        for n in range(count)
    )


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def contents(path):
    """Give the rows of each table, once SQLite has found the file sound."""
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    present = {name for (name,) in sql(path, "SELECT name FROM sqlite_master")}
    return {name: sql(path, f"SELECT * FROM {name}") if name in present else [] for name in TABLES}
