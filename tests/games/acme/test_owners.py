"""The terms that `why` shows to a player according to their declared owners."""

import random

from sandlog.commands.games.acme.rules import RULES
from sandlog.events.games import acme as e
from support.players import random_fight

# These depend on both sides' numbers, so they have no owner, and neither side alone sees them.
SHARED = ("margin", "to make it ")


def owned_terms(event):
    match event:
        case e.AttackRolled():
            return event.margin.terms
        case e.PoolGathered() if event.slot.purpose == "damage":
            return event.pool.terms
        case e.Scheduled():
            tick = event.next_tick
            return tick.under("acme.battle-first").terms + tick.under("acme.latecomer").terms
    return ()


def test_every_term_that_is_disclosed_by_owner_has_one():
    fights = (random_fight("acme", random.Random(seed), house=True) for seed in range(12))
    histories = (fight.engine.replay.history for fight in fights)
    events = (event for each in histories for seq in each.line for event in each[seq].events)
    terms = [term for event in events for term in owned_terms(event)]
    assert {"weapon", "soak", "DV", "for the best roll"} <= {term.what for term in terms}
    ownerless = {term.what for term in terms if RULES.owner_of(term) is None}
    assert {what for what in ownerless if not what.startswith(SHARED)} == set()
