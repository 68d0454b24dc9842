"""The rules of ACME in our words, each with where it comes from.

A derived rule is one of the basics of Exalted, second edition, which ACME takes for granted.
"""

from sandlog.kit import MOST_DICE, Owner, Preset, Rulebook, counted, listed
from sandlog.projections.games.acme.notation import levels_of
from sandlog.projections.games.acme.settings import HouseRules
from sandlog.projections.games.acme.stats import dice, levels

_PUBLISHED = Preset(
    "derived",
    "Latecomers, Aim and least damage as public references for Exalted have them.",
    {"latecomer": "rolled", "aim": "by-tick", "least-damage": "essence"},
)

# A Join Battle roll ("for Ann", "for a botch") is measured against the best, as against a target.
_WAIT_OWNERS: dict[str, Owner] = {"for the best roll": "target", "for": "actor"}

RULES = Rulebook("acme", HouseRules, presets={"published": _PUBLISHED})
add, define = RULES.add, RULES.define


def _successes(house: HouseRules) -> str:
    lowest = house.target_number
    faces = {9: "9", 10: "no face below 10"}.get(lowest, f"{lowest} to 9")
    worth = "a success" if lowest == 10 else "one success"
    return (
        f"On a d10, {faces} is {worth}. A 10 counts as {house.ten_successes}, or as "
        f"{house.damage_ten_successes} in damage. A roll with a 1 and no success is a botch."
    )


SUCCESSES = define("successes", "derived", _successes)
ONE_DIE = define("one-die", "house", "No penalty takes a pool below one die.")
POOL_LIMIT = define(
    "pool-limit",
    "house",
    f"A pool for a move, an Intercept or damage has at most {MOST_DICE} dice, "
    "which is all that one roll can hold.",
)


def _opposed(house: HouseRules) -> str:
    needs = "as many successes as" if house.ties == "actor" else "more successes than"
    return f"In an opposed roll the actor needs {needs} the best of the opposition."


OPPOSED = define("opposed", "house", _opposed)
BATTLE_FIRST = add(
    "battle-first",
    "derived",
    lambda house: (
        "Nobody acts until all have rolled Wits + Awareness to Join Battle. Each first acts as "
        f"many ticks in as they fell short of the best roll, at most {house.latest_start}; "
        f"a botch is {house.latest_start}."
    ),
    waivable=False,
    owner=_WAIT_OWNERS,
)
IN_BATTLE = add(
    "in-battle", "house", "Battle is joined once, and from then on only moves change ranges."
)


def _latecomer(house: HouseRules) -> str:
    if (ticks := house.latecomer_wait) is None:
        return (
            "Whoever missed Join Battle rolls it on arriving, and acts as many ticks on as they "
            f"fall short of the best opening roll, at most {house.latest_start}; "
            f"a botch is {house.latest_start}."
        )
    return f"Whoever missed Join Battle acts {counted(ticks, 'tick')} after arriving, with no roll."


LATECOMER = define("latecomer", "derived", _latecomer, owner=_WAIT_OWNERS)


def _own_tick(house: HouseRules) -> str:
    text = "A combatant acts on their tick, and again Speed ticks later."
    if house.aim == "by-tick":
        text += " Whoever has aimed since an earlier tick may attack that target sooner."
    return text


NOT_YOUR_TICK = add("not-your-tick", "derived", _own_tick)
POSTED = add(
    "posted",
    "house",
    "Whoever is given a next tick, which the clock has not passed, rolls no Join Battle. Those "
    "who do roll count from the earliest such tick.",
    waivable=False,
    owner="public",
)
_REFLEXIVE = ", but an Act with Speed 0 is reflexive: it comes at any time, and takes none."
SPEED = define(
    "speed",
    "derived",
    lambda house: (
        f"An attack has its weapon's Speed, or {house.unarmed_speed} unarmed. Close, Withdraw and "
        f"Intercept have Speed {house.move_speed}, Reposition {house.reposition_speed}, "
        f"Aim {house.aim_speed}, Guard {house.guard_speed}, and another action {house.act_speed} "
        "unless the referee says otherwise. No Speed counts as less than 1"
        + (_REFLEXIVE if house.speed_zero == "reflexive" else ".")
    ),
)


def _must_act(house: HouseRules) -> str:
    aimer = ", or on which an aimer may attack early" if house.aiming_ticks == "stop" else ""
    return (
        "The clock waits for everyone whose tick it is, "
        f"then goes to the next tick on which someone acts or a move lands{aimer}."
    )


MUST_ACT = add("must-act", "house", _must_act)
PASSED_TICK = define(
    "passed-tick", "house", "A next tick that the clock has passed becomes the current tick."
)
CLOSE_FIRST = add(
    "close-first",
    "source",
    "A battle opens with a Close, unless two active opponents are in Melee already "
    "or the actor has no active opponent.",
)


def _unable(house: HouseRules) -> str:
    if house.fallen_roll == "dropped":
        return "Only the active act or roll."
    return "Only the active act or roll, but a Join Battle roll that was asked for still counts."


UNABLE = add("unable", "house", _unable, waivable=False)
NO_TARGET = add(
    "no-target", "house", "Neither oneself nor the withdrawn can be a target.", waivable=False
)


def _dv_penalty(house: HouseRules) -> str:
    text = (
        f"Until the actor's next tick, an attack takes {house.attack_penalty} off DV, "
        f"Close and Withdraw {house.move_penalty}, Intercept {house.intercept_penalty}, "
        f"Reposition {house.reposition_penalty}, Aim {house.aim_penalty}, "
        f"Guard {house.guard_penalty}, and another action {house.act_penalty} "
        "unless the referee says otherwise."
    )
    if house.aim == "by-tick":
        text += " Aim's penalty lasts through the attack that it prepares."
    return text


DV_PENALTY = define("dv-penalty", "derived", _dv_penalty)


def _aim(house: HouseRules) -> str:
    adds = f"Aim adds {dice(house.aim_dice)} if the next action is an attack on that target."
    if house.aim == "whole":
        return f"{adds} It has to run its whole Speed, and its DV penalty ends before the attack."
    return (
        f"{adds} The attack may come on any later tick, and if early gains a die for each tick "
        "aimed, up to that many. Aim's DV penalty lasts through the attack."
    )


AIM = define("aim", "derived", _aim)
PLACEMENT = define(
    "placement",
    "house",
    "Placed in Melee or at Close, a combatant takes on the other's ranges; placed farther off, "
    "they are that far from the other's whole group. A newcomer is placed at Close.",
)
RANGE = add(
    "range",
    "source",
    lambda house: (
        f"Blows reach Melee, thrown weapons Moderate (−{dice(house.thrown_at_moderate)} there) "
        f"and archery Horizon (−{house.archery_at_distant} at Distant, "
        f"−{house.archery_at_horizon} at Horizon); a long weapon or a Charm reaches farther. "
        "Nobody Closes from Melee, Repositions outside it, or leaves the field with an opponent "
        "nearer than Horizon."
    ),
)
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
DEXTERITY = define(
    "dexterity",
    "source",
    lambda house: (
        f"A Close or Withdraw with Dexterity gains {dice(house.dexterity_dice)}, and costs "
        f"{house.dexterity_penalty} DV until the mover's following action has run its Speed."
    ),
)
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
OFF_TICK = define(
    "off-tick",
    "source",
    lambda house: (
        f"An Intercept off one's tick puts the next action {counted(house.off_tick_delay, 'tick')} "
        f"later, and costs {house.off_tick_penalty} DV until then."
    ),
)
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
MOST_ATTACKS = 20
FLURRY = add(
    "flurry",
    "derived",
    lambda house: (
        f"A flurry is 2 to {MOST_ATTACKS} attacks as one action, with the weapon's Speed and the "
        f"DV penalty of them all. The first loses {dice(house.flurry_dice)} for each attack in it, "
        f"and each later one {house.flurry_step} more. One on someone who has fallen is dropped."
    ),
    waivable=False,
    owner="actor",
)
RATE = add("rate", "derived", "A flurry has no more attacks than its weapon's rate, if it has one.")
ONSLAUGHT = define(
    "onslaught",
    "house",
    lambda house: (
        f"Each earlier attack of a flurry on the same target takes {house.onslaught} off their DV."
    ),
    owner="public",
)
DV = define(
    "dv",
    "derived",
    lambda house: (
        f"DV, unless given, is Dexterity + Dodge + Essence (if {house.dodge_essence} or more) or "
        "Dexterity + Ability + a weapon's defense, whichever is higher, "
        f"divided by {house.dv_divisor} and rounded up. "
        "It is never below 0, and is 0 for the incapacitated."
    ),
    owner="target",
)
DAMAGE = define(
    "damage",
    "derived",
    lambda house: (
        "A hit rolls Strength + damage + margin − soak. Unless given, soak is Stamina divided by "
        f"{house.soak_divisor}, or by {house.bashing_divisor} against bashing, and rounded down. "
        f"Bare hands do {house.unarmed} damage. Each success costs one health level."
    ),
    owner={"Strength": "actor", "weapon": "actor", "soak": "target"},
)
HARDNESS = define(
    "hardness",
    "derived",
    "A hit does nothing if its raw damage, before soak, is no more than the target's Hardness.",
    owner={"Hardness": "target"},
)


def _least_damage(house: HouseRules) -> str:
    if house.least_damage == "essence":
        return "A hit rolls at least as many dice of damage as the attacker has Essence."
    return "Soak can take a hit down to one die of damage, whatever the attacker's Essence."


LEAST_DAMAGE = define("least-damage", "derived", _least_damage)


def _wounds(house: HouseRules) -> str:
    track = house.health
    lost = f"1 to {len(track)} health levels" if len(track) > 1 else levels(1)
    return (
        f"With {lost} lost, DV and every pool but damage lose {listed(map(str, track))}. "
        f"At {levels_of(track)} a combatant is incapacitated. "
        "A combatant's own health track takes the place of this one."
    )


WOUNDS = add("wounds", "derived", _wounds, waivable=False)
TRACK = add(
    "track",
    "house",
    "A health track lists wound penalties, and is no count of levels. "
    "A house rule's new track must leave everyone's status true to their wounds.",
)
