"""The texts of the rules that hold a setting."""

from sandlog.kit import counted, number
from sandlog.projections.games.sky_and_sea.settings import HouseRules


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def struggle(house: HouseRules) -> str:
    cost = house.struggle_cost
    if cost == 0:
        return (
            "The foe settles a struggle: paying, which costs nothing, makes it a failure, "
            "and declining a success."
        )
    text = (
        f"The foe settles a struggle: paying {cost} Awareness makes it a failure, "
        "and declining a success."
    )
    if cost > 1:
        text += " A foe who has less cannot pay, and is not asked."
    return text


def initiative_first(house: HouseRules) -> str:
    free = "Until initiative, anyone may hide, run, flee, search and recover"
    if house.ambush_strikes == 0:
        return f"{free}. All else waits, even a strike from hiding."
    return (
        f"{free}, and someone hidden may attack or outflank an unaware foe "
        f"{times(house.ambush_strikes)}. All else waits."
    )


def turn_order(house: HouseRules) -> str:
    fallen = ", or is not active once all have," if house.fallen_roll == "dropped" else ""
    return (
        "A round runs through the bands first, foes and last, skipping any with nobody active, "
        "and everyone acts in their own. "
        f"Non-heroes are in foes, and a hero who did not roll{fallen} in last."
    )


def one_action(house: HouseRules) -> str:
    if house.actions == 1:
        return "Everyone has one action a round."
    return f"Everyone has {house.actions} actions a round."


def too_far(house: HouseRules) -> str:
    if house.run_spans == 1:
        return "A run stays in its span or goes to a neighbouring one."
    return f"A run stays in its span or goes to one up to {house.run_spans} spans away."


def recover(house: HouseRules) -> str:
    refill = "between fights" if house.refill == "always" else "only with rest"
    return (
        f"Recovering restores {house.recovery} Awareness or Guard, up to its starting value. "
        f"Both refill {refill}."
    )


def range_penalty(house: HouseRules) -> str:
    penalty = (
        f"{number(-house.span_penalty)} for each span to its target, "
        f"and never better than {number(-house.least_range_penalty)}"
    )
    if house.range_penalty == "spans":
        return f"A ranged attack is at {penalty}."
    return (
        "A ranged attack has no penalty but what is put in its modifier. "
        f"With range-penalty=spans it would be at {penalty}."
    )


def attack(house: HouseRules) -> str:
    text = (
        "An attack that beats Guard hits. "
        "Otherwise it is blocked if it beats Agility, or else misses."
    )
    if house.ranged_block == "shield":
        text += " It takes a shield to block a shot."
    return text


def ranged_block(house: HouseRules) -> str:
    if house.ranged_block == "shield":
        return "Only someone with a shield can block a shot."
    return "Anyone can block a shot, with or without a shield."


def harm(house: HouseRules) -> str:
    hit, block = house.hit_guard_cost or "no", house.block_guard_cost or "no"
    return (
        f"A hit costs {hit} Guard and the attacker's damage in Life, "
        f"and a block costs {block} Guard."
    )


def margin(house: HouseRules) -> str:
    if house.damage_step is None:
        return "A hit does the same damage, however far it beats Guard."
    step = counted(house.damage_step, "point")
    return f"A hit costs 1 more Life for each full {step} by which it beats Guard."


def most_life(house: HouseRules) -> str:
    if house.extra_life == "refused":
        return "Life never goes above its starting value."
    return "Only the referee can put Life above its starting value."


def no_awareness(house: HouseRules) -> str:
    if house.outflank_cost == 0:
        return "An outflank costs no Awareness."
    return f"An outflank costs {house.outflank_cost} Awareness as it is declared."


def unaware(house: HouseRules) -> str:
    most = house.unaware_awareness
    awareness = f"Awareness {most} at most" if most else "Awareness 0"
    return f"An outflank from hiding meets {awareness} in a foe who is unaware."
