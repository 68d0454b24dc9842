"""Who acts, on whom and by what ruling is never read out of a line's text or a sentence's."""

import random

import pytest

from sandlog.events.core import Adjusted
from sandlog.projections.state.event_search import named_in_event, strings_in
from support import play, players
from support.duels import DUEL

every_game = pytest.mark.parametrize("game", players.GAMES)

WOLVES = """
fight Pack rules=dying-sun dice=table
join Alpha side=wolves hp=5
join wolves side=beasts hp=5
join Ana side=party hp=5
equip Ana wolves size=small
attack Ana Alpha roll=5
attack wolves Ana roll=5
"""
QUOTED = """
fight Quoted rules=acme dice=table
join Ana,Bo side=a
range Ana Bo melee
battle
roll Ana successes=2
roll Bo successes=0
act Bo "Shouts ruling=none" ruling="Out of turn"
"""


def test_a_side_or_a_weapon_is_not_the_combatant_of_that_name(sandlog):
    sandlog.script(WOLVES)
    assert [line["seq"] for line in sandlog.json("log", "--who", "wolves")] == [3, 7]


def test_a_ruling_is_not_found_inside_quotes(sandlog):
    sandlog.script(QUOTED)
    assert 'allowed “act Bo "Shouts ruling=none"”, waiving' in sandlog("report")
    assert '#7   act Bo "Shouts ruling=none"\n' in sandlog("audit")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ('add-special trip "Costs dex=1"', 'add-special trip "Costs dex=1"'),
        ('add-special Bo "Trips"', 'add-special Bo "Trips"'),
        ("wound-row 1,1 toe dex=-1", "wound-row 1,1 toe …"),
        ("equip Bo axe size=large", "equip Bo …"),
        ("join Cy,Di side=right hp=3", "join Cy,Di …"),
        ("dodge Bo", "dodge Bo"),
        ("attack Ana Bo mod=+1", "attack Ana Bo mod=+1"),
    ],
)
def test_a_view_cuts_a_line_by_its_actor_and_its_options(line, shown):
    assert play(DUEL + line).log("Ana")[-1]["line"] == shown


def test_a_line_that_no_longer_parses_is_shown_to_a_player_as_its_verb():
    engine = play(DUEL).engine
    engine.append(engine.draft(), "parley Bo hp=20")
    assert engine.view("Ana").line(engine.replay.history[6]).line == "parley …"


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_every_field_that_holds_a_combatant_is_marked(game, seed):
    replay = players.random_fight(game, random.Random(seed), 120).engine.replay
    for entry in replay.history.entries:
        roster = replay.at(entry.seq).roster.keys()
        named = strings_in(entry.events) | replay.declaration(entry).named
        assert replay.named_in(entry) == named & roster, entry.line
        for event in (each for each in entry.events if not isinstance(each, Adjusted)):
            assert set(named_in_event(event)) == strings_in(event) & roster, event
