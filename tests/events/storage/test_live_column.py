"""The column `live` of the view `events`, and how a file of an earlier version gets it."""

import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from sandlog.events.storage.store import Store
from support import FIXTURES, first_demo_log, play
from support.duels import DUEL
from support.mishandling import eventful_fight
from support.players import GAMES

LIVE = "SELECT DISTINCT fight, seq FROM events WHERE live"


def rows(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def stored(path, engines):
    store = Store(path)
    with closing(store.database), store.writing(create=True):
        for engine in engines:
            store.create(engine.links, ())
    return path


@pytest.mark.parametrize("game", GAMES)
def test_it_is_the_live_line_after_random_undos_and_amendments(tmp_path, game):
    engines = [eventful_fight(game, random.Random(seed), imports=False).engine for seed in range(4)]
    histories = dict(enumerate((each.replay.history for each in engines), 1))
    assert any(entry.by_amendment for each in histories.values() for entry in each.entries)
    live = {
        (n, entry.seq) for n, each in histories.items() for entry in each.live() if entry.events
    }
    path = stored(tmp_path / "log.db", engines)
    assert set(rows(path, LIVE)) == live
    assert rows(path, "SELECT DISTINCT live FROM events ORDER BY 1") == [(0,), (1,)]


@pytest.mark.parametrize(
    ("lines", "last"),
    [
        ([], [6]),
        (["undo"], []),
        (["undo", "redo"], [6]),
        (['undo ruling="Cocked"', 'note "Hm"'], []),
        (['note "Hm"', 'note "Ah"'], [6]),
        (["undo", "attack Bo Ana roll=5"], [8]),
    ],
)
def test_the_head_is_found_whatever_the_last_entry_is(tmp_path, lines, last):
    table = play("\n".join([DUEL, "attack Ana Bo roll=5", *lines]))
    path = stored(tmp_path / "log.db", [table.engine])
    assert sorted(seq for _, seq in rows(path, LIVE)) == [1, 2, 3, 4, 5, *last]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT live, count(*) FROM events GROUP BY live",
        "SELECT (SELECT count(*) FROM events WHERE fight = id AND live) FROM fights",
    ],
)
def test_a_query_takes_steps_in_proportion_to_the_file(tmp_path, sql):
    def steps(name, fights, undos):
        engine = play(DUEL + "hurt Bo 1\nundo\nnext\n" * undos).engine
        with closing(sqlite3.connect(stored(tmp_path / name, [engine] * fights))) as db:
            taken = []
            db.set_progress_handler(lambda: taken.append(1), 100)
            db.execute(sql).fetchall()
        return len(taken)

    small = steps("small", 10, 10)
    assert steps("wide", 80, 10) < 9 * small > steps("long", 10, 80)


def test_a_file_of_version_1_gains_it(sandlog):
    shutil.copy(FIXTURES / "format-1.sqlite", sandlog.db)
    dead = sandlog.json("sql", "SELECT fight, type FROM events WHERE NOT live", "--fight", 2)
    assert dead == [{"fight": 2, "type": "core.note-sealed"}]
    assert rows(sandlog.db, "PRAGMA user_version") == [(2,)]


def test_a_read_only_file_of_version_1_is_read_as_it_is(sandlog, monkeypatch):
    shutil.copyfile(FIXTURES / "format-1.sqlite", sandlog.db)
    # Root may write to any file, whatever its mode.
    monkeypatch.setattr(os, "access", lambda _, mode, **__: mode != os.W_OK)
    assert sandlog("export", "--fight", 1) == first_demo_log()
    assert sandlog.json("stats", "--all")["fights"] == 2
    assert "163" in sandlog("sql", "SELECT sum(live) FROM events", "--fight", 1)
    assert "176" in sandlog("sql", "SELECT sum(live) FROM events")
    assert "read-only" in sandlog.run("do", "end").stderr
    assert sandlog.db.read_bytes() == (FIXTURES / "format-1.sqlite").read_bytes()


def test_a_file_too_damaged_to_upgrade_can_still_be_exported(sandlog):
    frozen = (FIXTURES / "format-1.sqlite").read_bytes()
    sandlog.db.write_bytes(frozen.replace(b"format_1", b"format\xeb1"))
    assert sandlog("export", "--fight", 1) == first_demo_log()
    assert "damaged" in sandlog.fails(3, "do", "end")
