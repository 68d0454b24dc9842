"""Counting what happens in simulated fights, and the figures of `simulate --json`.

The counts are whole numbers, so they come out the same however the fights are shared out.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from math import sqrt
from statistics import NormalDist
from typing import Any, Literal, NamedTuple, get_args

from sandlog.commands.rules.tactics import Tactics
from sandlog.events.base import Data
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.fighters import Footing
from sandlog.projections.text.english import percent
from .simulated_fight import Setup, SimulatedFight

Measure = tuple[Any, ...]
"""The key of a count, such as ("wins", side) or ("dealt", who)."""
Verdict = Literal["even", "swings", "too-many", "too-few", "stopped"]

DRAW, UNFINISHED, LENGTH = ("draw",), ("unfinished",), ("length",)
_ALPHA = 0.05


class Lengths(Data, frozen=True):
    """How long the fights last, including the round in which the run starts."""

    unit: str
    mean: float
    shares: dict[int, float]


class CombatantFigures(Data, frozen=True):
    """One combatant's figures. `down` covers every status other than active and fled."""

    side: str
    status: dict[str, float]
    down: float
    dead: float
    fled: float
    dealt: float
    taken: float


class SimulatedRun(Data, frozen=True, kw_only=True):
    variant: str | None = None
    range: str | None = None
    """The variant as it was given, if `variant` is the line for one `value` of it."""
    value: int | None = None
    option: str | None = None
    count: int | None = None
    fights: int
    wins: dict[str, float]
    draws: float
    unfinished: float
    margin: float
    """The widest of `margins`, and of those of the draws and the unfinished."""
    margins: dict[str, float]
    losses: dict[str, float]
    """For each side, the share of fights in which it loses at least one."""
    first: dict[str, float]
    """For those who may strike first, the share of fights in which they do."""
    length: Lengths
    combatants: dict[str, CombatantFigures]
    beyond_chance: list[str] = []
    """The paths, like `wins.party`, of the figures that differ from the plain run's."""
    percents: dict[str, str] = {}
    """The shares that can be compared, as they are shown, by the same paths."""


class Even(Data, frozen=True):
    """`count` is the number of the `kind` that is nearest to even, unless the search stopped."""

    who: str
    side: str
    kind: list[str]
    count: int | None
    verdict: Verdict


class Simulation(Data, frozen=True):
    fights: int
    seed: str
    at: int
    tactics: list[str]
    always: list[str]
    runs: list[SimulatedRun]
    options: list[str] = []
    """Whose options are compared."""
    even: Even | None = None


class RunCount(NamedTuple):
    """One run's totals. `squares` sums squared differences from the first run, fight by fight."""

    fights: int
    sums: Counter[Measure]
    squares: Counter[Measure]

    def plus(self, other: "RunCount") -> "RunCount":
        return RunCount(
            self.fights + other.fights, self.sums + other.sums, self.squares + other.squares
        )

    @property
    def is_stalemate(self) -> bool:
        return self.sums[UNFINISHED] == self.fights

    def mean(self, *measure: Hashable) -> float:
        return self.sums[measure] / self.fights

    def margin(self, *measure: Hashable) -> float:
        return margin_of(self.mean(*measure), self.fights)

    def beyond_chance(self, plain: "RunCount", measures: Sequence[Measure]) -> set[Measure]:
        """Find the measures that differ from the first run, by a score test on paired fights.

        It makes a Bonferroni correction, or one measure in twenty would be marked by chance.
        """
        z = _z(_ALPHA / len(measures))
        return {
            m for m in measures if abs(self.sums[m] - plain.sums[m]) > z * sqrt(self.squares[m])
        }


def count(setups: Sequence[Setup], seed: str, numbers: range, paired: bool) -> list[RunCount]:
    """Play these fights of every run."""
    counts = [RunCount(len(numbers), Counter(), Counter()) for _ in setups]
    for number in numbers:
        plain = None
        for counted, setup in zip(counts, setups, strict=True):
            measures = _measured(setup, played := SimulatedFight(setup, seed, number))
            counted.sums.update(measures | played.noted)
            if paired and plain:
                counted.squares.update(_squared_differences(measures, plain))
            plain = plain or measures
    return counts


def _measured(setup: Setup, played: SimulatedFight) -> dict[Measure, int]:
    sides, length = played.finish()
    result = UNFINISHED if len(sides) > 1 else ("wins", *sides) if sides else DRAW
    measures: dict[Measure, int] = {result: 1, LENGTH: length, ("lasts", length): 1}
    footing_of = setup.game.model.presenter.footing
    for who, member in played.fight.roster.items():
        footing = footing_of(played.fight, who)
        measures["ends", who, footing] = 1
        if footing not in ("active", "fled"):
            measures["falls", who] = 1
            if who not in setup.gone:
                measures["loses", member.side] = 1
    for by, to, amount in setup.tactics.damage(played.events):
        for measure in ("dealt", by), ("taken", to):
            measures[measure] = measures.get(measure, 0) + amount
    return measures


def _squared_differences(one: dict[Measure, int], other: dict[Measure, int]) -> dict[Measure, int]:
    return {m: (one.get(m, 0) - other.get(m, 0)) ** 2 for m in one.keys() | other.keys()}


def margin_of(share: float, fights: int) -> float:
    """Give the longer arm of a share's 95% Wilson interval, which holds near 0 and 1 too."""
    spread = _z(_ALPHA) ** 2 / fights
    half = sqrt(spread * share * (1 - share) + spread**2 / 4)
    return (half + spread * abs(0.5 - share)) / (1 + spread)


def _z(alpha: float) -> float:
    return NormalDist().inv_cdf(1 - alpha / 2)


def run_of(tactics: Tactics, fight: Fight, count: RunCount) -> SimulatedRun:
    winners = (measure[1] for measure in count.sums if measure[0] == "wins")
    sides = list(dict.fromkeys([*fight.sides, *winners]))  # A later line may empty a side.
    margins = {side: count.margin("wins", side) for side in sides}
    lengths = sorted(m[1] for m in count.sums if m[0] == "lasts" and isinstance(m[1], int))
    paths = dict(_compared(fight)) | {("wins", side): f"wins.{side}" for side in sides}
    return SimulatedRun(
        percents={path: percent(count.mean(*m)) for m, path in paths.items() if m != LENGTH},
        fights=count.fights,
        wins={side: count.mean("wins", side) for side in sides},
        draws=count.mean(*DRAW),
        unfinished=count.mean(*UNFINISHED),
        margin=max(*margins.values(), count.margin(*DRAW), count.margin(*UNFINISHED)),
        margins=margins,
        losses={side: count.mean("loses", side) for side in sides},
        first={who: share for who in fight.roster if (share := count.mean("first", who))},
        length=Lengths(
            tactics.unit, count.mean(*LENGTH), {n: count.mean("lasts", n) for n in lengths}
        ),
        combatants={
            who: _figures_of(tactics, count, who, m.side) for who, m in fight.roster.items()
        },
    )


def differences(plain: Fight, plain_count: RunCount, count: RunCount) -> list[str]:
    """Give the paths of the figures that differ significantly. Those 0 in both are not tested."""
    paths = {m: path for m, path in _compared(plain) if count.sums[m] or plain_count.sums[m]}
    found = count.beyond_chance(plain_count, list(paths))
    return [path for measure, path in paths.items() if measure in found]


def _compared(plain: Fight) -> Iterator[tuple[Measure, str]]:
    for side in plain.sides:
        yield ("wins", side), f"wins.{side}"
        yield ("loses", side), f"losses.{side}"
    yield from {DRAW: "draws", UNFINISHED: "unfinished", LENGTH: "length.mean"}.items()
    for who in plain.roster:
        yield ("falls", who), f"combatants.{who}.down"
        for footing in ("dead", "fled"):
            yield ("ends", who, footing), f"combatants.{who}.{footing}"


def _figures_of(tactics: Tactics, count: RunCount, who: str, side: str) -> CombatantFigures:
    shares = {footing: count.mean("ends", who, footing) for footing in get_args(Footing)}
    return CombatantFigures(
        side=side,
        status={tactics.statuses.get(each, each): share for each, share in shares.items() if share},
        down=count.mean("falls", who),
        dead=shares["dead"],
        fled=shares["fled"],
        dealt=count.mean("dealt", who),
        taken=count.mean("taken", who),
    )
