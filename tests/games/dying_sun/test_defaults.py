"""Lines whose plain reading is the right one: copies, typed numbers, bare hands, deadly wounds."""

from fractions import Fraction

import pytest
from games.dying_sun.arena import DUEL

from sandlog import InputError
from sandlog.commands.analysis.explain import explain
from sandlog.commands.analysis.odds import odds
from sandlog.commands.audit.audit import audit
from support import play

WORN = f"""{DUEL}
    join Ila side=party hp=9 shield=1 shield-material=wood move=40
    equip Ila bow size=small material=wood missile
    equip Ila knife size=tiny stowed
    attack Brute Ila mod=+1 roll=12
    choose Brute break
    set Ila weapons.bow=broken ruling="Wet"
    expect Ila.shield=0
    hurt Ila 10
    roll Ila 1,1
    roll Ila 6
"""
WHOLE = (
    "expect Cy.hp=9 Cy.max-hp=9 Cy.status=active Cy.shield=1 Cy.wounds=none "
    "Cy.weapons.bow=ready Cy.weapons.knife=stowed"
)


@pytest.mark.parametrize(
    "opening",
    [
        'fight "Next" after=1 keep=Ila',
        'fight "Next" after=1 keep=Ila rested',
        'fight "Next" rules=dying-sun\njoin Ila from=1',
    ],
)
def test_a_copy_of_a_carried_model_is_fresh_and_whole(opening):
    second = play(f"{opening}\nexpect Ila.weapons.bow=broken Ila.shield=0", play(WORN).as_other)
    third = play(f'fight "Last" rules=dying-sun\njoin Cy like=Ila from=2\n{WHOLE}', second.as_other)
    second.play(f"join Cy like=Ila\n{WHOLE}\njoin Di like=Ila hp=2\nexpect Di.hp=2")
    second.play("join Chief like=Ila hp=30\nexpect Chief.max-hp=30 Di.max-hp=2")
    second.play("join Ed like=Ila fresh=no\nexpect Ed.weapons.bow=broken")
    third.play("house default-move=9\nexpect Cy.move=40")
    second.play("house default-move=9\nexpect Ila.move=40 Cy.move=40")
    assert audit(second.engine).verdict == audit(third.engine).verdict == "sound"


def test_a_model_that_was_typed_in_hurt_is_copied_as_it_was_typed():
    first = play(f"{DUEL}join Ila side=x hp=3 max-hp=9\njoin Cy like=Ila\nexpect Cy.hp=3")
    table = play('fight "F" rules=dying-sun\njoin Cy like=Ila from=1 fresh', first.as_other)
    assert audit(table.play("expect Cy.hp=3").engine).verdict == "sound"


def test_a_typed_number_outlasts_a_new_default():
    table = play(f"""{DUEL}join Ila side=x hp=3 move=40 dodge=2
        join Cy like=Ila
        join Di like=Ila move=house
        house default-move=30 default-dodge=4
        expect Ila.move=40 Ila.dodge=2 Cy.move=40 Cy.dodge=2 Di.move=30 Di.dodge=2 Hero.move=30
    """)
    assert audit(table.engine).verdict == "sound"


@pytest.mark.parametrize(
    "lines",
    [
        "join Cy side=x hp=9 max-hp=4",
        "join Cy like=Hero max-hp=4",
        "join Cy side=x hp=4 max-hp=4\njoin Di like=Cy hp=9",
        "join Ila from=1 hp=10",
        'set Hero hp=9 max-hp=4 ruling="So"',
        'set Hero max-hp-=1 ruling="So"',
        'set Hero max-hp=20 ruling="So"\nset Hero hp+=1 ruling="So"',
    ],
)
def test_hit_points_above_the_maximum_are_refused(lines):
    with pytest.raises(InputError, match="more than the maximum"):
        play(DUEL + lines, play(WORN).as_other)


@pytest.mark.parametrize("status", ["down", "dead", "fled"])
def test_only_those_in_the_fight_intend(status):
    play(f"""{DUEL}set Hero status={status} ruling="So"
        reject unable intend Hero "get up"
        intend Hero "get up" ruling="A dream"
        set Brute conditions=stunned ruling="So"
        intend Brute "strike back"
    """)


@pytest.mark.parametrize("name", ["dead", "Down", "active", "fled", "prone", "stun", "pass"])
def test_a_special_maneuver_needs_a_name_of_its_own(name):
    play(f'{DUEL}reject core.duplicate-name add-special {name} "Ouch"')


@pytest.mark.parametrize("line", ['add-special None "Ouch"', "equip Hero none size=small"])
def test_nothing_is_called_none(line):
    with pytest.raises(InputError, match="none cannot be"):
        play(DUEL + line)


def test_with_none_is_bare_hands():
    table = play(f"""{DUEL}equip Hero knife size=small
        attack Hero Brute with=NONE roll=11
        expect last.multiplier=0.5
        reject acted attack Hero Brute with=none
        attack Hero Brute roll=11
        expect last.multiplier=2
        reject acted attack Hero Brute
        next missile
        reject weapon shoot Brute Hero with=none ruling="Spit"
    """)
    assert audit(table.engine).verdict == "sound"


def test_the_odds_count_a_wound_that_kills():
    table = play(f"{DUEL}wound-row 6,1..6 skull dead")
    found = odds(table.engine, "attack Hero Brute")
    (wound,) = (each for each in found.options if each.option == "wound")
    assert (found.down, found.then) == (0, {})
    assert wound.down == wound.then["a wound that kills"] == Fraction(1, 36 * 6)
    table.play("attack Hero Brute roll=12\nchoose Hero wound\nroll Brute 6,1")
    why = explain(table.engine, "7")
    assert (why.result, why.chance) == ("critical and a wound that kills", "1/216")


def test_the_odds_count_the_wound_of_one_who_goes_down():
    table = play(f'{DUEL}wound-row 6,1..6 skull dead\nset Hero hp=1 ruling="So"')
    found = odds(table.engine, "attack Brute Hero")
    assert found.then == {"a wound that kills": found.down / 6} and found.down == Fraction(1, 12)
