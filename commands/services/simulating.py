"""Running a simulation, with progress reports and early stopping."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple, get_args

from sandlog.commands.analysis.simulation.each_option import EachOption
from sandlog.commands.analysis.simulation.even import EvenSearch
from sandlog.commands.analysis.simulation.post import PostFormat, as_post
from sandlog.commands.analysis.simulation.results import RunCount, Simulation
from sandlog.commands.analysis.simulation.simulator import Simulator
from sandlog.commands.analysis.simulation.table import table_of
from sandlog.commands.engine.engine import Engine
from sandlog.commands.rules.value_types import one_of
from sandlog.events import limits
from sandlog.events.errors import InputError, located, option


class Simulated(NamedTuple):
    result: Simulation
    warnings: list[str]
    stopped: bool
    post: str | None
    """The table in the format that was asked for, if any."""


def simulator_for(
    engine: Engine,
    at: str | None,
    tactics: Sequence[str],
    always: Sequence[str],
    variants: Sequence[str],
    seed: str | None,
    even: str | None,
    options: str | None,
) -> Simulator:
    if even is not None and (variants or options is not None):
        other = option("variant" if variants else "options")
        hint = "Find the count first. To search under a change, make it in the fight or its script."
        raise InputError(f"{option('even')} does not go with {other}.", hint)
    if (who := options if even is None else even) is None:
        return Simulator(engine, at, tactics, always, variants, seed)
    name, kind = ("options", EachOption) if even is None else ("even", EvenSearch)
    simulator = kind(engine, at, tactics, always, variants, seed)
    with located(option(name)):
        limits.LINE.check(len(who))
        limits.check_text(who)
        if not who.strip():
            raise InputError("It names nobody.", f"Try {next(iter(simulator.fight.roster))}.")
        simulator.prepare(who)
    return simulator


def simulate(
    simulator: Simulator,
    fights: int,
    jobs: int | None = None,
    advance: Callable[[int, int], object] = lambda _played, _all: None,
    *,
    interruptible: bool = False,
    format_: str | None = None,
) -> Simulated:
    """Run the fights. If `advance` returns True, or on Ctrl-C, return those played so far."""
    with located(option("format")):
        format_ = None if format_ is None else one_of(*get_args(PostFormat)).read(format_)
    counts, stopped = list[RunCount](), False
    try:
        with closing(simulator.play(fights, jobs)) as totals:
            for counts in totals:
                played = sum(count.fights for count in counts)
                to_play = (fights - counts[-1].fights) * len(simulator.workload.starts)
                if stopped := advance(played, played + to_play) is True:
                    break
    except KeyboardInterrupt:
        if not (stopped := interruptible and bool(counts)):
            raise
    cut_short = [f"Stopped after {counts[-1].fights:,} of {fights:,} fights."] if stopped else []
    warnings = [*simulator.forewarnings(), *cut_short, *simulator.warnings(counts)]
    result, presenter = simulator.result(counts), simulator.engine.game.model.presenter
    post = format_ and as_post(table_of(result, presenter, simulator.fight), format_)
    return Simulated(result, warnings, stopped, post)
