"""Sheets, reflexive Charms and ticks, as a forum's fights give them."""

import pytest
from games.acme.arena import PAIR, advance, battle, brawl, scene

from sandlog import InputError
from sandlog.commands.audit.audit import audit
from support import play_fixture, proves, varies

ARMED = """
join Ann side=red strength=5
equip Ann sword ability=melee damage=+3L
equip Ann club ability=melee damage=3b
"""


def damage_dice(bob, weapon, *setup):
    table = brawl(ARMED, f"join Bob side=blue dv=0 stamina=5 {bob}", *setup)
    table.do(f"attack Ann Bob with={weapon} mod=+2 successes=2")
    return table.state()["combatants"]["Ann"]["asked"]


@pytest.mark.parametrize(
    ("soak", "lethal", "bashing"),
    [
        ("", 2, 5),
        ("soak=3", 3, 3),
        ("soak=6L/4B", 6, 4),
        ("soak=5A/4b/6l", 6, 4),
        ("soak=1L", 1, 5),
    ],
)
def test_soak_goes_by_the_kind_of_damage(soak, lethal, bashing):
    assert damage_dice(soak, "sword") == f"{10 - lethal}d10"
    assert damage_dice(soak, "club") == f"{10 - bashing}d10"
    assert damage_dice(soak, "none") == f"{7 - bashing}d10"


@varies("unarmed", "bashing-divisor")
def test_bare_hands_can_be_lethal_and_bashing_soak_less():
    assert damage_dice("", "none", "house unarmed=lethal") == "5d10"
    assert damage_dice("", "club", "house bashing-divisor=5") == "9d10"


def test_adding_to_soak_adds_to_both_kinds():
    table = scene("join Bob side=blue stamina=5", 'set Bob soak+=1 ruling="A hide"')
    table.play("expect Bob.traits.soak=3 Bob.traits.bashing-soak=6")
    with pytest.raises(InputError, match="from 3L/6B to -1L/2B"):
        table.do('set Bob soak-=4 ruling="Acid"')


@pytest.mark.parametrize(
    "line",
    [
        *(f"join Cy side=a soak={each}" for each in ("6/4", "6L/4L", "2A", "-1L", "L")),
        *(f"equip Ann axe ability=melee damage={each}" for each in ("3A", "3L/2", "3L/2B", "L")),
        *(
            f"join Cy side=a health={each}"
            for each in ("I", "-0/I/-4", "2x3", "1/2/2/1", "-1x0", "-1x999")
        ),
    ],
)
def test_what_a_sheet_cannot_mean_is_refused(line):
    with pytest.raises(InputError):
        scene(PAIR).do(line)


@pytest.mark.parametrize(
    "track",
    ["-0/-1x2/-2x2/-4/I", "−0/−1×2/−2×2/−4/Incap", "0/1/1/2/2/4", '"-0, -1 x 2, -2(x2), -4, Inc."',
     "1x-0/2x-1/2x-2/1x-4/Ix1", '"-0 -1 -1 -2 -2 -4 I"'],
)  # fmt: skip
def test_a_track_as_sheets_write_it(track):
    assert scene(f"join Cy side=a health={track}").log()[-1]["line"].endswith("=0,1,1,2,2,4")


@proves("hardness")
def test_hardness_stops_a_hit_that_does_not_beat_it_with_all_that_it_inflicts():
    bob = "join Bob side=blue dv=0 soak=20 hardness=10L/1B"
    table = brawl(ARMED, bob, "define cut defense=-1")
    told = table.do("attack Ann Bob mod=+2 inflicts=cut successes=2")
    assert "Hardness of 10 stops a raw damage of 10 (5 Strength + 3 weapon + 2 margin)" in told
    table.play("expect last.result=hit last.damage=0 waiting=none Bob.effects=none")
    assert "10" not in " ".join(table.log("Ann")[-1]["text"])
    assert damage_dice("hardness=9 soak=20", "sword") == "1d10"
    assert damage_dice("hardness=10L/1B", "club") == "5d10"
    assert damage_dice("", "sword", "effect Bob iron-skin hardness=+10") is None


def test_the_higher_dv_counts_and_dv_gives_both():
    scene("join Ann side=red dodge-dv=3 parry-dv=5").play("""
        expect Ann.dv=5
        join Bob like=Ann dv=2
        join Cy like=Ann dv=4 parry-dv=0
        expect Bob.dv=2 Cy.dv=4
        set Ann parry-dv-=4 ruling="Disarmed"
        expect Ann.dv=3
        set Ann dv=2 ruling="Bound"
        expect Ann.dv=2
        join Dee side=red dodge-dv=1 dexterity=4 melee=4
        equip Dee staff ability=melee
        expect Dee.dv=4
    """)


def test_copies_and_scripts_keep_the_whole_sheet(sandlog):
    lines = "soak=6L/4B hardness=2", "ability=melee damage=+1B rate=2"
    sandlog.script('fight "One" rules=acme\njoin Ann side=red {}\nequip Ann club {}'.format(*lines))
    sandlog("do", 'fight "Two" after=1 keep=red')
    assert all(each in sandlog("export", "--format", "fight") for each in lines)


@varies("speed-zero")
def test_a_reflexive_charm_comes_at_any_time_and_takes_none():
    table = brawl(PAIR, "track Bob motes=9", Bob=4).play("""
        act Bob "Shadow Over Water" speed=0 cost=motes:2
        expect Bob.next-tick=4 Bob.dv=1 Bob.counters.motes=7
        attack Ann Bob
        act Bob "Seven Shadow Evasion" speed=0 penalty=1
        expect Bob.next-tick=4 Bob.dv=0 Ann.asked=2d10
        roll Ann successes=0
    """)
    advance(table).play("""
        expect Bob.dv=1
        house speed-zero=one
        reject not-your-tick act Ann "A shout" speed=0
        act Bob "A shout" speed=0
        expect Bob.next-tick=5
    """)


def test_a_charm_that_comes_after_its_pool_says_so():
    table = brawl(PAIR).play("attack Ann Bob\neffect Bob iron soak=+1 defense=+1")
    assert not table.warnings
    table.play("roll Ann successes=4\neffect Bob steel soak=+1")
    assert "counted before this effect" in table.warnings[-1]


def test_a_reflexive_charm_is_no_action():
    battle(PAIR).play("""
        act Ann "Graceful Crane Stance" speed=0
        reject must-act next
        reject close-first guard Ann
    """)
    brawl(PAIR).play('aim Ann Bob\nact Ann "Keen Sight" speed=0\nexpect Ann.aiming=Bob')


@proves("posted")
def test_a_fight_is_taken_up_from_its_posted_ticks():
    scene(PAIR, "join Cy,Dee side=red").play("""
        set Ann next-tick=17 ruling="As posted"
        set Bob next-tick=21 ruling="As posted"
        battle
        expect Ann.asked=none Bob.asked=none
        set Cy next-tick=19 ruling="As posted"
        roll Dee successes=0
        expect clock.tick=17 Cy.next-tick=19 Dee.next-tick=17
        reject posted set Bob next-tick=16 ruling="As posted"
        act Ann "Waits"
        expect Ann.dv-penalty=1
        set Ann next-tick-=5 ruling="As posted"
        expect Ann.acts-in=0 Ann.dv-penalty=0
    """)


def test_three_a_side_play_twenty_ticks_with_no_ruling():
    table = play_fixture("three-at-the-gate")
    found = audit(table.engine)
    assert found.verdict != "unsound" and not found.rulings
    assert table.state()["clock"]["tick"] >= 20
