import re

import pytest
from games.sky_and_sea.gate import AMBUSH, COMBAT, GATE

from support import play


def seen_by(table, who):
    return table.state(who), table.log(who)


def told(table, who):
    return " ".join(text for line in table.log(who) for text in line["text"])


@pytest.mark.parametrize("elsewhere", ["to=0", "to=-1", "to=1 threshold"])
def test_where_a_hidden_foe_ran_makes_no_difference_to_the_viewer(elsewhere):
    one, other = (
        play(f"{AMBUSH}terrain -1 cover\nrun Ana {where} hide roll=8\nnext")
        for where in ("to=1", elsewhere)
    )
    assert seen_by(one, "Cur") == seen_by(other, "Cur")
    assert seen_by(one, "Bo") != seen_by(other, "Bo")


def test_a_search_that_the_hider_survives_reads_like_one_that_finds_nobody():
    opening = GATE.replace("dice=table", "seed=fixed") + 'set Cur awareness=0 ruling="Dull"\n'
    near, far = (
        play(f"{opening}run Ana to={span}\nhide Ana from=Cur\nsearch Cur") for span in (0, 1)
    )
    assert near.events("maneuver-rolled") != far.events("maneuver-rolled")
    assert seen_by(near, "Cur") == seen_by(far, "Cur")


def test_only_the_unaware_lose_sight_of_the_place():
    table = play(f"""{GATE}
        set Ana span=77 ruling="Far off"
        run Ana to=78
        hide Ana from=Bo,Cur roll=8 ruling="Fog"
    """)
    spans = {who: table.state(who)["combatants"]["Ana"]["span"] for who in ("Bo", "Cur", "Dog")}
    assert spans == {"Bo": None, "Cur": None, "Dog": 78}
    assert table.state("Cur")["combatants"]["Ana"]["threshold"] is None
    assert not re.search("7[78]", told(table, "Bo") + told(table, "Cur"))


def test_no_number_of_an_opponents_is_shown():
    table = play(f"""{GATE}
        join Ogre side=pack awareness=71 intellect=72 agility=73 guard=74 life=75 maneuver=d79
        initiative
        roll Ana 8
        roll Bo 1
        evade Ogre
        next
        attack Ana Ogre mod=+200 roll=1
        roll Ogre 77
        outflank Bo Ogre roll=1
        roll Ogre 6
        next
        outflank Ogre Ana
        roll Ogre 78
        roll Ogre 3
        recover Ogre guard ruling="Tough"
    """)
    assert table.state("Ana")["combatants"]["Ogre"]["life"] == "wounded"
    assert table.state("Ana")["combatants"]["Cur"]["life"] == "unhurt"
    assert table.state("Cur")["last"]["attack"] == "hit"
    assert not re.search(r"7\d|124", str(seen_by(table, "Ana")))
    assert "Guard 74" in told(table, "Cur")


def test_an_opponent_who_is_out_is_down():
    table = play(f'{GATE}set Cur life=0 ruling="Asleep"')
    assert table.state("Ana")["combatants"]["Cur"]["life"] == "down"


def test_a_refusal_names_every_rule_but_not_the_place_of_the_hidden():
    table = play(f'{AMBUSH}set Ana span=77 threshold=yes ruling="Far off"')
    refusal = table.refusal("outflank Cur Ana")
    rules = {rule.partition(".")[2] for rule in refusal.rules}
    assert rules == {"turn-order", "hidden", "out-of-range", "threshold"}
    assert not any(re.search("77|threshold", b.message + b.hint) for b in refusal.breaches)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("", "search Cur"),
        ("", "run Ana to=3"),
        ("", "run Ana to=0 threshold"),
        ("", "initiative"),
        ("terrain 0", "hide Ana"),
        ("attack Ana Cur roll=1", "counter Dog"),
        ('set Cur span=2 ruling="Far"', "attack Ana Cur"),
        ('set Cur span=2 ruling="Far"', "outflank Ana Cur"),
        ('set Ana awareness=0 ruling="Spent"', "outflank Ana Cur"),
        ('set Ana threshold=yes ruling="A door"', "evade Ana"),
        ('set Ana restrained=yes ruling="A net"', "evade Ana"),
        ('set Cur life=0 ruling="Falls"', "attack Ana Cur"),
        ('set Cur hidden-from=Ana ruling="Smoke"', "attack Ana Cur"),
    ],
)
def test_a_hint_is_a_line_that_works(before, line):
    table = play(COMBAT + before)
    (breach,) = table.refusal(line).breaches
    for hint in breach.hint.splitlines():
        assert play(COMBAT + before).do(hint.partition(": ")[2])
