"""The rules of Virtual Illusions in our words, each with where it comes from.

`owner` says who is shown a term of an outcome or of damage. Every other tally is shown whole to one
side, so the Advantage in a defense is not the actor's.
"""

from sandlog.kit import Rulebook, number
from sandlog.projections.games.virtual_illusions.settings import HouseRules

RULES = Rulebook("virtual-illusions", HouseRules)
add, define = RULES.add, RULES.define

CHECK = define(
    "check",
    "house",
    lambda house: (
        f"A check is a skill's AV, {number(house.unlisted_av)} if unlisted, plus {house.check}. "
        "It succeeds if it meets its difficulty, and its outcome is the difference."
    ),
    owner="actor",
)


def _one_action(house: HouseRules) -> str:
    actions = "one action" if house.actions == 1 else f"{house.actions} actions"
    return f"Each combatant has {actions} in an exchange."


def _turn_order(house: HouseRules) -> str:
    done = "acted" if house.actions == 1 else "no action left"
    return (
        "Whoever is in the order of initiative waits "
        f"until every active combatant ahead has {done}."
    )


def _unable(house: HouseRules) -> str:
    moves = "cannot" if house.out_moves == "refused" else "can still"
    return (
        "A combatant whose damage reaches their health is out, with no actions and no blocks, "
        f"and {moves} move or give a tag."
    )


ONE_ACTION = add("one-action", "house", _one_action)
TURN_ORDER = add("turn-order", "house", _turn_order)
UNABLE = add("unable", "house", _unable)
NO_TARGET = add(
    "no-target",
    "house",
    "Nobody attacks, or is opposed by, themselves or someone who is out.",
    waivable=False,
)
OUT_OF_RANGE = add(
    "out-of-range",
    "house",
    "To attack or to guard someone with close-combat, both must be in one area.",
)
NEW_AREA = add(
    "new-area",
    "house",
    "A word that begins an area's or a combatant's name, or is a slip for one, "
    "makes a new area only if the move says that it is new.",
)

MANEUVER = define(
    "maneuver",
    "source",
    lambda house: (
        "Both sides of an attack pick in secret before the roll. Probe beats Feint, Feint beats "
        f"Smash and Smash beats Probe, and the winner has +{house.win_bonus} on this attack or "
        "defense."
    ),
)


def _advantage(house: HouseRules) -> str:
    cap = "" if house.advantage_cap is None else f" to at most {house.advantage_cap} of a kind"
    use = "count in later attacks"
    if house.advantage == "spent":
        use = "each kind goes once it has counted in an attack"
    return (
        f"Hit or miss, a winning Probe earns +{house.probe} defense, a Feint +{house.feint} to hit "
        f"and a Smash +{house.smash} outcome. These add up{cap}, and {use}."
    )


ADVANTAGE = define("advantage", "source", _advantage, owner="actor")
ADVANTAGE_LOST = define(
    "advantage-lost",
    "source",
    "A maneuver that does not win costs all Advantage, once that attack is over.",
)
DEFENSE = define(
    "defense",
    "source",
    "An attack's difficulty starts from the target's Dodge, or from the skill that resists it.",
    owner="target",
)
MODIFIER = define(
    "modifier",
    "house",
    "The referee's modifier stands for whatever is not tracked, such as Inspiration.",
)


def _damage(house: HouseRules) -> str:
    means = "the attacker's only weapon" if house.default_weapon == "only" else "bare hands"
    return (
        f"An attack for damage that names no tool uses {means}. A hit does its outcome plus its "
        f"tool's damage, and never less than {house.least_damage}. Damage adds up."
    )


# The term that raises damage to its minimum gives away the margin, and so the target's defense.
DAMAGE = define("damage", "house", _damage, owner={"up to": "target", "": "actor"})


def _block(house: HouseRules) -> str:
    strength = "outcome" if house.block_difficulty else "total"
    return (
        f"A block is a check against {number(house.block_difficulty)}, and is as strong as its "
        f"{strength}. By our ruling, under {house.least_strength} it fails."
    )


BLOCK = define("block", "source", _block)
BLOCK_TOO_BROAD = add("block-too-broad", "source", "A block names one narrow action.")
TRY = define(
    "try",
    "house",
    "A try is checked against its set difficulty, or against its opposer's roll of the same skill. "
    "With neither, and no block, it succeeds.",
    owner="target",
)
BLOCKED = define(
    "blocked",
    "source",
    "A blocked action is at least as hard as the block is strong. "
    "If it had no check, it now has one, with the skill that resists the block.",
    owner="target",
)
GUARD = define(
    "guard",
    "source",
    "An attack on someone who is guarded is at least as hard as the block is strong.",
    owner="target",
)
BLOCK_LAPSES = define(
    "block-lapses",
    "source",
    "Unless it was extended, a block ends as its maker declares another action.",
)
BLOCK_REPLACED = define(
    "block-replaced", "house", "A new block takes the place of its maker's block of that name."
)


def _extension(house: HouseRules) -> str:
    points = "point" if house.extension_cost == 1 else f"lot of {house.extension_cost} points"
    return (
        f"Each {points} taken off a block's strength keeps it to the end of one more exchange, "
        "through its maker's later actions."
    )


EXTENSION = define("extension", "source", _extension)
CANNOT_EXTEND = add(
    "cannot-extend",
    "source",
    lambda house: (
        "A block is extended out of its own strength: by our ruling once, before any further "
        f"action or exchange, by at least 1 and leaving at least {house.least_strength}."
    ),
    waivable=False,
)
BLOCK_LEFT = define(
    "block-left",
    "source",
    "A close-combat block, extended or not, ends when its maker changes area "
    "or, by our ruling, when whoever it guards does.",
)


def _tool_denied(house: HouseRules) -> str:
    actions = "one action or more"
    if house.recover != 1:
        actions = f"{house.recover} actions, or as many as the attack names,"
    return (
        "A hit for effect can take away a tool, "
        f"which is useless until its owner has spent {actions} to recover it."
    )


TOOL_DENIED = add("tool-denied", "source", _tool_denied)
WRONG_TOOL = add("wrong-tool", "source", "A tool that lists what it denies can deny nothing else.")
ASPECT = define(
    "aspect",
    "source",
    "A hit for effect can place an aspect, and gives the attacker its free tag. "
    "The bearer can spend an action to be rid of it.",
)
TAG = define(
    "tag",
    "source",
    lambda house: (
        f"A tag gives +{house.tag_bonus} on one attack against the aspect's bearer, "
        "and then the aspect is gone."
    ),
)
NO_TAG = add("no-tag", "source", "Only a tag's holder can spend it or give it.", waivable=False)
NOT_ALLY = add("not-ally", "source", "A tag can be given only to someone on its holder's side.")
NOTHING_TO_REMOVE = add(
    "nothing-to-remove",
    "source",
    "Only an aspect, a block or a denial that is there can be removed.",
    waivable=False,
)
ASPECT_LEFT = define(
    "aspect-left",
    "derived",
    "An aspect placed with close-combat goes when its maker and its bearer part.",
)
LIFT = define("lift", "house", "The referee can end a block or an aspect that makes no more sense.")
