"""Shared rules are tested through one game, since a fight needs one."""

DUEL = """
fight "Duel" rules=dying-sun dice=table
join Ana side=left hp=20
join Bo side=right hp=20
equip Ana axe size=medium
equip Ana knife size=small
"""
ENGINE_DUEL = DUEL.replace("dice=table", "dice=engine")
