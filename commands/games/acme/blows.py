"""Weighing the attacks that someone could make."""

from itertools import product
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from sandlog.events.games.acme import Band
from sandlog.kit import Fight
from sandlog.projections.games.acme.state import State
from . import rules
from .attacks import Attack
from .defense import soak
from .reach import dice_lost
from .value_types import BARE_HANDS

_DIE = NormalDist(0.5, 0.67)
"""The successes of one die, by the published rules."""


class Estimate(NamedTuple):
    """`worth` is a rough measure of the damage that it does in a tick."""

    worth: float
    chance: float
    attack: Attack


def best_attack(
    fight: Fight[State], who: str, target: str, band: Band, like: str | None = None
) -> Estimate | None:
    """A Charm is used only for its reach, so of two equal blows the one without comes first.

    The target is taken to be as hard to hurt as `like`, if that is given.
    """
    fighter = fight.game.fighters[who]
    means = product(
        [None, *fighter.charms], [*fighter.weapons, BARE_HANDS] if fighter.weapons else [None]
    )
    blows = (
        _estimate(fight, Attack(who, target, weapon, charm), band, like or target)
        for charm, weapon in means
    )
    return max(filter(None, blows), key=lambda blow: blow.worth, default=None)


def _estimate(fight: Fight[State], attack: Attack, band: Band, defender: str) -> Estimate | None:
    """Give None if it does not reach. The successes are taken to fall on a bell curve."""
    fighters, house = fight.game.fighters, fight.game.house
    fighter, target = fighters[attack.who], fighters[defender]
    weapon = held.weapon if (held := fighter.weapons.get(attack.with_ or "")) else None
    reach = fighter.charms[attack.charm].reach if attack.charm else None
    lost = dice_lost(house, band, weapon, reach)
    if lost is None and rules.RANGE.id not in fight.off:
        return None
    dice = fighter.sheet.dexterity + fighter.dots(weapon.ability if weapon else "martial-arts")
    dice = max(1, dice - (lost.dice if lost else 0) + (weapon.accuracy if weapon else 0))
    margin = NormalDist(dice * _DIE.mean - (target.dv or 0), sqrt(dice) * _DIE.stdev)
    chance = 1 - margin.cdf(0.5)
    damage = fighter.sheet.strength + (weapon.damage if weapon else 0) + max(1, margin.mean)
    speed = weapon.speed if weapon else house.unarmed_speed
    worth = chance * max(1, damage + soak(house, target).amount) / max(1, speed)
    return Estimate(worth, chance, attack)
