"""Ways to keep one fight in SQLite, all with WAL and `synchronous=FULL`. `peers` has two more.

Each stores the same events and folds them with the same functions. Only sandlog is given lines to
parse and judge: the others are handed the finished entries.
"""

import sqlite3
from hashlib import sha256

from sandlog.commands.engine.engine import codec_of
from sandlog.commands.repository.fights import FightRepository
from sandlog.events.entry import encode
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.fold import advance

FULL = 2


class Sandlog:
    def __init__(self, path, game):
        self._repo = FightRepository(path)

    def load(self, engine):
        with self._repo.store.writing(create=True) as store:
            store.create(engine.links, engine.secrets.values())

    def command(self, line, entry):
        self._repo.do(line)

    def replay(self):
        """`read` passes over the snapshots, and checks every hash."""
        return self._repo.read().replay.fight

    def pragma(self, name):
        return self._repo.store.rows(f"PRAGMA {name}")[0][0]

    def close(self):
        self._repo.close()


class Limit:
    """Bare sqlite3 and msgspec, with a hash chain."""

    def __init__(self, path, game):
        self._db = sqlite3.connect(path, isolation_level=None)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("CREATE TABLE IF NOT EXISTS log (seq INTEGER PRIMARY KEY, body, hash)")
        self._fold, self._decode = game.model.fold, codec_of(game).decoder.decode
        self._first = self._fight = Fight(game.model.first_state)

    def load(self, engine):
        self._db.execute("BEGIN")
        self._db.executemany("INSERT INTO log VALUES (NULL, ?, ?)", engine.links)
        self._db.execute("COMMIT")
        self._fight = engine.replay.fight

    def command(self, line, entry):
        self._db.execute("BEGIN IMMEDIATE")
        (last,) = self._db.execute("SELECT hash FROM log ORDER BY seq DESC LIMIT 1").fetchone()
        row = (body := encode(entry)), sha256(last + body).digest()
        self._db.execute("INSERT INTO log VALUES (NULL, ?, ?)", row)
        self._fight = advance(self._fold, self._fight, entry)
        self._db.execute("COMMIT")

    def replay(self):
        fight, last = self._first, bytes(32)
        cursor = self._db.execute("SELECT body, hash FROM log ORDER BY seq")
        while rows := cursor.fetchmany(512):
            for body, stored in rows:
                last = sha256(last + body).digest()
                assert last == stored
            for entry in [self._decode(body) for body, _ in rows]:
                fight = advance(self._fold, fight, entry)
        return fight

    def pragma(self, name):
        return self._db.execute(f"PRAGMA {name}").fetchone()[0]

    def close(self):
        self._db.close()
