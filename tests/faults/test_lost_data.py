"""Ways in which a line that was acknowledged, or a file that was saved, could be lost or read."""

import os
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing, contextmanager

import pytest

from sandlog import Logbook, StorageError
from support import Sandlog
from support.duels import DUEL
from support.inside import Inside
from support.process import COMMAND
from support.terminal import Terminal


@pytest.fixture
def sandlog(tmp_path):
    before = os.umask(0o022)
    (inside := Inside(tmp_path)).script(DUEL)
    yield inside
    os.umask(before)


@contextmanager
def prompt_of(sandlog):
    """Give a piped `play`, and a function that sends lines and waits until they are answered."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [COMMAND, "play", "--keep-going"]
    with subprocess.Popen(command, cwd=sandlog.folder, env=sandlog.env, text=True, **pipes) as play:

        def send(*lines):
            print(*lines, "expect ended=no", sep="\n", file=play.stdin, flush=True)
            while (said := play.stdout.readline()) and said != "That holds.\n":
                pass

        yield play, send


def notes(path):
    return [each["line"] for each in Logbook(path).log() if each["line"].startswith("note")]


def swap(sandlog):
    """Put an equal copy in the log's place, as a sync tool does."""
    shutil.copy(sandlog.folder / "copy.db", sandlog.folder / "incoming")
    (sandlog.folder / "incoming").replace(sandlog.db)


def test_naming_the_log_as_a_file_at_the_prompt_keeps_its_locks(sandlog):
    (sandlog.folder / "alias").hardlink_to(sandlog.db)
    sandlog("backup", "other.db")
    lines = ["verify sandlog.db", "check *", "import sandlog.db-shm", "report alias"]
    with prompt_of(sandlog) as (_, send):
        send('note "One"', *lines, "export --db other.db -o sandlog.db")
        sandlog("do", 'note "Two"')
        assert (sandlog.folder / "sandlog.db-wal").exists()
        send('note "Three"')
        sandlog("do", 'note "Four"')
    assert notes(sandlog.db) == [f'note "{n}"' for n in ("One", "Two", "Three", "Four")]


def test_salvaging_keeps_the_locks(sandlog):
    with closing(sqlite3.connect(sandlog.db)) as connection, connection:
        connection.execute("DROP TRIGGER entries_no_update")
        connection.execute("UPDATE entries SET body = body || ' ' WHERE seq = 4")
    with Logbook(sandlog.db) as book:
        book.run(DUEL)
        assert "stops after #3" in sandlog.fails(3, "export", "--fight", 1)
        Sandlog(sandlog.folder)("fights")
        assert (sandlog.folder / "sandlog.db-wal").exists()


def test_a_prompt_whose_log_is_replaced_acknowledges_nothing_more_and_saves_what_it_had(sandlog):
    sandlog("backup", "copy.db")
    with prompt_of(sandlog) as (play, send):
        send('note "Before"')
        swap(sandlog)
        printed, errors = play.communicate('note "After"\nnote "Later"\n')
    assert (play.returncode, printed) == (3, "")
    (rescued,) = sandlog.folder.glob("sandlog-rescued-*.db")
    assert "was replaced" in errors and rescued.name in errors
    assert notes(rescued) == ['note "Before"'] and notes(sandlog.db) == []
    sandlog("verify")


def test_an_idle_prompt_says_so_at_once(sandlog):
    sandlog("backup", "copy.db")
    prompt = Terminal(sandlog, COMMAND, "play").at(">")
    swap(sandlog)
    prompt.shows("was replaced")
    assert prompt.process.wait() == 3


@pytest.mark.parametrize(
    "mishap",
    [swap, lambda each: each.db.unlink(), lambda each: (each.folder / "sandlog.db-wal").unlink()],
    ids=["replaced", "removed", "wal-removed"],
)
def test_an_open_logbook_refuses_until_it_is_closed(sandlog, mishap):
    sandlog("backup", "copy.db")
    with Logbook(sandlog.db) as book:
        book.do('note "Before"')
        mishap(sandlog)
        for each in (book, book, Logbook(sandlog.db)):
            with pytest.raises(StorageError, match="was replaced or removed"):
                each.do('note "After"')
    (rescued,) = sandlog.folder.glob("sandlog-rescued-*.db")
    assert notes(rescued) == ['note "Before"']
    if sandlog.db.exists():
        book.do('note "Again"')
        assert notes(sandlog.db)[-1] == 'note "Again"' and book.verify()["ok"]


def test_an_older_copy_that_is_written_over_an_open_log_is_noticed(sandlog):
    sandlog("backup", "copy.db")
    with prompt_of(sandlog) as (play, send):
        send('note "Before"')
        shutil.copyfile(sandlog.folder / "copy.db", sandlog.db)
        printed, errors = play.communicate('note "After"\n')
    assert (play.returncode, printed) == (3, "") and "was replaced" in errors
    sandlog("verify")


def test_output_replaces_no_record(sandlog):
    sandlog("export", "-o", "short.jsonl")
    sandlog("backup", "backup.db")
    sandlog("export", "--secrets", "-o", "secrets.jsonl")
    sandlog("do", "next")
    sandlog("export", "-o", "long.jsonl")
    sandlog("export", "-o", "long.fight")
    (sandlog.folder / "wide.txt").write_text(sandlog("export"), "utf-16")
    (sandlog.folder / "mine.txt").write_text(f"# Mine\n{DUEL}expect Ana.hp=20\n")
    (sandlog.folder / "more.fight").write_text("attack Ana Bo\n")
    (sandlog.folder / "headless").write_bytes(bytes(100) + sandlog.db.read_bytes()[100:])
    files = {path: path.read_bytes() for path in sandlog.folder.iterdir()}
    for name in (*(path.name for path in files), "backup.db-wal"):
        sandlog.fails(2, "report", "-o", name)
        sandlog.fails(2, "demo", "mazun-blocks", "-o", name)
    for name in ("long.jsonl", "long.fight", "wide.txt"):
        assert "not replaced" in sandlog.fails(2, "export", "--db", "backup.db", "-o", name)
    for name in ("secrets.jsonl", "more.fight"):
        assert "not replaced" in sandlog.fails(2, "export", "-o", name)
    assert "made from" in sandlog.fails(2, "report", "mine.txt", "-o", "./mine.txt")
    assert {path: path.read_bytes() for path in sandlog.folder.iterdir()} == files


@pytest.mark.parametrize("command", ["report a.jsonl", "report a.fight", "export a.html"])
def test_output_is_not_given_the_name_of_another_format(sandlog, command):
    verb, name = command.split()
    assert "what its name says" in sandlog.fails(2, verb, "-o", name)
    assert not (sandlog.folder / name).exists()


def test_output_replaces_a_write_up_and_a_shorter_export(sandlog):
    shapes = {"a.txt": "Duel\n", "a.md": "# Duel", "a.bbcode": "[b]", "A.HTML": "<!doctype html>"}
    for line in ('note "Hm" sealed', "unseal 6"):
        sandlog("do", line)
        for name, start in shapes.items():
            sandlog("report", "-o", name)
            assert (sandlog.folder / name).read_text().startswith(start)
        sandlog("export", "-o", "a.fight")
        sandlog("export", "--secrets", "-o", "a.jsonl")
    assert (sandlog.folder / "a.fight").read_text() == sandlog("export", "--format", "fight")
    assert (sandlog.folder / "a.jsonl").read_text() == sandlog("export", "--secrets")
    sandlog("report", "--format", "text", "-o", "a.md")
    assert (sandlog.folder / "a.md").read_text() == sandlog("report")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_only_the_owner_can_read_what_holds_secrets(sandlog):
    sandlog("export", "-o", "secret.jsonl")
    assert mode(sandlog.folder / "secret.jsonl") == 0o644
    sandlog("export", "--secrets", "-o", "secret.jsonl")
    sandlog("export", "--secrets", "-o", "secret.fight")
    sandlog("backup", "backup.db")
    with (sandlog.folder / "redirected").open("w") as stream:
        subprocess.run([COMMAND, "export", "--secrets", "--db", sandlog.db], stdout=stream)
    with Logbook(sandlog.db) as book:
        book.do("next")
        assert [mode(path) for path in sandlog.folder.iterdir()] == [0o600] * 7


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o664, 0o660)])
def test_an_older_log_is_shut_to_mere_readers_when_it_is_written(sandlog, before, after):
    sandlog.db.chmod(before)
    sandlog("do", "next")
    assert mode(sandlog.db) == after
