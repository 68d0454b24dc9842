"""The rules of Virtual Illusions in our words, each with where it comes from."""

from sandlog.kit import Rulebook

RULES = Rulebook("virtual-illusions")
add = RULES.add

CHECK = add(
    "check",
    "house",
    "A check is a skill's AV, 0 if unlisted, plus the fight's dice. "
    "It succeeds if it meets its difficulty, and its outcome is the difference.",
)
ONE_ACTION = add("one-action", "house", "Each combatant has one action in an exchange.")
TURN_ORDER = add(
    "turn-order",
    "house",
    "Whoever is in the order of initiative waits until every active combatant ahead has acted.",
)
UNABLE = add(
    "unable",
    "house",
    "A combatant whose damage reaches their health is out, with no actions and no blocks.",
)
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

MANEUVER = add(
    "maneuver",
    "source",
    "Both sides of an attack pick in secret before the roll. Probe beats Feint, Feint beats Smash "
    "and Smash beats Probe, and the winner has +2 on this attack or defense.",
)
ADVANTAGE = add(
    "advantage",
    "source",
    "Hit or miss, a winning Probe earns +1 defense, a Feint +1 to hit and a Smash +2 outcome. "
    "These add up, and count in later attacks.",
)
ADVANTAGE_LOST = add(
    "advantage-lost",
    "source",
    "A maneuver that does not win costs all Advantage, once that attack is over.",
)
DEFENSE = add(
    "defense",
    "source",
    "An attack's difficulty starts from the target's Dodge, or from the skill that resists it.",
)
MODIFIER = add(
    "modifier",
    "house",
    "The referee's modifier stands for whatever is not tracked, such as Inspiration.",
)
DAMAGE = add(
    "damage",
    "house",
    "A hit does its outcome plus its tool's damage, and never less than 0. Damage adds up.",
)

BLOCK = add(
    "block",
    "source",
    "A block is a check against 0, and is as strong as its total. By our ruling, under 1 it fails.",
)
BLOCK_TOO_BROAD = add("block-too-broad", "source", "A block names one narrow action.")
TRY = add(
    "try",
    "house",
    "A try is checked against its set difficulty, or against its opposer's roll of the same skill. "
    "With neither, and no block, it succeeds.",
)
BLOCKED = add(
    "blocked",
    "source",
    "A blocked action is at least as hard as the block is strong. "
    "If it had no check, it now has one, with the skill that resists the block.",
)
GUARD = add(
    "guard",
    "source",
    "An attack on someone who is guarded is at least as hard as the block is strong.",
)
BLOCK_LAPSES = add(
    "block-lapses",
    "source",
    "Unless it was extended, a block ends as its maker declares another action.",
)
BLOCK_REPLACED = add(
    "block-replaced", "house", "A new block takes the place of its maker's block of that name."
)
EXTENSION = add(
    "extension",
    "source",
    "Each point taken off a block's strength keeps it to the end of one more exchange, "
    "through its maker's later actions.",
)
CANNOT_EXTEND = add(
    "cannot-extend",
    "source",
    "A block is extended out of its own strength: by our ruling once, "
    "before any further action or exchange, by at least 1 and leaving at least 1.",
    waivable=False,
)
BLOCK_LEFT = add(
    "block-left",
    "source",
    "A close-combat block, extended or not, ends when its maker changes area "
    "or, by our ruling, when whoever it guards does.",
)

TOOL_DENIED = add(
    "tool-denied",
    "source",
    "A hit for effect can take away a tool, "
    "which is useless until its owner has spent one action or more to recover it.",
)
WRONG_TOOL = add("wrong-tool", "source", "A tool that lists what it denies can deny nothing else.")
ASPECT = add(
    "aspect",
    "source",
    "A hit for effect can place an aspect, and gives the attacker its free tag. "
    "The bearer can spend an action to be rid of it.",
)
TAG = add(
    "tag",
    "source",
    "A tag gives +2 on one attack against the aspect's bearer, and then the aspect is gone.",
)
NO_TAG = add("no-tag", "source", "Only a tag's holder can spend it or give it.", waivable=False)
NOT_ALLY = add("not-ally", "source", "A tag can be given only to someone on its holder's side.")
NOTHING_TO_REMOVE = add(
    "nothing-to-remove",
    "source",
    "Only an aspect, a block or a denial that is there can be removed.",
    waivable=False,
)
ASPECT_LEFT = add(
    "aspect-left",
    "derived",
    "An aspect placed with close-combat goes when its maker and its bearer part.",
)
LIFT = add("lift", "house", "The referee can end a block or an aspect that makes no more sense.")
