"""What a combatant takes into the next fight."""

import pytest
from games.sky_and_sea.gate import GATE

from support import play, varies

WORN = f'{GATE}set Ana life=2 guard=1 awareness=0 ruling="A hard fight"\n'
NEXT = 'fight "Next" rules=sky-and-sea after=1 keep=party'


@pytest.mark.parametrize(("rested", "life"), [("", 2), ("rested", 4)])
def test_guard_and_awareness_refill_but_life_takes_rest(rested, life):
    table = play(f"{NEXT} {rested}", others=play(WORN).as_other)
    table.play(f"expect Ana.life={life} Ana.guard=4 Ana.awareness=3")


@varies("refill")
def test_they_can_take_rest_too():
    earlier = play(f"{WORN}house refill=rested")
    play(f"{NEXT}\nexpect Ana.life=2 Ana.guard=1 Ana.awareness=0", others=earlier.as_other)


def test_a_copy_of_someone_carried_is_unhurt():
    table = play(f"{NEXT}\njoin Elk like=Ana", others=play(f"{WORN}hurt Ana 2").as_other)
    table.play("expect Ana.status=out Elk.status=active Elk.life=4")
