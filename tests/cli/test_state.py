import os
import pty
import subprocess

import pytest

from support import FIXTURES
from support.process import COMMAND


def on_a_terminal(sandlog, *arguments, env):
    ours, theirs = pty.openpty()
    env = sandlog.env | {"TERM": "xterm", "COLUMNS": "80"} | env
    subprocess.run([COMMAND, *arguments], cwd=sandlog.folder, env=env, stdout=theirs, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as screen:
        return screen.read(65536).decode()


@pytest.mark.parametrize("script", sorted(FIXTURES.glob("*.fight")), ids=lambda path: path.stem)
def test_the_table_fits_80_columns_and_is_plain_in_a_pipe(sandlog, script):
    sandlog("run", script)
    table = sandlog("state")
    assert max(map(len, table.splitlines())) <= 80
    assert "\x1b" not in table and "…" not in table
    assert all(who in table for who in sandlog.json("state")["combatants"])


def test_a_terminal_gets_colour_unless_no_color_is_set(sandlog):
    sandlog("run", FIXTURES / "blood-on-the-sand.fight")
    assert "33m" in on_a_terminal(sandlog, "state", env={})
    assert "\x1b" not in on_a_terminal(sandlog, "state", env={"NO_COLOR": "1"})


def test_markup_in_names_is_shown_as_it_is(sandlog):
    sandlog.script('fight "[red]T[/] :smile:" rules=dying-sun\njoin [b]A[/] side=[#7] hp=1')
    assert all(text in sandlog("state") for text in ("[red]T[/] :smile:", "[b]A[/]", "[#7]"))
    assert "[b]A[/]" in sandlog("log")


def test_the_json_has_its_keys(sandlog):
    sandlog("run", FIXTURES / "blood-on-the-sand.fight")
    state = sandlog.json("state")
    assert list(state) == [
        "title",
        "rules",
        "head",
        "ended",
        "clock",
        "combatants",
        "waiting",
        "last",
        "house",
    ]
    assert state["combatants"]["Keendo"]["at"] == [15, 0]
    assert {"seq", "parent", "label", "line", "live", "events"} <= set(sandlog.json("log")[0])
