"""What a simulation found, as `simulate --json` gives it."""

from collections.abc import Iterator
from typing import Any, get_args

from sandlog.commands.analysis.simulation.counts import DRAW, LENGTH, UNFINISHED, Measure, RunCount
from sandlog.commands.analysis.simulation.start import sides_of
from sandlog.commands.rules.tactics import Tactics
from sandlog.events.base import Data
from sandlog.projections.model.beats import Footing
from sandlog.projections.state.fight import Fight


class Lengths(Data, frozen=True):
    """It counts the round in which the run starts."""

    unit: str
    mean: float
    shares: dict[int, float]


class Fortunes(Data, frozen=True):
    """One combatant's. `down` takes in every status that is neither active nor gone."""

    side: str
    status: dict[str, float]
    down: float
    dead: float
    fled: float
    dealt: float
    taken: float


class SimulatedRun(Data, frozen=True):
    variant: str | None
    wins: dict[str, float]
    draws: float
    unfinished: float
    margin: float
    """The widest of `margins`, and of those of the draws and the unfinished."""
    margins: dict[str, float]
    losses: dict[str, float]
    """For each side, the share of fights in which it loses at least one."""
    length: Lengths
    combatants: dict[str, Fortunes]
    beyond_chance: list[str]
    """The paths, like `wins.party`, of the figures that differ from the plain run's."""


class Simulation(Data, frozen=True):
    fights: int
    seed: str
    at: int
    tactics: list[str]
    always: list[str]
    runs: list[SimulatedRun]


def run_of(
    tactics: Tactics[Any], variant: str | None, fight: Fight[Any], count: RunCount
) -> SimulatedRun:
    sides = sides_of(fight)
    margins = {side: count.margin("wins", side) for side in sides}
    lengths = sorted(m[1] for m in count.sums if m[0] == "lasts" and isinstance(m[1], int))
    return SimulatedRun(
        variant=variant,
        wins={side: count.mean("wins", side) for side in sides},
        draws=count.mean(*DRAW),
        unfinished=count.mean(*UNFINISHED),
        margin=max(*margins.values(), count.margin(*DRAW), count.margin(*UNFINISHED)),
        margins=margins,
        losses={side: count.mean("loses", side) for side in sides},
        length=Lengths(
            tactics.unit, count.mean(*LENGTH), {n: count.mean("lasts", n) for n in lengths}
        ),
        combatants={who: _fortunes(tactics, count, who, m.side) for who, m in fight.roster.items()},
        beyond_chance=[],
    )


def differences(plain: Fight[Any], plain_count: RunCount, count: RunCount) -> list[str]:
    """A figure that is 0 in both runs is not tested."""
    paths = {m: path for m, path in _compared(plain) if count.sums[m] or plain_count.sums[m]}
    found = count.beyond_chance(plain_count, list(paths))
    return [path for measure, path in paths.items() if measure in found]


def _compared(plain: Fight[Any]) -> Iterator[tuple[Measure, str]]:
    for side in sides_of(plain):
        yield ("wins", side), f"wins.{side}"
        yield ("loses", side), f"losses.{side}"
    yield from {DRAW: "draws", UNFINISHED: "unfinished", LENGTH: "length.mean"}.items()
    for who in plain.roster:
        yield ("falls", who), f"combatants.{who}.down"
        for footing in ("dead", "fled"):
            yield ("ends", who, footing), f"combatants.{who}.{footing}"


def _fortunes(tactics: Tactics[Any], count: RunCount, who: str, side: str) -> Fortunes:
    shares = {footing: count.mean("ends", who, footing) for footing in get_args(Footing)}
    return Fortunes(
        side=side,
        status={tactics.statuses.get(each, each): share for each, share in shares.items() if share},
        down=count.mean("falls", who),
        dead=shares["dead"],
        fled=shares["fled"],
        dealt=count.mean("dealt", who),
        taken=count.mean("taken", who),
    )
