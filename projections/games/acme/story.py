"""An attack for the story: the weapon, and how near or how hard it came."""

from collections.abc import Sequence

from sandlog.events.games import acme as e
from sandlog.kit import Arm, Blow, Harm, Moment, Result, Wording
from . import phrases
from .state import State
from .terms import titled

_WILD_MARGIN = -4
_BEST_SHARE = 0.75
"""Of a damage pool's dice, about the most that ever succeed."""


def blow(attack: e.AttackDeclared, action: Sequence[Moment[State]]) -> Blow:
    told = Blow(action[0], attack.attacker, attack.target, "unsettled", _arm(attack))
    if attack.charm:
        told = told._replace(lead=Wording(phrases.EMPOWERED, {"charm": titled(attack.charm)}))
    elif attack.aimed:
        told = told._replace(lead=Wording(phrases.AIMED))
    for moment in action:
        match moment.event:
            case e.AttackRolled(result="miss", margin=margin):
                known = moment.shows(attack.attacker, attack.target)
                hindrance = moment.before.game.hindrances.get((attack.attacker, attack.target))
                if known and hindrance and margin.total + hindrance.penalty > 0:
                    told = told._replace(clause=Wording(phrases.SPOILED))
                told = told._replace(moment=moment, result=_miss(margin.total) if known else "miss")
            case e.AttackRolled():
                told = told._replace(moment=moment, result="hit")
            case e.DamageDealt() as dealt:
                told = told._replace(moment=moment, harm=_harm(moment, dealt))
    return told


def _arm(attack: e.AttackDeclared) -> Arm:
    if not (weapon := attack.weapon):
        return Arm(style="pressure" if attack.charm and attack.band != "melee" else "fist")
    if weapon.ability == "archery":
        return Arm(weapon.name, style="shot")
    return Arm(weapon.name, style="thrown" if weapon.ability == "thrown" else "")


def _miss(margin: int) -> Result:
    return "wide" if margin <= _WILD_MARGIN else "miss" if margin else "near"


def _harm(moment: Moment[State], dealt: e.DamageDealt) -> Harm | None:
    damage, state = dealt.damage.total, moment.before.game
    if not moment.shows(dealt.target):
        return None if damage else Harm(0, 1, 1, 0)
    levels = state.health_levels(dealt.target)
    dice = sum(pool.size.total for slot, pool in state.pools.items() if slot.purpose == "damage")
    known = dice and moment.shows(dealt.attacker)
    roll = min(damage / (dice * _BEST_SHARE), 1) if known else 0.5
    return Harm(damage, levels, levels - dealt.wounds.total, roll)
