import pytest
from games.dying_sun.arena import DUEL

from support import play, proves

TWO_WEAPONS = f"{DUEL}equip Hero knife size=small material=bone\n"


@proves("acted")
def test_one_attack_for_each_ready_weapon_and_two_at_most():
    play(f"""{TWO_WEAPONS}
        equip Hero whip size=tiny
        attack Hero Brute roll=3
        expect last.multiplier=2
        reject acted attack Hero Brute with=sword
        attack Hero Brute roll=3
        expect last.multiplier=1
        reject acted attack Hero Brute with=whip
        attack Brute Hero roll=3
        reject acted attack Brute Hero
    """)


@pytest.mark.parametrize(
    "first", ["attack Hero Brute roll=3", "attack Hero Brute charge roll=3", "dodge Hero"]
)
def test_a_charge_a_dodge_a_shot_and_a_spell_each_need_the_whole_round(first):
    play(f"""{TWO_WEAPONS}
        equip Hero bow size=small missile
        {first}
        reject acted attack Hero Brute charge
        reject acted dodge Hero
        next
        reject acted shoot Hero Brute
        next
        reject acted cast Hero Brute
    """)


def test_nothing_follows_a_charge_a_dodge_or_a_shot():
    play(f"""{TWO_WEAPONS}
        equip Hero bow size=small missile
        attack Hero Brute charge roll=3
        reject acted attack Hero Brute
        dodge Brute ruling="Called in time"
        reject acted attack Brute Hero
        next round
        next
        shoot Hero Brute roll=3
        reject acted shoot Hero Brute
        next
        reject acted cast Hero Brute
    """)


@proves("weapon")
def test_a_weapon_must_be_ready_and_of_the_right_kind():
    play(f"""{DUEL}
        equip Hero bow size=small missile
        equip Hero knife size=small stowed
        reject weapon attack Hero Brute with=bow
        reject weapon attack Hero Brute with=knife ruling="No ruling helps"
        reject core.unknown-name attack Hero Brute with=lance
        next
        reject weapon shoot Hero Brute with=sword
        reject weapon shoot Brute Hero
    """)


def test_someone_with_no_ready_melee_weapon_strikes_once_unarmed():
    play(f"""{DUEL}
        join Monk side=party hp=5
        equip Monk bow size=large missile material=wood
        attack Monk Brute roll=2
        expect last.result=fumble last.multiplier=0.5 Monk.weapons.bow=ready
        reject acted attack Monk Brute
    """)


def test_a_fumbled_weapon_is_lost_at_once_and_leaves_no_fists_until_the_next_phase():
    play(f"""{DUEL}
        attack Brute Hero roll=2
        reject weapon attack Brute Hero ruling="Again"
        next round
        attack Brute Hero mod=+1 roll=11
        expect last.multiplier=0.5 last.damage=1
    """)


def test_the_second_weapon_strikes_after_the_first_is_fumbled():
    play(f"""{TWO_WEAPONS}
        attack Hero Brute with=knife roll=2
        attack Hero Brute roll=11
        expect last.multiplier=2 Hero.weapons.knife=broken
    """)


@proves("dodge", "dodge-too-late")
def test_a_dodge_comes_before_the_dice_and_lasts_the_round():
    play(f"""{DUEL}
        attack Brute Hero
        dodge Hero
        roll Brute 11
        expect last.total=9
        join Mage side=foes hp=4 dodge=3
        join Squire side=party hp=4
        attack Squire Mage roll=3
        reject dodge-too-late dodge Mage
        next sorcery
        cast Mage Hero roll=11
        expect last.total=9
        next round
        attack Brute Hero roll=11
        expect last.total=11
    """)


def test_an_ally_may_be_attacked_and_is_then_engaged():
    play(f"""{DUEL}
        join Squire side=party hp=4
        attack Hero Squire roll=3
        expect Hero.engaged=Squire
    """)
