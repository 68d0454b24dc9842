"""The tables of a log file, as migrations. Only a file that needs one pays for this import."""

import sqlite3

from sqlite_utils import Database, Migrations

migrations = Migrations("sandlog")


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a file up to date, inside the transaction that the caller holds."""
    migrations.apply(Database(connection, execute_plugins=False))


@migrations()
def format_1(db: Database) -> None:
    db.execute(
        "CREATE TABLE fights (id INTEGER PRIMARY KEY, title TEXT NOT NULL, rules TEXT NOT NULL)"
    )
    # WITHOUT ROWID would give each entry of over 1,000 bytes a page of its own.
    db.execute("""
        CREATE TABLE entries (
            fight INTEGER NOT NULL REFERENCES fights,
            seq INTEGER NOT NULL,
            body TEXT NOT NULL,
            hash BLOB NOT NULL,
            PRIMARY KEY (fight, seq)
        )""")
    db.execute("""
        CREATE TABLE secrets (
            fight INTEGER NOT NULL REFERENCES fights,
            commitment TEXT NOT NULL,
            value TEXT NOT NULL,
            salt TEXT NOT NULL,
            PRIMARY KEY (fight, commitment)
        ) WITHOUT ROWID""")
    db.execute("CREATE TABLE settings (key TEXT PRIMARY KEY, value) WITHOUT ROWID")
    db.execute("""
        CREATE TABLE seats (
            fight INTEGER NOT NULL REFERENCES fights,
            role TEXT NOT NULL,
            name TEXT NOT NULL,
            combatants TEXT NOT NULL,
            token TEXT NOT NULL UNIQUE
        )""")
    db.execute("""
        CREATE TABLE requests (
            token TEXT NOT NULL,
            key TEXT NOT NULL,
            digest BLOB NOT NULL,
            seq INTEGER NOT NULL,
            PRIMARY KEY (token, key)
        ) WITHOUT ROWID""")
    db.execute("CREATE INDEX openings ON entries (hash) WHERE seq = 1")
    _append_only(db, "fights", "id = NEW.id")
    _append_only(db, "entries", "fight = NEW.fight AND seq >= NEW.seq")
    _append_only(db, "secrets", "fight = NEW.fight AND commitment = NEW.commitment")
    db.execute("PRAGMA user_version = 1")


# The live line is walked back from each head, once a query. An aside's parent is the head, unless
# it moves that. The keys are single numbers, because SQLite scans a list of pairs after each miss.
EVENTS = """
    SELECT entries.fight, entries.seq,
           json_extract(body, '$.parent') AS parent,
           json_extract(body, '$.at') AS at,
           json_extract(body, '$.by') AS author,
           json_extract(body, '$.line') AS line,
           json_extract(body, '$.label') AS label,
           event.key + 1 AS number,
           json_extract(event.value, '$.type') AS type,
           event.value AS data,
           (entries.fight << 32) + entries.seq IN (
               WITH RECURSIVE path (fight, seq) AS (
                   SELECT fight, CASE WHEN json_extract(body, '$.aside') THEN coalesce(
                       (SELECT json_extract(value, '$.to') FROM json_each(body, '$.events')
                        WHERE json_extract(value, '$.type') = 'core.head-moved'),
                       json_extract(body, '$.parent')) ELSE seq END
                   FROM (SELECT fight, max(seq) AS seq FROM entries GROUP BY fight)
                   JOIN entries USING (fight, seq)
                   UNION
                   SELECT fight, json_extract(body, '$.parent')
                   FROM path JOIN entries USING (fight, seq))
               SELECT (fight << 32) + seq FROM path WHERE seq IS NOT NULL) AS live
    FROM entries, json_each(entries.body, '$.events') AS event"""


@migrations()
def format_2(db: Database) -> None:
    db.execute("DROP VIEW IF EXISTS events")
    db.execute(f"CREATE VIEW events AS {EVENTS}")
    db.execute("PRAGMA user_version = 2")


def _append_only(db: Database, table: str, same_row: str) -> None:
    """Refuse every change to a stored row.

    `INSERT OR REPLACE` fires neither update nor delete triggers, hence the third. A migration that
    calls `transform()` loses all three, and must call this again.
    """
    refuse = f"BEGIN SELECT RAISE(ABORT, 'the {table} table is append-only'); END"
    db.execute(f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}")
    db.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}")
    db.execute(
        f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} "
        f"WHEN EXISTS (SELECT 1 FROM {table} WHERE {same_row}) {refuse}"
    )
