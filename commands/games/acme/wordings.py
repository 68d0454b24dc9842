"""The texts of the rules that hold a setting, with the values in force."""

from sandlog.kit import counted, listed
from sandlog.projections.games.acme import terms
from sandlog.projections.games.acme.settings import HouseRules, levels_of


def successes(house: HouseRules) -> str:
    lowest = house.target_number
    faces = {9: "9", 10: "no face below 10"}.get(lowest, f"{lowest} to 9")
    worth = "a success" if lowest == 10 else "one success"
    return (
        f"On a d10, {faces} is {worth}. A 10 counts as {house.ten_successes}, or as "
        f"{house.damage_ten_successes} in damage. A roll with a 1 and no success is a botch."
    )


def opposed(house: HouseRules) -> str:
    needs = "as many successes as" if house.ties == "actor" else "more successes than"
    return f"In an opposed roll the actor needs {needs} the best of the opposition."


def battle_first(house: HouseRules) -> str:
    return (
        "Nobody acts until all have rolled Wits + Awareness to Join Battle. Each first acts as "
        f"many ticks in as they fell short of the best roll, at most {house.latest_start}; "
        f"a botch is {house.latest_start}."
    )


def latecomer(house: HouseRules) -> str:
    if (ticks := house.latecomer_wait) is None:
        return (
            "Whoever missed Join Battle rolls it on arriving, and acts as many ticks on as they "
            f"fall short of the best opening roll, at most {house.latest_start}; "
            f"a botch is {house.latest_start}."
        )
    return f"Whoever missed Join Battle acts {counted(ticks, 'tick')} after arriving, with no roll."


def own_tick(house: HouseRules) -> str:
    text = "A combatant acts on their tick, and again Speed ticks later."
    if house.aim == "by-tick":
        text += " Whoever has aimed since an earlier tick may attack that target sooner."
    return text


def must_act(house: HouseRules) -> str:
    aimer = ", or on which an aimer may attack early" if house.aiming_ticks == "stop" else ""
    return (
        "The clock waits for everyone whose tick it is, "
        f"then goes to the next tick on which someone acts or a move lands{aimer}."
    )


def unable(house: HouseRules) -> str:
    if house.fallen_roll == "dropped":
        return "Only the active act or roll."
    return "Only the active act or roll, but a Join Battle roll that was asked for still counts."


def speed(house: HouseRules) -> str:
    return (
        f"An attack has its weapon's Speed, or {house.unarmed_speed} unarmed. Close, Withdraw and "
        f"Intercept have Speed {house.move_speed}, Reposition {house.reposition_speed}, "
        f"Aim {house.aim_speed}, Guard {house.guard_speed}, and another action {house.act_speed} "
        "unless the referee says otherwise. No Speed counts as less than 1."
    )


def dv_penalty(house: HouseRules) -> str:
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


def aim(house: HouseRules) -> str:
    adds = f"Aim adds {_dice(house.aim_dice)} if the next action is an attack on that target."
    if house.aim == "whole":
        return f"{adds} It has to run its whole Speed, and its DV penalty ends before the attack."
    return (
        f"{adds} The attack may come on any later tick, and if early gains a die for each tick "
        "aimed, up to that many. Aim's DV penalty lasts through the attack."
    )


def reach(house: HouseRules) -> str:
    return (
        f"Blows reach Melee, thrown weapons Moderate (−{_dice(house.thrown_at_moderate)} there) "
        f"and archery Horizon (−{house.archery_at_distant} at Distant, "
        f"−{house.archery_at_horizon} at Horizon); a long weapon or a Charm reaches farther. "
        "Nobody Closes from Melee, Repositions outside it, or leaves the field with an opponent "
        "nearer than Horizon."
    )


def dexterity(house: HouseRules) -> str:
    return (
        f"A Close or Withdraw with Dexterity gains {_dice(house.dexterity_dice)}, and costs "
        f"{house.dexterity_penalty} DV until the mover's following action has run its Speed."
    )


def off_tick(house: HouseRules) -> str:
    return (
        f"An Intercept off one's tick puts the next action {counted(house.off_tick_delay, 'tick')} "
        f"later, and costs {house.off_tick_penalty} DV until then."
    )


def dv(house: HouseRules) -> str:
    return (
        f"DV, unless given, is Dexterity + Dodge + Essence (if {house.dodge_essence} or more) or "
        "Dexterity + Ability + a weapon's defense, whichever is higher, "
        f"divided by {house.dv_divisor} and rounded up. "
        "It is never below 0, and is 0 for the incapacitated."
    )


def damage(house: HouseRules) -> str:
    return (
        "A hit rolls Strength + damage + margin − soak. Unless given, soak is Stamina divided by "
        f"{house.soak_divisor} and rounded down. Each success costs one health level."
    )


def least_damage(house: HouseRules) -> str:
    if house.least_damage == "essence":
        return "A hit rolls at least as many dice of damage as the attacker has Essence."
    return "Soak can take a hit down to one die of damage, whatever the attacker's Essence."


def wounds(house: HouseRules) -> str:
    track = house.health
    lost = f"1 to {len(track)} health levels" if len(track) > 1 else terms.levels(1)
    return (
        f"With {lost} lost, DV and every pool but damage lose {listed(map(str, track))}. "
        f"At {levels_of(track)} a combatant is incapacitated. "
        "A combatant's own health track takes the place of this one."
    )


def _dice(amount: int) -> str:
    return counted(amount, "die", "dice")
