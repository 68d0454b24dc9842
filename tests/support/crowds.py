"""Fights of many combatants on two sides, stopped where they are hardest on the engine."""


def _sides(size, stats):
    return [f"join {s}{n} side={s} {stats}" for s in "AB" for n in range(size // 2)]


def _acme(size):
    return [*_sides(size, "wits=3"), "battle"]


def _dying_sun(size):
    """One whole round, in which everyone attacks."""
    pairs = [(f"{a}{n}", f"{b}{n}") for a, b in ("AB", "BA") for n in range(size // 2)]
    attacks = (f"attack {who} {foe} roll={5 + n % 2 * 6}" for n, (who, foe) in enumerate(pairs))
    return [*_sides(size, "hp=50"), *attacks, "next round"]


def _sky_and_sea(size):
    return ["terrain 0 cover", *_sides(size, "hero awareness=4 intellect=2 agility=2 guard=4")]


def _virtual_illusions(size):
    return _sides(size, "dodge=1")


def crowd(game, size):
    lines = {
        "acme": _acme,
        "dying-sun": _dying_sun,
        "sky-and-sea": _sky_and_sea,
        "virtual-illusions": _virtual_illusions,
    }[game](size)
    return "\n".join([f"fight Crowd rules={game} seed=s", *lines])
