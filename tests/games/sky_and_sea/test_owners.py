import random

import pytest

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Tally
from sandlog.projections.state.event_search import find_all
from support.players import random_fight

BY_OWNER = (e.AttackResolved, e.ManeuverDeclared, e.ManeuverRolled)


@pytest.mark.parametrize("seed", range(4))
def test_every_term_of_an_attack_or_a_maneuver_has_an_owner(seed):
    engine = random_fight("sky-and-sea", random.Random(seed), steps=150, house=seed % 2).engine
    events = [event for entry in engine.replay.history.live() for event in entry.events]
    rolls = [event for event in events if isinstance(event, BY_OWNER)]
    terms = [term for _, tally in find_all(rolls, Tally) for term in tally.terms]
    assert terms
    assert {term.rule for term in terms if not engine.game.rules.owner_of(term)} == set()
