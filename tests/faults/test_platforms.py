"""Windows and macOS. Each test puts that platform's behaviour in the place of this one's."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from faults.logs import OPENING
from faults.mishaps import obey_permissions

from sandlog.events.storage.database import uri_of

WINDOWS = {"windows_arguments": []}


@pytest.fixture
def stored(forked):
    forked.script(OPENING)
    return forked


def started(sandlog, mishap, code, *arguments, **options):
    """Run a new interpreter, for what a forked process has already imported or may not give up."""
    return subprocess.run(
        [sys.executable, "-c", f"import mishaps; mishaps.{mishap}(); {code}", *arguments],
        cwd=sandlog.folder,
        env=sandlog.env | {"PYTHONPATH": str(Path(__file__).parent)},
        capture_output=True,
        text=True,
        timeout=120,
        **options,
    )


@pytest.mark.parametrize("text", ["~", "~/x", "costs $HOME", "*", "sandlog.d?"])
def test_nothing_in_a_line_is_expanded(stored, text):
    stored("do", "note", text, **WINDOWS)
    assert stored.json("log")[-1]["events"][0]["text"] == text


def test_paths_get_the_wildcards_and_the_home_that_the_shell_left_alone(forked):
    for name in ("b.fight", "a.fight", "[a].fight"):
        (forked.folder / name).write_text(OPENING)

    def checked(pattern):
        return [row.partition(":")[0] for row in forked("check", pattern, **WINDOWS).splitlines()]

    assert checked("*.fight") == ["[a].fight", "a.fight", "b.fight"]
    assert checked("[a].fight") == ["[a].fight"]
    assert "*.none: The file cannot be read" in forked.fails(2, "check", "*.none", **WINDOWS)
    at_home = {"env": {"HOME": str(forked.folder)}, **WINDOWS}
    forked("run", "~/a.fight", "--db=~/home.db", **at_home)
    forked("report", "--db", "~/home.db", "-o", "~/home.txt", **at_home)
    assert "Long day" in (forked.folder / "home.txt").read_text()


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\my fights.db"), "file:////nas/games/my%20fights.db"),
        (PureWindowsPath(r"C:\Games\a#b?.db"), "file:///C:/Games/a%23b%3F.db"),
        (PurePosixPath("/games/100%.db"), "file:///games/100%25.db"),
    ],
)
def test_a_path_becomes_a_uri_with_no_host(path, uri):
    assert uri_of(path) == uri


def test_sqlite_opens_the_uri_of_a_unc_path(stored):
    """Here //tmp/x is /tmp/x, so the first folder can stand for the server."""
    unc = PureWindowsPath(f"/{stored.db}")
    with pytest.raises(sqlite3.OperationalError, match="authority"):
        sqlite3.connect(unc.as_uri(), uri=True)
    with closing(sqlite3.connect(uri_of(unc), uri=True)) as connection:
        assert connection.execute("SELECT title FROM fights").fetchall() == [("Long day",)]


@pytest.mark.parametrize(
    "arguments", ["state", "log", "export", "do next", "--version", "--help", "do -h"]
)
def test_a_closed_pipe_is_no_error(stored, arguments):
    done = stored.run(*arguments.split(), windows_closed_pipe=[])
    assert (done.returncode, done.stderr) == (0, "")


def test_an_old_console_is_coloured_by_calls_and_gets_no_escape_code(stored):
    shown = stored("state", old_windows_console=[])
    assert "<bold>Long day</>" in shown and "\x1b" not in shown
    code = (
        "from sandlog.cli.serve.links import LinkScreen, Seat; "
        "LinkScreen('http://a', lambda: [Seat.new('player', 'Ana')], bool).show()"
    )
    shown = started(stored, "old_windows_console", code).stdout
    assert "Seat Ana" in shown and "█" not in shown and "\x1b" not in shown


def test_a_shell_is_given_no_carriage_return(stored):
    assert "\r\n" in stored("log", windows_newlines=[])
    assert "\r" not in stored("completion", "bash", windows_newlines=[])
    assert stored("completion", "bash", "--line", "sandlog state", windows_newlines=[]) == "state\n"


def test_a_folder_that_only_seems_writable_is_read_and_refuses_writes_at_once(stored):
    def run(*arguments):
        code = "from sandlog.cli.main import main; main()"
        return started(stored, "windows_folders", code, *arguments, preexec_fn=obey_permissions)

    export = stored("export")
    stored.folder.chmod(0o555)
    try:
        read, written = run("export"), run("do", "next")
        saved = [run("export", "-o", "out.jsonl"), run("backup", "copy.db")]
    finally:
        stored.folder.chmod(0o755)
    assert read.stdout == export
    assert written.returncode == 3 and "is read-only" in written.stderr
    assert all(done.returncode == 2 and "cannot be written" in done.stderr for done in saved)


def test_every_connection_asks_macos_for_a_full_sync_before_it_writes(forked):
    record = forked.folder / "statements"
    forked("run", "-", stdin=OPENING, record_statements=[str(record)])
    statements = record.read_text().splitlines()
    assert statements.index("PRAGMA fullfsync = ON") < statements.index("BEGIN IMMEDIATE")
    forked("backup", "copy.db", record_statements=[str(record)])
    assert record.read_text().count("PRAGMA fullfsync = ON") == 2
