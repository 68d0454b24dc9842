import pytest
from games.dying_sun.arena import DUEL

from support import play, proves


@proves("combat-roll")
def test_the_total_has_every_term_with_the_entry_that_it_comes_from():
    table = play(f"""{DUEL}
        join Knight side=foes hp=9 armor=1 defense=2 shield=3 parry=4
        set Hero attack=7 ruling="Blessed"
        attack Hero Knight mod=+5
        roll Hero 4,5
        expect last.dice=9 last.total=11
    """)
    terms = table.events("attack-rolled")[0]["total"]["terms"]
    assert [(t["amount"], t["what"], *t["entries"]) for t in terms] == [
        (9, "dice", 9),
        (7, "attack", 7),
        (5, "mod", 8),
        (-1, "armour", 6),
        (-2, "Defense", 6),
        (-3, "shield", 6),
        (-4, "parry", 6),
    ]


@proves("to-hit", "degree", "damage")
def test_ten_misses_and_eleven_hits():
    play(f"""{DUEL}
        attack Hero Brute roll=10
        expect last.result=miss last.degree=0 last.damage=0 last.multiplier=2 Brute.hp=20
        attack Brute Hero mod=+2 roll=11
        expect last.result=hit last.degree=3 last.damage=6 Hero.hp=14
    """)


@proves("fumble")
@pytest.mark.parametrize(
    ("material", "state"),
    [
        (m, "broken")
        for m in ("wood", "bone", "stone", "obsidian", "hide", "leather", "chitin", "natural")
    ]
    + [(m, "ready") for m in ("bronze", "iron", "steel", "metal")],
)
def test_a_natural_two_fumbles_whatever_the_total(material, state):
    play(f"""{DUEL}
        equip Hero tool size=small material={material}
        attack Hero Brute with=tool mod=+20 roll=1,1
        expect last.result=fumble last.total=22 last.damage=0 Hero.weapons.tool={state}
    """)


@pytest.mark.parametrize(
    ("option", "state"), [("break", "broken"), ("drain", "drained"), ("none", "ready")]
)
def test_the_referee_decides_what_a_fumble_does_to_an_artifact(option, state):
    play(f"""{DUEL}
        equip Hero rod size=small material=bone artifact
        attack Hero Brute with=rod roll=2
        expect Hero.options=break,drain,none last.result=none Hero.weapons.rod=ready
        choose Hero {option}
        expect last.result=fumble last.special=none Hero.weapons.rod={state}
    """)


def test_a_spell_breaks_nothing():
    play(f"{DUEL}next sorcery\ncast Brute Hero roll=2\nexpect Brute.weapons.club=ready")


@proves("automatic-hit", "critical")
def test_a_worse_modifier_can_do_more_damage_as_the_rule_is_written():
    play(f"""{DUEL}
        attack Hero Brute mod=-2 roll=12
        expect last.result=automatic-hit last.degree=2 last.damage=4 waiting=none
        attack Brute Hero mod=-1 roll=12
        expect Hero.hp=20 last.attacker=Hero
        choose Brute none
        expect last.result=critical last.degree=1 last.damage=2 last.special=none
    """)


def test_a_total_is_fixed_when_its_dice_are_rolled():
    play(f"""{DUEL}
        attack Hero Brute roll=12
        set Brute defense=9 ruling="Too late"
        choose Hero none
        expect last.total=12 last.damage=4
    """)


@proves("multiplier", "large-weapons", "charge", "extra-damage")
def test_each_size_has_its_rung_and_a_charge_and_extra_damage_each_climb_one():
    ladder = [0.5, 1, 2, 3, 4, 5, 6]
    for rung, size in enumerate(["tiny", "small", "medium", "large", "huge"]):
        for charge in (0, 1):
            for extra in (0, 1):
                play(f"""{DUEL}
                    equip Hero tool size={size}
                    attack Hero Brute with=tool {"charge" * charge} roll=12
                    choose Hero {"extra-damage" if extra else "none"}
                    expect last.multiplier={ladder[rung + charge + extra]}
                """)


@proves("halves")
def test_half_a_point_rounds_up():
    table = play(f"{DUEL}next sorcery")
    assert "3×½=1½ damage, rounded up to 2" in table.do("cast Hero Brute size=tiny mod=+2 roll=11")
    table.play("expect Brute.hp=18")
