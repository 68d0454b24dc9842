"""Three against three in each game, with the gear and the ground for all of its tactics."""

SKIRMISHES = {
    "dying-sun": """
fight "Skirmish" rules=dying-sun dice=table
join Red1..3 side=red hp=8 attack=+3 at=0
join Blue1..3 side=blue npc hp=8 attack=+3 at=55
equip Red1 sword size=medium
equip Red2 knife size=small
equip Red2 axe size=medium stowed
equip Red3 bow size=medium missile
equip Blue1 spear size=medium material=wood
equip Blue2 spear size=medium material=wood
equip Blue3 club size=medium
""",
    "virtual-illusions": """
fight "Skirmish" rules=virtual-illusions dice=table
join Red1 side=red dodge=8 health=10
skill Red1 close-combat=9
equip Red1 sword damage=1
join Red2..3 like=Red1
join Blue1..3 like=Red1 side=blue area=yard
initiative Red1,Blue1,Blue2,Red2,Red3,Blue3
""",
    "sky-and-sea": """
fight "Skirmish" rules=sky-and-sea dice=table
terrain 0 cover
join Red1..3 side=red hero awareness=3 intellect=1 agility=2 guard=4
join Blue1..3 side=blue awareness=3 intellect=1 agility=2 guard=4 span=1
""",
    "acme": """
fight "Skirmish" rules=acme dice=table
join Red1 side=red dexterity=3 melee=3 strength=3 athletics=2 awareness=2 dv=3
equip Red1 sword ability=melee speed=4 damage=3
join Red2..3 like=Red1
join Blue1..3 like=Red1 side=blue
""",
}
