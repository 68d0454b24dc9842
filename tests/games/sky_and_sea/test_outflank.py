import pytest
from games.sky_and_sea.gate import AMBUSH, COMBAT

from support import play, proves


@proves("opposed")
@pytest.mark.parametrize(
    ("die", "tier"), [(5, "success"), (4, "struggle"), (3, "struggle"), (2, "failure")]
)
def test_a_maneuver_meets_awareness_and_then_intellect(die, tier):
    play(f"{COMBAT}outflank Ana Cur roll={die}\nexpect last.maneuver={tier}")


def test_beating_a_spent_awareness_succeeds_even_below_intellect():
    play(f"""{COMBAT}
        set Cur awareness=0 ruling="Dazed"
        outflank Ana Cur roll=1
        expect last.maneuver=success
    """)


@proves("outflank")
def test_success_opens_a_free_attack_with_agility_and_without_the_modifier():
    play(f"""{COMBAT}
        outflank Ana Cur mod=+3 roll=2
        expect last.maneuver=success Ana.asked=1d6
        reject core.waiting next
        roll Ana 1
        expect last.total=3 last.attack=blocked
        counter Cur
    """)


def test_failure_opens_the_foes_free_attack():
    play(f"""{COMBAT}
        outflank Ana Cur roll=1
        roll Cur 2
        expect last.attacker=Cur last.total=2 last.attack=miss
        counter Ana roll=1
        next
        search Cur
    """)


@proves("struggle")
def test_paying_makes_a_struggle_a_failure():
    play(f"""{COMBAT}
        outflank Ana Cur roll=3
        expect waiting=Cur Cur.asked=choice Cur.options=pay,decline last.maneuver=struggle
        choose Cur pay
        expect Cur.awareness=3 waiting=Cur Cur.asked=1d6 last.maneuver=struggle
    """)


def test_declining_makes_a_struggle_a_success():
    play(f"""{COMBAT}
        outflank Ana Cur roll=3
        choose Cur decline
        expect Cur.awareness=4 waiting=Ana
        roll Ana 2
        expect last.total=4
    """)


@proves("no-awareness")
def test_it_costs_awareness_on_declaring_and_never_goes_below_nothing():
    play(f"""{COMBAT}
        set Ana awareness=1 ruling="Tired"
        outflank Ana Cur
        expect Ana.awareness=0
        undo
        set Ana awareness=0 ruling="Spent"
        reject no-awareness outflank Ana Cur
        outflank Ana Cur roll=4 ruling="A last effort"
        set Cur awareness=0 ruling="Dazed"
        choose Cur pay
        expect Ana.awareness=0 Cur.awareness=0
    """)


def test_the_awareness_to_beat_is_fixed_when_the_roll_is_asked_for():
    play(f"""{COMBAT}
        outflank Ana Cur
        set Cur awareness=9 ruling="Alert"
        roll Ana 5
        expect last.maneuver=success
    """)


@proves("unaware")
def test_from_hiding_it_meets_no_awareness_and_its_attack_has_no_advantage():
    play(f"""{AMBUSH}
        outflank Ana Cur
        expect Ana.hidden-from=none
        roll Ana 1
        expect last.maneuver=success Cur.awareness=4 Ana.asked=1d6
    """)


def test_a_penalty_can_still_spoil_it():
    play(f"{AMBUSH}outflank Ana Cur mod=-1 roll=1\nexpect last.maneuver=failure waiting=Cur")


def test_a_foe_who_is_aware_keeps_real_awareness():
    play(f"""{COMBAT}
        set Ana hidden-from=Dog ruling="Smoke"
        outflank Ana Cur roll=1
        expect last.maneuver=failure
    """)


def test_a_provoked_attack_from_hiding_has_advantage_and_ends_it():
    play(f"""{AMBUSH}
        next
        outflank Cur Ana roll=1 ruling="A guess"
        expect Ana.asked=1d6,1d8 Ana.hidden-from=none
    """)


@proves("no-freedom")
def test_the_restrained_cannot_maneuver_or_run_but_can_do_the_rest():
    play(f"""{COMBAT}
        set Ana restrained=yes ruling="A net"
        reject no-freedom outflank Ana Cur
        reject no-freedom evade Ana
        reject no-freedom hide Ana
        reject no-freedom run Ana to=1
        attack Ana Cur roll=6
        undo
        set Ana restrained=no ruling="Cut free"
        evade Ana
    """)


def test_every_number_cites_the_entries_that_it_comes_from():
    table = play(f"""{COMBAT}
        evade Cur ruling="Wary" label=evade
        set Ana agility=3 ruling="Blessed" label=blessing
        outflank Ana Cur roll=8
        roll Ana 6 label=die
        roll Cur 2 label=dodge
    """)
    seq = {line["label"]: line["seq"] for line in table.log()}
    (attack,) = table.events("attack-resolved")
    assert [(term["amount"], list(term["entries"])) for term in attack["total"]["terms"]] == [
        (6, [seq["die"]]),
        (3, [seq["blessing"]]),
        (-2, [seq["evade"], seq["dodge"]]),
    ]
    assert list(attack["guard-to-beat"]["terms"][0]["entries"]) == [6]
