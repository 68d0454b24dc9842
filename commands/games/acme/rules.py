"""The rules of ACME in our words, each with where it comes from.

A derived rule is one of the basics of Exalted, second edition, which ACME takes for granted.
"""

from sandlog.kit import Rulebook

RULES = Rulebook("acme")
add = RULES.add

SUCCESSES = add(
    "successes",
    "derived",
    "On a d10, 7 to 9 is one success and 10 is two. A roll with a 1 and no success is a botch.",
)
ONE_DIE = add("one-die", "house", "No penalty takes a pool below one die.")
OPPOSED = add(
    "opposed",
    "house",
    "In an opposed roll the actor needs more successes than the best of the opposition.",
)
BATTLE_FIRST = add(
    "battle-first",
    "derived",
    "Nobody acts until all have rolled Wits + Awareness to Join Battle. Each first acts as many "
    "ticks in as they fell short of the best roll, at most 6; a botch is 6.",
    waivable=False,
)
IN_BATTLE = add(
    "in-battle", "house", "Battle is joined once, and from then on only moves change ranges."
)
LATECOMER = add("latecomer", "house", "Whoever missed Join Battle acts 6 ticks after arriving.")
NOT_YOUR_TICK = add(
    "not-your-tick", "derived", "A combatant acts on their tick, and again Speed ticks later."
)
SPEED = add(
    "speed",
    "derived",
    "An attack has its weapon's Speed, or 5 unarmed. Aim, Guard and movement actions have Speed 3. "
    "No Speed counts as less than 1.",
)
MUST_ACT = add(
    "must-act",
    "house",
    "The clock waits for everyone whose tick it is, "
    "then goes to the next tick on which someone acts or a move lands.",
)
PASSED_TICK = add(
    "passed-tick", "house", "A next tick that the clock has passed becomes the current tick."
)
CLOSE_FIRST = add(
    "close-first",
    "source",
    "A battle opens with a Close, unless two active opponents are in Melee already "
    "or the actor has no active opponent.",
)
UNABLE = add("unable", "house", "Only the active act or roll.", waivable=False)
NO_TARGET = add(
    "no-target", "house", "Neither oneself nor the withdrawn can be a target.", waivable=False
)
DV_PENALTY = add(
    "dv-penalty",
    "derived",
    "Attack, Aim and Intercept take 1 off DV, and another action what the referee says, "
    "until the actor's next tick.",
)
AIM = add("aim", "derived", "Aim adds 3 dice if the next action is an attack on that target.")
PLACEMENT = add(
    "placement",
    "house",
    "Placed in Melee or at Close, a combatant takes on the other's ranges; placed farther off, "
    "they are that far from the other's whole group. A newcomer is placed at Close.",
)
RANGE = add(
    "range",
    "source",
    "Blows reach Melee, thrown weapons Moderate (−3 dice there) and archery Horizon "
    "(−2 at Distant, −4 at Horizon); a long weapon or a Charm reaches farther. Nobody Closes from "
    "Melee, Repositions outside it, or leaves the field with an opponent nearer than Horizon.",
)
PINNED = add(
    "pinned",
    "house",
    "In Melee with an active opponent, a combatant cannot Close, "
    "and can Withdraw only from someone in that Melee.",
)
LANDING = add(
    "landing",
    "source",
    "A move is rolled, and takes effect, when its Speed has run. Other actions do so at once.",
)
RESISTANCE = add(
    "resistance",
    "house",
    "Every active opponent whose range a move would change resists it. "
    "With nobody to resist, it succeeds with no roll.",
)
CLOSE = add(
    "close",
    "source",
    "Close is Wits or Dexterity, plus Athletics, against Wits + Athletics. "
    "It brings the mover one band nearer.",
)
WITHDRAW = add(
    "withdraw",
    "source",
    "Withdraw is Wits or Dexterity, plus Athletics, against Dexterity + Athletics. "
    "It takes the mover one band farther.",
)
LEAVING = add(
    "leaving",
    "house",
    "A Withdraw at Horizon, which every active opponent resists, leaves the field. "
    "The fight ends if no two opponents are left active.",
)
DEXTERITY = add(
    "dexterity",
    "source",
    "A Close or Withdraw with Dexterity gains 3 dice, "
    "and costs 2 DV until the mover's following action has run its Speed.",
)
NOTHING_TO_INTERCEPT = add(
    "nothing-to-intercept",
    "source",
    "An Intercept answers an opponent's move that has not landed, once for each interceptor.",
    waivable=False,
)
INTERCEPT = add(
    "intercept",
    "source",
    "Intercept is Wits + Athletics against the mover's Wits + Awareness. Success stops the move.",
)
INTERCEPT_ORDER = add(
    "intercept-order",
    "house",
    "Intercepts land just before their move, in the order declared, until one succeeds. The rest "
    "lapse, as do those of the inactive and those against a moot move.",
)
OFF_TICK = add(
    "off-tick",
    "source",
    "An Intercept off one's tick puts the next action 3 ticks later, and costs 1 DV until then.",
)
REPOSITION = add(
    "reposition",
    "source",
    "A Reposition is rolled against the opponents in Melee. Its margin comes off the successes of "
    "their attacks on the mover, for as many of their actions as the mover has Wits.",
)
ONE_REPOSITION = add(
    "one-reposition", "source", "A successful Reposition ends every earlier one in that Melee."
)
PARTED = add("parted", "house", "A Reposition hinders an opponent only while both stay in Melee.")
ATTACK = add(
    "attack",
    "derived",
    "An attack rolls Dexterity + Ability + accuracy, and hits with more successes than the DV.",
)
DV = add(
    "dv",
    "derived",
    "DV, unless given, is half of Dexterity + Dodge + Essence (if 2 or more) or of Dexterity + "
    "Ability + a weapon's defense, whichever is higher, rounded up. "
    "It is never below 0, and is 0 for the incapacitated.",
)
DAMAGE = add(
    "damage",
    "derived",
    "A hit rolls Strength + damage + margin − soak, which is half of Stamina unless given. "
    "Each die of 7 or more costs one health level.",
)
WOUNDS = add(
    "wounds",
    "derived",
    "With 1 to 6 health levels lost, DV and every pool but damage lose 0, 1, 1, 2, 2 and 4. "
    "At 7 a combatant is incapacitated.",
)
