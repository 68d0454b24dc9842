"""Tab completion in real shells, and the examples in `--help`."""

import os
import re
import shlex
import shutil
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import pytest
import typer.main

from sandlog import Logbook
from sandlog.cli.main import app
from support.counts import cases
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


@contextmanager
def completing_shell(sandlog, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (sandlog.folder / "script").write_text(sandlog("completion", shell))
    flags, setup = SHELLS[shell]
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(sandlog.folder))
    path = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"
    terminal = Terminal(sandlog, shell, *flags, env={**home, "PATH": path})
    try:
        yield terminal.until(lambda: terminal.row).press(setup + ENTER).at("%")
    finally:
        terminal.process.close(force=True)


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_a_real_shell(sandlog, shell):
    sandlog.script(FIGHT)
    (sandlog.folder / "ambush.fight").touch()
    with completing_shell(sandlog, shell) as terminal:
        for typed, completed in [
            (f"bra{TAB}--d{TAB}", "branches --db"),
            (f"simulate --h{TAB}", "simulate --help"),
            (f"run amb{TAB}", "run ambush.fight"),
            (f"do attack Ad{TAB}wi{TAB}wi{TAB}s{TAB}", "do attack Admago Wildman with=sword"),
            (f"state --as N{TAB}", r"state --as N\'kala"),
        ]:
            terminal.press(f"sandlog {typed}").at(f"% sandlog {completed}").press(CTRL_U).at("%")
        terminal.press(f"sandlog do 'attack Ad{TAB}").shows("% sandlog do 'attack Admago")


# Each comes with the start that is typed of it, which needs no quoting.
HOSTILE = {
    "a$(:>MARK)`:>MARK`(:>MARK)": "a",
    "b';:>MARK;'\\'$(:>MARK)'": "b",
    "c!!$HOME*{x}[y]?&|~#\\!": "c",
    "d:e@f$(:>MARK)\\": "d:",
}
QUOTINGS = {
    "bare": "do dodge {}",
    "double": 'do "dodge {}',
    "single": "do 'dodge {}",
    "double-word": 'do dodge "{}',
    "closed": "do dodge '{}'",
    "inner-double": 'do dodge {}"',
    "inner-single": "do dodge {}'",
    "ansi": "do $'dodge {}",
}
_A, _B, _C, _D = HOSTILE.items()
# Each quoting, with a name that has what could break out of it.
WORST_PAIRS = list(zip([_D, _A, _B, _C, _A, _C, _B, _B], QUOTINGS, strict=True))


@pytest.mark.parametrize("shell", SHELLS)
def test_a_completed_name_is_never_run_and_arrives_as_it_is(sandlog, shell):
    joins = (f'join {name} side=$(:>MARK) hp=9 name="`:>MARK`"' for name in HOSTILE)
    sandlog.script("\n".join(["fight Pit rules=dying-sun", *joins]))
    with completing_shell(sandlog, shell) as terminal, Logbook(sandlog.db) as book:
        for (name, start), kind in cases(WORST_PAIRS, list(product(HOSTILE.items(), QUOTINGS))):
            if (shell, kind) == ("fish", "ansi"):
                continue
            terminal.screen.reset()
            terminal.press(f"sandlog {QUOTINGS[kind].format(start)}{TAB}{ENTER}")
            terminal.shows(f"dodge {name}\n").at("%")
            assert book.state()["combatants"][name]["dodging"], (name, kind)
            book.do("undo")
    assert not (sandlog.folder / "MARK").exists()


def offered(sandlog, line):
    printed = sandlog("completion", "fish", "--line", f"sandlog {line}")
    return [row.partition("\t")[0] for row in printed.splitlines()]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("st", ["state", "stats"]),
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
def test_what_is_offered(sandlog, line, words):
    sandlog.script(DUEL)
    sandlog.script(FIGHT)
    assert offered(sandlog, line) == words
    assert not (sandlog.folder / "missing.db").exists()


def test_every_help_has_examples_that_the_command_accepts(sandlog):
    group = typer.main.get_command(app)
    root = typer.Context(group)
    assert len(group.list_commands(root)) > 20
    for name in group.list_commands(root):
        examples = re.findall(rf"^ +sandlog {name}\b([^<>|\n]*)", sandlog(name, "--help"), re.M)
        assert examples, f"{name} has no example"
        for example in examples:
            group.get_command(root, name).make_context(name, shlex.split(example), root)
