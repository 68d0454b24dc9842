"""`odds` and `simulate`: the chances of one action, and of the whole fight."""

from contextlib import closing

import typer

from sandlog.cli.render.output import progress_bar, warn, write, write_json
from sandlog.cli.shell import options
from sandlog.cli.shell.options import option
from sandlog.events.errors import InputError


def odds(
    context: typer.Context,
    words: list[str] = options.LINE,
    house: list[str] | None = options.HOUSE,
    json: bool = options.JSON,
) -> None:
    """Give the exact chances of an action, and store nothing.

    \b
    sandlog odds attack Admago WM4 charge
    sandlog odds attack Deal WM3 mod=-2 --json
    sandlog odds attack Deal WM3 --house "KEY=VALUE"
    """
    from sandlog.cli.render.odds import show_odds
    from sandlog.commands.analysis.odds import odds as odds_of

    repo = options.open_repo(context)
    found = odds_of(repo.head(), repo.line_of(words), options.house_line(house))
    if json:
        write_json(found)
    else:
        show_odds(found)


def simulate(
    context: typer.Context,
    file: str | None = options.FILE,
    at: str | None = option("--at REF", "Start after this entry."),
    fights: int = option("--fights N", "How many to play.", 1000),
    tactic: list[str] | None = option(
        "--tactic WHO=NAME", "attack, focus, careful, or one of the game's own."
    ),
    always: list[str] | None = option(
        "--always WHO=OPTION", "Take this whenever a choice or a pick offers it."
    ),
    variant: list[str] | None = option(
        "--variant LINE", "Compare a run with this line played first, or one for each of 9..13."
    ),
    even: str | None = option("--even WHO", "Find how many of this kind make the fight even."),
    whose: str | None = option("--options WHO", "Compare a run for each option on offer."),
    seed: str | None = option("--seed TEXT", "Another seed gives other dice."),
    jobs: int | None = option("--jobs N", "How many processes. Default: one a core."),
    show: int | None = option("--show N", "Write out that fight as a script instead."),
    format_: str | None = option("--format markdown|bbcode", "Write the table for a post."),
    house: str | None = option("--house", "", hidden=True),
    json: bool = options.JSON,
) -> None:
    """Play a fight on many times, give each side's chance, and store nothing.

    \b
    sandlog simulate
    sandlog simulate ambush.fight --at 20 --variant "join WM7 like=WM6"
    sandlog simulate --even WM6 --format markdown
    sandlog simulate --variant "house KEY=9..13"
    sandlog simulate --tactic party=focus --always Ana=OPTION
    sandlog simulate --show 7 > seventh.fight
    """
    from sandlog.cli.render.simulation_table import show_simulation
    from sandlog.commands.audit.verdict import check_sound
    from sandlog.commands.services import simulating

    if house is not None:  # `odds` and `audit` take it, so users will try it here.
        hint = f'To compare a house rule: --variant "house {house}"'
        raise InputError("simulate takes no --house.", hint)
    if show is not None and json:
        raise InputError("--show writes a script, and not JSON.", "Leave out one of the two.")
    if format_ is not None and json:
        raise InputError("--format writes a table, and not JSON.", "Leave out one of the two.")
    for name, value in {"--even": even, "--options": whose, "--format": format_}.items():
        if show is not None and value is not None:
            raise InputError("--show writes one fight as it is.", f"Leave out --show or {name}.")
    with closing(options.open_repo(context, file)) as repo:
        engine, is_log, warnings = options.load_from(repo, file)
        if file and is_log:
            check_sound(repo, engine, force=None)
        elif file:
            engine, unsettled = simulating.with_health_unrolled(engine)
            warnings = [*warnings, *unsettled]
        orders = tactic or (), always or (), variant or ()
        simulator = simulating.simulator_for(engine, at, *orders, seed, even, whose)
    warn(warnings)
    if show is not None:
        script, warnings = simulator.script(show)
        warn([*simulator.forewarnings(), *warnings])
        write(script)
        return
    with progress_bar("Fighting") as advance:
        played = simulating.simulate(
            simulator, fights, jobs, advance, interruptible=True, format_=format_
        )
    warn(played.warnings)
    if json:
        write_json(played.result)
    elif played.post:
        write(played.post)
    else:
        show_simulation(played.result, engine.game.model.presenter, simulator.fight)
    if played.stopped:
        raise typer.Abort
