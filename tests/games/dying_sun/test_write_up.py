import re
from itertools import pairwise

import pytest
from games.dying_sun.arena import DUEL

from support import FIXTURES, play

SCRIPT = re.sub(r"(?m)^(expect|reject) .*$", "", (FIXTURES / "blood-on-the-sand.fight").read_text())
SUMS = """
    9+2=11 6+2=8 12+1=13 11+2=13 2+2=4 6+5=11 3+1=4 10+1=11 7+2=9
    8+2=10 6+2=8 3+5=8 12+5=17 2+2=4 4+2=6
"""


def test_all_fifteen_combat_rolls_and_their_damage_are_shown():
    report = play(SCRIPT).report()
    assert re.findall(r"\d+\+\d+=\d+", report) == SUMS.split()
    assert re.findall(r"\d×\d=\d+", report) == [
        "1×3=3",
        "3×2=6",
        "3×3=9",
        "1×2=2",
        "1×3=3",
        "7×2=14",
    ]


def test_changing_a_die_changes_mechanics_summary_and_narration():
    before = play(SCRIPT)
    after = play(SCRIPT.replace("charge roll=10 label", "charge roll=9 label"))
    assert "Keendo is on 1 of 4 hit points" in before.report()
    assert "9+1=10" in after.report() and "Keendo is on 1" not in after.report()
    assert "Keendo is" not in after.report(only="mechanics")
    assert before.narration() != after.narration()


def test_the_ruling_is_listed_and_the_revised_fight_needs_none():
    rulings = play(SCRIPT).report().split("The referee's rulings")[1]
    assert "dying-sun.engaged" in rulings and "Played before the engagement rule" in rulings
    assert play((FIXTURES / "blood-on-the-sand-revised.fight").read_text()).events("ruled") == []


def test_the_narration_uses_full_names_and_no_two_neighbours_share_a_pattern():
    narration = play(SCRIPT).narration()
    assert "Dea-laidir of the Pit" in narration and not re.search(
        r"WM\d|AbanDar|\bDeal\b", narration
    )
    blanked = re.sub(r"Wild Man \d|Admago|Dea-laidir of the Pit|Aban Dar|Keendo", "X", narration)
    sentences = blanked.split(". ")
    assert len(sentences) > 20
    assert all(a.split()[:2] != b.split()[:2] for a, b in pairwise(sentences))


def test_a_long_run_of_the_same_miss_is_not_told_the_same_way():
    sentences = play(DUEL + "attack Hero Brute roll=8\nnext round\n" * 12).narration().split(". ")
    assert len(sentences) == 13 and len(set(sentences)) >= 5
    assert all(a != b for a, b in pairwise(sentences))


@pytest.mark.parametrize(
    ("roll", "words"),
    [
        ("roll=10", "hair|inch|wind of|only just"),
        ("roll=3", "nowhere|time to spare|badly"),
        ("roll=11", "grazes|nicks"),
        ("roll=11 mod=+7", "deep into|hews|whole weight"),
    ],
)
def test_the_narration_says_how_near_or_how_hard(roll, words):
    assert re.search(words, play(f"{DUEL}attack Hero Brute {roll}").narration())


def test_simultaneous_blows_share_a_sentence():
    _, both = play(f"{DUEL}attack Hero Brute roll=5\nattack Brute Hero roll=5").sentences()
    assert both.entries == (6, 7)


def test_a_note_follows_the_blow_that_it_is_on_and_leaves_with_it():
    table = play(f"""{DUEL}
        join Cur,Dog like=Brute
        attack Hero Brute roll=5 label=first
        attack Cur Dog roll=5
        note "A crow laughs" on=first
        note "Never happened"
        undo
        attack Dog Cur roll=5
    """)
    sentences = table.narration().split(". ")
    assert sentences[2] == "A crow laughs" and "Hero" in sentences[1]
    assert "Never happened" not in table.report()


def test_a_choice_of_nothing_is_told_too():
    report = play(f"""{DUEL}
        join Cur like=Brute
        equip Cur rod size=small artifact
        attack Brute Hero roll=12
        choose Brute none
        attack Cur Hero with=rod roll=2
        choose Cur none
        next movement
        flee Hero
        choose Brute pass
        choose Cur pass
    """).report()
    assert "critical hit, choosing no Special Maneuver, 2×2=4 damage." in report
    assert "The referee spares Cur's rod." in report
    assert "Brute takes no parting shot." in report
    assert "Cur takes no parting shot. Hero flees the field." in report


def test_the_healed_are_not_unhurt_while_they_bear_a_wound():
    report = play(f"""{DUEL}
        attack Brute Hero roll=12
        choose Brute wound
        roll Hero 3,5
        set Hero hp=25 ruling="A strong draught"
    """).report()
    assert "Hero is on 25 hit points, with a wound to the left shoulder" in report


def test_the_revived_rise_before_they_strike():
    narration = play(f"""{DUEL}
        set Hero status=down ruling="Asleep"
        next round
        attack Brute Hero roll=5
        set Hero status=active ruling="Wakes"
        attack Hero Brute roll=5
    """).narration()
    risen = re.search("back in the fight|returns to the fight", narration)
    assert risen and risen.start() < narration.rindex("Hero")


def test_a_ring_of_charges_is_not_told_as_head_on():
    narration = play(f"""{DUEL}
        join Cur like=Brute
        attack Hero Brute charge roll=5
        attack Brute Cur charge roll=5
        attack Cur Hero charge roll=5
    """).narration()
    assert len(re.findall(r"charge|bears down on", narration)) == 3
    assert not re.search("head on|at a run", narration)
