"""Initiative, when a hero stops being active before everyone has rolled."""

from support import play, varies
from support.openings import GATE


def test_an_owed_roll_is_dropped():
    play(f"{GATE}initiative\nroll Mira 8\nhurt Oren 4\nexpect waiting=none clock.band=first")


def test_a_roll_that_was_made_wins_no_band():
    play(f"{GATE}initiative\nroll Mira 8\nhurt Mira 4\nroll Oren 1\nexpect Mira.band=last")


@varies("fallen-roll")
def test_the_roll_of_the_fallen_can_count():
    rolls = "initiative\nroll Mira 8\nhurt Mira 4\nroll Oren 1"
    play(f"{GATE}house fallen-roll=counted\n{rolls}\nexpect Mira.band=first")
