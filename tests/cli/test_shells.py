"""Tab completion in real shells, and the examples in `--help`."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer.main

from sandlog.cli.main import app
from support.inside import Inside
from support.openings import DUEL, PIT
from support.process import COMMAND
from support.terminal import CTRL_U, ENTER, TAB, Terminal

FIGHT = f"{PIT}join N'kala side=party hp=3"
SHELLS = {
    "bash": (["--norc", "--noprofile"], "PS1='% '; source ./script"),
    "zsh": (["-f"], "PS1='%% '; autoload compinit; compinit -u -D; source ./script"),
    "fish": (
        ["--no-config", "--private"],
        "function fish_prompt; echo '% '; end; set fish_autosuggestion_enabled 0; source script",
    ),
}


@pytest.fixture
def inside(tmp_path):
    return Inside(tmp_path)


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_a_real_shell(inside, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    inside.script(FIGHT)
    (inside.folder / "script").write_text(inside("completion", shell))
    (inside.folder / "ambush.fight").touch()
    flags, setup = SHELLS[shell]
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(inside.folder))
    path = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"
    terminal = Terminal(inside, shell, *flags, env={**home, "PATH": path})
    try:
        terminal.until(lambda: terminal.row).press(setup + ENTER).at("%")
        for typed, completed in [
            (f"bra{TAB}--d{TAB}", "branches --db"),
            (f"run amb{TAB}", "run ambush.fight"),
            (f"do attack Ad{TAB}wi{TAB}wi{TAB}s{TAB}", "do attack Admago Wildman with=sword"),
            (f"state --as N{TAB}", r"state --as N\'kala"),
        ]:
            terminal.press(f"sandlog {typed}").at(f"% sandlog {completed}").press(CTRL_U).at("%")
        terminal.press(f"sandlog do 'attack Ad{TAB}").shows("% sandlog do 'attack Admago")
    finally:
        terminal.process.close(force=True)


def offered(sandlog, line):
    printed = sandlog("completion", "fish", "--line", f"sandlog {line}")
    return [row.partition("\t")[0] for row in printed.splitlines()]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("st", ["state"]),
        ("--db sandlog.db od", ["odds"]),
        ("state --json --a", ["--at", "--as"]),
        ("state --at ", ["armed"]),
        ("log --as=w", ["--as=Wildman"]),
        ("why wildman.sta", ["Wildman.status"]),
        ("export --format ", ["jsonl", "fight"]),
        ("export -o ", ["<files>"]),
        ("new Pit --rules d", ["dying-sun"]),
        ("new Pit --dice ", ["engine", "table"]),
        ("rules dying-sun.degr", ["dying-sun.degree"]),
        ("demo mazun", ["mazun-blocks"]),
        ("use ", ["1", "2"]),
        ("odds attack Admago W", ["Wildman"]),
        ("do --fight 1 attack Laran ", ["Teldra"]),
        ("do --db missing.db ", []),
        ("nonsense ", []),
        ("do 'note \"half", []),
    ],
)
def test_what_is_offered(inside, line, words):
    inside.script(DUEL)
    inside.script(FIGHT)
    assert offered(inside, line) == words
    assert not (inside.folder / "missing.db").exists()


def test_every_help_has_examples_that_the_command_accepts(inside):
    group = typer.main.get_command(app)
    root = typer.Context(group)
    assert len(group.list_commands(root)) > 20
    for name in group.list_commands(root):
        examples = re.findall(rf"^ +sandlog {name}\b([^<>|\n]*)", inside(name, "--help"), re.M)
        assert examples, f"{name} has no example"
        for example in examples:
            group.get_command(root, name).make_context(name, shlex.split(example), root)
