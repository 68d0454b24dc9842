"""Lines that may not do what the referee expects."""

import pytest

from sandlog import InputError
from support import play
from support.openings import DUEL


def test_a_move_to_someone_goes_to_their_area():
    table = play(f'{DUEL}join Cy side=x dodge=0 area=roof name="Cy the Sly"')
    table.play('move Laran to=cy\nmove Teldra to="Cy the Sly"\nexpect Laran.area=roof')
    assert table.log()[-1]["line"] == "move Teldra to=roof"
    with pytest.raises(InputError, match="cannot be an area"):
        table.do('move Laran to="the yard"')


def test_a_new_area_that_begins_a_name_is_warned_of():
    assert play(f"{DUEL}move Laran to=tel").warnings[0].endswith("Did you mean to=Teldra?")
    assert play(f"{DUEL}move Laran to=roof").warnings == []
