"""`--even`, ranges, `--options` and `--format`, as the terminal and `Logbook` give them."""

import json
import re

import pytest

from sandlog import Logbook
from support.process import COMMAND
from support.terminal import CTRL_C, Terminal

FIGHT = """
fight "Pack" rules=virtual-illusions dice=table
join Red1..2 side=red dodge=0 health=5
join Blue1..4 side=blue dodge=0 health=5
"""


def rows_of(table, title):
    return table[table.index(f"\n{title}") :].split("\n\n")[0].splitlines()[2:]


def test_a_range_is_drawn_as_a_row_for_each_value(sandlog):
    sandlog.script(FIGHT)
    table = sandlog("simulate", "--fights", 20, "--variant", "set Red1 dodge=4..2")
    rows = rows_of(table, "Wins")
    assert [row[:12].strip() for row in rows] == ["as it is", "A: 4", "A: 3", "A: 2"]
    assert "A: set Red1 dodge=4..2" in table and all("█" in row for row in rows)


@pytest.mark.parametrize("option", ["even", "options"])
def test_the_command_and_the_logbook_agree(sandlog, option):
    sandlog.script(FIGHT)
    asked, book = ("simulate", "--fights", 30, f"--{option}", "Blue1"), Logbook(sandlog.db)
    given = {"fights": 30, option: "Blue1"}
    assert json.loads(sandlog(*asked, "--json")) == book.simulate(**given)
    post = sandlog(*asked, "--format", "markdown")
    assert post == book.simulate(format="markdown", **given)
    shares = re.compile(r"[\d.]+%")
    assert shares.findall(post) == shares.findall(sandlog(*asked))


def test_ctrl_c_stops_a_search_and_gives_no_count(sandlog):
    sandlog.script(FIGHT)
    terminal = Terminal(sandlog, COMMAND, "simulate", "--even=Blue1", "--fights=1000000")
    terminal.until(lambda: re.search(r"Fighting.*\d:\d\d:\d\d", terminal.text))
    assert terminal.press(CTRL_C).finish() == 130
    assert "4 (as it is)" in terminal.text and "stopped before it found" in terminal.text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--even Blue1 --show 1", "--even"),
        ("--options Blue1 --show 1", "--options"),
        ("--format bbcode --show 1", "--format"),
        ("--format bbcode --json", "not JSON"),
        ("--format html", "--format: "),
        ("--even Blue1 --variant next", "--even does not go with --variant"),
    ],
)
def test_options_that_do_not_go_together_are_refused(sandlog, arguments, words):
    sandlog.script(FIGHT)
    assert words in sandlog.fails(2, "simulate", *arguments.split())
