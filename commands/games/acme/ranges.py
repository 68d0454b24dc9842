"""Who faces whom, and the one procedure by which ranges change."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from sandlog.events.games.acme import Band, Placed, Weapon
from sandlog.kit import Cause, Fight
from sandlog.projections.games.acme.settings import HouseRules
from sandlog.projections.games.acme.state import NEAR, State, rank
from .defense import HAND_TO_HAND


def opponents(fight: Fight[State], who: str) -> dict[str, Band]:
    """Give the range to each active opponent."""
    state = fight.game
    return {
        other: band
        for other, band in state.around(who).items()
        if state.fighters[other].active and fight.opposed(who, other)
    }


def melee_opponents(fight: Fight[State], who: str) -> list[str]:
    return [other for other, band in opponents(fight, who).items() if band == "melee"]


def is_engaged(fight: Fight[State], who: str) -> bool:
    """Say whether someone has an active opponent in Melee, without looking at anyone else."""
    return _any_opponent(fight, who, fight.game.ranges.melee.get(who, ()))


def has_opponent(fight: Fight[State], who: str) -> bool:
    # Sides mostly join one after the other, so one end of the roster is likely to have one.
    fighters = fight.game.fighters
    return _any_opponent(
        fight, who, chain.from_iterable(zip(fighters, reversed(fighters), strict=True))
    )


def _any_opponent(fight: Fight[State], who: str, others: Iterable[str]) -> bool:
    return any(fight.opposed(who, other) and fight.game.fighters[other].active for other in others)


def nearest_opponent(fight: Fight[State], who: str) -> str | None:
    ranges = opponents(fight, who)
    return min(ranges, key=lambda other: rank(ranges[other]), default=None)


def place(around_other: Mapping[str, Band], other: str, band: Band) -> dict[str, Band]:
    """Give the ranges of someone who is put at a band from another. Any that are left out stay."""
    if band in NEAR:
        ranges = {each: max(at, band, key=rank) for each, at in around_other.items()}
    else:
        ranges = {each: band for each, at in around_other.items() if at in NEAR}
    return {other: band, **ranges}


def placed(
    who: str, other: str, before: Mapping[str, Band], after: Mapping[str, Band], cause: Cause
) -> Placed:
    """Record a placement as the ranges that it changes."""
    changes = defaultdict(list)
    for each, band in before.items():
        if after.get(each, band) != band:
            changes[after[each]].append(each)
    return Placed(who, other, after[other], {b: tuple(c) for b, c in changes.items()}, cause)


class Loss(NamedTuple):
    """Some dice, with the `house` entries that set how many."""

    dice: int = 0
    entries: tuple[int, ...] = ()


def dice_lost(
    house: HouseRules, band: Band, weapon: Weapon | None, charm_reach: Band | None
) -> Loss | None:
    """Give the dice that an attack loses at a band, or None if it does not reach."""
    if weapon and weapon.ability == "archery":
        return _archery(house, band)
    if charm_reach and rank(charm_reach) >= rank(band):
        return Loss()
    if weapon is None or weapon.ability in HAND_TO_HAND:
        return Loss() if rank(band) <= rank(weapon.reach if weapon else "melee") else None
    if band == "moderate":
        return Loss(house.thrown_at_moderate, house.source("thrown-at-moderate"))
    return Loss() if band in NEAR else None


def _archery(house: HouseRules, band: Band) -> Loss:
    if band == "distant":
        return Loss(house.archery_at_distant, house.source("archery-at-distant"))
    if band == "horizon":
        return Loss(house.archery_at_horizon, house.source("archery-at-horizon"))
    return Loss()
