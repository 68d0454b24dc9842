"""The range between every two combatants, stored so that one placement touches one row."""

from collections.abc import Iterable, Mapping
from typing import get_args

from sandlog.events.acme import Band
from sandlog.events.base import Data

BANDS: tuple[Band, ...] = get_args(Band)
NEAR = BANDS[:2]


def rank(band: Band) -> int:
    return BANDS.index(band)


class Gap(Data, frozen=True):
    """A range, with the placement that set it: which one of the fight, and in what entries."""

    band: Band
    placement: int
    entries: tuple[int, ...]


_UNPLACED = Gap("close", 0, ())


class Ranges(Data, frozen=True):
    """A row holds the ranges that its owner's placements changed.

    Where two rows speak of one pair, the later placement holds, so range is symmetric by
    construction. A pair that no row speaks of is at Close.
    """

    rows: dict[str, dict[str, Gap]] = {}
    placements: int = 0

    def gap(self, who: str, other: str) -> Gap:
        gaps = (self.rows.get(a, {}).get(b, _UNPLACED) for a, b in ((who, other), (other, who)))
        return max(gaps, key=lambda gap: gap.placement)

    def around(self, who: str, everyone: Iterable[str]) -> dict[str, Band]:
        own = self.rows.get(who, {})
        bands = dict.fromkeys(everyone, _UNPLACED.band)
        del bands[who]
        bands.update((other, gap.band) for other, gap in own.items())
        for other, row in self.rows.items():
            if (gap := row.get(who)) and gap.placement > own.get(other, _UNPLACED).placement:
                bands[other] = gap.band
        return bands

    def changed(self, who: str, changes: Mapping[Band, Iterable[str]], entry: int) -> "Ranges":
        placement, row = self.placements + 1, dict(self.rows.get(who, {}))
        for band, others in changes.items():
            row.update(dict.fromkeys(others, Gap(band, placement, (entry,))))
        return Ranges({**self.rows, who: row}, placement)
