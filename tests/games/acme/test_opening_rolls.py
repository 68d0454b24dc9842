"""Join Battle, when someone stops being active before everyone has rolled."""

import pytest

from support import play, varies
from support.openings import CHASE

LEAVING = pytest.mark.parametrize(
    "leaves", ['set Ana status=withdrawn ruling="Gone"', "hurt Ana 7"]
)


@LEAVING
def test_an_owed_roll_is_dropped(leaves):
    play(f"{CHASE}{leaves}\nexpect waiting=Bo\nroll Bo successes=1\nexpect Bo.next-tick=0")


@LEAVING
def test_a_roll_that_was_made_cannot_win(leaves):
    table = play(f"{CHASE}roll Ana successes=5")
    assert "Ana's roll for Join Battle no longer counts." in table.do(leaves)
    table.play("roll Bo successes=1\nexpect clock.tick=0 Bo.next-tick=0 Ana.next-tick=none")


def test_whoever_comes_back_is_a_latecomer():
    play(f"{CHASE}hurt Ana 7\nheal Ana 7\nroll Bo successes=1\nexpect waiting=Ana")


@varies("fallen-roll")
def test_the_roll_of_the_fallen_can_count():
    opening = CHASE.replace("battle", "house fallen-roll=counted\nbattle")
    play(f"{opening}roll Ana successes=5\nhurt Ana 7\nroll Bo successes=1\nexpect Bo.next-tick=4")
