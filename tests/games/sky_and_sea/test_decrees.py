"""What a `set` refuses, and what it brings about by itself."""

from fractions import Fraction

import pytest
from games.sky_and_sea.gate import COMBAT, GATE

from sandlog.commands.analysis.odds import odds
from support import play, proves, varies

WHY = 'ruling="So"'


@proves("most-life")
@pytest.mark.parametrize("change", ["life=5", "life+=1", "starting-life=3"])
def test_life_stays_within_its_starting_value(change):
    table = play(GATE)
    (breach,) = table.refusal(f"set Ana {change} {WHY}").breaches
    table.do(breach.hint.partition(": ")[2])
    card = table.state()["combatants"]["Ana"]
    assert card["life"] == card["starting-life"] == (3 if "starting" in change else 5)


@varies("extra-life")
def test_a_table_can_allow_more():
    play(f"{GATE}house extra-life=allowed\nset Ana life=9 {WHY}\nexpect Ana.life=9")


def test_a_new_starting_value_is_what_healing_and_recovering_go_up_to():
    table = play(GATE)
    assert "starting Life 6" in table.do(f"set Ana starting-life+=2 starting-guard=5 {WHY}")
    table.play("heal Ana 9\nrecover Ana guard\nrecover Ana guard\nexpect Ana.life=6 Ana.guard=5")
    assert "starting Life" not in str(table.log("Cur"))


@pytest.mark.parametrize("deed", ["evading=yes", "hidden-from=Cur", "hidden-from+=Cur"])
def test_only_the_active_are_set_to_hide_or_evade(deed):
    play(f"""{GATE}
        reject unable set Ana life-=4 {deed} {WHY}
        hurt Ana 4
        reject unable set Ana {deed} {WHY}
        set Ana life=1 {deed} {WHY}
        expect Ana.status=active
    """)


def test_observers_are_added_and_taken_off():
    table = play(f"{GATE}set Ana hidden-from=Cur {WHY}\nset Ana hidden-from+=Dog {WHY}")
    assert "no longer hidden from Cur" in table.do(f"set Ana hidden-from-=cur {WHY}")
    table.play("expect Ana.hidden-from=Dog")


@pytest.mark.parametrize(
    ("change", "threshold"),
    [("span=0", "no"), ("span+=1", "no"), ("span=3", "yes"), ("span=0 threshold=yes", "yes")],
)
def test_a_threshold_is_left_behind_for_a_span_with_none(change, threshold):
    table = play(f"{GATE}terrain 3 threshold\nrun Ana to=1 threshold\nset Ana {change} {WHY}")
    table.play(f"expect Ana.threshold={threshold}")


def test_the_chance_to_fell_counts_the_free_attack_of_an_outflank():
    found = odds(play(f"{COMBAT}hurt Cur 3").engine, "outflank Ana Cur")
    assert found.down == Fraction(6, 8) * Fraction(5, 6)
