"""A term's owner, which its rule declares, decides who sees it."""

import random

from games.dying_sun.arena import DUEL

from sandlog.commands.games.dying_sun import GAME
from sandlog.events.games.dying_sun import AttackRolled, Bled, ThrowMade
from support import play
from support.players import random_fight

DISCLOSED_BY_OWNER = {AttackRolled: "total", ThrowMade: "total", Bled: "hp"}


def terms_of(table):
    history = table.engine.replay.history
    for event in (event for seq in history.line for event in history[seq].events):
        if field := DISCLOSED_BY_OWNER.get(type(event)):
            yield from getattr(event, field).terms


def test_every_term_of_random_play_has_an_owner():
    fights = (random_fight("dying-sun", random.Random(seed), house=True) for seed in range(12))
    terms = [term for table in fights for term in terms_of(table)]
    assert {"dice", "attack", "armour", "prone"} <= {term.what for term in terms}
    assert {(t.rule, t.what) for t in terms if not GAME.rules.owner_of(t)} == set()


def test_a_wounds_penalty_belongs_to_whoever_has_the_wound():
    table = play(f"""{DUEL}
        house wound-penalties=applied
        scar Hero arm attack=-1
        scar Brute leg armor=-1 defense=-1 shield=-1 parry=-1 dodge=-1 int=-1 morale=-1
        dodge Brute
        attack Hero Brute roll=12
        choose Hero stun
        roll Brute 7
        morale Brute roll=7
    """)
    wounds = [term for term in terms_of(table) if term.what.endswith(" wound")]
    assert {term.what.split()[0]: GAME.rules.owner_of(term) for term in wounds} == {
        **dict.fromkeys(["attack", "int", "morale"], "actor"),
        **dict.fromkeys(["armour", "Defense", "shield", "parry", "dodge"], "target"),
    }
