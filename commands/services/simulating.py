"""Running a simulation, with progress reports and early stopping."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import NamedTuple, get_args

from msgspec.structs import replace

from sandlog.commands.analysis.simulation.each_option import EachOption
from sandlog.commands.analysis.simulation.even import EvenSearch
from sandlog.commands.analysis.simulation.post import PostFormat, as_post
from sandlog.commands.analysis.simulation.results import RunCount, Simulation
from sandlog.commands.analysis.simulation.simulator import Simulator
from sandlog.commands.analysis.simulation.table import Table, table_of
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script import run_script
from sandlog.commands.engine.verbs.fight import Open
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.rules.value_types import one_of
from sandlog.events import limits
from sandlog.events.asks import Rolled
from sandlog.events.core import HEALTH
from sandlog.events.errors import InputError, SandlogError, located, option
from . import Result


class Simulated(NamedTuple):
    result: Simulation
    warnings: list[str]
    stopped: bool
    table: Table
    post: str | None
    """The table in the format that was asked for, if any."""


def with_health_unrolled(engine: Engine) -> Result[Engine]:
    """Leave a script's health to be rolled in each simulated fight, and not once as it is read."""
    entries = list(engine.replay.history.live())
    opening = engine.grammar.parse_stored(entries[0].line)
    rolls = [roll for entry in entries for roll in entry.every(Rolled) if roll.source == "engine"]
    if not rolls or not isinstance(opening, Open) or opening.seed is not None:
        return Result(engine, [])
    if {roll.slot.purpose for roll in rolls} == {HEALTH}:
        first = engine.grammar.line(replace(opening, dice="table"))
        script = "\n".join([first, *(entry.line for entry in entries[1:])])
        with suppress(SandlogError):  # A later line may need the health.
            return Result(
                run_script(SourceFile("the script", script), others=engine.others).engine, []
            )
    message = "The script rolls dice of its own, so the figures are for one of its many starts."
    return Result(engine, [f"{message} To fix them, give its `fight` line a seed=."])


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
    table = table_of(result, presenter, simulator.fight)
    return Simulated(result, warnings, stopped, table, format_ and as_post(table, format_))
