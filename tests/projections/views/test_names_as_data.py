"""Who acts, on whom and by what ruling is never read out of a line's text or a sentence's."""

import random
import re

import pytest

from sandlog.events.core import Adjusted
from sandlog.projections.state.event_search import named_in_event, strings_in
from sandlog.projections.text.english import spans_of
from sandlog.projections.writeup.compose import compose
from support import play, play_fixture, players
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


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_every_number_about_a_combatant_has_an_owner_and_a_source(game, seed):
    engine = players.random_fight(game, random.Random(seed), 120).engine
    written, history = compose(engine.replay, None), engine.replay.history
    sides = [*written.combatants.values(), *written.fates.values()]
    lines = [line for side in sides for line in side.values()]
    lines += [line for chapter in written.chapters for line in chapter.summary]
    topics = set()
    for seq in history.line:
        for token in engine.view(at=seq).picture().tokens:
            shown = token.health.field, *token.facts, *(b.topic or b.text for b in token.badges)
            topics.update((token.who, topic) for topic in shown)
    for line in lines:
        assert "".join(text for text, _ in spans_of(line)) == line
        for text, figure in spans_of(line):
            if figure is None:
                # "and 2 others" counts a crowd, and is nobody's number.
                assert not re.search(r"\b\d+\b(?! others)", text), line
            elif isinstance(figure.source, int):
                assert figure.who in engine.replay.named_in(history[figure.source])
            else:
                assert figure in topics, line


def test_a_number_belongs_to_the_subject_and_not_to_the_nearest_name():
    written = compose(play_fixture("rose-star-and-horse").engine.replay, None)
    lines = [each for chapter in written.chapters for each in chapter.summary]
    (line,) = (each for each in lines if "Rose on tick 11" in each)
    assert ("on tick 11", ("Rose", "tick")) in spans_of(line)
