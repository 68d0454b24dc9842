"""The openings that these tests share. Everyone has the default traits, and so DV 1."""

from support import play

OPENING = 'fight "Test" rules=acme dice=table'
PAIR = "join Ann side=red\njoin Bob side=blue"
TRIO = f"{PAIR}\njoin Cat side=red"
FOUR = f"{TRIO}\njoin Dan side=blue"


def scene(*setup):
    return play("\n".join([OPENING, *setup]))


def battle(*setup, **first_ticks):
    """Join battle, with everyone on tick 0 but those who are given a later one."""
    table = scene(*setup, "battle")
    for owed in table.state()["waiting"]:
        behind = first_ticks.get(owed["who"], 0)
        best = max(first_ticks.values(), default=0)
        table.do(f"roll {owed['who']} successes={best - behind}")
    return table


def brawl(*setup, **first_ticks):
    """Join battle with Ann and Bob in Melee, so that nobody has to open with a Close."""
    return battle(*setup, "range Ann Bob melee", **first_ticks)


def advance(table):
    """Have everyone whose tick it is guard, and move the clock on past any ticks of aiming."""
    for who, card in table.state()["combatants"].items():
        if card["acts-in"] == 0:
            table.do(f"guard {who}")
    table.play("next")
    while (fight := table.engine.replay.fight).game.early_aimers():
        if fight.game.due() or fight.questions:
            break
        table.play("next")
    return table


def win(table, who, by=1):
    """Answer the opposed roll that is owed, in someone's favour."""
    for owed in table.state()["waiting"]:
        table.do(f"roll {owed['who']} successes={by if owed['who'] == who else 0}")
    return table
