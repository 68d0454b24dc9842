import pytest
from games.acme.arena import PAIR, TRIO, advance, brawl, scene

from sandlog.commands.transfer.exporting import export_script
from support import play

ROLLED = "house latecomer=rolled"
ASLEEP = 'set Cat status=incapacitated ruling="Asleep"'
AWAKE = 'set Cat status=active ruling="Awake"'


@pytest.mark.parametrize(
    ("best", "roll", "wait"),
    [(3, "7,2", 2), (3, "successes=4", 0), (8, "successes=1", 6), (1, "1,2", 6)],
)
def test_a_latecomer_waits_as_long_as_they_fall_short_of_the_opening_best(best, roll, wait):
    table = brawl("join Ann side=red wits=4", "join Bob side=blue", Bob=best)
    now = advance(table).state()["clock"]["tick"]
    table.play(f"""
        {ROLLED}
        join Cat side=red
        expect Cat.asked=2d10 Cat.next-tick=none
        roll Cat {roll}
        expect Cat.next-tick={now + wait}
    """)


def test_several_latecomers_are_brought_in_and_armed_and_then_roll_in_any_order():
    brawl(ROLLED, PAIR, Bob=3).play("""
        join Cat,Dan side=red
        equip Cat sword ability=melee
        join Eve like=Cat
        reject core.waiting guard Ann
        roll Dan successes=4
        roll Eve successes=1
        roll Cat successes=2
        expect Dan.next-tick=0 Eve.next-tick=2 Cat.next-tick=1
        attack Ann Bob
        reject core.waiting join Fay side=red
    """)


def test_the_engine_rolls_for_latecomers():
    table = play(f"fight Late rules=acme seed=late\n{PAIR}\nbattle\n{ROLLED}")
    assert table.do("join Cat,Dan side=red").count("for Join Battle") == 2
    assert all(0 <= card["acts-in"] <= 6 for card in table.state()["combatants"].values())


def test_with_no_opening_roll_a_latecomer_acts_at_once():
    scene(ROLLED).play("battle\njoin Ann side=red\nroll Ann successes=0\nexpect Ann.next-tick=0")


def test_waking_during_another_roll_disturbs_neither():
    brawl(ROLLED, TRIO, ASLEEP, Bob=2).play(f"""
        attack Ann Bob
        {AWAKE}
        roll Ann successes=2
        expect last.margin=1 waiting=Cat,Ann
        roll Cat successes=1
        roll Ann successes=1
        expect Cat.next-tick=1 Bob.wounds=1
    """)


def test_a_latecomer_s_roll_follows_what_is_set_before_it_is_made():
    brawl(ROLLED, PAIR).play(f"""
        join Cat side=red wits=4
        set Cat wounds=2 ruling="Hurt on the way"
        expect Cat.asked=3d10
        {ASLEEP}
        expect waiting=none
        {AWAKE}
        expect Cat.asked=3d10
        {ASLEEP}
        house latecomer=six
        {AWAKE}
        expect waiting=none Cat.next-tick=6
    """)


def test_latecomers_from_another_fight_can_be_written_out():
    old = scene("""
        join Cat,Dan,Eve side=red wits=5 health=1,2,3
        equip Cat sword ability=melee
        set Cat wounds=2 ruling="Hurt"
        set Dan wounds=4 status=incapacitated ruling="Down"
    """)
    script = f"fight After rules=acme\n{ROLLED}\n{PAIR}\nbattle\njoin Cat,Dan,Eve from=Test"
    table = play(script, others=old.as_other)
    written = play(export_script(table.engine, with_secrets=False))
    assert written.state()["combatants"] == table.state()["combatants"]
