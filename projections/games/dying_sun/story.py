"""A blow for the story, and the forecast of a Special Maneuver for whoever must choose one."""

from collections.abc import Iterator, Sequence

from sandlog.events.games import dying_sun as e
from sandlog.kit import (
    Arm,
    Blow,
    EffectGiven,
    Event,
    Harm,
    Result,
    Thing,
    Wording,
    number,
    onset,
    spaced,
)
from .state import Moment, State
from .stats import GEAR, feet

Moments = Sequence[Moment]
"""The moments of one action."""

_NEAR_MISS, _WIDE_MISS = 1, 5
"""By how much a total falls short of a hit."""
_HIGHEST_DICE = 12
_A_FEW_FEET = 9
_MATERIALS = {"wood": "wooden", "metal": "", "natural": ""}

_PARTING_HIT = ("{a:his} parting {noun} catches {mark}", "a last {noun} from {a} reaches {mark}")
_PARTING_MISS = (
    "{a:his} parting {noun} misses",
    "{a aims} a last {noun} at {t:his} back and {a:misses}",
)
_FUMBLED = {
    "broken": ("{a:shatters} {a:own} {thing} on the ground", "{a:breaks} {a:own} {thing}"),
    "dropped": ("{a:loses} hold of {a:own} {thing}",),
    "drained": ("{a:drains} {a:own} {thing} of power",),
}
_THROWN = {
    ("stun", True): ("{t:shakes} off the daze",),
    ("stun", False): ("{t:is} left stunned",),
    ("morale", True): ("{t:is} not cowed by the display", "{t:refuses} to be frightened"),
    ("morale", False): ("{t:loses} heart at the display", "{t:is} terrified"),
}


def has_event(action: Moments, kind: type[Event]) -> bool:
    return any(isinstance(moment.event, kind) for moment in action)


def wound_location(action: Moments) -> str:
    """Say where an action's last wound is, if it has any."""
    wounds = (m.event.wound for m in reversed(action) if isinstance(m.event, e.Wounded))
    return spaced(next((wound.location for wound in wounds), ""))


def blow(moment: Moment, hit: e.AttackResolved, action: Moments) -> Blow:
    pending = moment.before.game.attacks[hit.action]
    declared, rolled = pending.declared, pending.rolled
    assert rolled
    known = moment.shows(hit.attacker, hit.target)
    result = _result(moment.before.game, declared, rolled, known)
    parting = declared.kind == "parting-shot" and result != "fumble"
    return Blow(
        moment,
        hit.attacker,
        hit.target,
        result,
        arm(declared),
        _harm(moment, hit, rolled) if moment.shows(hit.target) else None,
        wound_location(action),
        clause=Wording(_PARTING_HIT if result == "hit" else _PARTING_MISS) if parting else None,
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


def _harm(moment: Moment, hit: e.AttackResolved, rolled: e.AttackRolled) -> Harm | None:
    if not (hit.damage and hit.degree):
        return None
    state = moment.before.game
    victim = state.fighters[hit.target]
    floor, damage = state.house_of(hit.target).falls_at(npc=victim.sheet.npc), hit.damage.total
    # The degrees above the least that this hit has, out of those that the best dice would give.
    above_least = hit.degree.total - 1
    roll = above_least / max(above_least + _HIGHEST_DICE - rolled.total.base.amount, 1)
    if hit.result == "critical":
        roll = 1
    elif not moment.shows(hit.attacker):
        roll = 0.5
    return Harm(damage, victim.max_hp - floor, victim.sheet.hp - damage - floor, roll)


def _effects(action: Moments, attack: e.AttackDeclared) -> Iterator[Wording]:
    """Word what a blow does besides damage."""
    falls = has_event(action, e.Fell)
    for moment in action:
        state = moment.before.game
        match moment.event:
            case e.WeaponLost(weapon=weapon) as lost:
                yield Wording(_weapon_lost(state, lost), {"thing": Thing(spaced(weapon))})
            case e.GearBroken(gear=gear):
                ways = ("{t:is} wounded and {t:sees} {t:own} {gear} broken by the blow",)
                yield Wording(ways, {"gear": GEAR[gear]})
            case e.KnockedBack() if state.house.knock_back > _A_FEW_FEET:
                yield Wording(
                    ("{t:is} hurled back {feet}",), {"feet": feet(state.house.knock_back)}
                )
            case e.KnockedBack() if state.house.knock_back:
                yield Wording(("{t:is} driven back", "{t:staggers} backwards"))
            case e.KnockedBack():
                yield Wording(("{t:is} rocked but {t:gives} no ground",))
            case e.ThrowMade(_, who, throw, _, passed) if who == attack.target and not falls:
                yield Wording(_THROWN[throw, passed])
            case e.ConditionGained(who, "prone"):
                if state.fighters[who].active and not falls:
                    yield Wording(("{t:is} knocked flat", "{t:is} sent sprawling"))
            case e.ConditionGained(who, name) if name in state.specials:
                yield onset(moment.after.game.effect_table.on(who)[name].effect)
            # Bleeding is told with the fall, and a rout with the throw.
            case e.ConditionGained(_, condition) if condition not in ("bleeding", "routed"):
                yield Wording(("{t:is} left {condition}",), {"condition": spaced(condition)})


def _weapon_lost(state: State, lost: e.WeaponLost) -> Sequence[str]:
    weapon = state.fighters[lost.who].weapons[lost.weapon].weapon
    if lost.cause.rule != "dying-sun.fumble":
        return "{t:loses} hold of {t:own} {thing}", "{t:is} stripped of {t:own} {thing}"
    if lost.state == "broken" and weapon.material == "natural":
        return ("{a:loses} the use of {a:own} {thing}",)
    return _FUMBLED[lost.state]


_FORETOLD_THROWS = {
    "special-wound": "a roll for a temporary wound",
    "stun": "an INT throw against being stunned",
    "morale": "a Morale throw against being routed",
}


def foretell(moments: Moments) -> str | None:
    hit = next((m.event for m in moments if isinstance(m.event, e.AttackResolved)), None)
    if not (hit and hit.damage):
        return None
    was, now = (fight.game.fighters[hit.target] for fight in (moments[0].before, moments[-1].after))
    blow, name = f"{hit.damage.total} damage", moments[0].name(hit.target)
    if now.status == "dead":
        end = f"but {name} is dead already" if was.status == "dead" else f"which kills {name}"
        return f"{blow}, {end}."
    fall = ", and down" if now.down else ""
    effects = "".join(f"; {effect}" for effect in filter(None, map(_foretold, moments)))
    return f"{blow}, leaving {name} on {number(now.sheet.hp)}{fall}{effects}."


def _foretold(moment: Moment) -> str | None:
    match moment.event:
        case e.ThrowCalled(throw=throw):
            return _FORETOLD_THROWS.get(throw)
        case EffectGiven(_, effect):
            return spaced(effect.name)
        case e.ConditionGained(_, condition) if condition != "bleeding":
            return spaced(condition)
        case e.GearBroken(_, gear):
            return f"the {GEAR[gear]} breaks"
        case e.WeaponLost(_, weapon):
            return f"the {spaced(weapon)} is dropped"
        case e.KnockedBack():
            return f"driven back {feet(moment.before.game.house.knock_back)}"
    return None
