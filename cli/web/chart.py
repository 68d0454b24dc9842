"""Each side's health over time, and its chance of winning."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from sandlog.commands.analysis.simulation.win_chances import Outlook
from sandlog.events.base import Data
from sandlog.projections.model.picture import MapToken, Picture


class Chart(Data, frozen=True):
    """For each side, a value at each live entry from the start: None, while nobody is on it."""

    title: str
    unit: str
    sides: list[tuple[str, list[int | None]]]
    top: int = 1
    """The scale goes up to this, or to the highest value."""
    turn: int | None = None
    """The entry to mark as the turning point."""


def chart_of_chances(outlook: Outlook, line: Sequence[int], sides: Sequence[str]) -> Chart:
    """An entry that was not weighed keeps the chances of the last that was."""
    values: dict[str, list[int | None]] = {side: [] for side in sides}
    chances: Mapping[str, float] = {}
    for seq in line:
        chances = outlook.chances.get(seq, chances)
        for side, series in values.items():
            series.append(round(100 * chances[side]) if side in chances else None)
    turn = outlook.turning_point.seq if outlook.turning_point else None
    return Chart("Chance of winning", "%", list(values.items()), 100, turn)


class _Series:
    def __init__(
        self, title: str, unit: str, measure: Callable[[list[MapToken]], int | None]
    ) -> None:
        self.title, self.unit, self.measure = title, unit, measure
        self.sides: dict[str, dict[int, int | None]] = defaultdict(dict)


class Charting:
    """Keeps every measure of health, until it knows the best that the game gives for everyone."""

    def __init__(self) -> None:
        self._count = 0
        self._series = [
            _Series("Health left", "%", _health_left),
            _Series("Damage taken", "", _damage_taken),
            _Series("Still standing", "", _standing),
        ]

    def add(self, picture: Picture) -> None:
        sides = defaultdict(list)
        for each in picture.tokens:
            sides[each.side].append(each)
        for side, members in sides.items():
            for series in self._series:
                series.sides[side][self._count] = series.measure(members)
        self._count += 1

    def chart(self) -> Chart:
        best = next(
            s for s in self._series if all(None not in v.values() for v in s.sides.values())
        )
        moments = range(self._count)
        sides = [(side, list(map(values.get, moments))) for side, values in best.sides.items()]
        return Chart(best.title, best.unit, sides)


def _health_left(side: list[MapToken]) -> int | None:
    """Overkill on one combatant takes nothing from the others."""
    left = whole = 0
    for each in side:
        if not (each.health and (full := each.health.full)):
            return None
        lost = each.health.lost or 0
        left, whole = left + (full - lost if lost < full else 0), whole + full
    return round(100 * left / whole)


def _damage_taken(side: list[MapToken]) -> int | None:
    losses = [each.health.lost for each in side if each.health and each.health.lost is not None]
    return sum(losses) if len(losses) == len(side) else None


def _standing(side: list[MapToken]) -> int:
    return sum(not each.out for each in side)
