"""`simulate` as a process: its jobs, its terminal, and Ctrl-C."""

import json
import re
import subprocess

import pytest

from sandlog import Logbook
from support.inside import Inside
from support.process import COMMAND
from support.simulating import DUELS
from support.terminal import CTRL_C, Terminal

DUEL = DUELS["dying-sun"].script
SPAWNING = "import multiprocessing; multiprocessing.set_start_method('spawn', force=True)"


@pytest.mark.process
def test_a_seed_gives_the_same_figures_for_any_jobs_and_nothing_is_stored(sandlog):
    sandlog.script(DUEL)
    stored, asked = sandlog("export"), ("--fights", 60, "--variant", "join C like=B", "--json")
    (sandlog.folder / "sitecustomize.py").write_text(SPAWNING)
    alone = sandlog("simulate", *asked, "--jobs", 1)
    assert sandlog("simulate", *asked, "--jobs", 3) == alone
    assert sandlog("simulate", *asked, "--jobs", 2, env={"PYTHONPATH": "."}) == alone
    assert json.loads(alone) == Logbook(sandlog.db).simulate(fights=60, variants="join C like=B")
    assert sandlog("export") == stored


def fighting(sandlog):
    (sandlog.folder / "duel.fight").write_text(DUEL)
    arguments = "simulate", "duel.fight", "--fights", "1000000", "--jobs", "2"
    terminal = Terminal(sandlog, COMMAND, *arguments)
    # The time that is left shows only once the jobs have sent in some fights.
    return terminal.until(lambda: re.search(r"Fighting.*\d:\d\d:\d\d", terminal.text))


def test_ctrl_c_gives_the_figures_so_far(sandlog):
    terminal = fighting(sandlog)
    assert terminal.press(CTRL_C).finish() == 130
    played = re.search(r"Stopped after ([\d,]+) of 1,000,000 fights", terminal.text)[1]
    assert f"Duel: {played} fight" in terminal.text and "Goes down" in terminal.text
    assert "Traceback" not in terminal.output and "Fighting" not in terminal.text


def test_the_jobs_leave_when_the_command_is_killed(sandlog):
    (sandlog.folder / "duel.fight").write_text(DUEL)
    (sandlog.folder / "sitecustomize.py").write_text(
        "import os; os.register_at_fork(after_in_child=lambda: os.write(1, b'job\\n'))"
    )
    command = [COMMAND, "simulate", "duel.fight", "--fights", "1000000", "--jobs", "2"]
    env = sandlog.env | {"PYTHONPATH": "."}
    with subprocess.Popen(command, cwd=sandlog.folder, env=env, stdout=subprocess.PIPE) as process:
        assert [process.stdout.readline() for _ in range(2)] == [b"job\n"] * 2
        process.kill()
        # The pipe ends only when every process that holds it has gone.
        assert process.communicate(timeout=60)[0] == b""


def test_many_runs_and_long_names_keep_to_a_narrow_terminal(sandlog):
    sandlog.script(DUEL + "join [red]" + "Long" * 12 + " side=b npc hp=1\njoin C1..20 like=B")
    variants = [word for n in range(3) for word in ("--variant", f"house to-hit={5 + n}")]
    terminal = Terminal(
        sandlog, COMMAND, "simulate", "--fights=5", *variants, env={"COLUMNS": "60"}
    )
    assert terminal.finish() == 0
    table = terminal.text[terminal.text.index("Wins") : terminal.text.rindex("Length")]
    assert max(map(len, table.splitlines())) <= 60 and table.count("as it is") == 3
    assert "each of 14 others" in table


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("simulate --fights 0", "--fights: 0 is too few"),
        ("simulate --fights 1000001", "past the limit"),
        ("simulate --jobs 0", "--jobs: 0 is too few"),
        ("simulate --jobs 62", "past the limit"),
        ("simulate --show 0", "--show: 0 is too few"),
        ("simulate --show 1 --json", "not JSON"),
        ("simulate --house to-hit=9", '--variant "house to-hit=9"'),
        ("simulate a.fight --variant house to-hit=9", "Put quotes around"),
        ("report --chances", "Add --format html"),
    ],
)
def test_options_that_make_no_sense_are_refused(tmp_path, arguments, words):
    (sandlog := Inside(tmp_path)).script(DUEL)
    assert words in sandlog.fails(2, *arguments.split())
