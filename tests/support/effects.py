"""A small fight in each game, for the tests of effects."""

import pytest

SUN = """
fight "T" rules=dying-sun dice=table
join Ila side=party hp=20 at=0
join Orm side=foes npc hp=30 at=5
equip Ila dagger size=small
"""
TICKS = """
fight "T" rules=acme dice=table
join Ila side=party dexterity=4 martial-arts=2 strength=2
join Orm side=foes dexterity=2 dodge=2 stamina=2
range Ila Orm melee
battle
roll Ila successes=2
roll Orm successes=1
"""
SEA = """
fight "T" rules=sky-and-sea dice=table
join Ila side=party hero awareness=4 intellect=2 agility=2 guard=4 life=6
join Orm side=foes awareness=4 intellect=2 agility=1 guard=4 life=6
initiative
roll Ila 6
"""
ILLUSIONS = """
fight "T" rules=virtual-illusions dice=table
join Ila side=party dodge=5 health=20
join Orm side=foes dodge=5 health=20
skill Ila close-combat=5 stealth=3
"""
OPENINGS = {"dying-sun": SUN, "acme": TICKS, "sky-and-sea": SEA, "virtual-illusions": ILLUSIONS}
every_game = pytest.mark.parametrize("opening", OPENINGS.values(), ids=OPENINGS)


def card(table, who, viewer=None):
    return table.state(viewer)["combatants"][who]
