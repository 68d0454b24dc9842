"""The rules of Under the Dying Sun in our words, each with where it comes from."""

from sandlog.kit import Rulebook
from sandlog.projections.games.dying_sun.settings import HouseRules
from . import wordings as texts
from .wordings import conflicts

RULES = Rulebook("dying-sun", HouseRules, conflicts=conflicts)
add, define = RULES.add, RULES.define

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
ACTED = add("acted", "derived", texts.acted)
WEAPON = add(
    "weapon",
    "house",
    "An attack needs a ready weapon of the right kind, "
    "and only a stowed or dropped one can be drawn.",
    waivable=False,
)
REACH = add("reach", "house", texts.reach)
CHARGE_DISTANCE = add("charge-distance", "house", texts.charge_distance)
CHARGE = define("charge", "derived", texts.charge)
DODGE = define("dodge", "house", texts.dodge)
DODGE_TOO_LATE = add(
    "dodge-too-late",
    "house",
    "A dodge comes before any attack on the dodger is rolled in that phase.",
)

COMBAT_ROLL = define(
    "combat-roll",
    "derived",
    "The total is 2d6 + attack + mod, "
    "less the target's armour and Defense (defense + shield + parry).",
)
FUMBLE = define("fumble", "source", texts.fumble)
TO_HIT = define("to-hit", "source", texts.to_hit)
AUTOMATIC_HIT = define("automatic-hit", "source", texts.automatic_hit)
CRITICAL = define("critical", "source", texts.critical)
DEGREE = define("degree", "derived", texts.degree)
MULTIPLIER = define("multiplier", "derived", texts.multiplier)
LARGE_WEAPONS = define("large-weapons", "house", texts.large_weapons)
DAMAGE = define(
    "damage",
    "derived",
    "Damage is the degree times the multiplier, and comes off hit points at once.",
)
HALVES = define("halves", "house", texts.halves)

EXTRA_DAMAGE = define("extra-damage", "source", texts.extra_damage)
BREAK = define(
    "break",
    "source",
    "This Special Maneuver ruins the target's natural shield or, if there is none, natural armour.",
)
WOUND = define(
    "wound",
    "source",
    "This Special Maneuver makes the target roll on the Wounds Table, for a wound that heals.",
)
KNOCK_DOWN = define(
    "knock-down",
    "source",
    "This Special Maneuver leaves the target prone, "
    "with no Defense from the next phase until it stands.",
)
KNOCK_BACK = define("knock-back", "house", texts.knock_back)
DISARM = define(
    "disarm", "source", "This Special Maneuver makes the target drop its first ready weapon."
)
STUN = define("stun", "source", texts.stun)
DISPLAY = define(
    "display",
    "source",
    "This Special Maneuver routs an NPC who fails a Morale throw. Player characters are immune.",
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
THROW = define("throw", "house", texts.throw)

DEATH = define("death", "derived", texts.death)
DOWN = define("down", "source", texts.down)
BLEEDING = define("bleeding", "house", texts.bleeding)
WOUNDS_TABLE = define(
    "wounds-table",
    "house",
    "Two dice, read in order, give a wound. Row 3,5 is the game's own, "
    "and the other 35 are a house table. A row that the referee marks `dead` kills.",
)
PERMANENCE = define("permanence", "house", texts.permanence)
WOUND_PENALTIES = define("wound-penalties", "house", texts.wound_penalties)

ENGAGEMENT = define(
    "engagement",
    "source",
    "A melee attack engages the two for the round, unless or until either dodges, "
    "dies or goes down.",
)
MOVE = define("move", "house", texts.move)
STEERING = add(
    "steering",
    "house",
    "A move to or toward someone goes straight, and stops once they are within reach. "
    "It needs someone else, who has a place on the field.",
    waivable=False,
)
PLACED = add("placed", "house", "Only someone who has no place yet is placed. Others must move.")
TOO_FAR = add("too-far", "derived", texts.too_far)
CHARGED = add("charged", "derived", texts.charged)
ENGAGED = add("engaged", "source", texts.engaged)
FULL_RETREAT = define("full-retreat", "source", texts.full_retreat)
PRONE = add(
    "prone",
    "house",
    "The prone must stand before they move, flee or charge, and only the prone can stand.",
)
