import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from sandlog import CheckFailed, InputError, Logbook, StorageError
from support.duels import DUEL


@pytest.fixture
def path(tmp_path):
    Logbook(tmp_path / "log.db").run(f"{DUEL}attack Ana Bo roll=11")
    return tmp_path / "log.db"


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def test_each_hash_covers_the_one_before_and_the_bytes(path):
    previous = bytes(32)
    for seq, body, stored in sql(path, "SELECT seq, body, hash FROM entries ORDER BY seq"):
        previous = hashlib.sha256(previous + body.encode()).digest()
        assert stored == previous
        assert (json.loads(body)["format"], json.loads(body)["seq"]) == (3, seq)
    assert seq == 6


@pytest.mark.parametrize("table", ["entries", "fights", "secrets"])
@pytest.mark.parametrize(
    "statement",
    ["UPDATE {0} SET {1} = {1}", "DELETE FROM {0}", "INSERT OR REPLACE INTO {0} SELECT * FROM {0}"],
)
def test_triggers_refuse_update_delete_and_replace(path, table, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(path, statement.format(table, "id" if table == "fights" else "fight"))


def test_the_events_view_has_a_row_to_each_event(path):
    rows = sql(path, "SELECT type, data FROM events WHERE seq = 6 ORDER BY number")
    assert rows[0][0] == "dying-sun.attack-declared" and json.loads(rows[0][1])["target"] == "Bo"
    assert len(rows) == 7


def test_the_file_is_in_wal_mode_and_records_its_version_and_migrations(path):
    assert sql(path, "PRAGMA journal_mode") == [("wal",)]
    assert sql(path, "PRAGMA user_version") == [(2,)]
    assert sql(path, "SELECT name FROM _sqlite_migrations") == [("format_1",), ("format_2",)]


def test_a_newer_file_is_refused_by_its_version(path):
    sql(path, "PRAGMA user_version = 3")
    with pytest.raises(InputError, match="format version 3"):
        Logbook(path).state()


def test_an_entry_changed_behind_the_triggers_is_found(path):
    sql(
        path,
        "DROP TRIGGER entries_no_update",
        "UPDATE entries SET body = replace(body, '20', '21') WHERE seq = 3",
    )
    with pytest.raises(StorageError, match="#3 of fight 1"):
        Logbook(path).state()


def test_another_programs_database_is_left_as_it_is(tmp_path):
    other = tmp_path / "other.db"
    sql(other, "CREATE TABLE recipes (name)")
    before = other.read_bytes()
    with pytest.raises(InputError, match="another program"):
        Logbook(other).run(DUEL)
    assert other.read_bytes() == before


def test_a_script_that_fails_stores_nothing(path, tmp_path):
    for target in (path, tmp_path / "new.db"):
        with pytest.raises(CheckFailed):
            Logbook(target).run(f"{DUEL}expect Ana.hp=1")
    assert sql(path, "SELECT count(*) FROM fights") == [(1,)]
    assert not (tmp_path / "new.db").exists()


def test_the_logbook_plays_and_reports(path):
    book = Logbook(path, fight=1)
    assert "The roll is 5+0=5, a miss." in book.do("attack Bo Ana roll=5")
    assert book.state("Ana")["combatants"]["Bo"]["hp"] == "wounded"
    assert book.report("markdown").startswith("# Duel\n")
