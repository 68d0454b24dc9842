from fractions import Fraction

import pytest
from games.acme.arena import PAIR, brawl

from sandlog.commands.analysis.odds import odds
from sandlog.commands.games.acme import defense
from sandlog.commands.games.acme.tactics import CONTROLS


def test_a_move_s_odds_are_those_of_its_two_pools():
    table = brawl("join Ann side=red wits=1", "join Bob side=blue dexterity=1")
    one, two, none = Fraction(3, 10), Fraction(1, 10), Fraction(6, 10)
    success = one * none + two * (none + one)
    results = odds(table.engine, "withdraw Ann Bob").results
    assert results == {"success": success, "failure": 1 - success}


def test_an_attack_s_odds_meet_the_target_s_penalties():
    table = brawl("join Ann side=red dexterity=1", "join Bob side=blue")
    assert odds(table.engine, "attack Ann Bob").results["hit"] == Fraction(1, 10)
    table.do("aim Bob Ann")
    assert odds(table.engine, "attack Ann Bob").results["hit"] == Fraction(4, 10)


@pytest.mark.parametrize("line", ["withdraw Ann Bob using=dexterity", "reposition Ann"])
def test_dv_is_worked_out_for_a_move_s_declaration_and_for_none_of_its_futures(line, monkeypatch):
    table, worked_out, current_dv = brawl(PAIR), [], defense.current_dv
    monkeypatch.setattr(defense, "current_dv", lambda *of: worked_out.append(of) or current_dv(*of))
    assert sum(odds(table.engine, line).results.values()) == 1
    assert len(worked_out) == 1


def test_an_attack_s_odds_count_its_bonus():
    table = brawl("join Ann side=red dexterity=1", "join Bob side=blue")
    assert odds(table.engine, "attack Ann Bob bonus=1").results["hit"] == Fraction(4, 10)
    assert odds(table.engine, "attack Ann Bob bonus=2").results == {"hit": 1}


def test_the_chance_to_fell_counts_the_damage_roll_with_a_weapon_or_without():
    table = brawl("join Ann side=red\njoin Bob side=blue dv=0 soak=9", "hurt Bob 6")
    table.play("equip Ann sword ability=melee accuracy=1")
    downs = [odds(table.engine, f"attack Ann Bob {each}").down for each in ("", "with=none")]
    miss, harm = Fraction(6, 10), Fraction(4, 10)
    assert downs == [(1 - miss**3) * harm, (1 - miss**2) * harm]


def test_bare_hands_are_proposed_where_they_are_better():
    table = brawl(
        "join Ann side=red martial-arts=5\njoin Bob side=blue", "equip Ann bow ability=archery"
    )
    fight = table.engine.replay.fight
    best = next(iter(CONTROLS.against(fight, "Ann", "Bob")))
    assert (best.with_, best.caption(fight)) == ("none", "Attack Bob bare-handed")
