"""An attack as a `Blow` for the story, and the grading of margins and blocks in words."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Arm, Blow, Dice, Harm, People, Result, Wording, listed
from .settings import HouseRules
from .state import Check, Moment
from .stats import as_condition, the
from .visibility import visible

Moments = Sequence[Moment]

# These thresholds suit the default dice.
_NARROW, _WIDE = 1, 6
_FAIR, _STRONG = 5, 10

_USUAL_HEALTH = 12
"""What damage is measured against when someone's health has no limit."""
_MISSES: dict[str, Result] = {"narrow": "near", "plain": "miss", "wide": "wide"}
_ROLLS = {"narrow": 0.1, "plain": 0.4, "wide": 0.8}
_AT_RANGE = ("ranged", "shoot", "gun", "firearm", "archery", "marksman")
_HAND_TO_HAND = ("combat", "fight", "melee", "brawl", "martial", "wrestl", "unarmed", "sword")

_OUTGUESSES = {
    "probe": ("{a sees} through {t:his} feint", "{a is} too patient to be drawn by {t:his} feint"),
    "feint": ("{a feints} to draw a wasted smash from {t:him}", "{t is} taken in by {a:his} feint"),
    "smash": ("{a smashes} through {t:his} cautious guard", "{a catches} {t:him} still probing"),
}
"""By the attacker's maneuver, when that wins and the attack hits."""
_OUTGUESSED = {
    "probe": (
        "{t beats} {a:his} probing {noun} aside",
        "{t stops} {a:his} careful {noun} by brute force",
    ),
    "feint": (
        "{t reads} {a:his} feint and {t:avoids} the {noun}",
        "{a attacks} with a feint but {a:fails} to fool {t:him}",
    ),
    "smash": (
        "{t lures} {a:him} into smashing at empty air",
        "{t:his} feint draws {a:his} {noun} off line",
    ),
}
"""By the attacker's maneuver, when that loses and the attack misses."""
_TAGS = ("{t is} still {x}", "{a makes} the most of finding {t:him} {x}")
_PAST_GUARD = ("{b is} too late to shield {t:him}", "{a gets} past {b:his} guard")
_STOPPED = ("{b stops} {a:his} {noun} short of {t:him}", "{b shields} {t:him} from {a:his} {noun}")
_GETS_AT = (
    "{a outmanoeuvres} {mark}",
    "{a gets} the better of {mark}",
    "{a is} too quick for {mark}",
)
_CATCHES = ("{a:his} {w catches} {mark}", "{a brings} {a:own} {w} to bear on {mark}")
_DENIED = ("{t:loses} the use of {x}", "must do without {x}")
_PLACED = ("{t:ends} up {x}", "{t:is} now {x}")
_NOT_DENIED = ("{a tries} in vain to deprive {t:him} of {x}", "{a fails} to take {x} from {t:him}")
_NOT_PLACED = (
    "{a tries} in vain to put {t:him} at a disadvantage",
    "{a fails} to get the better of {t:him}",
)


def closeness(moment: Moment, check: Check) -> Literal["narrow", "plain", "wide"]:
    """Grade a check's margin by the dice in force: 6 is wide on 4dF, and narrow on 1d100."""
    if not visible(moment, check).outcome:
        return "plain"
    margin, dice = abs(check.total.total - check.difficulty.total), moment.before.game.house.check
    scale = sqrt(Dice.parse(dice).variance / Dice.parse(HouseRules().check).variance)
    if margin <= max(_NARROW, round(_NARROW * scale)):
        return "narrow"
    return "wide" if margin >= round(_WIDE * scale) else "plain"


def firmness(house: HouseRules, strength: int) -> Literal["weak", "fair", "strong"]:
    """Grade a block by the AV that it takes to pass it on an average roll."""
    needed = strength - Dice.parse(house.check).mean
    return "weak" if needed < _FAIR else "fair" if needed < _STRONG else "strong"


def _arm(attack: e.AttackDeclared) -> Arm:
    """An attack with a non-combat skill, such as Persuade, is told without wounds."""
    if any(word in attack.skill.lower() for word in _AT_RANGE):
        return Arm(attack.tool or "", style="shot")
    if attack.tool or any(word in attack.skill.lower() for word in _HAND_TO_HAND):
        return Arm(attack.tool or "")
    return Arm(style="pressure")


def _attackers_maneuver(action: Moments) -> e.Maneuver | None:
    return next((m.event.attack for m in action if isinstance(m.event, e.ManeuversCompared)), None)


def unsettled_blow(moment: Moment, attack: e.AttackDeclared, action: Moments) -> Blow | None:
    if _attackers_maneuver(action):
        return None
    return Blow(moment, attack.attacker, attack.target, "unsettled", _arm(attack))


def blow(moment: Moment, resolved: e.AttackResolved, action: Moments) -> Blow | None:
    if not (maneuver := _attackers_maneuver(action)):
        return None
    state, margin = moment.before.game, closeness(moment, resolved)
    attack = state.underway.declared if state.underway else None
    assert isinstance(attack, e.AttackDeclared)
    told = Blow(moment, attack.attacker, attack.target, _MISSES[margin], _arm(attack))
    if resolved.result == "miss":
        return told._replace(clause=_why_it_missed(moment, attack, resolved, maneuver))
    told = told._replace(result="hit", lead=_why_it_hit(attack, resolved, maneuver))
    if effect := _effect(attack, _DENIED, _PLACED):
        ways = _CATCHES if attack.tool else _GETS_AT
        return told._replace(clause=Wording(ways), effects=[effect])
    if not moment.shows(attack.target):
        return told
    victim, damage = state.fighters[attack.target], resolved.damage.total if resolved.damage else 0
    health = victim.sheet.health
    left = health - victim.damage - damage if health else _USUAL_HEALTH
    return told._replace(harm=Harm(damage, health or _USUAL_HEALTH, left, _ROLLS[margin]))


def _effect(
    attack: e.AttackDeclared, denying: Sequence[str], placing: Sequence[str]
) -> Wording | None:
    if attack.deny:
        return Wording(denying, {"x": the(attack.deny)})
    return Wording(placing, {"x": as_condition(attack.aspect)}) if attack.aspect else None


def _why_it_hit(
    attack: e.AttackDeclared, hit: e.AttackResolved, maneuver: e.Maneuver
) -> Wording | None:
    if attack.tags:
        conditions = dict.fromkeys(as_condition(tag.aspect) for tag in attack.tags)
        return Wording(_TAGS, {"x": listed(conditions)})
    if hit.blocker and hit.blocker != hit.target:
        return Wording(_PAST_GUARD, {"b": People(hit.blocker)})
    return Wording(_OUTGUESSES[maneuver]) if hit.winner == hit.attacker else None


def _why_it_missed(
    moment: Moment, attack: e.AttackDeclared, miss: e.AttackResolved, maneuver: e.Maneuver
) -> Wording | None:
    if failed := _effect(attack, _NOT_DENIED, _NOT_PLACED):
        return failed
    beat_defense = visible(moment, miss).outcome and miss.total.total >= miss.defense.total
    if beat_defense and miss.blocker and miss.blocker != miss.target:
        return Wording(_STOPPED, {"b": People(miss.blocker)})
    return Wording(_OUTGUESSED[maneuver]) if miss.winner == miss.target else None
