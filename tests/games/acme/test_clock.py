import pytest
from games.acme.arena import FOUR, PAIR, TRIO, advance, battle, brawl, scene

from support import proves


@proves("battle-first")
def test_join_battle_gives_each_a_first_tick():
    scene(FOUR, "join Eve side=red wits=3 awareness=2").play("""
        expect clock.tick=none Ann.next-tick=none
        battle
        expect waiting=Ann,Bob,Cat,Dan,Eve Eve.asked=5d10
        roll Eve successes=8
        roll Ann successes=4
        roll Bob successes=1
        roll Cat 10,7
        expect clock.tick=none Eve.next-tick=none
        roll Dan successes=2
        expect clock.tick=0 Eve.next-tick=0 Ann.next-tick=4 Bob.next-tick=6 Cat.next-tick=5
    """)


@pytest.mark.parametrize(("roll", "tick"), [("1,6", 6), ("2,6", 1), ("1,7", 0), ("successes=0", 1)])
def test_a_botch_is_a_one_with_no_success(roll, tick):
    scene(PAIR).play(f"battle\nroll Ann 7,2\nroll Bob {roll}\nexpect Bob.next-tick={tick}")


def test_the_clock_starts_at_the_earliest_first_tick():
    scene(PAIR).play("battle\nroll Ann 1,2\nroll Bob 1,1\nexpect clock.tick=6")


def test_a_battle_with_nobody_in_it_starts_at_once():
    scene().play("battle\nexpect clock.tick=0")


@proves("battle-first")
@pytest.mark.parametrize(
    "line", ["next", "guard Ann", "attack Ann Bob", "close Ann Bob", "intercept Ann Bob"]
)
def test_no_ruling_allows_an_action_before_battle(line):
    scene(PAIR).play(f"""
        reject battle-first {line} ruling="Please"
        battle
        reject battle-first {line}
    """)


@proves("in-battle")
def test_battle_is_joined_once():
    battle(PAIR).play('reject in-battle battle ruling="Again"')


@proves("latecomer")
def test_a_latecomer_rolls_join_battle():
    table = advance(brawl(PAIR, Bob=2)).play("join Cat side=red\nexpect Cat.asked=2d10")
    table.play("roll Cat successes=1\nexpect clock.tick=2 Cat.next-tick=3")


def test_the_inactive_miss_join_battle_and_come_late():
    scene(TRIO).play("""
        set Cat status=incapacitated ruling="Asleep"
        battle
        expect waiting=Ann,Bob
        roll Ann successes=0
        roll Bob successes=0
        set Cat status=active ruling="Awake"
        roll Cat 1,2
        expect Cat.next-tick=6
    """)


@proves("not-your-tick", "speed")
def test_a_combatant_acts_on_their_tick_and_again_after_the_speed():
    brawl(PAIR, Bob=2).play("""
        reject not-your-tick guard Bob
        guard Ann
        reject not-your-tick guard Ann
        next
        expect clock.tick=2 Ann.next-tick=3
        act Ann "Shouts" speed=4 ruling="A reflex"
        expect Ann.next-tick=6
    """)


@proves("speed", "dv-penalty")
@pytest.mark.parametrize(
    ("line", "speed", "penalty"),
    [
        ("close Cat Bob", 3, 0),
        ("withdraw Ann Bob", 3, 0),
        ("reposition Ann", 3, 0),
        ("intercept Ann Dan", 3, 1),
        ("attack Ann Bob successes=0", 5, 1),
        ("attack Cat Bob with=bow successes=0", 6, 1),
        ("attack Cat Bob with=dart successes=0", 1, 1),
        ("aim Ann Bob", 3, 1),
        ("guard Ann", 3, 0),
        ('act Ann "Prays"', 5, 1),
        ('act Ann "Prays" speed=-1 penalty=0', 1, 0),
        ('act Ann "Prays" speed=7 penalty=2', 7, 2),
    ],
)
def test_each_action_has_its_speed_and_dv_penalty(line, speed, penalty):
    gear = "equip Cat bow ability=archery speed=6", "equip Cat dart ability=thrown speed=-1"
    who = line.split()[1]
    brawl(FOUR, *gear).play(f"""
        close Dan Cat
        aim Bob Ann
        {line}
        expect {who}.next-tick={speed} {who}.dv-penalty={penalty}
    """)


def test_actions_of_one_tick_take_effect_in_the_order_entered():
    brawl(PAIR, 'set Bob wounds=6 ruling="Hurt"').play("""
        attack Ann Bob successes=1
        roll Ann successes=1
        reject unable attack Bob Ann
    """)


@proves("must-act")
def test_next_waits_for_the_active_whose_tick_it_is():
    brawl(TRIO).play("""
        act Ann "Prays"
        act Bob "Prays" speed=4
        reject must-act next
        set Cat status=incapacitated ruling="Faints"
        expect Cat.next-tick=none
        next
        expect clock.tick=4
    """)


def test_next_stops_where_only_a_move_lands():
    brawl(PAIR).play("""
        withdraw Ann Bob
        withdraw Bob Ann
        intercept Ann Bob
        intercept Bob Ann
        next
        expect clock.tick=3 Ann.next-tick=6 Bob.next-tick=6 waiting=Ann,Bob
    """)


@proves("passed-tick")
def test_a_tick_that_the_clock_has_passed_becomes_the_current_one():
    brawl(TRIO).play("""
        set Cat status=incapacitated ruling="Faints"
        guard Ann
        next ruling="Bob dithers"
        expect clock.tick=3 Bob.next-tick=3
        set Cat status=active ruling="Wakes"
        expect Cat.next-tick=3
    """)


def test_with_nothing_ahead_next_goes_on_one_tick():
    brawl(PAIR).play('next ruling="A standoff"\nexpect clock.tick=1 Ann.next-tick=1')


@proves("close-first")
def test_only_the_first_action_must_be_a_close():
    battle(PAIR).play("""
        move Ann "Paces"
        reject close-first guard Ann
        reject close-first withdraw Ann Bob
        close Ann Bob
        guard Bob
    """)


def test_no_close_is_needed_once_any_two_active_opponents_are_in_melee():
    brawl(TRIO).play("guard Cat")
    battle(TRIO, "range Cat Ann melee").play("reject close-first guard Cat")
    fallen = 'set Bob status=incapacitated ruling="Down"'
    brawl(FOUR, fallen).play("reject close-first guard Cat")


def test_no_close_is_needed_with_no_active_opponent():
    battle(PAIR, 'set Bob status=incapacitated ruling="Down"').play("guard Ann")


@proves("unable")
@pytest.mark.parametrize("status", ["incapacitated", "withdrawn"])
def test_only_the_active_act(status):
    brawl(PAIR).play(f"""
        set Ann status={status} ruling="Fate"
        reject unable guard Ann ruling="Please"
        reject unable move Ann "Crawls"
    """)


@proves("no-target")
@pytest.mark.parametrize("verb", ["attack", "aim", "close", "withdraw", "intercept"])
def test_oneself_and_the_withdrawn_are_no_target(verb):
    brawl(FOUR).play(f"""
        set Dan status=withdrawn ruling="Gone"
        reject no-target {verb} Cat Cat ruling="Please"
        reject no-target {verb} Cat Dan ruling="Please"
    """)


def test_free_movement_works_before_battle_and_on_any_tick():
    scene(PAIR).play('move Ann "Paces"')
    brawl(PAIR, Bob=2).play('move Bob "Paces"\nexpect Bob.next-tick=2 Bob.dv-penalty=0')


@proves("dv-penalty")
@pytest.mark.parametrize("order", [("Ann", "Bob", "Cat"), ("Cat", "Bob", "Ann")])
def test_a_penalty_expires_on_time_for_the_first_and_the_last_to_act(order):
    first, middle, last = order
    table = brawl(TRIO).play(f"""
        act {first} "Prays" speed=4
        guard {middle}
        act {last} "Prays" speed=4
        next
        expect clock.tick=3 {first}.dv-penalty=1 {last}.dv-penalty=1 {first}.dv=0
    """)
    advance(table).play(f"expect clock.tick=4 {first}.dv-penalty=0 {last}.dv-penalty=0 {last}.dv=1")


def test_undo_and_redo_across_next_change_nothing():
    table = brawl(PAIR).play('act Ann "Ducks" speed=3\nwithdraw Bob Ann using=dexterity')
    before, after = table.state(), table.play("next").state()
    assert after["waiting"] and after["combatants"]["Ann"]["dv-penalty"] == 0
    for _ in range(3):
        assert table.play("undo").state() == before
        assert table.play("redo").state() == after
