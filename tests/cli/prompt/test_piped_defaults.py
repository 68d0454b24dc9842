"""A line that goes wrong must not make a later one mean something else."""

import pytest

from support.duels import DUEL
from support.inside import Inside


@pytest.fixture
def sandlog(tmp_path):
    (inside := Inside(tmp_path)).script(DUEL)
    return inside


def test_a_pipe_stops_at_a_refusal_so_that_an_undo_takes_back_no_other_line(sandlog):
    typed = "dodge Bo\nattack Ana Ana\nundo\n"
    assert "line 2: " in sandlog.fails(1, "play", stdin=typed)
    assert sandlog.json("log", "--all")[-1]["line"] == "dodge Bo"
    sandlog("play", "--keep-going", stdin=typed)
    assert sandlog.json("log", "--all")[-1]["line"] == "undo"
    sandlog.fails(2, "play", "--keep-going", "--strict")


@pytest.mark.parametrize("line", ["undo #4", "note Rule #1 holds", "#6 dodge Bo", "log #2"])
def test_a_comment_cannot_start_with_a_digit(sandlog, line):
    before = sandlog("export")
    for arguments in (["play"], ["run", "-", "--append"], ["do", line]):
        assert "would begin a comment" in sandlog.fails(2, *arguments, stdin=line)
    assert sandlog("export") == before


def test_a_number_sign_may_stand_in_quotes_in_a_value_and_before_a_space(sandlog):
    sandlog("play", stdin='note "Rule #1" on=#4 # 2 more\nwhy #4\n')
    assert sandlog.json("log")[-1]["events"][0] == {
        "type": "core.noted",
        "on": 4,
        "text": "Rule #1",
    }


def test_new_keeps_the_tables_dice(sandlog):
    sandlog("play", stdin="new Next --rules acme\nnew Last --rules acme --dice engine\n")
    openings = [sandlog.json("log", "--fight", n)[0]["events"][0] for n in (2, 3)]
    assert [each["dice"] for each in openings] == ["table", "engine"]


def test_sql_shows_a_corrected_title(sandlog):
    sandlog("amend", 1, 'fight "Right" rules=dying-sun', "--keep")
    for only in ([], ["--fight", 1]):
        rows = sandlog.json("sql", "SELECT * FROM fights", *only)
        assert rows == [{"id": 1, "title": "Right", "rules": "dying-sun"}]
