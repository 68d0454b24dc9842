"""Lines that may not do what the referee expects."""

import pytest

from sandlog import InputError
from support import play, proves
from support.openings import DUEL


def test_a_move_to_someone_goes_to_their_area():
    table = play(f'{DUEL}join Cy side=x dodge=0 area=roof name="Cy the Sly"')
    table.play('move Laran to=cy\nmove Teldra to="Cy the Sly"\nexpect Laran.area=roof')
    assert table.log()[-1]["line"] == "move Teldra to=roof"
    with pytest.raises(InputError, match="cannot be an area"):
        table.do('move Laran to="the yard"')


@proves("new-area")
@pytest.mark.parametrize(
    ("typed", "meant"), [("gate", "gatehouse"), ("gatehuose", "gatehouse"), ("tel", "Teldra")]
)
def test_a_slip_makes_no_new_area(typed, meant):
    table = play(f"{DUEL}join Cy side=x dodge=0 area=gatehouse")
    assert f"move Laran to={meant}" in table.refusal(f"move Laran to={typed}").hint
    table.play(f"move Laran to={typed} new\nmove Cy to={typed}\nexpect Cy.area={typed}")


def test_nor_does_it_in_a_set():
    table = play(f"{DUEL}join Cy side=x dodge=0 area=gatehouse")
    table.play('reject new-area set Laran area=gate ruling="Thrown"')


@pytest.mark.parametrize("area", ["roof", "room2", "room10"])
def test_a_word_of_its_own_is_a_new_area(area):
    play(f"{DUEL}join Cy side=x dodge=0 area=room1\nmove Laran to={area}\nexpect Laran.area={area}")


def test_denied_tools_are_added_and_taken_off():
    table = play(f'{DUEL}equip Laran axe\nequip Laran net\nset Laran denied=axe ruling="Lost"')
    table.play('set Laran denied+=net ruling="Lost"\nexpect Laran.denied=axe,net')
    assert "no longer denied the axe" in table.do('set Laran denied-=axe ruling="Found"')


def test_a_copy_of_someone_carried_is_unhurt():
    old = play(f'{DUEL}set Laran health=3 ruling="Frail"\nhurt Laran 4')
    opening = "fight Next rules=virtual-illusions after=1 keep=Laran\njoin Cy like=Laran"
    play(f"{opening}\nexpect Laran.status=out Cy.damage=0 Cy.status=active", others=old.as_other)


def test_expect_refuses_a_mistyped_kind_of_advantage():
    with pytest.raises(InputError, match="hti"):
        play(f"{DUEL}expect Laran.advantage.hti=0")
