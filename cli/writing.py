"""Write-ups: of the current fight, of a file, or of a fight that ships with sandlog."""

from enum import StrEnum
from typing import Annotated

import typer

from sandlog import fixtures
from sandlog.cli.options import As, Db, FightId, OptionalFile, Output, engine_of, open_repo
from sandlog.cli.output import progress_bar, warn, width
from sandlog.cli.saving import deliver
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.source import decoded
from sandlog.commands.review.importing import load
from sandlog.events.errors import InputError
from sandlog.projections.spelling import match, suggestion


class ReportFormat(StrEnum):
    text = "text"
    markdown = "markdown"
    bbcode = "bbcode"
    html = "html"


class ReportPart(StrEnum):
    mechanics = "mechanics"
    narration = "narration"


FormatOption = Annotated[ReportFormat, typer.Option("--format", case_sensitive=False)]
Only = Annotated[
    ReportPart | None, typer.Option(case_sensitive=False, help="Leave out the other part.")
]
Round = Annotated[
    int | None,
    typer.Option("--round", metavar="N", help="Only this round, exchange or run of ticks."),
]

WithChances = Annotated[
    bool, typer.Option("--chances", help="In the replay, chart each side's chance of winning.")
]


def report(
    context: typer.Context,
    file: OptionalFile = None,
    format_: FormatOption = ReportFormat.text,
    only: Only = None,
    round_: Round = None,
    who: As = None,
    series: Annotated[
        bool, typer.Option("--series", help="Begin with the fights that this one comes after.")
    ] = False,
    chances: WithChances = False,
    output: Output = None,
    db: Db = None,
    fight: FightId = None,
) -> None:
    """Write a fight up: its mechanics, summaries and narration. As HTML, it is a replay.

    \b
    sandlog report --format markdown -o ambush.md
    sandlog report --format bbcode --round 2 --as Admago
    sandlog report --series --only narration
    sandlog report --format html --chances -o ambush.html
    sandlog report ambush.jsonl
    """
    from sandlog.commands.repository.series import series_ending_with
    from sandlog.commands.review.forgery import warnings_about

    repo = open_repo(context, db, fight, file)
    engine, lasting = engine_of(repo, file)
    warn(warnings_about(engine) if lasting else ())
    _check_shape(format_, chances, only=only, round=round_, series=series or None, **{"as": who})
    if format_ is ReportFormat.html:
        deliver(_page(engine, lasting, chances), output, repo.path)
        return
    fights = series_ending_with(repo, engine) if series else [engine]
    columns = None if output else width()
    deliver(_written(fights, format_, columns, lasting, only, round_, who), output, repo.path)


def demo(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="[NAME]")] = fixtures.FIRST,
    list_: Annotated[bool, typer.Option("--list", help="Name the fights.")] = False,
    format_: FormatOption = ReportFormat.text,
    only: Only = None,
    round_: Round = None,
    who: As = None,
    chances: WithChances = False,
    output: Output = None,
) -> None:
    """Regenerate Blood on the Sand, or another example, from its log.

    \b
    sandlog demo
    sandlog demo --format html -o replay.html
    sandlog demo --list
    """
    logs, database = fixtures.logs(), open_repo(context, None).path
    if list_:
        deliver("".join(f"{each}\n" for each in logs), output, database)
        return
    if not (found := match(name, logs)):
        raise InputError(f"There is no example called {name}.", suggestion(name, logs, "examples"))
    engine = load(decoded(logs[found].name, logs[found].read_bytes())).engine
    _check_shape(format_, chances, only=only, round=round_, **{"as": who})
    if format_ is ReportFormat.html:
        deliver(_page(engine, True, chances), output, database)
        return
    columns = None if output else width()
    deliver(_written([engine], format_, columns, True, only, round_, who), output, database)


def _check_shape(format_: ReportFormat, chances: bool, **options: object) -> None:
    if chances and format_ is not ReportFormat.html:
        hint = "Add --format html. For the figures of one moment: sandlog simulate --at REF"
        raise InputError("Only the replay page charts the chances.", hint)
    given = [f"--{option}" for option, value in options.items() if value is not None]
    if given and format_ is ReportFormat.html:
        raise InputError(
            f"The replay page holds one whole fight, with every number, so it takes no {given[0]}.",
            "Use --format text, markdown or bbcode.",
        )


def _page(engine: Engine, lasting: bool, chances: bool) -> bytes:
    from sandlog.cli.web.page import replay_page
    from sandlog.commands.analysis.simulation.outlook import outlook

    weighed = None
    if chances:
        with progress_bar("Fighting") as advance:
            weighed = outlook(engine, advance)
    return replay_page(engine, lasting=lasting, outlook=weighed)


def _written(
    fights: list[Engine],
    format_: ReportFormat,
    columns: int | None,
    lasting: bool,
    only: ReportPart | None,
    round_: int | None,
    who: str | None,
) -> str:
    from sandlog.commands.review.writing import write_up
    from sandlog.projections.text.report import report as laid_out

    return laid_out(write_up(fights, who, lasting=lasting), format_, columns, only, round_)
