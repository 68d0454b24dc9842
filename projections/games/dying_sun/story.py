"""The story's beats: charges and wounds, broken weapons, and who holds or runs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from sandlog.events.games import dying_sun as e
from sandlog.kit import (
    Adjusted,
    Arm,
    Beat,
    Blow,
    Deed,
    Event,
    Harm,
    People,
    Result,
    Thing,
    Wording,
    deed,
    infinitive,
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
_PARTING_MISS = ("{t escapes} {a:his} parting {noun}", "{a:his} {noun} misses {t:his} back")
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
                yield Wording(["{t:sees} {t:own} {x} broken by the blow"], {"x": GEAR[gear]})
            case e.KnockedBack() if state.house.knock_back > _A_FEW_FEET:
                yield Wording(["{t:is} hurled back {x}"], {"x": feet(state.house.knock_back)})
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


def intended(moment: Moment, event: e.Intended, _: Moments) -> Deed:
    if plan := infinitive(event.text):
        aims = ("{a means} to", "{a resolves} to", "{a hopes} to", "{a has} one aim: to")
        return Deed.by(event.who, moment, tuple(aim + " {plan}" for aim in aims), plan=plan)
    ways = ("{a has} a plan: “{plan}”", "{a makes} a decision: “{plan}”")
    return Deed.by(event.who, moment, ways, plan=event.text)


_BLEEDS = {
    "down": ("{a collapses} from loss of blood", "loss of blood brings {a:him} down"),
    "dead": ("{a bleeds} to death", "{a dies} from loss of blood"),
}


def follows_bleeding(moment: Moment) -> bool:
    pairs = pairwise(moment.entry.events)
    return any(isinstance(one, e.Bled) and other is moment.event for one, other in pairs)


def fell(moment: Moment, event: e.Fell, action: Moments) -> Deed | None:
    """The narrator itself tells of a fall to a blow."""
    if event.cause.rule == "dying-sun.wounds-table":
        ways = ("the wound to {a:his} {place} proves mortal, and {a dies}",)
        return Deed.by(event.who, moment, ways, place=Thing(wound_location(action)))
    if follows_bleeding(moment):
        return Deed.by(event.who, moment, _BLEEDS[event.status])._replace(turning=True)
    return None


def wounded(moment: Moment, event: e.Wounded, action: Moments) -> Deed | None:
    if event.wound.deadly or has_event(action, e.AttackResolved):
        return None
    place = Thing(wound_location(action))
    return Deed.by(event.who, moment, ("the wound is in {a:his} {place}",), place=place)


def judged(moment: Moment, event: e.WoundJudged, action: Moments) -> Deed | None:
    if not event.permanent:
        return None
    ways = ("{a:his} {place} will never fully mend", "that wound to {a:his} {place} is for life")
    return Deed.by(event.who, moment, ways, place=Thing(wound_location(action)))


def declared(moment: Moment, attack: e.AttackDeclared, action: Moments) -> Iterator[Beat]:
    if attack.kind == "charge":
        ways = ("{a charges} {t:him}", "{a bears} down on {t:him}", "{t is} charged by {a:him}")
        mutual = ("{a charges} {t:him} head on", "{t meets} {a:him} at a run")
        people = {"a": People(attack.attacker), "t": People(attack.target)}
        yield Deed(moment, Wording(ways, people), mutual=mutual)
    if not has_event(action, e.AttackResolved):
        yield Blow(moment, attack.attacker, attack.target, "unsettled", arm(attack))


def throw(moment: Moment, event: e.ThrowMade, action: Moments) -> Deed | None:
    if event.throw != "morale" or has_event(action, e.AttackResolved):
        return None
    holds = ("{a wavers}, but {a:holds}", "{a thinks} of running, and {a:stays}")
    breaks = ("{a loses} heart", "panic takes hold of {a:him}")
    return Deed.by(event.who, moment, holds if event.passed else breaks)


def retreat(moment: Moment, event: e.RetreatBegan, _: Moments) -> Deed | None:
    ways = ("{a breaks} away from {t:him}", "{a pulls} back from {t:him}")
    foes = People(*event.opponents)
    return Deed.by(event.who, moment, ways, wary=True, t=foes) if foes else None


stopped = deed("{a gets} no further", when=lambda m, ev: m.after.game.fighters[ev.who].active)
_TOWARDS = ("{a hurries} towards {t:him}", "{a makes} for {t:him}", "{a heads} towards {t:him}")
_AWAY = ("{a backs} away from {t:him}", "{a draws} off from {t:him}")


def moved(moment: Moment, event: e.Moved, _: Moments) -> Deed:
    state = moment.before.game
    ways, landmarks = _course(state, event)
    allies = [who for who in landmarks if not moment.before.opposed(event.who, who)]
    if ways is _AWAY and allies == landmarks and not event.away:
        ways = ("{a gives} ground", "{a falls} back")
    elif ways is _TOWARDS and 0 < len(allies) < len(landmarks):
        ways, landmarks = ("{a hurries} to {t:his} side", "{a runs} to join {t:him}"), allies
    t = People(*landmarks)
    return Deed.by(event.who, moment, ways, minor=not state.retreat, wary=ways is _AWAY, t=t)


def _course(state: State, moved: e.Moved) -> tuple[Sequence[str], list[str]]:
    """Give a move's templates and landmarks: whom its line named, or it nears, or it leaves."""
    start, to = state.place(moved.who), moved.to
    others = {
        who: fighter.sheet.at
        for who, fighter in state.fighters.items()
        if who != moved.who and fighter.sheet.at and not fighter.gone
    }
    if start is None or start == to or not others:
        return ("{a shifts} ground", "{a circles} warily"), []
    if named := moved.toward or moved.away:
        return _TOWARDS if moved.toward else _AWAY, [named]
    # Whoever has just moved is no landmark, if there is any other.
    others = {w: at for w, at in others.items() if not state.fighters[w].deeds.half_moves} or others
    nearer = {who: at for who, at in others.items() if dist(at, to) < dist(at, start)}
    landmarks, around = (nearer, to) if nearer else (others, start)
    spot = min(landmarks.values(), key=lambda at: dist(at, around))
    there = [who for who, at in landmarks.items() if at == spot]
    if len(there) > 2:
        way = "{a hurries} into" if nearer else "{a backs} away from"
        return (f"{way} the thick of the fight",), []
    return _TOWARDS if nearer else _AWAY, there


def fled(moment: Moment, event: e.Fled, _: Moments) -> Deed:
    escapes = ("{a gets} clear and {a:flees}", "{a flees} without looking back")
    flees = ("{a flees} the field", "{a turns} and {a:flees}", "{a breaks} off and {a:flees}")
    return Deed.by(event.who, moment, escapes if moment.before.game.retreat else flees, wary=True)


def stood(moment: Moment, event: e.ConditionEnded, _: Moments) -> Deed | None:
    if event.condition == "prone" and moment.before.game.fighters[event.who].prone:
        return Deed.by(event.who, moment, ("{a scrambles} up", "{a climbs} upright again"))
    return None


def drew(moment: Moment, event: e.Drew, _: Moments) -> Deed:
    ways = ("{a readies} {a:own} {thing}", "{a takes} up {a:own} {thing}")
    return Deed.by(event.who, moment, ways, thing=spaced(event.weapon))


def _made_prone(moment: Moment, event: Adjusted) -> bool:
    was, now = (fight.game.fighters[event.who].prone for fight in (moment.before, moment.after))
    return now and not was


adjusted = deed("{a ends} up flat on the ground", when=_made_prone)
_DODGES = ("{a thinks} only of dodging", "{a ducks} and {a:weaves}", "{a concentrates} on dodging")
dodged = deed(*_DODGES, minor=True, wary=True)
