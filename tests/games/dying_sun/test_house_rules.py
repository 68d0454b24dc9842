"""The settings of an attack, and how `why` and what-ifs meet them. Weapons multiply by 2."""

import pytest
from games.dying_sun.arena import DUEL

from sandlog.commands.analysis.explain import explain
from sandlog.commands.audit.audit import audit
from sandlog.projections.state.event_search import find_all
from sandlog.projections.views.why import Part
from support import FIXTURES, play, play_fixture, varies

APART = f'{DUEL}set Hero at=0 ruling="Here"\nset Brute at=10 ruling="There"\n'
DOWNED = "attack Brute Hero mod=+9 roll=11\nroll Hero 1,1\nroll Hero 1\n"
"""Degree 10, for exactly 20 damage."""


@varies("to-hit")
def test_to_hit_moves_the_line_and_the_degree():
    play(f"""{DUEL}house to-hit=9
        attack Hero Brute roll=10
        expect last.result=hit last.degree=2 last.damage=4
        attack Brute Hero roll=8
        expect last.result=miss
    """)


@pytest.mark.parametrize(
    ("trigger", "roll", "result"),
    [
        ("natural-10", "roll=10 mod=+1", "critical"),
        ("natural-10", "roll=10", "miss"),
        ("natural-10", "roll=9 mod=+9", "hit"),
        ("natural-2", "roll=2 mod=+20", "fumble"),
        ("total-15", "roll=3 mod=+12", "critical"),
        ("total-15", "roll=12 mod=+2", "hit"),
        ("total-15", "roll=2 mod=+20", "fumble"),
        ("total-5", "roll=10", "miss"),
        ("total-5", "roll=12 mod=-2", "automatic-hit"),
        ("natural-11,total-15", "roll=11", "critical"),
        ("natural-11,total-15", "roll=10 mod=+5", "critical"),
        ("natural-11,total-15", "roll=10 mod=+4", "hit"),
    ],
)
def test_a_critical_is_a_hit_that_meets_a_trigger(trigger, roll, result):
    table = play(f"{DUEL}house critical={trigger}\nattack Hero Brute {roll}")
    assert table.events("attack-rolled")[0]["result"] == result


@varies("critical")
def test_a_critical_by_its_total_earns_a_special():
    play(f"{DUEL}house critical=total-15\nattack Hero Brute mod=+8 roll=7\nchoose Hero disarm")


@varies("fumble", "automatic-hit", "automatic-degree")
def test_the_fumble_and_the_automatic_hit():
    play(f"""{DUEL}house fumble=3 automatic-hit=10 automatic-degree=3
        attack Brute Hero mod=+20 roll=3
        expect last.result=fumble Brute.weapons.club=broken
        attack Hero Brute mod=-20 roll=10
        expect last.result=automatic-hit last.damage=6
        next round
        house fumble=none automatic-hit=none
        attack Hero Brute mod=+9 roll=2
        expect last.result=hit
        attack Brute Hero mod=-2 roll=12
        expect last.result=miss
    """)


@varies("ladder", "charge-steps", "extra-damage-steps")
def test_steps_climb_the_ladder():
    play(f"""{DUEL}house ladder=1,1,1.25,2,3,4,5,7,9 charge-steps=2 extra-damage-steps=3
        attack Brute Hero roll=11
        expect last.multiplier=1.25 last.damage=2
        attack Hero Brute charge roll=12
        choose Hero extra-damage
        expect last.multiplier=7 last.damage=14
    """)


def test_a_step_past_the_top_stays_there():
    play(f"""{DUEL}house ladder=1,2,3,4,5 charge-steps=3
        attack Hero Brute charge roll=12
        choose Hero extra-damage
        expect last.multiplier=5 last.damage=10
    """)


@varies("most-attacks", "weapon-attacks", "unarmed-attacks")
def test_attacks_in_a_round():
    table = play(f"""{DUEL}house most-attacks=3 weapon-attacks=2 unarmed-attacks=2
        equip Hero knife size=small
        join Cur side=foes hp=5
        attack Hero Brute roll=5
        attack Hero Brute roll=5
        reject acted attack Hero Brute with=sword
        attack Hero Brute roll=5
        reject acted attack Hero Brute
        attack Cur Hero roll=5
        attack Cur Hero roll=5
        reject acted attack Cur Hero
    """)
    weapons = [each["weapon"]["name"] for each in table.events("attack-declared")[:3]]
    assert weapons == ["sword", "sword", "knife"]


@varies("reach")
def test_reach_is_also_where_a_charge_begins():
    table = play(f"{APART}house reach=10\nattack Hero Brute roll=5")
    assert "more than 10 feet" in table.refusal("attack Brute Hero charge").message


@varies("stun-rounds", "throw")
def test_a_stun_and_its_throw():
    play(f"""{DUEL}house stun-rounds=2 throw=12
        attack Hero Brute roll=12
        choose Hero stun
        roll Brute 11
        next round
        next round
        reject unable attack Brute Hero
        next round
        expect Brute.conditions=none
        attack Brute Hero roll=5
    """)


@pytest.mark.parametrize(
    ("setting", "lines"),
    [
        ("to-hit=9", "attack Hero Brute roll=8"),
        ("critical=total-11", "attack Hero Brute roll=11"),
        ("fumble=3", "attack Hero Brute roll=3"),
        ("automatic-degree=1", "attack Hero Brute mod=-5 roll=12"),
        ("ladder=1,2,3,4,5", "attack Hero Brute roll=11"),
        ("charge-steps=2", "attack Hero Brute charge roll=11"),
        ("default-dodge=1", "dodge Brute\nattack Hero Brute roll=11"),
        ("default-move=10", "next movement\nmove Hero to=1"),
        ("stun-rounds=2", "attack Hero Brute roll=12\nchoose Hero stun\nroll Brute 3"),
        ("throw=3", "attack Hero Brute roll=12\nchoose Hero stun\nroll Brute 3"),
        ("permanent=1", DOWNED),
        ("bleed=1", f"{DOWNED}next round"),
        ("dead-at=0", "attack Brute Hero mod=+9 roll=11"),
        ("wound-penalties=applied", "scar Hero knee move=-1\nnext movement\nmove Hero to=1"),
        ("engagement=parting-shot", "attack Hero Brute roll=5\nnext movement\nflee Hero"),
        ("engagement=none", "attack Hero Brute roll=5\nnext movement\nflee Hero"),
        ("half-moves=3", "next movement\nflee Hero"),
    ],
)
def test_what_a_setting_gave_cites_its_house_entry(setting, lines):
    table = play(f"{DUEL}house {setting}\n{lines}")
    why = explain(table.engine, str(table.state()["head"]))
    citing = {part.rule for _, part in find_all(why.steps, Part) if 6 in part.entries}
    assert citing and citing <= {rule.id for rule in why.rules if 6 in rule.entries}


def test_a_what_if_that_turns_a_waiting_critical_into_a_miss_does_not_heal():
    table = play(f"{DUEL}attack Hero Brute roll=12\nchoose Hero none")
    chosen = audit(table.engine, "to-hit=20").differences[-1]
    assert "1×2=2" in " ".join(chosen.today)


def test_blood_on_the_sand_as_played_needs_no_ruling_and_ends_the_same():
    script = (FIXTURES / "blood-on-the-sand.fight").read_text()
    script = script.replace("dice=table\n", "dice=table\nhouse engagement=parting-shot\n")
    script = script.replace(' ruling="Played before the engagement rule was written"', "")
    unheld = "\n".join(line for line in script.splitlines() if "reject engaged" not in line)
    published = play_fixture("blood-on-the-sand").state()
    for table in (play(unheld), play_fixture("blood-on-the-sand-as-played")):
        assert table.events("ruled") == []
        assert all(table.state()[part] == published[part] for part in ("combatants", "last"))


def test_a_table_can_do_without_criticals():
    play(f"{DUEL}house critical=none\nattack Hero Brute roll=12\nexpect last.result=hit")
