"""The settings for hit points and wounds. Hero and Brute have 20 hit points."""

import pytest
from games.dying_sun.arena import DUEL

from sandlog import InputError
from support import play, proves, varies

APART = f'{DUEL}set Hero at=0 ruling="Here"\nset Brute at=10 ruling="There"\n'
DOWNED = "attack Brute Hero mod=+9 roll=11\nroll Hero 1,1\nroll Hero 1\n"
"""Degree 10, for exactly 20 damage."""


@varies("permanent")
def test_permanent():
    play(f"{DUEL}house permanent=1\n{DOWNED}expect Hero.permanent-wounds=right-foot")


@varies("down-at", "npc-dead-at")
def test_the_hit_points_at_which_they_fall():
    play(f"""{DUEL}house down-at=-2 npc-dead-at=-2
        attack Brute Hero mod=+9 roll=11
        attack Hero Brute mod=+9 roll=11
        expect Hero.hp=0 Hero.status=active Brute.status=active waiting=none
        next round
        attack Brute Hero roll=11
        attack Hero Brute roll=11
        expect Hero.status=down Brute.status=dead
    """)


@varies("dead-at")
def test_a_character_at_dead_at_is_dead_and_rolls_no_more():
    play(f"""{DUEL}house dead-at=-2
        equip Brute rock size=medium
        attack Brute Hero mod=+9 roll=11
        expect Hero.status=down Hero.asked=2d6
        attack Brute Hero roll=11
        expect Hero.hp=-2 Hero.status=dead Hero.wounds=none waiting=none
        join Ghost side=party hp=-2
        expect Ghost.status=dead
    """)


def test_a_new_threshold_changes_no_status_and_warns_once():
    table = play(f"{DUEL}{DOWNED}")
    table.do("house dead-at=0")
    assert "set Hero status=dead" in table.warnings[0]
    table.do('note "Hm"')
    assert not table.warnings and table.state()["combatants"]["Hero"]["status"] == "down"


@varies("bleed")
@proves("bleeding")
def test_the_bleeding_lose_hit_points_as_each_round_ends_until_they_die():
    play(f"""{DUEL}house bleed=2 dead-at=-4
        {DOWNED}
        next movement
        expect Hero.hp=0
        next
        expect Hero.hp=-2 Hero.status=down Hero.wounds=right-foot Brute.hp=20 waiting=none
        next round
        expect Hero.hp=-4 Hero.status=dead
        next round
        expect Hero.hp=-4
    """)


def test_bleeding_fells_with_no_roll_and_spares_the_fled():
    play(f"""{DUEL}house bleed=20
        join Cur like=Brute
        set Hero conditions=bleeding ruling="Cut"
        set Brute conditions=bleeding ruling="Cut"
        set Cur conditions=bleeding status=fled ruling="Cut"
        next round
        expect Hero.status=down Brute.status=dead Cur.hp=20 waiting=none
    """)


@varies("wound-penalties")
@proves("wound-penalties")
def test_an_applied_penalty_counts_from_the_end_of_the_phase():
    play(f"""{DUEL}house wound-penalties=applied
        wound-row 1,1 arm ATTACK=-2 defense=-1 int=-1
        attack Hero Brute roll=12
        choose Hero wound
        roll Brute 1,1
        attack Brute Hero roll=9
        expect last.total=9
        next round
        attack Brute Hero roll=9
        expect last.total=7
        attack Hero Brute roll=12
        choose Hero stun
        roll Brute 11
        expect last.total=13 Brute.conditions=stunned Brute.attack=0
    """)


def test_a_scar_counts_at_once_and_only_where_its_number_does():
    play(f"""{DUEL}house wound-penalties=applied
        set Hero parry=3 ruling="Skilled"
        scar Hero wrist parry=-1 dodge=-1 armor=-1
        attack Brute Hero roll=7
        expect last.total=6
        next movement
        flee Hero
        choose Brute strike roll=7
        expect last.total=8
    """)


def test_an_applied_penalty_shortens_moves_and_charges():
    play(f"""{APART}house wound-penalties=applied
        scar Hero knee move=-32
        scar Brute hip move=-50
        reject charge-distance attack Hero Brute charge
        next movement
        reject too-far move Brute to=11
        reject too-far move Hero to=-9
        move Hero to=-5
        expect Hero.half-moves=0
    """)


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("wound-row 1,1 arm Attack=-1 str=-1", "penalty to attack is only noted"),
        ("scar Hero knee move=-5", "house wound-penalties=applied"),
        ("house wound-penalties=applied\nwound-row 1,1 arm attack=-1", ""),
        ("wound-row 1,1 arm str=-1", ""),
    ],
)
def test_a_row_that_will_do_less_than_it_seems_to_warns(lines, warning):
    told = " ".join(play(DUEL + lines).warnings)
    assert warning in told and bool(told) == bool(warning)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("wound-row 6,6 dead", "wound-row 6,6 LOCATION dead"),
        ("wound-row 6,6 skull Dead=1", "wound-row 6,6 LOCATION dead"),
        ("scar Hero temporary", "scar Hero LOCATION temporary"),
        ("wound-row 1,1 arm hp=-1", "set WHO hp-=N"),
        ("scar Hero arm max-hp=-1", "set WHO max-hp-=N"),
        ("wound-row 1,1 arm dex=-1 con=-1 str=-1 wis=-1 cha=-1 armour=-1", "Did you mean armor?"),
    ],
)
def test_a_wound_that_would_not_do_what_it_says_needs_a_ruling(line, hint):
    with pytest.raises(InputError) as caught:
        play(DUEL + line)
    assert hint in caught.value.hint
    assert play(f'{DUEL}{line} ruling="Just a note"').log()[-1]["line"].endswith('note"')
