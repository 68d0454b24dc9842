"""Shared rules are tested through one game, since a fight needs one."""

DUEL = """
fight "Duel" rules=dying-sun dice=table
join Ana side=left hp=20
join Bo side=right hp=20
equip Ana axe size=medium
equip Ana knife size=small
"""
ENGINE_DUEL = DUEL.replace("dice=table", "dice=engine")
# For a test that types an 11 in place of an engine roll, which is no reroll if that was an 11 too.
SEEDED_DUEL = DUEL.replace("dice=table", 'dice=engine seed="sand"')


SERVED_DUEL = """
fight "Sashira and Lady Teldra" rules=virtual-illusions dice=table
join Sashira side=sashira dodge=10
join Teldra side=teldra dodge=10 name="Lady Teldra"
initiative Sashira,Teldra
"""
