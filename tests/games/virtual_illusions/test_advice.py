"""Lines that may not do what the referee expects."""

import pytest

from sandlog import InputError
from support import play
from support.openings import DUEL

ARMED = f"{DUEL}equip Laran sword damage=3\nequip Laran disarm denies=sword\n"


def test_an_attack_without_the_only_weapon_is_warned_of():
    (warning,) = play(f"{ARMED}attack Laran Teldra").warnings
    assert warning.endswith("attack Laran Teldra with=sword")


@pytest.mark.parametrize(
    "lines",
    [
        "attack Laran Teldra with=sword",
        "attack Laran Teldra skill=insults",
        "attack Laran Teldra aspect=grabbed",
        "attack Teldra Laran",
        "equip Laran axe damage=2\nattack Laran Teldra",
        'set Laran denied=sword ruling="Lost"\nattack Laran Teldra',
    ],
)
def test_no_other_attack_is(lines):
    assert play(ARMED + lines).warnings == []


def test_a_move_to_someone_goes_to_their_area():
    table = play(f'{DUEL}join Cy side=x dodge=0 area=roof name="Cy the Sly"')
    table.play('move Laran to=cy\nmove Teldra to="Cy the Sly"\nexpect Laran.area=roof')
    assert table.log()[-1]["line"] == "move Teldra to=roof"
    with pytest.raises(InputError, match="cannot be an area"):
        table.do('move Laran to="the yard"')


def test_a_new_area_that_begins_a_name_is_warned_of():
    assert play(f"{DUEL}move Laran to=tel").warnings[0].endswith("Did you mean to=Teldra?")
    assert play(f"{DUEL}move Laran to=roof").warnings == []
