"""Initiative, when a hero stops being active before everyone has rolled."""

from support import play
from support.openings import GATE


def test_an_owed_roll_is_dropped():
    play(f"{GATE}initiative\nroll Mira 8\nhurt Oren 4\nexpect waiting=none clock.band=first")


def test_a_roll_that_was_made_wins_no_band():
    play(f"{GATE}initiative\nroll Mira 8\nhurt Mira 4\nroll Oren 1\nexpect Mira.band=last")
