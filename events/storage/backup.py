"""Backups: a consistent copy of the whole file, which can be made while others write."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sandlog.events.errors import InputError, SandlogError, StorageError
from .database import connect
from .files import side_files
from .store import Listing, Secrets, Store

_NEW_NAME = "Give the backup a name that is not taken."


def check_replaceable(path: Path, source: Store) -> None:
    """Refuse to overwrite anything but an earlier backup of the same fights."""
    if path.exists() and path.stat().st_size and not _is_earlier_copy(path, source):
        raise InputError(f"{path} holds something that {source.path} does not.", _NEW_NAME)
    for side_file in side_files(path):
        if side_file.exists():
            # SQLite would take it for a part of the new file, and so damage that.
            raise InputError(f"{side_file} shows that a log is or was open there.", _NEW_NAME)


def copy(source: Store, target: Path) -> list[Listing]:
    """Check the file, copy it to an empty one, and list the fights that were copied."""
    with source.database.transaction() as connection:
        source.database.check()
        fights = source.fights()
        # A copy of a damaged file would look like a backup, and might replace a good one.
        for fight in fights:
            for _ in source.batches(fight.id, 0, fight.entries):
                pass
            dict(Secrets(source, fight.id))
        try:
            with closing(connect(target, "mode=rw")) as copied:
                # A copy that fails is thrown away, so it needs no journal to be left behind.
                copied.execute("PRAGMA journal_mode = OFF")
                connection.backup(copied)
        except sqlite3.Error as error:
            message = f"The backup cannot be written: {error}."
            raise StorageError(message, "Free some space, or use another disk.") from None
    return fights


def _is_earlier_copy(path: Path, source: Store) -> bool:
    other = Store(path)
    try:
        with closing(other.database), other.reading():
            heads = [(f.id, f.entries, other.hash_of(f.id, f.entries)) for f in other.fights()]
            secrets = {fight: set(Secrets(other, fight)) for fight, _, _ in heads}
    except SandlogError:
        return False
    return all(
        source.hash_of(fight, seq) == digest and secrets[fight] <= set(Secrets(source, fight))
        for fight, seq, digest in heads
    )
