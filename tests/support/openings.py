"""A small fight of each game, stopped where someone is about to act."""

PIT = """
fight "Pit" rules=dying-sun dice=table
join Admago side=party hp=7 attack=+2
join Wildman side=wild npc hp=40 attack=+2
equip Admago sword size=medium material=bronze
equip Wildman spear size=medium material=bronze label=armed
"""
DUEL = """
fight "Duel" rules=virtual-illusions dice=table
join Laran side=guards dodge=0
join Teldra side=crooks dodge=1
"""
GATE = """
fight "Gate" rules=sky-and-sea dice=table
terrain 0 cover
join Mira,Oren side=heroes hero awareness=4 intellect=2 agility=2 guard=4 maneuver=d8
join Sentry side=foes awareness=5 intellect=3 agility=1 guard=4
"""
GATE_IN_COMBAT = f"{GATE}initiative\nroll Mira 8\nroll Oren 8\n"
CHASE = """
fight "Chase" rules=acme dice=table
join Ana side=hunters wits=5 athletics=5 dexterity=2 melee=1
join Bo side=quarry wits=4 athletics=4
equip Ana blade ability=melee speed=3
battle
"""
CHASE_IN_BATTLE = f"{CHASE}roll Ana successes=1\nroll Bo successes=1\n"
