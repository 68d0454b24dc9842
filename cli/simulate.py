"""`simulate`: playing a fight on, many times over, to see how it tends to go."""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from sandlog.cli.options import Db, FightId, Json, OptionalFile, engine_of, open_repo
from sandlog.cli.output import progress_bar, warn, write, write_json
from sandlog.events.errors import InputError

if TYPE_CHECKING:
    from sandlog.commands.analysis.simulation.counts import RunCount
    from sandlog.commands.analysis.simulation.simulator import Simulator


def simulate(
    context: typer.Context,
    file: OptionalFile = None,
    at: Annotated[
        str | None, typer.Option("--at", metavar="REF", help="Start after this entry.")
    ] = None,
    fights: Annotated[int, typer.Option(metavar="N", help="How many to play.")] = 1000,
    tactic: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO=NAME", help="attack, focus, careful, or one of the game's own."),
    ] = None,
    always: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO=OPTION", help="Take this whenever a choice or a pick offers it."),
    ] = None,
    variant: Annotated[
        list[str] | None,
        typer.Option(metavar="LINE", help="Compare a further run, with this line played first."),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Another seed gives other dice.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="How many processes. Default: one a core.")
    ] = None,
    show: Annotated[
        int | None, typer.Option(metavar="N", help="Write out that fight as a script instead.")
    ] = None,
    house: Annotated[str | None, typer.Option(hidden=True)] = None,
    json: Json = False,
    db: Db = None,
    fight: FightId = None,
) -> None:
    """Play a fight on many times, give each side's chance, and store nothing.

    \b
    sandlog simulate
    sandlog simulate ambush.fight --at 20 --variant "join WM7 like=WM6"
    sandlog simulate --tactic party=focus --always Ana=OPTION
    sandlog simulate --show 7 > seventh.fight
    """
    from sandlog.cli.simulation_table import show_simulation
    from sandlog.commands.analysis.simulation.simulator import Simulator

    if house is not None:  # As `odds` and `audit` take it.
        hint = f'To compare a house rule: --variant "house {house}"'
        raise InputError("simulate takes no --house.", hint)
    if show is not None and json:
        raise InputError("--show writes a script, and not JSON.", "Leave out one of the two.")
    with closing(open_repo(context, db, fight, file)) as repo:
        engine, _ = engine_of(repo, file)
        simulator = Simulator(engine, at, tactic or (), always or (), variant or (), seed)
    warn(simulator.forewarnings())
    if show is not None:
        script, warnings = simulator.script(show)
        warn(warnings)
        write(script)
        return
    counts, interrupted = _played(simulator, fights, jobs)
    result = simulator.result(counts)
    if interrupted:
        warn([f"Stopped after {result.fights:,} of {fights:,} fights."])
    warn(simulator.warnings(counts))
    if json:
        write_json(result)
    else:
        show_simulation(result, engine.game.model.presenter, simulator.work.starts[0].fight)
    if interrupted:
        raise typer.Abort


def _played(simulator: "Simulator", fights: int, jobs: int | None) -> tuple[list["RunCount"], bool]:
    """Give the counts, and say whether Ctrl-C cut them short."""
    counts: list[RunCount] = []
    try:
        with progress_bar("Fighting") as advance, closing(simulator.play(fights, jobs)) as totals:
            for counts in totals:
                advance(counts[0].fights, fights)
    except KeyboardInterrupt:
        if not counts:
            raise
        return counts, True
    return counts, False
