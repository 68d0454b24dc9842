"""Harm that comes of no attack, healing, and Morale throws that the referee calls for."""

import re

from sandlog.commands.audit.audit import audit
from support import play, proves

CAMP = """
fight "Camp" rules=dying-sun dice=table
join Ana side=party hp=5
join Rat side=foes npc hp=2 morale=1
"""
FALLEN = f"{CAMP}hurt Ana 8\nroll Ana 3,5\nroll Ana 6\n"


def test_harm_calls_for_the_rolls_of_a_blow():
    play(
        f"{FALLEN}expect Ana.status=down Ana.conditions=bleeding Ana.permanent-wounds=left-shoulder"
    )


def test_too_little_healing_only_stops_the_bleeding():
    play(f"{FALLEN}heal Ana 2\nexpect Ana.hp=-1 Ana.status=down Ana.conditions=none")


def test_the_healed_act_at_once_and_keep_their_wounds():
    play(f"{FALLEN}next round\nheal Ana 4\nattack Ana Rat\nexpect Ana.wounds=left-shoulder")


def test_the_dead_are_healed_only_by_a_ruling():
    table = play(f"{CAMP}hurt Rat 2\nexpect Rat.status=dead\nreject needs-ruling heal Rat 1")
    table.play('heal Rat 1 ruling="Sorcery"\nexpect Rat.status=active Rat.hp=1')
    assert [each.reason for each in audit(table.engine).adjustments] == ["Sorcery"]


def test_too_little_to_raise_the_dead_says_so():
    table = play(f'{CAMP}hurt Rat 6\nheal Rat 1 ruling="Sorcery"')
    assert "Rat is still dead" in table.warnings[0]


def test_the_story_tells_harm_and_healing_after_the_blows_before_them():
    table = play(
        f"""{CAMP}attack Rat Ana roll=9
        hurt Ana 4 "a pit"
        heal Ana 9 "a salve"
        attack Ana Rat roll=9"""
    )
    story = table.narration()
    assert story.index("Rat's fist") < story.index("by a pit") < story.index("by a salve")
    assert story.index("by a salve") < story.rindex("Rat")


@proves("morale")
def test_an_npc_throws_for_morale_in_any_phase():
    table = play(
        CAMP
        + """
        reject morale morale Ana
        morale Rat roll=10
        expect Rat.conditions=none
        next movement
        morale Rat
        roll Rat 9
        expect Rat.conditions=routed
        """
    )
    assert re.search(r"(holds|stays)\. (Rat loses heart|Panic)", table.narration())
    table.play("next\nattack Rat Ana")
    assert "Rat is routed, and attacks all the same" in table.warnings[0]


def test_the_routed_are_warned_of_in_the_phase_of_their_rout():
    assert "Rat is routed" in play(f"{CAMP}morale Rat roll=2\nattack Rat Ana").warnings[0]
