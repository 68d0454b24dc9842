"""Who stands where, in as few lines as will say it all."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from sandlog.events.games.acme import Band
from .ranges import BANDS, NEAR
from .words import named, titled

Field = Mapping[str, Mapping[str, Band]]
"""For each combatant who is on the field, their range to everyone else."""


def layout(field: Field, name: Callable[[str], str] = str) -> list[str]:
    def names(group: Iterable[str]) -> str:
        return named(map(name, group))

    lines = [f"In Melee: {names(melee)}." for melee in _melees(field)]
    for group, bands in _far_apart(field):
        ranges = "; ".join(f"{titled(band)} from {names(others)}" for band, others in bands.items())
        lines.append(f"{names(group)}: at {ranges}.")
    if any(field[who].get(other) == "close" for who in field for other in field):
        lines.append("Every other range is Close." if lines else "Everyone is at Close.")
    return lines


def _melees(field: Field) -> Iterator[list[str]]:
    met: set[str] = set()
    for who, ranges in field.items():
        if who not in met:
            melee = [who, *(o for o, band in ranges.items() if band == "melee" and o in field)]
            met.update(melee)
            if len(melee) > 1:
                yield melee


def _far_apart(field: Field) -> Iterator[tuple[list[str], dict[Band, list[str]]]]:
    """Group those whose far ranges are all alike, and tell each range from the later group."""
    groups = defaultdict(list)
    for who, ranges in field.items():
        far = tuple(item for item in ranges.items() if item[1] not in NEAR and item[0] in field)
        groups[far].append(who)
    told: set[str] = set()
    for far, group in groups.items():
        bands = {band: [o for o, at in far if at == band and o in told] for band in BANDS[2:]}
        if any(bands.values()):
            yield group, {band: others for band, others in bands.items() if others}
        told.update(group)
