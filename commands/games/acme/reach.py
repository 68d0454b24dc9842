"""How far an attack reaches, and what the distance costs it."""

from sandlog.events.games.acme import Band, Weapon
from sandlog.projections.games.acme.ranges import NEAR, rank
from .defense import HAND_TO_HAND

_ARCHERY = {"distant": 2, "horizon": 4}
_THROWN_AT_MODERATE = 3


def dice_lost(band: Band, weapon: Weapon | None, charm_reach: Band | None) -> int | None:
    """Give the dice that an attack loses at a band, or None if it does not reach."""
    if weapon and weapon.ability == "archery":
        return _ARCHERY.get(band, 0)
    if charm_reach and rank(charm_reach) >= rank(band):
        return 0
    if weapon is None or weapon.ability in HAND_TO_HAND:
        return 0 if rank(band) <= rank(weapon.reach if weapon else "melee") else None
    if band in NEAR:
        return 0
    return _THROWN_AT_MODERATE if band == "moderate" else None
