"""The rules of Under the Dying Sun in our words, each with where it comes from."""

from sandlog.kit import Rulebook

RULES = Rulebook("dying-sun")
add = RULES.add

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
    "nor can the stunned in the round they lose.",
)
NO_TARGET = add(
    "no-target",
    "house",
    "Nobody attacks themselves, or someone who was dead or gone when the phase began.",
)
ACTED = add(
    "acted",
    "derived",
    "A round allows one attack with each ready melee weapon (two at most, one if unarmed), "
    "or one charge, dodge, shot or spell.",
)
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
    "A melee attack that is no charge reaches 5 feet, counting the charges declared so far.",
)
CHARGE_DISTANCE = add(
    "charge-distance",
    "house",
    "A charge needs a target more than 5 feet away and within the charger's move.",
)
CHARGE = add(
    "charge",
    "derived",
    "A charge is one step up the multiplier's ladder. "
    "The charger ends the phase where the target does, and two who charge each other meet halfway.",
)
DODGE = add(
    "dodge",
    "house",
    "A dodge adds its bonus, 2 unless `join` says otherwise, to Defense for the round.",
)
DODGE_TOO_LATE = add(
    "dodge-too-late",
    "house",
    "A dodge comes before any attack on the dodger is rolled in that phase.",
)

COMBAT_ROLL = add(
    "combat-roll",
    "derived",
    "The total is 2d6 + attack + mod, "
    "less the target's armour and Defense (defense + shield + parry).",
)
FUMBLE = add(
    "fumble",
    "source",
    "A natural 2 is a fumble whatever the total. It breaks a weapon of natural material, "
    "and the referee decides what it does to an artifact.",
)
TO_HIT = add("to-hit", "source", "A total of 11 or more hits, and one of 10 or less misses.")
AUTOMATIC_HIT = add(
    "automatic-hit",
    "source",
    "A natural 12 that totals under 11 still hits, with degree 2 and no Special Maneuver.",
)
CRITICAL = add(
    "critical", "source", "Any other natural 12 is a critical hit, and earns a Special Maneuver."
)
DEGREE = add("degree", "derived", "A hit's degree is its total less 10.")
MULTIPLIER = add(
    "multiplier",
    "derived",
    "The ladder of multipliers is ½, 1, 2, 3, 4, 5, 6. A tiny weapon starts at ½, a small at 1, "
    "a medium at 2.",
)
LARGE_WEAPONS = add(
    "large-weapons", "house", "A large weapon's multiplier starts at 3, and a huge one's at 4."
)
DAMAGE = add(
    "damage",
    "derived",
    "Damage is the degree times the multiplier, and comes off hit points at once.",
)
HALVES = add("halves", "house", "Half a point of damage rounds up.")

EXTRA_DAMAGE = add(
    "extra-damage", "source", "This Special Maneuver takes the multiplier one step up."
)
BREAK = add(
    "break",
    "source",
    "This Special Maneuver ruins the target's natural shield or, if there is none, natural armour.",
)
WOUND = add(
    "wound",
    "source",
    "This Special Maneuver makes the target roll on the Wounds Table, for a wound that heals.",
)
KNOCK_DOWN = add(
    "knock-down",
    "source",
    "This Special Maneuver leaves the target prone, "
    "with no Defense from the next phase until it stands.",
)
KNOCK_BACK = add(
    "knock-back",
    "house",
    "This Special Maneuver moves the target 5 feet straight away from the attacker when the phase "
    "ends.",
)
DISARM = add(
    "disarm", "source", "This Special Maneuver makes the target drop its first ready weapon."
)
STUN = add(
    "stun",
    "source",
    "This Special Maneuver costs the target the next round, unless it passes an INT throw.",
)
DISPLAY = add(
    "display",
    "source",
    "This Special Maneuver routs an NPC who fails a Morale throw. Player characters are immune.",
)
ADDED_SPECIAL = add(
    "added-special",
    "source",
    "The referee may add Special Maneuvers. Each gives the target a condition of its name.",
)
THROW = add(
    "throw", "house", "An INT or Morale throw is 2d6 plus that stat, and passes on 11 or more."
)

DEATH = add("death", "derived", "An NPC at 0 hit points or less is dead, and makes no more throws.")
DOWN = add(
    "down",
    "source",
    "Anyone else at 0 hit points or less is down and bleeding, "
    "and rolls on the Wounds Table and for permanence.",
)
WOUNDS_TABLE = add(
    "wounds-table",
    "house",
    "Two dice, read in order, give a wound. Row 3,5 is the game's own, "
    "and the other 35 are a house table.",
)
PERMANENCE = add("permanence", "house", "A wound is permanent on 4 or more of 1d6.")

ENGAGEMENT = add(
    "engagement",
    "source",
    "A melee attack engages the two for the round, unless or until either dodges, "
    "dies or goes down.",
)
TOO_FAR = add(
    "too-far",
    "derived",
    "Movement gives two half-moves, or one after an attack or a dodge. "
    "One pays for up to half of a move, for standing, for drawing or for fleeing.",
)
CHARGED = add("charged", "derived", "A charger has no half-moves that round.")
ENGAGED = add(
    "engaged", "source", "Someone who is engaged and has attacked this round cannot move or flee."
)
FULL_RETREAT = add(
    "full-retreat",
    "source",
    "Someone engaged who has done nothing may run, after each opponent is offered a parting shot "
    "that ignores shield and parry.",
)
PRONE = add(
    "prone",
    "house",
    "The prone must stand before they move, flee or charge, and only the prone can stand.",
)
