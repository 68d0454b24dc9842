"""Backups, and what a process that is told to leave has left beside the file."""

import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
from faults.logs import OPENING, contents, rounds

from sandlog import Logbook
from sandlog.events.storage.database import Database
from sandlog.events.storage.store import Store
from support.process import COMMAND
from support.server import Server
from support.terminal import ENTER, Terminal


@pytest.fixture
def stored(forked):
    forked.script(OPENING + rounds(2))
    return forked


def names(sandlog):
    return sorted(path.name for path in sandlog.folder.iterdir())


@contextmanager
def piped_play(sandlog, *lines):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([COMMAND, "play"], cwd=sandlog.folder, env=sandlog.env, **pipes) as play:
        for line in lines:
            print(line, file=play.stdin, flush=True)
            while line not in (said := play.stdout.readline()):
                assert said
        yield play


def test_a_backup_holds_what_is_only_in_the_wal_and_the_secrets_too(stored):
    stored.db.chmod(0o600)
    with Logbook(stored.db) as book:
        book.do('note "Only in the WAL" sealed')
        assert stored("backup", "a.db") == "a.db now holds 1 fight, with 12 entries.\n"
    assert names(stored) == ["a.db", "sandlog.db"]
    assert (stored.folder / "a.db").stat().st_mode & 0o777 == 0o600
    assert contents(stored.folder / "a.db") == contents(stored.db)
    assert "Only in the WAL" in stored("do", "unseal 12", "--db", "a.db")


def test_a_backup_replaces_an_earlier_one_and_nothing_else(stored):
    stored("backup", "a.db")
    stored("do", "next")
    stored.db.chmod(0o600)
    stored("backup", "a.db")
    assert contents(stored.folder / "a.db") == contents(stored.db)
    assert (stored.folder / "a.db").stat().st_mode & 0o777 == 0o600

    stored("do", "next", "--db", "a.db")
    (stored.folder / "notes.txt").write_text("Mine")
    (stored.folder / "gone.db-wal").write_text("Left over")
    before = {path: path.read_bytes() for path in stored.folder.iterdir()}
    for target, words in {
        "a.db": "holds something that sandlog.db does not",
        "notes.txt": "holds something that sandlog.db does not",
        "gone.db": "is or was open",
        "sandlog.db": "the database itself",
        "sandlog.db-wal": "the database itself",
        ".": "not a file",
        "-": "not a file",
        "no/such.db": "cannot be written",
    }.items():
        assert words in stored.fails(2, "backup", target)
    assert "no fights" in stored.fails(2, "backup", "b.db", "--db", "missing.db")
    assert {path: path.read_bytes() for path in stored.folder.iterdir()} == before


def test_a_backup_that_is_open_is_not_replaced(stored):
    stored("backup", "a.db")
    with Logbook(stored.folder / "a.db") as book:
        book.state()
        assert "is or was open" in stored.fails(2, "backup", "a.db")


def test_damage_or_a_full_disk_leaves_the_earlier_backup(stored):
    stored("backup", "a.db")
    earlier = (stored.folder / "a.db").read_bytes()
    stored("do", "next")
    assert "Free some space" in stored.fails(3, "backup", "a.db", full_disk=[40_000])
    stored.db.write_bytes(stored.db.read_bytes().replace(b'"seq":7,"parent"', b'"seq":7,"Parent"'))
    assert "#7 of fight 1" in stored.fails(3, "backup", "a.db")
    assert names(stored) == ["a.db", "sandlog.db"]
    assert (stored.folder / "a.db").read_bytes() == earlier


def test_the_hint_for_a_damaged_file_leads_to_a_sound_one(stored):
    stored("backup", "a.db")
    export = stored("export")
    stored.db.write_bytes(b"Dear diary, " * 300)
    (hinted,) = (row for row in stored.fails(3, "state").splitlines() if "BACKUP" in row)
    stored(*hinted.partition(": sandlog ")[2].replace("BACKUP", "a.db").split())
    assert stored("export", "--db", "restored.db") == export


def test_while_piped_play_waits_the_file_alone_holds_every_line(stored):
    other = stored.elsewhere()
    with piped_play(stored, "dodge Ana", "dodge Bo", "next"):
        shutil.copy(stored.db, other.db)
    assert other("export") == stored("export")


def test_what_a_kill_leaves_of_an_idle_prompt_cannot_damage_a_copy_put_in_its_place(stored):
    earlier, export = stored.db.read_bytes(), stored("export")
    with piped_play(stored, "dodge Ana", "next") as play:
        play.kill()
    assert "sandlog.db-wal" in names(stored)
    stored.db.write_bytes(earlier)
    assert stored("export") == export


@pytest.mark.parametrize("told", [signal.SIGHUP, signal.SIGTERM], ids=lambda each: each.name)
def test_told_to_leave_play_and_serve_close_the_file(stored, told):
    with piped_play(stored, "dodge Ana") as play:
        play.send_signal(told)
        assert play.wait(60) == -told
    assert names(stored) == ["sandlog.db"]

    server = Server(stored)
    with server.spectator.stream() as stream:
        server.referee.do("dodge Bo")
        stream.scene_at(13)
        server.process.send_signal(told)
        assert server.process.communicate(timeout=60)[1] == ""
    assert server.process.returncode == 0 and names(stored) == ["sandlog.db"]
    assert len(contents(stored.db)["entries"]) == 13


def test_a_file_that_is_closed_in_the_middle_of_a_query_leaves_no_side_files(stored):
    database = Database(stored.db)
    with database.transaction() as connection:
        pass
    rows = connection.execute("SELECT * FROM entries")
    assert len(names(stored)) == 3
    database.close()
    assert names(stored) == ["sandlog.db"]
    with pytest.raises(sqlite3.ProgrammingError):
        rows.fetchone()


def test_closing_the_prompts_terminal_closes_the_file(stored):
    prompt = Terminal(stored, COMMAND, "play").at(">").press(f"dodge Ana{ENTER}").shows("#12")
    prompt.at(">").process.ptyproc.fileobj.close()
    prompt.process.wait()
    assert names(stored) == ["sandlog.db"]
    assert len(contents(stored.db)["entries"]) == 12


def test_a_checkpoint_follows_a_change_and_nothing_else(stored):
    store, statements = Store(stored.db), []

    def checkpoints():
        statements.clear()
        for _ in range(3):
            store.fights()
            store.database.checkpoint()
        return sum("wal_checkpoint" in statement for statement in statements)

    with closing(store.database):
        with store.database.transaction() as connection:
            connection.set_trace_callback(statements.append)
        assert checkpoints() == 0
        stored("do", "next")
        assert (checkpoints(), checkpoints()) == (1, 0)
        # A reader of the latest state lets the WAL be moved, but not emptied.
        with closing(sqlite3.connect(stored.db, isolation_level=None)) as reader:
            with store.writing():
                store.use(1)
            reader.executescript("BEGIN; SELECT * FROM fights")
            assert (checkpoints(), checkpoints()) == (1, 0)


def test_a_sound_file_is_exported_without_the_salvage(stored):
    done = subprocess.run(
        [COMMAND, "export"],
        cwd=stored.folder,
        env=stored.env | {"PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        text=True,
    )
    assert len(done.stdout.splitlines()) == 11
    assert "sandlog.events.jsonl" in done.stderr and "salvage" not in done.stderr
