import pytest
from games.acme.arena import OPENING, PAIR, scene

from sandlog.commands.games.acme import GAME
from sandlog.events.errors import InputError
from support import play

VETERAN = """
join Ann side=red dexterity=4 melee=2 martial-arts=1
equip Ann sword ability=melee speed=4 accuracy=1 damage=2 defense=2 reach=close
learn Ann far reach=distant
"""


def card(table, who="Ann"):
    return table.state()["combatants"][who]


def test_the_sheet_has_its_defaults():
    traits = card(scene(PAIR))["traits"]
    assert list(traits.values()) == [2] * 9 + [0] * 25 + [1]


def test_like_copies_starting_traits_and_gear_but_no_wounds():
    scene(VETERAN).play("""
        set Ann dexterity=1 wounds=3 ruling="Poison"
        join Bob,Cat like=Ann melee=4
        expect Cat.traits.dexterity=4 Cat.traits.martial-arts=1 Cat.dv=5 Cat.wounds=0
        expect Bob.weapons=sword Bob.charms=far Bob.side=red
    """)


@pytest.mark.parametrize(("wounds", "status"), [(0, "active"), (4, "active"), (7, "incapacitated")])
def test_from_carries_traits_gear_and_wounds_and_can_be_written_out(wounds, status):
    old = scene(VETERAN, f'set Ann dodge=1 wounds={wounds} status=withdrawn ruling="Fled"')
    new = play(f'{OPENING}\njoin Ann from="Test"', others=old.as_other)
    new.play(f"expect Ann.wounds={wounds} Ann.status={status} Ann.traits.dodge=1 Ann.charms=far")

    outfit = GAME.sheets.outfit(new.engine.replay.fight.game, "Ann")
    joins = "join Ann side=red dexterity=4 melee=2 martial-arts=1 dodge=1"
    written = scene(joins, *map(new.engine.grammar.line, outfit))
    assert card(written) == card(new)
    assert written.events("equipped") == new.events("equipped") == old.events("equipped")


def test_set_can_give_and_take_back_a_fixed_dv():
    scene(VETERAN).play("""
        set Ann dv=9 ruling="A ward"
        expect Ann.dv=9
        set Ann dv=none melee=4 ruling="It fades"
        expect Ann.dv=5
    """)


@pytest.mark.parametrize(
    ("before", "change", "status"),
    [
        ("wounds=0", "wounds=7", "incapacitated"),
        ("wounds=5", "wounds+=2", "incapacitated"),
        ("wounds=7", "wounds-=1", "active"),
        ("wounds=0", "wounds=7 status=active", "active"),
        ("wounds=3", "health=1,3", "incapacitated"),
        ("wounds=7", "health=0,0,1,1,1,2,2,4", "active"),
        ("status=incapacitated", "health=1,3", "incapacitated"),
        ("status=withdrawn", "wounds=7", "withdrawn"),
        ("wounds=7 status=active", "wits=3", "active"),
    ],
)
def test_status_follows_wounds_unless_it_is_given(before, change, status):
    table = scene(PAIR, f'set Ann {before} ruling="Before"')
    table.do(f'set Ann {change} ruling="So"')
    assert card(table)["status"] == status and not table.warnings


@pytest.mark.parametrize("change", ["wounds=-1", "dexterity=-1", "status=dead"])
def test_set_refuses_values_that_the_game_does_not_have(change):
    with pytest.raises(InputError, match=f"In {change.partition('=')[0]}="):
        scene(PAIR).do(f'set Ann {change} ruling="So"')
