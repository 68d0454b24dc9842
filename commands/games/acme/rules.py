"""The rules of ACME in our words, each with where it comes from.

A derived rule is one of the basics of Exalted, second edition, which ACME takes for granted.
"""

from typing import Literal

from sandlog.kit import MOST_DICE, Preset, Rulebook
from sandlog.projections.games.acme.settings import HouseRules
from . import wordings

_PUBLISHED = Preset(
    "derived",
    "Latecomers, Aim and least damage as public references for Exalted have them.",
    {"latecomer": "rolled", "aim": "by-tick", "least-damage": "essence"},
)

# A Join Battle roll ("for Ann", "for a botch") is measured against the best, as against a target.
_WAIT_OWNERS: dict[str, Literal["actor", "target"]] = {
    "for the best roll": "target",
    "for": "actor",
}

RULES = Rulebook("acme", HouseRules, presets={"published": _PUBLISHED})
add, define = RULES.add, RULES.define

SUCCESSES = define("successes", "derived", wordings.successes)
ONE_DIE = define("one-die", "house", "No penalty takes a pool below one die.")
POOL_LIMIT = define(
    "pool-limit",
    "house",
    f"A pool for a move, an Intercept or damage has at most {MOST_DICE} dice, "
    "which is all that one roll can hold.",
)
OPPOSED = define("opposed", "house", wordings.opposed)
BATTLE_FIRST = add(
    "battle-first", "derived", wordings.battle_first, waivable=False, owner=_WAIT_OWNERS
)
IN_BATTLE = add(
    "in-battle", "house", "Battle is joined once, and from then on only moves change ranges."
)
LATECOMER = define("latecomer", "derived", wordings.latecomer, owner=_WAIT_OWNERS)
NOT_YOUR_TICK = add("not-your-tick", "derived", wordings.own_tick)
SPEED = define("speed", "derived", wordings.speed)
MUST_ACT = add("must-act", "house", wordings.must_act)
PASSED_TICK = define(
    "passed-tick", "house", "A next tick that the clock has passed becomes the current tick."
)
CLOSE_FIRST = add(
    "close-first",
    "source",
    "A battle opens with a Close, unless two active opponents are in Melee already "
    "or the actor has no active opponent.",
)
UNABLE = add("unable", "house", wordings.unable, waivable=False)
NO_TARGET = add(
    "no-target", "house", "Neither oneself nor the withdrawn can be a target.", waivable=False
)
DV_PENALTY = define("dv-penalty", "derived", wordings.dv_penalty)
AIM = define("aim", "derived", wordings.aim)
PLACEMENT = define(
    "placement",
    "house",
    "Placed in Melee or at Close, a combatant takes on the other's ranges; placed farther off, "
    "they are that far from the other's whole group. A newcomer is placed at Close.",
)
RANGE = add("range", "source", wordings.reach)
PINNED = add(
    "pinned",
    "house",
    "In Melee with an active opponent, a combatant cannot Close, "
    "and can Withdraw only from someone in that Melee.",
)
LANDING = define(
    "landing",
    "source",
    "A move is rolled, and takes effect, when its Speed has run. Other actions do so at once.",
)
RESISTANCE = define(
    "resistance",
    "house",
    "Every active opponent whose range a move would change resists it. "
    "With nobody to resist, it succeeds with no roll.",
)
CLOSE = define(
    "close",
    "source",
    "Close is Wits or Dexterity, plus Athletics, against Wits + Athletics. "
    "It brings the mover one band nearer.",
)
WITHDRAW = define(
    "withdraw",
    "source",
    "Withdraw is Wits or Dexterity, plus Athletics, against Dexterity + Athletics. "
    "It takes the mover one band farther.",
)
LEAVING = define(
    "leaving",
    "house",
    "A Withdraw at Horizon, which every active opponent resists, leaves the field. "
    "The fight ends if no two opponents are left active.",
)
DEXTERITY = define("dexterity", "source", wordings.dexterity)
NOTHING_TO_INTERCEPT = add(
    "nothing-to-intercept",
    "source",
    "An Intercept answers an opponent's move that has not landed, once for each interceptor.",
    waivable=False,
)
INTERCEPT = define(
    "intercept",
    "source",
    "Intercept is Wits + Athletics against the mover's Wits + Awareness. Success stops the move.",
)
INTERCEPT_ORDER = define(
    "intercept-order",
    "house",
    "Intercepts land just before their move, in the order declared, until one succeeds. The rest "
    "lapse, as do those of the inactive and those against a moot move.",
)
OFF_TICK = define("off-tick", "source", wordings.off_tick)
REPOSITION = define(
    "reposition",
    "source",
    "A Reposition is rolled against the opponents in Melee. Its margin comes off the successes of "
    "their attacks on the mover, for as many of their actions as the mover has Wits.",
    owner={"Reposition": "public"},
)
ONE_REPOSITION = define(
    "one-reposition", "source", "A successful Reposition ends every earlier one in that Melee."
)
PARTED = define(
    "parted", "house", "A Reposition hinders an opponent only while both stay in Melee."
)
ATTACK = define(
    "attack",
    "derived",
    "An attack rolls Dexterity + Ability + accuracy. "
    "It hits if its successes, with any bonus, are more than the DV.",
    owner="actor",
)
DV = define("dv", "derived", wordings.dv, owner="target")
DAMAGE = define(
    "damage",
    "derived",
    wordings.damage,
    owner={"Strength": "actor", "weapon": "actor", "soak": "target"},
)
LEAST_DAMAGE = define("least-damage", "derived", wordings.least_damage)
WOUNDS = add("wounds", "derived", wordings.wounds, waivable=False)
TRACK = add(
    "track",
    "house",
    "A health track lists wound penalties, and is no count of levels. "
    "A house rule's new track must leave everyone's status true to their wounds.",
)
