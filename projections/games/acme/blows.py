"""An attack as one sentence of the story: the weapon, the distance, and how near or how hard."""

from collections.abc import Sequence

from sandlog.events.games import acme as e
from sandlog.kit import Moment, Narration, spaced
from . import phrases
from .state import State
from .words import titled

_BLOWS = {"archery": "shot", "thrown": "throw"}
_WILD_MARGIN = -4
# The shares of the target's health levels up to which a wound is told as light, and as solid.
_LIGHT_SHARE = 0.2
_SOLID_SHARE = 0.5


def tell_attack(attack: e.AttackDeclared, run: Sequence[Moment[State]], story: Narration) -> None:
    """`run` is the moments from the attack's declaration until it is over."""
    name, weapon = run[0].name, attack.weapon
    fields = {
        "a": name(attack.attacker),
        "t": name(attack.target),
        "w": spaced(weapon.name) if weapon else "",
        "blow": _BLOWS.get(weapon.ability, "blow") if weapon else "blow",
    }
    manner = phrases.FROM_AFAR.get(attack.band, "")
    manner += f", empowered by {titled(attack.charm)}" if attack.charm else ""
    ending = _ending(attack, run)
    tail = "{manner}, {ending}" if ending else "{manner}"
    story.say(
        [way + tail for way in _strikes(attack)],
        {moment.entry.seq for moment in run},
        manner=manner,
        ending=story.phrase(ending, **fields) if ending else "",
        **fields,
    )


def _strikes(attack: e.AttackDeclared) -> phrases.Ways:
    if attack.weapon is None:
        return phrases.STRIKES["unarmed"]
    if attack.aimed:
        return phrases.STRIKES["aimed"]
    return phrases.STRIKES.get(attack.weapon.ability, phrases.STRIKES["armed"])


def _ending(attack: e.AttackDeclared, run: Sequence[Moment[State]]) -> phrases.Ways:
    ending: phrases.Ways = ()
    for moment in run:
        match moment.event:
            case e.AttackRolled(result="miss", margin=margin):
                hindrance = moment.before.game.hindrances.get((attack.attacker, attack.target))
                if hindrance and margin.total + hindrance.penalty > 0:
                    return phrases.SPOILED
                if margin.total <= _WILD_MARGIN:
                    return phrases.WILD_MISS
                return phrases.MISS if margin.total else phrases.NEAR_MISS
            case e.AttackRolled():
                if not moment.before.game.fighters[attack.target].active:
                    return phrases.FALLEN
                ending = phrases.HIT
            case e.DamageDealt(damage=damage):
                ending = _harm(damage.total / moment.before.game.health_levels(attack.target))
            case e.Incapacitated() if moment.entry.verb != "hurt":
                return phrases.FELLED
    return ending


def _harm(share: float) -> phrases.Ways:
    if not share:
        return phrases.HARMLESS
    if share <= _LIGHT_SHARE:
        return phrases.LIGHT
    return phrases.SOLID if share <= _SOLID_SHARE else phrases.HEAVY
