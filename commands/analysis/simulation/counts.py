"""Sums over fights. They are whole numbers, so they come out the same however they are shared."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from sandlog.commands.analysis.simulation.throwaway import Setup, Throwaway

Measure = tuple[Hashable, ...]
"""What is counted: a word, and whom it is about."""

DRAW, UNFINISHED, LENGTH = ("draw",), ("unfinished",), ("length",)
_DOUBT = 0.05


class RunCount(NamedTuple):
    """`squares` adds up the squared differences from the same fight of the first run."""

    fights: int
    sums: Counter[Measure]
    squares: Counter[Measure]

    def plus(self, other: "RunCount") -> "RunCount":
        return RunCount(
            self.fights + other.fights, self.sums + other.sums, self.squares + other.squares
        )

    def mean(self, *measure: Hashable) -> float:
        return self.sums[measure] / self.fights

    def margin(self, *measure: Hashable) -> float:
        """Give the longer arm of a share's 95% Wilson interval, which holds near 0 and 1 too."""
        share, spread = self.mean(*measure), _z(_DOUBT) ** 2 / self.fights
        half = sqrt(spread * share * (1 - share) + spread**2 / 4)
        return (half + spread * abs(0.5 - share)) / (1 + spread)

    def beyond_chance(self, plain: "RunCount", measures: Sequence[Measure]) -> set[Measure]:
        """Find what differs from the first run, by a score test on the pairs of fights.

        The doubt is shared among the measures, or one in twenty would be marked for nothing.
        """
        z = _z(_DOUBT / len(measures))
        return {
            m for m in measures if abs(self.sums[m] - plain.sums[m]) > z * sqrt(self.squares[m])
        }


def count(setups: Sequence[Setup], seed: str, numbers: range, paired: bool) -> list[RunCount]:
    """Play these fights of every run."""
    counts = [RunCount(len(numbers), Counter(), Counter()) for _ in setups]
    for number in numbers:
        fights = [_measured(setup, seed, number) for setup in setups]
        for counted, fight in zip(counts, fights, strict=True):
            _add(counted.sums, fight.items())
            if paired and fight is not fights[0]:
                _add(counted.squares, _squared_differences(fight, fights[0]))
    return counts


def _measured(setup: Setup, seed: str, number: int) -> dict[Measure, int]:
    played = Throwaway(setup, seed, number)
    sides, length = played.finish()
    result = UNFINISHED if len(sides) > 1 else ("wins", *sides) if sides else DRAW
    measures: dict[Measure, int] = {result: 1, LENGTH: length, ("lasts", length): 1}
    footing_of = setup.game.model.presenter.footing_of
    for who, member in setup.fight.roster.items():
        footing = footing_of(played.fight, who)
        measures["ends", who, footing] = 1
        if footing not in ("active", "fled"):
            measures["falls", who] = 1
            if footing_of(setup.fight, who) == "active":
                measures["loses", member.side] = 1
    for by, to, amount in setup.tactics.damage(played.events):
        for measure in ("dealt", by), ("taken", to):
            measures[measure] = measures.get(measure, 0) + amount
    for order in played.obeyed:
        measures["obeyed", order] = 1
    return measures


def _add(sums: Counter[Measure], amounts: Iterable[tuple[Measure, int]]) -> None:
    for measure, amount in amounts:
        sums[measure] += amount


def _squared_differences(
    one: Mapping[Measure, int], other: Mapping[Measure, int]
) -> Iterable[tuple[Measure, int]]:
    return ((m, (one.get(m, 0) - other.get(m, 0)) ** 2) for m in one.keys() | other.keys())


def _z(doubt: float) -> float:
    return NormalDist().inv_cdf(1 - doubt / 2)
