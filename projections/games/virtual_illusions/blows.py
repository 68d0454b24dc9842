"""An attack for the story: who outguessed whom, how near or how hard it came, and what it did."""

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Arm, Blow, Harm, Moment, People, Result, Wording, listed
from . import phrases
from .bands import closeness
from .names import plight, the
from .state import State
from .visibility import sight_of

_USUAL_HEALTH = 12
"""What damage is measured against when someone's health has no limit."""
_MISSES: dict[str, Result] = {"narrow": "near", "plain": "miss", "wide": "wide"}
_ROLLS = {"narrow": 0.1, "plain": 0.4, "wide": 0.8}
_AT_RANGE = ("ranged", "shoot", "gun", "firearm", "archery", "marksman")
_HAND_TO_HAND = ("combat", "fight", "melee", "brawl", "martial", "wrestl", "unarmed", "sword")


def blow(moment: Moment[State], hit: e.AttackResolved, compared: e.ManeuversCompared) -> Blow:
    state = moment.before.game
    attack = state.underway.declared if state.underway else None
    assert isinstance(attack, e.AttackDeclared)
    margin = "plain"
    if sight_of(moment.after, moment.viewer, hit).outcome:
        margin = closeness(state.house, hit.total.total - hit.difficulty.total)
    told = Blow(moment, hit.attacker, hit.target, _MISSES[margin], arm(attack))
    aim = {"x": the(attack.deny) if attack.deny else plight(attack.aspect or "none")}
    if hit.result == "miss":
        return told._replace(clause=_foiled(moment, hit, compared, attack, aim))
    told = told._replace(result="hit", lead=_opening(hit, compared, attack))
    if attack.deny or attack.aspect:
        effect = Wording(phrases.DENIED if attack.deny else phrases.PLACED, aim)
        ways = phrases.CATCHES if attack.tool else phrases.GETS_AT
        return told._replace(clause=Wording(ways), effects=[effect])
    if not moment.shows(hit.target):
        return told
    victim, damage = state.fighters[hit.target], hit.damage.total if hit.damage else 0
    health = victim.sheet.health
    left = health - victim.damage - damage if health else _USUAL_HEALTH
    return told._replace(harm=Harm(damage, health or _USUAL_HEALTH, left, _ROLLS[margin]))


def arm(attack: e.AttackDeclared) -> Arm:
    """A skill that is not one of arms, such as Persuade, draws no blood."""
    if any(word in attack.skill.lower() for word in _AT_RANGE):
        return Arm(attack.tool or "", style="shot")
    if attack.tool or any(word in attack.skill.lower() for word in _HAND_TO_HAND):
        return Arm(attack.tool or "")
    return Arm(style="pressure")


def _opening(
    hit: e.AttackResolved, compared: e.ManeuversCompared, attack: e.AttackDeclared
) -> Wording | None:
    if attack.tags:
        plights = dict.fromkeys(plight(tag.aspect) for tag in attack.tags)
        return Wording(phrases.TAGS, {"x": listed(plights)})
    if hit.blocker and hit.blocker != hit.target:
        return Wording(phrases.PAST_GUARD, {"b": People(hit.blocker)})
    return Wording(phrases.OUTGUESSES[compared.attack]) if hit.winner == hit.attacker else None


def _foiled(
    moment: Moment[State],
    miss: e.AttackResolved,
    compared: e.ManeuversCompared,
    attack: e.AttackDeclared,
    aim: dict[str, str],
) -> Wording | None:
    if attack.deny or attack.aspect:
        return Wording(phrases.NOT_DENIED if attack.deny else phrases.NOT_PLACED, aim)
    known = sight_of(moment.after, moment.viewer, miss).outcome
    if known and miss.blocker not in (None, miss.target) and miss.total.total >= miss.defense.total:
        return Wording(phrases.STOPPED, {"b": People(miss.blocker or "")})
    return Wording(phrases.OUTGUESSED[compared.attack]) if miss.winner == miss.target else None
