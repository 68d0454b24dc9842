"""An attack for the story: its weapon, how near or how hard it came, and what else it did."""

from collections.abc import Iterator, Sequence

from sandlog.events.games import dying_sun as e
from sandlog.kit import Arm, Blow, Harm, Moment, Result, Thing, Wording, number, spaced
from . import phrases
from .state import State
from .stats import feet

_NEAR_MISS, _WIDE_MISS = 1, 5
"""By how much a total falls short of a hit."""
_HIGHEST_DICE = 12
_A_FEW_FEET = 9
_MATERIALS = {"wood": "wooden", "metal": "", "natural": ""}


def blow(moment: Moment[State], hit: e.AttackResolved, action: Sequence[Moment[State]]) -> Blow:
    pending = moment.before.game.attacks[hit.action]
    declared, rolled = pending.declared, pending.rolled
    assert rolled
    known = moment.shows(hit.attacker, hit.target)
    result = _result(moment.before.game, declared, rolled, known)
    parting = declared.kind == "parting-shot" and result != "fumble"
    wounds = (m.event.wound for m in reversed(action) if isinstance(m.event, e.Wounded))
    return Blow(
        moment,
        hit.attacker,
        hit.target,
        result,
        arm(declared),
        _harm(moment, hit, rolled) if moment.shows(hit.target) else None,
        spaced(next((wound.location for wound in wounds), "")),
        clause=Wording(phrases.PARTING[result == "hit"]) if parting else None,
        effects=list(_effects(action, declared)),
    )


def arm(attack: e.AttackDeclared) -> Arm:
    if not (weapon := attack.weapon):
        return Arm(style="spell" if attack.kind == "spell" else "fist")
    material = _MATERIALS.get(weapon.material, weapon.material)
    return Arm(weapon.name, material, "shot" if attack.kind == "shot" else "")


def _result(state: State, attack: e.AttackDeclared, rolled: e.AttackRolled, known: bool) -> Result:
    if rolled.result != "miss":
        return "fumble" if rolled.result == "fumble" else "hit"
    short_by = state.house.to_hit - rolled.total.total
    if known and short_by <= _NEAR_MISS:
        return "near"
    if state.fighters[attack.target].deeds.dodge:
        return "dodged"
    return "wide" if known and short_by >= _WIDE_MISS else "miss"


def _harm(moment: Moment[State], hit: e.AttackResolved, rolled: e.AttackRolled) -> Harm | None:
    if not (hit.damage and hit.degree):
        return None
    state = moment.before.game
    victim = state.fighters[hit.target]
    floor, damage = state.house.falls_at(npc=victim.sheet.npc), hit.damage.total
    # The degrees above the least that this hit has, out of those that the best dice would give.
    above_least = hit.degree.total - 1
    roll = above_least / max(above_least + _HIGHEST_DICE - rolled.total.base.amount, 1)
    if hit.result == "critical":
        roll = 1
    elif not moment.shows(hit.attacker):
        roll = 0.5
    return Harm(damage, victim.max_hp - floor, victim.sheet.hp - damage - floor, roll)


def _effects(action: Sequence[Moment[State]], attack: e.AttackDeclared) -> Iterator[Wording]:
    falls = any(isinstance(moment.event, e.Fell) for moment in action)
    for moment in action:
        state = moment.before.game
        match moment.event:
            case e.WeaponLost(who, weapon, lost, cause):
                ways = (
                    phrases.DISARMED if cause.rule == "dying-sun.disarm" else phrases.FUMBLED[lost]
                )
                if (
                    lost == "broken"
                    and state.fighters[who].weapons[weapon].weapon.material == "natural"
                ):
                    ways = phrases.FUMBLED_LIMB
                yield Wording(ways, {"thing": Thing(spaced(weapon))})
            case e.GearBroken(_, gear):
                broken = "armour" if gear == "armor" else "shield"
                yield Wording(phrases.GEAR_BROKEN, {"gear": broken})
            case e.KnockedBack() if state.house.knock_back > _A_FEW_FEET:
                yield Wording(phrases.HURLED_BACK, {"feet": feet(state.house.knock_back)})
            case e.KnockedBack():
                yield Wording(phrases.KNOCKED_BACK if state.house.knock_back else phrases.ROCKED)
            case e.ConditionGained(who, "prone") if not falls and state.fighters[who].active:
                yield Wording(phrases.KNOCKED_DOWN)
            case e.ConditionGained(_, condition) if condition in state.specials:
                yield Wording(phrases.AFFLICTED, {"condition": spaced(condition)})
            case e.ThrowMade(_, who, throw, _, passed) if who == attack.target and not falls:
                yield Wording((phrases.STUNNED if throw == "stun" else phrases.DISPLAY)[passed])


_THROWS = {
    "special-wound": "a roll for a temporary wound",
    "stun": "an INT throw against being stunned",
    "morale": "a Morale throw against being routed",
}


def foretell(moments: Sequence[Moment[State]]) -> str | None:
    hit = next((m.event for m in moments if isinstance(m.event, e.AttackResolved)), None)
    if not (hit and hit.damage):
        return None
    was, now = (fight.game.fighters[hit.target] for fight in (moments[0].before, moments[-1].after))
    blow, name = f"{hit.damage.total} damage", moments[0].name(hit.target)
    if now.status == "dead":
        end = f"but {name} is dead already" if was.status == "dead" else f"which kills {name}"
        return f"{blow}, {end}."
    fall = ", and down" if now.down else ""
    effects = "".join(f"; {effect}" for effect in filter(None, map(_effect, moments)))
    return f"{blow}, leaving {name} on {number(now.sheet.hp)}{fall}{effects}."


def _effect(moment: Moment[State]) -> str | None:
    match moment.event:
        case e.ThrowCalled(throw=throw):
            return _THROWS.get(throw)
        case e.ConditionGained(_, condition) if condition != "bleeding":
            return spaced(condition)
        case e.GearBroken(_, gear):
            return f"the {'armour' if gear == 'armor' else gear} breaks"
        case e.WeaponLost(_, weapon):
            return f"the {spaced(weapon)} is dropped"
        case e.KnockedBack():
            return f"driven back {feet(moment.before.game.house.knock_back)}"
    return None
