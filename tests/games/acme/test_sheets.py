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


def test_set_changes_only_what_it_names_and_warns_of_the_rest():
    table = scene(PAIR)
    table.do('set Ann wounds=7 ruling="A fall"')
    assert card(table)["status"] == "active"
    assert "set Ann wounds=7 status=incapacitated" in table.warnings[0]
    table.do('set Ann wounds=2 ruling="Not so bad"')
    assert not table.warnings


@pytest.mark.parametrize("change", ["wounds=-1", "dexterity=-1", "status=dead"])
def test_set_refuses_values_that_the_game_does_not_have(change):
    with pytest.raises(InputError, match=f"In {change.partition('=')[0]}="):
        scene(PAIR).do(f'set Ann {change} ruling="So"')
