"""The rules of When Sky and Sea Were Not Named in our words, each with where it comes from.

The `owner` of a rule's terms is the `actor` who rolls, or the `target` who is rolled against.
"""

from sandlog.kit import Preset, Rulebook, counted, number
from sandlog.projections.games.sky_and_sea.settings import HouseRules

_PUBLISHED = Preset(
    "derived",
    "Shots as the game's public pages have them.",
    {"range-penalty": "spans", "ranged-block": "shield"},
)

RULES = Rulebook("sky-and-sea", HouseRules, presets={"published": _PUBLISHED})
add, define = RULES.add, RULES.define


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


ROLL = define(
    "roll",
    "derived",
    "A roll is one die plus any modifier. It beats a number only by exceeding it.",
    owner="actor",
)
OPPOSED = define(
    "opposed",
    "source",
    "Above the foe's Awareness a maneuver succeeds. "
    "Short of that it is a struggle when above the foe's Intellect, and otherwise fails.",
    owner="target",
)


def _struggle(house: HouseRules) -> str:
    cost = house.struggle_cost
    paying = f"paying {cost} Awareness" if cost else "paying, which costs nothing,"
    text = f"The foe settles a struggle: {paying} makes it a failure, and declining a success."
    return f"{text} A foe who has less cannot pay, and is not asked." if cost > 1 else text


STRUGGLE = define("struggle", "source", _struggle)
INITIATIVE = define(
    "initiative",
    "source",
    lambda house: (
        "Each hero rolls Maneuver against the best Awareness on the sides with no hero, "
        "to act before the foes on a success and after them otherwise."
        + (" They roll again before each round." if house.initiative == "each-round" else "")
    ),
)
IN_COMBAT = add("in-combat", "source", "Initiative starts combat, and only once.", waivable=False)


def _initiative_first(house: HouseRules) -> str:
    free = "Until initiative, anyone may hide, run, flee, search and recover"
    if house.ambush_strikes == 0:
        return f"{free}. All else waits, even a strike from hiding."
    return (
        f"{free}, and someone hidden may attack or outflank an unaware foe "
        f"{times(house.ambush_strikes)}. All else waits."
    )


INITIATIVE_FIRST = add("initiative-first", "source", _initiative_first)


def _turn_order(house: HouseRules) -> str:
    fallen = ", or is not active once all have," if house.fallen_roll == "dropped" else ""
    return (
        "A round runs through the bands first, foes and last, skipping any with nobody active, "
        "and everyone acts in their own. "
        f"Non-heroes are in foes, and a hero who did not roll{fallen} in last."
    )


TURN_ORDER = add("turn-order", "house", _turn_order)
ONE_ACTION = add(
    "one-action",
    "house",
    lambda house: (
        "Everyone has one action a round."
        if house.actions == 1
        else f"Everyone has {house.actions} actions a round."
    ),
)
NO_FREEDOM = add(
    "no-freedom",
    "source",
    "Someone who is restrained cannot evade, outflank or hide, "
    "nor, by our own ruling, run or flee.",
)
UNABLE = add(
    "unable",
    "house",
    "At 0 Life a combatant is out, and Life above 0 revives. "
    "The out and the fled no longer act, evade, hide or observe.",
)
NO_TARGET = add(
    "no-target",
    "house",
    "A roll needs someone else to be made against, who is not out and has not fled.",
    waivable=False,
)
TOO_FAR = add(
    "too-far",
    "house",
    lambda house: (
        "A run stays in its span or goes to a neighbouring one."
        if house.run_spans == 1
        else f"A run stays in its span or goes to one up to {house.run_spans} spans away."
    ),
)
NO_SUCH_TERRAIN = add(
    "no-such-terrain", "house", "A run can end in a threshold only where the span has one."
)
FLEE = define(
    "flee",
    "house",
    "Fleeing is an action, which takes a combatant off the field from any span, with no roll. "
    "Only the referee can bring them back.",
)
RECOVER = define(
    "recover",
    "derived",
    lambda house: (
        f"Recovering restores {house.recovery} Awareness or Guard, up to its starting value. "
        f"Both refill {'between fights' if house.refill == 'always' else 'only with rest'}."
    ),
)
OUT_OF_RANGE = add(
    "out-of-range", "derived", "A melee attack or an outflank reaches only within the span."
)


def _range_penalty(house: HouseRules) -> str:
    penalty = (
        f"{number(-house.span_penalty)} for each span to its target, "
        f"and never better than {number(-house.least_range_penalty)}"
    )
    if house.range_penalty == "spans":
        return f"A ranged attack is at {penalty}."
    return (
        "A ranged attack has no penalty but what is put in its modifier. "
        f"With a range penalty by spans it would be at {penalty}."
    )


RANGE_PENALTY = define("range-penalty", "derived", _range_penalty, owner="actor")


def _attack(house: HouseRules) -> str:
    text = (
        "An attack that beats Guard hits. "
        "Otherwise it is blocked if it beats Agility, or else misses."
    )
    if house.ranged_block == "shield":
        text += " It takes a shield to block a shot."
    return text


ATTACK = define("attack", "derived", _attack, owner="target")
RANGED_BLOCK = define(
    "ranged-block",
    "derived",
    lambda house: (
        "Only someone with a shield can block a shot."
        if house.ranged_block == "shield"
        else "Anyone can block a shot, with or without a shield."
    ),
)
UNBLOCKED = define(
    "unblocked", "house", "A shot that beats Agility hits a target who cannot block it."
)
HARM = define(
    "harm",
    "house",
    lambda house: (
        f"A hit costs {house.hit_guard_cost or 'no'} Guard and the attacker's damage in Life, "
        f"and a block costs {house.block_guard_cost or 'no'} Guard."
    ),
)


def _margin(house: HouseRules) -> str:
    if house.damage_step is None:
        return "A hit does the same damage, however far it beats Guard."
    step = counted(house.damage_step, "point")
    return f"A hit costs 1 more Life for each full {step} by which it beats Guard."


MARGIN = define("margin", "house", _margin)
MOST_LIFE = define(
    "most-life",
    "house",
    lambda house: (
        "Life never goes above its starting value."
        if house.extra_life == "refused"
        else "Only the referee can put Life above its starting value."
    ),
)
FLOOR = define("floor", "house", "Life, Guard and Awareness never go below 0.")
NO_OPENING = add(
    "no-opening",
    "house",
    "A melee attack that does not hit, unless it is a counter, lets its target counter for free "
    "until the next action, counter, initiative or band.",
    waivable=False,
)
EVADE = define(
    "evade",
    "source",
    "Until an evader's band next begins, "
    "the evader's Maneuver roll comes off the total of each attack on them.",
    owner="target",
)
EVADING = add("evading", "source", "An evader cannot counter.")
THRESHOLD = add(
    "threshold", "source", "Whoever occupies a threshold can neither evade nor be outflanked."
)
NO_AWARENESS = add(
    "no-awareness",
    "source",
    lambda house: (
        f"An outflank costs {house.outflank_cost} Awareness as it is declared."
        if house.outflank_cost
        else "An outflank costs no Awareness."
    ),
)
OUTFLANK = define(
    "outflank",
    "source",
    "An outflank that succeeds opens a free melee attack with Agility added. "
    "One that fails hands the foe a free melee attack instead.",
    owner="actor",
)
NEEDS_COVER = add("needs-cover", "source", "Nobody hides in a span without cover.")
HIDE = define(
    "hide",
    "source",
    "The sharpest observer opposes a Hide roll for all of them. "
    "A success hides from exactly those observers, and a failure from nobody.",
    owner="target",
)
HIDDEN = add("hidden", "source", "Those who are unaware of a combatant cannot target them.")


def _unaware(house: HouseRules) -> str:
    most = house.unaware_awareness
    awareness = f"Awareness {most} at most" if most else "Awareness 0"
    return f"An outflank from hiding meets {awareness} in a foe who is unaware."


UNAWARE = define("unaware", "source", _unaware, owner="target")
ADVANTAGE = define(
    "advantage",
    "derived",
    "An attack from hiding on an unaware foe rolls the attack die and the Maneuver die, "
    "and keeps the higher.",
    owner="actor",
)
EXPOSED = define(
    "exposed",
    "source",
    "An action or a free attack ends hiding as it is declared, but keeps its own benefit.",
)
RUN_AND_HIDE = define(
    "run-and-hide",
    "source",
    "A run into cover may include a Hide roll against every active opponent. "
    "The unaware stay so unless it fails.",
)
SEARCH = define(
    "search",
    "house",
    "A search makes everyone in the span who is hidden from the searcher roll Hide again, "
    "in joining order, against all who are unaware of them.",
)
