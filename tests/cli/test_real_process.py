"""Most tests run the command inside their own process. These show that it makes no difference."""

import os
import shlex
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

import pytest
import typer.main

from sandlog import Logbook
from sandlog.cli.main import app
from support import Sandlog
from support.duels import DUEL

ARGUMENTS = {
    "new": "Second --rules acme --dice table",
    "use": "1",
    "do": "next",
    "serve": "--help",
    "odds": "attack Bo Ana",
    "simulate": "--fights 3",
    "run": "duel.fight",
    "check": "duel.fight",
    "retract": "7",
    "switch": "5",
    "diff": "1 6",
    "why": "6",
    "amend": "6 'attack Ana Bo roll=4'",
    "import": "duel.jsonl",
    "backup": "copy.db",
    "sql": "'SELECT title FROM fights'",
    "completion": "bash",
    "seal": "--help",
}


@pytest.mark.parametrize("name", list(typer.main.get_command(app).commands))
def test_every_command_does_the_same_in_a_new_interpreter(name, sandlog, tmp_path_factory):
    """Only there must a command import all that it needs, and start with every cache empty."""
    sandlog.script(f'{DUEL}attack Ana Bo roll=3\nnote "Dusk"\nnext\nundo')
    (sandlog.folder / "duel.fight").write_text(DUEL)
    sandlog("export", "-o", "duel.jsonl")
    copy = shutil.copytree(sandlog.folder, tmp_path_factory.mktemp("real"), dirs_exist_ok=True)
    arguments = name, *shlex.split(ARGUMENTS.get(name, ""))
    inside, real = (each.run(*arguments, stdin="state\n") for each in (sandlog, Sandlog(copy)))
    assert real.returncode == 0, real.stderr
    assert (inside.returncode, inside.stdout, inside.stderr) == (0, real.stdout, real.stderr)


@pytest.mark.process
def test_the_mark_gives_a_real_process(sandlog):
    assert type(sandlog) is type(sandlog.elsewhere()) is Sandlog


def test_what_only_a_real_process_could_show_is_refused(sandlog):
    with pytest.raises(AssertionError, match="PYTHONIOENCODING needs a real process"):
        sandlog("rules", env={"PYTHONIOENCODING": "cp437"})
    with pytest.raises(AssertionError, match="needs a real process"), ThreadPoolExecutor() as pool:
        pool.submit(sandlog, "rules").result()


def instead_of_the_command(monkeypatch, deed):
    monkeypatch.setattr("support.inside.main", lambda: (deed(), sys.exit(0)))


def test_a_run_starts_afresh(monkeypatch, sandlog):
    variable = ContextVar("variable", default="unset")

    def look_and_meddle():
        print(variable.get(), os.environ.get("MEDDLED"), *os.listdir())  # noqa: PTH208
        variable.set("set")
        os.environ["MEDDLED"] = "yes"
        os.chdir("..")

    instead_of_the_command(monkeypatch, look_and_meddle)
    assert [sandlog(), sandlog()] == ["unset None\n"] * 2


def test_a_database_is_closed_when_its_run_ends(monkeypatch, sandlog):
    sandlog.script(DUEL)
    books = []

    def leave_it_open():
        books.append(Logbook(sandlog.db).__enter__())
        books[0].do("next")
        assert (sandlog.folder / "sandlog.db-wal").exists()

    instead_of_the_command(monkeypatch, leave_it_open)
    sandlog()
    assert list(sandlog.folder.iterdir()) == [sandlog.db]


def test_a_run_that_leaves_a_signal_handler_behind_fails(monkeypatch, sandlog):
    before = signal.getsignal(signal.SIGTERM)
    instead_of_the_command(monkeypatch, lambda: signal.signal(signal.SIGTERM, lambda *_: None))
    try:
        with pytest.raises(AssertionError, match="left a signal handler"):
            sandlog()
    finally:
        signal.signal(signal.SIGTERM, before)
