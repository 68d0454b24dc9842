"""The texts of the rules that hold a setting, as they read with the values in force."""

from collections import defaultdict
from collections.abc import Iterator

from sandlog.kit import Conflict, counted, listed, number
from sandlog.projections.games.dying_sun.settings import HouseRules
from sandlog.projections.games.dying_sun.stats import feet, hit_points
from sandlog.projections.games.dying_sun.summary import fraction

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def spelled(count: int, noun: str = "") -> str:
    """Write a small number as a word, with its noun if it has one: "two half-moves"."""
    word = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
    if not noun:
        return word
    return f"{word} {noun}" if count == 1 else f"{word} {noun}s"


def acted(house: HouseRules) -> str:
    return (
        f"A round allows {spelled(house.weapon_attacks, 'attack')} with each ready melee weapon "
        f"({spelled(house.most_attacks)} at most, {spelled(house.unarmed_attacks)} if unarmed), "
        "or one charge, dodge, shot or spell."
    )


def reach(house: HouseRules) -> str:
    return (
        f"A melee attack that is no charge reaches {feet(house.reach)}, "
        "counting the charges declared so far."
    )


def charge_distance(house: HouseRules) -> str:
    return (
        f"A charge needs a target more than {feet(house.reach)} away and within the charger's move."
    )


def charge(house: HouseRules) -> str:
    return (
        f"A charge is {spelled(house.charge_steps, 'step')} up the multiplier's ladder. The charger"
        " ends the phase where the target does, and two who charge each other meet halfway."
    )


def dodge(house: HouseRules) -> str:
    return (
        f"A dodge adds its bonus, {house.default_dodge} unless `join` says otherwise, "
        "to Defense for the round."
    )


def fumble(house: HouseRules) -> str:
    if house.fumble is None:
        return "No roll is a fumble."
    roll = f"{house.fumble} or less" if house.fumble > 2 else house.fumble
    return (
        f"A natural {roll} is a fumble whatever the total. It breaks a weapon of natural material, "
        "and the referee decides what it does to an artifact."
    )


def to_hit(house: HouseRules) -> str:
    return f"A total of {house.to_hit} or more hits, and one of {house.to_hit - 1} or less misses."


def automatic_hit(house: HouseRules) -> str:
    if house.automatic_hit is None:
        return "No roll hits automatically."
    return (
        f"A {_natural(house.automatic_hit)} that totals under {house.to_hit} still hits, "
        f"with degree {house.automatic_degree} and no Special Maneuver."
    )


def critical(house: HouseRules) -> str:
    if house.critical is None:
        return "No hit is critical."
    natural, total = house.triggers
    ways = [_natural(natural)] if natural else []
    if total:
        ways.append(f"total of {total} or more")
    return (
        f"A roll that hits by its total is critical on a {' or on a '.join(ways)}, "
        "and earns a Special Maneuver."
    )


def degree(house: HouseRules) -> str:
    return f"A hit's degree is its total less {house.to_hit - 1}."


def multiplier(house: HouseRules) -> str:
    tiny, small, medium, *_ = rungs = [fraction(rung) for rung in house.ladder]
    return (
        f"The ladder of multipliers is {', '.join(rungs)}, and a step past the top stays there. "
        f"A tiny weapon starts at {tiny}, a small at {small}, a medium at {medium}."
    )


def large_weapons(house: HouseRules) -> str:
    large, huge = map(fraction, house.ladder[3:5])
    return f"A large weapon's multiplier starts at {large}, and a huge one's at {huge}."


def halves(house: HouseRules) -> str:
    if any(rung % 0.5 for rung in house.ladder):
        return "Any fraction of a point of damage rounds up."
    return "Half a point of damage rounds up."


def extra_damage(house: HouseRules) -> str:
    steps = spelled(house.extra_damage_steps, "step")
    return f"This Special Maneuver takes the multiplier {steps} up."


def knock_back(house: HouseRules) -> str:
    return (
        f"This Special Maneuver moves the target {feet(house.knock_back)} straight away from the "
        "attacker when the phase ends."
    )


def stun(house: HouseRules) -> str:
    lost = "round" if house.stun_rounds == 1 else spelled(house.stun_rounds, "round")
    return f"This Special Maneuver costs the target the next {lost}, unless it passes an INT throw."


def throw(house: HouseRules) -> str:
    return f"An INT or Morale throw is 2d6 plus that stat, and passes on {house.throw} or more."


def death(house: HouseRules) -> str:
    others = ""
    if house.dead_at is not None:
        others = f", and so is a player character at {number(house.dead_at)} or less"
    return (
        f"An NPC at {hit_points(house.npc_dead_at)} or less is dead{others}. "
        "The dead make no more throws."
    )


def down(house: HouseRules) -> str:
    return (
        f"A player character at {hit_points(house.down_at)} or less who is not dead is down and "
        "bleeding, and rolls on the Wounds Table and for permanence."
    )


def bleeding(house: HouseRules) -> str:
    if not house.bleed:
        return "Bleeding is only a condition, and costs no hit points."
    return (
        f"As each round ends, the bleeding lose {hit_points(house.bleed)}, unless they are dead or "
        "have fled. That can bring them down or kill them, but calls for no roll."
    )


def permanence(house: HouseRules) -> str:
    if house.permanent > 6:
        return "No roll of 1d6 makes a wound permanent."
    return f"A wound is permanent on {house.permanent} or more of 1d6."


def wound_penalties(house: HouseRules) -> str:
    if house.wound_penalties == "noted":
        return "A wound's penalties add up and are noted, and change no roll or move."
    return (
        "A wound's penalty to a number of the sheet counts in rolls and moves. "
        "One suffered in an attack phase counts from the end of that phase."
    )


def move(house: HouseRules) -> str:
    return f"A move is {feet(house.default_move)} unless `join` says otherwise."


def too_far(house: HouseRules) -> str:
    buys = defaultdict[int, list[str]](list, {1: ["for up to half of a move"]})
    buys[house.stand_cost].append("for standing")
    buys[house.draw_cost].append("for drawing")
    buys[house.flee_cost].append("for fleeing")
    prices = []
    for cost, things in buys.items():
        if cost == 0:
            prices.append(f"None is needed {listed(things, 'or')}.")
        else:
            verb = "pays" if cost == 1 else "pay"
            prices.append(f"{spelled(cost).capitalize()} {verb} {listed(things, 'or')}.")
    after = spelled(house.half_moves_after_acting) if house.half_moves_after_acting else "none"
    return (
        f"Movement gives {spelled(house.half_moves, 'half-move')}, "
        f"or {after} after an attack or a dodge. {' '.join(prices)}"
    )


def charged(house: HouseRules) -> str:
    return f"A charger has {spelled(house.half_moves_after_charge, 'half-move')} that round."


def engaged(house: HouseRules) -> str:
    if house.engagement == "hold":
        return "Someone who is engaged and has attacked this round cannot move or flee."
    return "Being engaged holds nobody, not even someone who has attacked this round."


def full_retreat(house: HouseRules) -> str:
    if house.engagement == "none":
        return "Someone engaged may leave freely, and draws no parting shot."
    who = "Someone engaged who has done nothing" if house.engagement == "hold" else "Anyone engaged"
    return (
        f"{who} may run, after each opponent is offered a parting shot "
        "that ignores shield and parry."
    )


def _natural(least: int) -> str:
    return f"natural {least} or more" if least < 12 else f"natural {least}"


def conflicts(house: HouseRules) -> Iterator[Conflict]:
    if house.fumble and house.automatic_hit and house.fumble >= house.automatic_hit:
        yield Conflict(
            f"A natural {house.fumble} would be both a fumble and an automatic hit.",
            "Keep fumble below automatic-hit, or set one of them to none.",
        )
    if house.dead_at is not None and house.down_at < house.dead_at:
        yield Conflict(
            f"With dead-at={house.dead_at}, nobody would live to reach down-at={house.down_at}.",
            "Keep dead-at at or below down-at.",
        )
    values, most = house.by_key(), counted(house.half_moves, "half-move")
    for key in ("half-moves-after-acting", "half-moves-after-charge"):
        if values[key] > house.half_moves:
            yield Conflict(
                f"{key}={values[key]} is more than the {most} of someone who does nothing.",
                f"Lower it, or add half-moves={values[key]}.",
            )
    for key in ("stand-cost", "draw-cost", "flee-cost"):
        if values[key] > house.half_moves:
            yield Conflict(
                f"Nobody could pay {key}={values[key]}, with {most} a round.",
                f"Lower it, or add half-moves={values[key]}.",
            )
