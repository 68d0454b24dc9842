"""The table of snapshots. It is only a cache, so it is made on demand and by no migration."""

from sandlog.events.storage.store import Store

_TABLE = """
    CREATE TABLE IF NOT EXISTS snapshots (
        fight INTEGER NOT NULL, part INTEGER NOT NULL, seq INTEGER NOT NULL,
        seal BLOB NOT NULL, data BLOB NOT NULL, PRIMARY KEY (fight, part))"""


def save_snapshot(store: Store, fight: int, part: int, seq: int, seal: bytes, data: bytes) -> None:
    store.rows(_TABLE)
    sql = "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?, ?)"
    store.rows(sql, fight, part, seq, seal, data)


def load_snapshot(store: Store, fight: int, part: int) -> list[tuple[int, bytes, bytes]]:
    """Give the entry's number, the seal and the data, if there is such a row."""
    if not store.rows("SELECT 1 FROM sqlite_master WHERE name = 'snapshots'"):
        return []
    sql = "SELECT seq, seal, CAST(data AS BLOB) FROM snapshots WHERE fight = ? AND part = ?"
    return store.rows(sql, fight, part)
