import pytest
from games.acme.arena import PAIR, TRIO, advance, brawl, scene

from sandlog.commands.assist.completion import suggestions
from support import proves

SWORDSMAN = """
join Ann side=red dexterity=4 strength=3 melee=3 martial-arts=1 archery=2
join Bob side=blue dv=3 stamina=5
"""
GEAR = "equip Ann sword ability=melee accuracy=2 damage=4\nequip Ann bow ability=archery"


@proves("attack")
@pytest.mark.parametrize(
    ("gear", "options", "pool"),
    [(GEAR, "", 9), (GEAR, "with=BOW", 6), (GEAR, "mod=-2", 7), ("", "", 5)],
)
def test_the_pool_is_dexterity_and_the_weapon_s_ability(gear, options, pool):
    brawl(SWORDSMAN, gear).play(f"attack Ann Bob {options}\nexpect Ann.asked={pool}d10")


def test_a_weapon_or_charm_must_be_the_attacker_s_own():
    brawl(SWORDSMAN, GEAR, "learn Ann far reach=close").play("""
        reject core.unknown-name attack Bob Ann with=sword
        reject core.unknown-name attack Bob Ann charm=far
        reject core.duplicate-name learn Ann FAR reach=distant
    """)


@proves("aim")
@pytest.mark.parametrize(
    ("between", "target", "pool"),
    [(None, "Bob", 5), (None, "Cat", 2), ("guard Ann", "Bob", 2), ("aim Ann Bob", "Bob", 5)],
)
def test_aim_helps_only_if_the_next_action_attacks_that_target(between, target, pool):
    table = advance(brawl(TRIO, "range Cat Bob melee").play("aim Ann Bob"))
    if between:
        advance(table.play(between))
    table.play(f"attack Ann {target}\nexpect Ann.asked={pool}d10 Ann.aiming=none")


@proves("dv")
@pytest.mark.parametrize(
    ("traits", "weapons", "dv"),
    [
        ("dexterity=3 dodge=1", [], 2),
        ("dexterity=3 dodge=1 essence=2", [], 3),
        ("dexterity=3 dodge=2", [], 3),
        ("martial-arts=5", [], 1),
        ("archery=5 thrown=5", ["archery defense=3", "thrown"], 1),
        ("melee=3", ["melee"], 3),
        ("melee=1 martial-arts=4", ["melee defense=2", "martial-arts defense=1"], 4),
        ("dodge=5 melee=1", ["melee"], 4),
        ("dv=0 dodge=5", ["melee defense=9"], 0),
    ],
)
def test_dv_is_the_better_of_dodge_and_parry(traits, weapons, dv):
    gear = (f"equip Ann w{n} ability={weapon}" for n, weapon in enumerate(weapons))
    scene(f"join Ann side=red {traits}", *gear).play(f"expect Ann.dv={dv}")


def test_dv_is_never_below_zero():
    brawl(PAIR).play("""
        act Bob "Gloats" penalty=4
        expect Bob.dv=0 Bob.dv-penalty=4
        attack Ann Bob successes=0
        expect last.result=miss last.margin=0
    """)


@proves("damage")
def test_a_hit_rolls_damage_in_which_a_ten_counts_once():
    brawl(SWORDSMAN, GEAR).play("""
        attack Ann Bob successes=4
        expect last.result=hit last.margin=1 last.damage=0 Ann.asked=6d10
        roll Ann 10,10,7,6,1,1
        expect last.damage=3 Bob.wounds=3 Bob.dv=2
    """)


@pytest.mark.parametrize(
    ("change", "pool"), [("Bob soak=0", 8), ("Bob soak=20", 1), ("Ann wounds=6", 6)]
)
def test_soak_takes_damage_dice_but_wounds_do_not(change, pool):
    brawl(SWORDSMAN, GEAR, f'set {change} ruling="So"').play(f"""
        attack Ann Bob successes=4
        expect Ann.asked={pool}d10
    """)


@pytest.mark.parametrize(("wounds", "penalty"), list(enumerate([0, 1, 1, 2, 2, 4], 1)))
def test_the_wound_penalty_comes_off_dv_and_pools(wounds, penalty):
    brawl(SWORDSMAN, GEAR).play(f"""
        set Ann wounds={wounds} dv=6 ruling="Hurt"
        expect Ann.dv={6 - penalty} Ann.dv-penalty=0
        attack Ann Bob
        expect Ann.asked={9 - penalty}d10
    """)


@proves("wounds")
def test_seven_levels_incapacitate_but_never_end_the_fight():
    brawl(SWORDSMAN, GEAR).play("""
        attack Ann Bob successes=9
        roll Ann successes=9
        expect last.damage=9 Bob.wounds=7 Bob.status=incapacitated Bob.dv=0 Bob.next-tick=none
        expect ended=no
        next
        attack Ann Bob successes=1
        expect last.result=hit
        roll Ann successes=2
        expect Bob.wounds=7
    """)


@pytest.mark.parametrize("line", ["guard Bob", "aim Bob Ann", 'act Bob "Prays"'])
def test_actions_with_no_roll_leave_last_alone(line):
    brawl(SWORDSMAN).play(f"attack Ann Bob successes=1\n{line}\nexpect last.margin=-2")


def test_every_term_cites_where_it_came_from():
    table = brawl(SWORDSMAN, GEAR, 'set Ann wounds=2 ruling="Hurt" label=hurt')
    advance(table.play("aim Ann Bob label=aimed")).play("attack Ann Bob")
    labels = {line["label"]: line["seq"] for line in table.log()}
    terms = table.events("pool-gathered")[-1]["pool"]["terms"]
    assert {term["what"]: tuple(term["entries"]) for term in terms} == {
        "Dexterity": (2,),
        "Melee": (2,),
        "accuracy": (4,),
        "Aim": (labels["aimed"],),
        "for wounds": (labels["hurt"],),
    }


def test_a_bonus_adds_successes_and_no_dice():
    table = brawl(SWORDSMAN).play("attack Ann Bob bonus=2\nexpect Ann.asked=5d10")
    assert "margin 1 (2 rolled + 2 bonus − 3 DV)" in table.do("roll Ann successes=2")


@pytest.mark.parametrize("word", ["none", "NONE"])
def test_with_none_is_bare_hands(word):
    table = brawl("join Ann side=red melee=4 martial-arts=1\njoin Bob side=blue")
    table.play(f"""
        equip Ann sword ability=melee speed=4 damage=5 reach=close
        attack Ann Bob with={word}
        expect Ann.asked=3d10 Ann.next-tick=5
        roll Ann successes=3
        expect Ann.asked=2d10
    """)
    assert table.log()[-2]["line"] == "attack Ann Bob with=none"


def test_completion_offers_bare_hands():
    engine = brawl(SWORDSMAN, GEAR).engine
    assert "none" in [each.text for each in suggestions(engine, "attack Ann Bob with=")]
