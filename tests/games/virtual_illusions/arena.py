"""The opening that most of these tests share, and an attack in one call."""

YARD = """
fight "Yard" rules=virtual-illusions dice=table
join Ana side=watch dodge=8 name="Ana of the Watch"
join Bo side=watch dodge=5
join Cur side=thieves dodge=10 health=12
join Dog side=thieves dodge=6
"""


def attack(words, total, picks="probe probe"):
    """Write the lines of a whole attack. Unless told otherwise, its maneuvers tie."""
    who, target, *_ = words.split()
    attacking, defending = picks.split()
    return f"""
        attack {words}
        pick {who} {attacking}
        pick {target} {defending}
        roll {who} total={total}
    """


def terms(tally):
    return [(term["amount"], term["what"], *term["entries"]) for term in tally["terms"]]
