"""The opening that most of these tests share."""

DUEL = """
fight "Duel" rules=dying-sun dice=table
join Hero side=party hp=20
join Brute side=foes hp=20 npc
equip Hero sword size=medium
equip Brute club size=medium material=wood
"""
