"""The range between every two combatants, stored so that one placement touches one row."""

from collections.abc import Iterable, Mapping
from typing import get_args

from sandlog.events.games.acme import Band
from sandlog.kit import Data, without

BANDS: tuple[Band, ...] = get_args(Band)
NEAR = BANDS[:2]


def rank(band: Band) -> int:
    return BANDS.index(band)


class Distance(Data, frozen=True):
    """A range, with the placement that set it: which one of the fight, and in what entries."""

    band: Band
    placement: int
    entries: tuple[int, ...]


_UNPLACED = Distance("close", 0, ())


Pairs = dict[str, dict[str, Band]]


class Ranges(Data, frozen=True):
    """A row holds the ranges that its owner's placements changed.

    Where two rows speak of one pair, the later placement holds, so range is symmetric by
    construction. A pair that no row speaks of is at Close.
    """

    rows: dict[str, dict[str, Distance]] = {}
    placements: int = 0
    melee: Pairs = {}
    far: Pairs = {}
    """The rows again, from both ends of each pair: those in Melee, and those beyond Close."""

    def gap(self, who: str, other: str) -> Distance:
        own = self.rows.get(who, {}).get(other, _UNPLACED)
        theirs = self.rows.get(other, {}).get(who, _UNPLACED)
        return theirs if theirs.placement > own.placement else own

    def around(self, who: str, everyone: Iterable[str]) -> dict[str, Band]:
        bands = dict.fromkeys(everyone, _UNPLACED.band)
        del bands[who]
        return bands | self.melee.get(who, {}) | self.far.get(who, {})

    def changed(self, who: str, changes: Mapping[Band, Iterable[str]], entry: int) -> "Ranges":
        placement, row = self.placements + 1, dict(self.rows.get(who, {}))
        melee, far = dict(self.melee), dict(self.far)
        for band, others in changes.items():
            row.update(dict.fromkeys(others, Distance(band, placement, (entry,))))
            _note(melee, who, others, band if band == "melee" else None)
            _note(far, who, others, None if band in NEAR else band)
        return Ranges({**self.rows, who: row}, placement, melee, far)


def _note(index: Pairs, who: str, others: Iterable[str], band: Band | None) -> None:
    """Put pairs into a copy of an index or, with no band, take them out."""
    own = dict(index.get(who, {}))
    for other in others:
        if band:
            own[other], index[other] = band, {**index.get(other, {}), who: band}
        elif own.pop(other, None):
            _put(index, other, without(index[other], who))
    _put(index, who, own)


def _put(index: Pairs, who: str, bands: dict[str, Band]) -> None:
    if bands:
        index[who] = bands
    else:
        index.pop(who, None)
