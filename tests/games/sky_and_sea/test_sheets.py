import pytest
from games.sky_and_sea.gate import AMBUSH, COMBAT, GATE

from sandlog.events.errors import InputError
from support import play


def test_join_has_defaults():
    play(f"""{GATE}
        expect Cur.life=4 Cur.maneuver=d6 Cur.attack=d6 Cur.damage=1 Cur.span=0
        expect Cur.threshold=no Cur.hero=no Cur.status=active Cur.band=none Cur.evading=no
    """)


@pytest.mark.parametrize("option", ["maneuver=2d6", "attack=d6+1", "attack=8", "maneuver=d0"])
def test_a_die_is_one_plain_die(option):
    with pytest.raises(InputError):
        play(f"{GATE}join Eel like=Cur {option}")


def test_like_copies_the_starting_stats():
    play(f"""{AMBUSH}
        set Ana guard=1 agility=5 restrained=yes ruling="Caught"
        join Cy like=Ana attack=1D10
        expect Cy.guard=4 Cy.agility=2 Cy.maneuver=d8 Cy.attack=d10 Cy.hero=yes
        expect Cy.restrained=no Cy.hidden-from=none
    """)


def test_from_carries_the_stats_rested():
    earlier = play(f"""{GATE}
        set Ana life=0 guard=1 awareness=0 agility=5 span=1 threshold=yes ruling="A hard day"
    """)
    play(
        """
        fight "Later" rules=sky-and-sea
        join Ana from="The gate"
        expect Ana.status=active Ana.life=4 Ana.guard=4 Ana.awareness=3 Ana.agility=5
        expect Ana.span=0 Ana.threshold=no Ana.hero=yes Ana.side=party
        """,
        others=earlier.as_other,
    )


def test_set_changes_dice_from_now_on():
    play(f"""{COMBAT}
        set Ana attack=d12 ruling="A pike"
        attack Ana Cur
        expect Ana.asked=1d12
    """)


def test_status_is_set_apart_from_life():
    table = play(AMBUSH).play("""
        set Cur status=out ruling="Surrenders"
        expect Cur.life=4 Ana.hidden-from=Dog
        set Dog life=0 status=active ruling="Berserk"
        expect Dog.status=active
    """)
    assert "Dog is active on 0 Life" in " ".join(table.warnings)


def test_becoming_a_hero_or_ceasing_to_be_one_changes_the_band():
    play(f"""{GATE}
        reject initiative-first set Ana band=first ruling="Early"
        initiative target=0
        roll Ana 1
        roll Bo 1
        set Ana hero=no ruling="Charmed"
        set Cur hero=yes ruling="Won over"
        set Dog hero=yes band=first ruling="Won over"
        expect Ana.band=foes Cur.band=last Dog.band=first
    """)


def test_nobody_is_set_hidden_from_themselves():
    play(f'{GATE}reject no-target set Ana hidden-from=Ana ruling="Odd"')


def test_setting_a_threshold_where_there_is_none_warns():
    table = play(GATE).play('set Ana threshold=yes ruling="A door"')
    assert "span 0 has none" in " ".join(table.warnings)
