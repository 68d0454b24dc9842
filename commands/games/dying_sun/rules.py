"""The rules of Under the Dying Sun in our words. Each Special Maneuver's is in `specials.py`."""

from collections import defaultdict
from typing import Any

from sandlog.kit import Rulebook, listed, number
from sandlog.projections.games.dying_sun.settings import HouseRules, conflicts
from sandlog.projections.games.dying_sun.stats import feet, fraction, hit_points

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_GUARDS: dict[str, Any] = dict.fromkeys(("armour", "Defense", "shield", "parry", "dodge"), "target")
"""The owner of each term that a target's stat takes off a Combat Roll."""


def spelled(count: int, noun: str = "") -> str:
    """Write a small number as a word, with its noun if it has one: "two half-moves"."""
    word = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
    if not noun:
        return word
    return f"{word} {noun}" if count == 1 else f"{word} {noun}s"


RULES = Rulebook("dying-sun", HouseRules, conflicts=conflicts)
add, define = RULES.add, RULES.define

# Acting


def _acted(house: HouseRules) -> str:
    return (
        f"A round allows {spelled(house.weapon_attacks, 'attack')} with each ready melee weapon "
        f"({spelled(house.most_attacks)} at most, {spelled(house.unarmed_attacks)} if unarmed), "
        "or one charge, dodge, shot or spell."
    )


PHASE = add(
    "phase",
    "derived",
    "A round runs Melee, Missile, Sorcery, Movement, and each action belongs to one of them.",
)
UNABLE = add(
    "unable",
    "derived",
    "Whoever could act when an attack phase began can act all through it. "
    "After that the dead, the down and the fled cannot, "
    "nor can the stunned in a round that they lose.",
)
NO_TARGET = add(
    "no-target",
    "house",
    "Nobody attacks themselves, or someone who was dead or gone when the phase began.",
)
ACTED = add("acted", "derived", _acted)
WEAPON = add(
    "weapon",
    "house",
    "An attack needs a ready weapon of the right kind, "
    "and only a stowed or dropped one can be drawn.",
    waivable=False,
)
REACH = add(
    "reach",
    "house",
    lambda house: (
        f"A melee attack that is no charge reaches {feet(house.reach)}, "
        "counting the charges declared so far."
    ),
)
CHARGE_DISTANCE = add(
    "charge-distance",
    "house",
    lambda house: (
        f"A charge needs a target more than {feet(house.reach)} away and within the charger's move."
    ),
)
CHARGE = define(
    "charge",
    "derived",
    lambda house: (
        f"A charge is {spelled(house.charge_steps, 'step')} up the multiplier's ladder. The charger"
        " ends the phase where the target does, and two who charge each other meet halfway."
    ),
)
DODGE = define(
    "dodge",
    "house",
    lambda house: (
        f"A dodge adds its bonus, {house.default_dodge} unless the sheet says otherwise, "
        "to Defense for the round."
    ),
    owner="target",
)
DODGE_TOO_LATE = add(
    "dodge-too-late",
    "house",
    "A dodge comes before any attack on the dodger is rolled in that phase.",
)

# The Combat Roll


def _natural(least: int) -> str:
    return f"natural {least} or more" if least < 12 else f"natural {least}"


def _fumble(house: HouseRules) -> str:
    if house.fumble is None:
        return "No roll is a fumble."
    roll = f"{house.fumble} or less" if house.fumble > 2 else house.fumble
    return (
        f"A natural {roll} is a fumble whatever the total. It breaks a weapon of natural material, "
        "and the referee decides what it does to an artifact."
    )


def _to_hit(house: HouseRules) -> str:
    return f"A total of {house.to_hit} or more hits, and one of {house.to_hit - 1} or less misses."


def _automatic_hit(house: HouseRules) -> str:
    if house.automatic_hit is None:
        return "No roll hits automatically."
    return (
        f"A {_natural(house.automatic_hit)} that totals under {house.to_hit} still hits, "
        f"with degree {house.automatic_degree} and no Special Maneuver."
    )


def _critical(house: HouseRules) -> str:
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


def _multiplier(house: HouseRules) -> str:
    tiny, small, medium, *_ = rungs = [fraction(rung) for rung in house.ladder]
    return (
        f"The ladder of multipliers is {', '.join(rungs)}, and a step past the top stays there. "
        f"A tiny weapon starts at {tiny}, a small at {small}, a medium at {medium}."
    )


def _large_weapons(house: HouseRules) -> str:
    large, huge = map(fraction, house.ladder[3:5])
    return f"A large weapon's multiplier starts at {large}, and a huge one's at {huge}."


def _halves(house: HouseRules) -> str:
    if any(rung % 0.5 for rung in house.ladder):
        return "Any fraction of a point of damage rounds up."
    return "Half a point of damage rounds up."


COMBAT_ROLL = define(
    "combat-roll",
    "derived",
    "The total is 2d6 + attack + mod, "
    "less the target's armour and Defense (defense + shield + parry).",
    owner={"dice": "public", "attack": "actor", "mod": "actor", **_GUARDS},
)
FUMBLE = define("fumble", "source", _fumble)
TO_HIT = define("to-hit", "source", _to_hit)
AUTOMATIC_HIT = define("automatic-hit", "source", _automatic_hit)
CRITICAL = define("critical", "source", _critical)
DEGREE = define(
    "degree", "derived", lambda house: f"A hit's degree is its total less {house.to_hit - 1}."
)
MULTIPLIER = define("multiplier", "derived", _multiplier)
LARGE_WEAPONS = define("large-weapons", "house", _large_weapons)
DAMAGE = define(
    "damage",
    "derived",
    "Damage is the degree times the multiplier, and comes off hit points at once.",
)
HALVES = define("halves", "house", _halves)

# Throws, falls and wounds


def _death(house: HouseRules) -> str:
    others = ""
    if house.dead_at is not None:
        others = f", and so is a player character at {number(house.dead_at)} or less"
    return (
        f"An NPC at {hit_points(house.npc_dead_at)} or less is dead{others}. "
        "The dead make no more throws."
    )


def _bleeding(house: HouseRules) -> str:
    if not house.bleed:
        return "Bleeding is only a condition, and costs no hit points."
    return (
        f"As each round ends, the bleeding lose {hit_points(house.bleed)}, unless they are dead or "
        "have fled. That can bring them down or kill them, but calls for no roll."
    )


def _permanence(house: HouseRules) -> str:
    if house.permanent > 6:
        return "No roll of 1d6 makes a wound permanent."
    return f"A wound is permanent on {house.permanent} or more of 1d6."


def _wound_penalties(house: HouseRules) -> str:
    if house.wound_penalties == "noted":
        return "A wound's penalties add up and are noted, and change no roll or move."
    return (
        "A wound's penalty to a number of the sheet counts in rolls and moves. "
        "One suffered in an attack phase counts from the end of that phase."
    )


MORALE = add(
    "morale",
    "derived",
    "The referee may call for a Morale throw from an active NPC, who is routed on a failure. "
    "Player characters make none.",
)
ADDED_SPECIAL = define(
    "added-special",
    "source",
    "The referee may add Special Maneuvers. Each gives the target a condition of its name.",
)
THROW = define(
    "throw",
    "house",
    lambda house: (
        f"An INT or Morale throw is 2d6 plus that stat, and passes on {house.throw} or more."
    ),
    owner={"dice": "public", "int": "actor", "morale": "actor"},
)
DEATH = define("death", "derived", _death)
DOWN = define(
    "down",
    "source",
    lambda house: (
        f"A player character at {hit_points(house.down_at)} or less who is not dead is down and "
        "bleeding, and rolls on the Wounds Table and for permanence."
    ),
)
BLEEDING = define(
    "bleeding", "house", _bleeding, owner={"hit points": "actor", "bleeding": "public"}
)
WOUNDS_TABLE = define(
    "wounds-table",
    "house",
    "Two dice, read in order, give a wound. Row 3,5 is the game's own, "
    "and the other 35 are a house table. A row that the referee marks as dead kills.",
)
PERMANENCE = define("permanence", "house", _permanence)
WOUND_PENALTIES = define(
    "wound-penalties",
    "house",
    _wound_penalties,
    owner={"attack": "actor", "int": "actor", "morale": "actor", **_GUARDS},
)

# Engagement and movement


def _too_far(house: HouseRules) -> str:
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


def _charged(house: HouseRules) -> str:
    return f"A charger has {spelled(house.half_moves_after_charge, 'half-move')} that round."


def _engaged(house: HouseRules) -> str:
    if house.engagement == "hold":
        return "Someone who is engaged and has attacked this round cannot move or flee."
    return "Being engaged holds nobody, not even someone who has attacked this round."


def _full_retreat(house: HouseRules) -> str:
    if house.engagement == "none":
        return "Someone engaged may leave freely, and draws no parting shot."
    who = "Someone engaged who has done nothing" if house.engagement == "hold" else "Anyone engaged"
    return (
        f"{who} may run, after each opponent is offered a parting shot "
        "that ignores shield and parry."
    )


ENGAGEMENT = define(
    "engagement",
    "source",
    "A melee attack engages the two for the round, unless or until either dodges, "
    "dies or goes down.",
)
MOVE = define(
    "move",
    "house",
    lambda house: f"A move is {feet(house.default_move)} unless the sheet says otherwise.",
)
STEERING = add(
    "steering",
    "house",
    "A move to or toward someone goes straight, and stops once they are within reach. "
    "It needs someone else, who has a place on the field.",
    waivable=False,
)
PLACED = add("placed", "house", "Only someone who has no place yet is placed. Others must move.")
TOO_FAR = add("too-far", "derived", _too_far)
CHARGED = add("charged", "derived", _charged)
ENGAGED = add("engaged", "source", _engaged)
FULL_RETREAT = define("full-retreat", "source", _full_retreat, owner="target")
PRONE = add(
    "prone",
    "house",
    "The prone must stand before they move, flee or charge, and only the prone can stand.",
)
