"""Who faces whom, how far an attack reaches, and how a placement changes ranges."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from sandlog.events.games.acme import Band, Placed, Weapon
from sandlog.kit import Cause, Cited
from sandlog.projections.games.acme.settings import HouseRules
from sandlog.projections.games.acme.state import NEAR, Fight, rank
from .defense import HAND_TO_HAND


def opponents(fight: Fight, who: str) -> dict[str, Band]:
    """Give the range to each active opponent."""
    around = fight.game.around(who)
    return {other: around[other] for other in opponents_among(fight, who, around)}


def opponents_among(fight: Fight, who: str, others: Iterable[str]) -> Iterator[str]:
    """Pick out the active opponents. The unseen hold nobody, and resist nothing."""
    roster, fighters, side = fight.roster, fight.game.fighters, fight.roster[who].side
    for other in others:
        if roster[other].side != side and fighters[other].active and other not in fight.unseen:
            yield other


def melee_opponents(fight: Fight, who: str) -> list[str]:
    return [other for other, band in opponents(fight, who).items() if band == "melee"]


def is_engaged(fight: Fight, who: str) -> bool:
    """Say whether someone has an active opponent in Melee, without looking at anyone else."""
    return any(opponents_among(fight, who, fight.game.ranges.melee.get(who, ())))


def has_opponent(fight: Fight, who: str) -> bool:
    # Sides mostly join one after the other, so one end of the roster is likely to have one.
    fighters = fight.game.fighters
    from_both_ends = chain.from_iterable(zip(fighters, reversed(fighters), strict=True))
    return any(opponents_among(fight, who, from_both_ends))


def nearest_opponent(fight: Fight, who: str) -> str | None:
    ranges = opponents(fight, who)
    return min(ranges, key=lambda other: rank(ranges[other]), default=None)


def place(around_other: Mapping[str, Band], other: str, band: Band) -> dict[str, Band]:
    """Give the new ranges of someone who is put at a band from another. The rest are unchanged."""
    if band == "melee":
        return {other: band, **around_other}
    if band == "close":
        ranges = {each: band if at == "melee" else at for each, at in around_other.items()}
    else:
        ranges = {each: band for each, at in around_other.items() if at in NEAR}
    return {other: band, **ranges}


def placed(
    who: str, other: str, before: Mapping[str, Band], after: Mapping[str, Band], cause: Cause
) -> Placed:
    """Make a placement's event, which holds only the ranges that change."""
    changes = defaultdict(list)
    for each, band in before.items():
        if after.get(each, band) != band:
            changes[after[each]].append(each)
    return Placed(who, other, after[other], {b: tuple(c) for b, c in changes.items()}, cause)


def dice_lost(
    house: HouseRules, band: Band, weapon: Weapon | None, charm_reach: Band | None
) -> Cited | None:
    """Give the dice that an attack loses at a band, or None if it does not reach."""
    if weapon and weapon.ability == "archery":
        return house.cited(f"archery-at-{band}") if band in ("distant", "horizon") else Cited(0)
    if charm_reach and rank(charm_reach) >= rank(band):
        return Cited(0)
    if weapon is None or weapon.ability in HAND_TO_HAND:
        return Cited(0) if rank(band) <= rank(weapon.reach if weapon else "melee") else None
    if band == "moderate":
        return house.cited("thrown-at-moderate")
    return Cited(0) if band in NEAR else None
