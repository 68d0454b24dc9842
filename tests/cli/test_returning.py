"""A log that goes to a player, and comes back to the file that opened it."""

import pytest

from support.duels import DUEL
from support.inside import Inside

CHEAT = 'set Bo attack=-9 ruling="A trap"'


@pytest.fixture
def table(tmp_path):
    referee = Inside(tmp_path)
    referee.script(f"{DUEL}attack Ana Bo")
    player = referee.elsewhere()
    player("import", "-", stdin=referee("export"))
    return referee, player


def test_a_roll_is_listed_and_taken(table):
    referee, player = table
    player("do", "roll Ana 5")
    assert "It adds:\n  #7 roll Ana 5\n" in referee("import", "-", stdin=player("export"))
    assert referee("export") == player("export")


@pytest.mark.parametrize("command", ["import", "run"])
@pytest.mark.parametrize("line", [CHEAT, 'roll Ana 5 ruling="So"', "undo", 'note "Hm"', "end"])
def test_anything_else_needs_force(table, command, line):
    referee, player = table
    before = referee("export")
    player("do", line)
    error = referee.fails(1, command, "-", stdin=player("export"))
    assert f"#7 {line}\n" in error and "--force" in error
    assert referee("export") == before
    assert f"#7 {line}\n" in referee(command, "-", "--force", stdin=player("export"))
    assert referee("export") == player("export")


def test_a_copy_takes_whatever_the_referee_has_played(table):
    referee, player = table
    mine = referee.elsewhere("mine")
    mine("import", "-", stdin=referee("export", "--secrets"))
    referee("do", CHEAT)
    for each in (player, mine):
        assert CHEAT in each("import", "-", stdin=referee("export"))


def test_a_log_that_has_diverged_says_so_and_is_held_to_the_same_rule(table):
    referee, player = table
    referee("do", "roll Ana 4")
    player("do", "roll Ana 5")
    done = referee.run("import", "-", stdin=player("export"))
    assert "diverged from fight 1, after #6" in done.stderr and "Fight 2," in done.stdout
    player("do", CHEAT)
    assert CHEAT in referee.fails(1, "import", "-", stdin=player("export"))
    other = referee.elsewhere("other")
    other("import", "-", stdin=referee("export", "--fight", 1).rsplit("\n", 2)[0])
    other("do", CHEAT)
    assert "diverged" in referee.fails(1, "import", "-", stdin=other("export"))
