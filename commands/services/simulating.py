"""Running a simulation, with progress reports and early stopping."""

from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from sandlog.commands.analysis.simulation.results import RunCount, Simulation
from sandlog.commands.analysis.simulation.simulator import Simulator


class Simulated(NamedTuple):
    result: Simulation
    warnings: list[str]
    stopped: bool


def simulate(
    simulator: Simulator,
    fights: int,
    jobs: int | None = None,
    advance: Callable[[int, int], object] = lambda _played, _all: None,
    *,
    interruptible: bool = False,
) -> Simulated:
    """Run the fights. If `advance` returns True, or on Ctrl-C, return those played so far."""
    counts, stopped = list[RunCount](), False
    try:
        with closing(simulator.play(fights, jobs)) as totals:
            for counts in totals:
                if stopped := advance(counts[0].fights, fights) is True:
                    break
    except KeyboardInterrupt:
        if not (stopped := interruptible and bool(counts)):
            raise
    cut_short = [f"Stopped after {counts[0].fights:,} of {fights:,} fights."] if stopped else []
    warnings = [*simulator.forewarnings(), *cut_short, *simulator.warnings(counts)]
    return Simulated(simulator.result(counts), warnings, stopped)
