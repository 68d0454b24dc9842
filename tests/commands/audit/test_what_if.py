"""`odds --house` and `audit --house`."""

import subprocess
import sys

import pytest

from sandlog import InputError, SandlogError
from sandlog.commands.analysis.odds import odds
from sandlog.commands.audit.audit import audit
from support import FIXTURES, play
from support.duels import DUEL


def counts(page):
    return {name: (each.recorded, each.supposed) for name, each in page.what_if.results.items()}


def test_odds_under_a_supposed_rule_are_those_of_a_fight_that_has_it():
    table, real = play(DUEL), play(f"{DUEL}house to-hit=9")
    supposed = odds(table.engine, "attack Ana Bo", "house to-hit=9")
    assert (supposed.house, str(supposed.results["hit"])) == ("to-hit=9", "1/4")
    assert supposed.damage == odds(real.engine, "attack Ana Bo").damage
    table.play("expect house.to-hit=11 head=5")


def test_odds_can_be_supposed_while_an_answer_is_owed():
    table = play(f"{DUEL}attack Bo Ana")
    assert str(odds(table.engine, "attack Ana Bo", "to-hit=12").results["miss"]) == "17/18"


@pytest.mark.parametrize("house", ["", "to-hit=9 roll=4", "attack Ana Bo", "to-hit=many"])
def test_what_is_no_house_rule_is_an_error(house):
    with pytest.raises(InputError, match=r"^`house`: "):
        audit(play(DUEL).engine, house)


def test_only_what_would_have_gone_otherwise_is_listed_each_from_its_own_state():
    table = play(f"""{DUEL}
        attack Ana Bo roll=11
        attack Bo Ana roll=5
        house to-hit=10
        next round
        attack Ana Bo
        roll Ana 10
    """)
    page = audit(table.engine, "to-hit=12 ladder=1,2,3,4,5")
    assert [each.seq for each in page.differences] == [6, 11]
    assert "miss" in page.differences[0].today[-1]
    assert counts(page) == {"miss": (1, 3), "hit": (2, 0)}
    assert [each.split()[0] for each in page.what_if.instead_of] == ["to-hit=11", "to-hit=10"]


def test_a_hit_that_would_be_critical_is_counted_though_nobody_chose_its_maneuver():
    page = audit(play(f"{DUEL}attack Ana Bo roll=11").engine, "critical=natural-11")
    assert counts(page) == {"hit": (1, 0), "critical": (0, 1)}
    assert page.differences[0].today[-1].startswith("It waits for Ana to choose")


def test_a_rule_that_is_on_again_refuses_what_it_had_let_through():
    table = play(f"{DUEL}house off=acted\nattack Bo Ana roll=5\nattack Bo Ana roll=5")
    page = audit(table.engine, "on=acted")
    assert [(each.seq, each.refused) for each in page.differences] == [(8, True)]
    assert counts(page) == {"miss": (2, 1), "refused": (0, 1)}


def test_other_dice_leave_a_result_uncertain_and_other_bonuses_do_not():
    table = play("""
        fight Duel rules=virtual-illusions dice=table
        join Ila side=a dodge=3
        join Orm side=b dodge=3
        attack Ila Orm
        pick Ila probe
        pick Orm feint
        roll Ila 0
    """)
    assert counts(audit(table.engine, "check=4dF")) == {"miss": (1, 0), "uncertain": (0, 1)}
    assert counts(audit(table.engine, "win-bonus=3")) == {"hit": (0, 1), "miss": (1, 0)}


def test_blood_on_the_sand_under_the_other_trigger(sandlog):
    sandlog("import", FIXTURES / "blood-on-the-sand.jsonl")
    before = sandlog("export", "--secrets")
    page = sandlog.json("audit", "--house", "critical=total-15")
    (difference,) = page["differences"]
    assert difference["line"] == "attack AbanDar WM5 roll=12"
    assert "The roll is 12+1=13, a hit." in difference["today"]
    assert page["what-if"]["rolls"] == 15
    assert page["what-if"]["results"]["critical"] == {"recorded": 2, "supposed": 1}
    shown = sandlog("audit", "--house", "critical=total-15").split("Results of the 15 rolls:")[1]
    assert shown.split()[:2] == ["critical=natural-12", "critical=total-15"]
    assert shown.split()[-3:] == ["critical", "2", "1"]
    assert sandlog("export", "--secrets") == before


POOL = """
    fight Duel rules=acme dice=table
    join Ila side=a dexterity=4 wits=3
    join Orm side=b wits=2 dv=1 soak=20
    range Ila Orm melee
    battle
    roll Ila 7,7,7
    roll Orm 2,2
"""


@pytest.mark.parametrize(
    "attack", ["attack Ila Orm successes=3", "attack Ila Orm\nroll Ila successes=3"]
)
def test_successes_with_no_faces_are_uncertain_only_under_rules_that_count_faces(attack):
    engine = play(f"{POOL}{attack}\nroll Ila successes=0").engine
    page = audit(engine, "target-number=8")
    assert counts(page) == {"hit": (1, 0), "uncertain": (0, 1)}
    assert "uncertain: Ila gave 3 successes" in page.differences[-1].today[-1]
    assert not any(each.refused for each in page.differences)
    for house in ("guard-speed=4", "damage-ten-successes=2"):
        assert counts(audit(engine, house)) == {"hit": (1, 1)}


def test_no_successes_stay_none_under_a_higher_target_number():
    engine = play(f"{POOL}attack Ila Orm successes=0").engine
    assert counts(audit(engine, "target-number=8")) == {"miss": (1, 1)}
    assert counts(audit(engine, "target-number=6")) == {"miss": (1, 0), "uncertain": (0, 1)}


def test_a_total_is_uncertain_under_rules_that_add_it_up_otherwise():
    table = play("""
        fight Duel rules=virtual-illusions dice=table
        join Ila side=a dodge=1
        try Ila door skill=lockpick difficulty=3 total=2
    """)
    assert "uncertain" in counts(audit(table.engine, "unlisted-av=2"))
    assert "uncertain" not in counts(audit(table.engine, "win-bonus=3"))


def test_what_a_house_line_would_refuse_cannot_be_supposed():
    with pytest.raises(SandlogError, match="health=7"):
        audit(play(POOL).engine, "health=7")


@pytest.mark.process
def test_an_audit_that_counts_no_pools_does_not_load_icepool():
    code = "import sys, sandlog.commands.audit.audit; assert 'icepool' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
