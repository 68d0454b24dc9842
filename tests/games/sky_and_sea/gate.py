"""The openings that most of these tests share."""

GATE = """
fight "The gate" rules=sky-and-sea dice=table
terrain 0 cover
terrain 1 cover threshold
join Ana side=party hero awareness=3 intellect=1 agility=2 guard=4 maneuver=d8
join Bo side=party hero awareness=2 intellect=1 agility=1 guard=4
join Cur side=pack awareness=4 intellect=2 agility=1 guard=3
join Dog side=pack awareness=3 intellect=1 agility=2 guard=4
"""

INITIATIVE = """
initiative
roll Ana 8
roll Bo 1
"""
"""Ana acts in the first band, and Bo in the last."""

COMBAT = GATE + INITIATIVE
AMBUSH = f"{GATE}hide Ana roll=8{INITIATIVE}"
"""It is Ana's turn, and Ana is hidden from Cur and Dog."""
