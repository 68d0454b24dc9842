"""One fight after another, in one file."""

import pytest

from sandlog import Logbook
from support.inside import Inside
from support.openings import PIT


@pytest.fixture
def sandlog(tmp_path):
    command = Inside(tmp_path)
    command.script(f"{PIT}attack Wildman Admago roll=9 label=hit")
    command("new", "Chase", "--after", "Pit", "--keep", "party")
    return command


def test_fights_shows_which_follows_which(sandlog):
    sandlog("do", "fight", "Last stand", "after=2", "keep=Admago", "rested")
    titles = [
        line.split(maxsplit=3 + line.startswith("*"))[-1] for line in sandlog("fights").splitlines()
    ]
    assert titles == ["Title", "Pit", "Chase  (after 1)", "Last stand  (after 2)"]
    assert sandlog.json("state")["combatants"]["Admago"]["hp"] == 7


def test_only_a_changed_outcome_is_told_of(sandlog):
    sandlog("run", "-", "--append", "--fight", "1", stdin='note "Fun"\nnext round\nend')
    assert "has changed" not in sandlog("state") + sandlog("audit")
    sandlog("amend", "hit", "attack Wildman Admago roll=10", "--keep", "--fight", "1")
    for command in ("state", "audit"):
        assert "outcome has changed since for Admago" in " ".join(sandlog(command).split())
        assert sandlog.json(command)["after"]["changed"] == ["Admago"]
    assert Logbook(sandlog.db).state() == sandlog.json("state")
    assert sandlog.json("state")["combatants"]["Admago"]["hp"] == 5
    assert sandlog.json("audit")["verdict"] == "sound"


def test_an_export_stands_alone_and_finds_its_predecessor_by_fingerprint(sandlog):
    first, second = (sandlog("export", "--fight", fight) for fight in "12")
    other = sandlog.elsewhere()
    assert "which is not in this file" in other("audit", "-", "--strict", stdin=second)
    for export in (second, first):
        other("import", "-", stdin=export)
    assert "Chase  (after 2)" in other("fights")


def test_a_refused_sequel_stores_nothing(sandlog):
    assert "Did you mean party?" in sandlog.fails(1, "new", "X", "--after", "1", "--keep", "prty")
    assert "no fight 9" in sandlog.fails(2, "new", "X", "--after", "9")
    assert "--rules GAME, or --after" in sandlog.fails(2, "new", "X")
    assert len(sandlog("fights").splitlines()) == 3


@pytest.mark.parametrize("table", ["entries", "events"])
def test_sql_keeps_to_the_fight_that_is_named(sandlog, table):
    query = f"SELECT DISTINCT fight FROM {table}"
    assert sandlog("sql", query).split() == ["fight", "1", "2"]
    assert sandlog("--fight", "Pit", "sql", query).split() == ["fight", "1"]
    assert sandlog("sql", query, "--fight", "2").split() == ["fight", "2"]
    assert "cannot read the secrets" in sandlog.fails(
        2, "sql", "SELECT * FROM secrets", "--fight", "2"
    )


def test_an_option_after_the_command_wins_unless_it_is_an_empty_path(sandlog):
    query = "SELECT DISTINCT fight FROM entries"
    assert sandlog("--fight", "1", "sql", query, "--fight", "2").split() == ["fight", "2"]
    assert "no fights in other.db" in sandlog("--db", "other.db", "fights", "--db", "")


@pytest.mark.parametrize(
    "command", [["fights"], ["use", "2"], ["run", "-"], ["report", "-"], ["check", "-"]]
)
def test_a_fight_option_that_makes_no_difference_is_warned_of(sandlog, command):
    assert (
        "--fight 1 makes no difference" in sandlog.run("--fight", "1", *command, stdin=PIT).stderr
    )


def test_a_line_without_do_is_not_taken_for_a_command_that_is_like_it(sandlog):
    assert "sandlog do heal Admago 2" in sandlog.fails(2, "heal", "Admago", "2")
    assert "--drop" in sandlog.fails(2, "remove", "Admago")
    assert "Did you mean report?" in sandlog.fails(2, "reprot")
