"""Write-ups: of the current fight, of a file, or of a fight that ships with sandlog."""

from enum import StrEnum
from typing import Annotated

import typer

from sandlog import fixtures
from sandlog.cli.options import Db, FightId, OptionalFile, Output, engine_of, open_repo
from sandlog.cli.output import warn, width
from sandlog.cli.saving import deliver
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.source import decoded
from sandlog.commands.review.importing import load
from sandlog.events.errors import InputError
from sandlog.projections.spelling import match, suggestion


class ReportFormat(StrEnum):
    text = "text"
    markdown = "markdown"
    html = "html"


FormatOption = Annotated[ReportFormat, typer.Option("--format", case_sensitive=False)]


def report(
    context: typer.Context,
    file: OptionalFile = None,
    format_: FormatOption = ReportFormat.text,
    output: Output = None,
    db: Db = None,
    fight: FightId = None,
) -> None:
    """Write a fight up: its mechanics, summaries and narration. As HTML, it is a replay.

    \b
    sandlog report --format markdown -o ambush.md
    sandlog report --format html -o ambush.html
    sandlog report ambush.jsonl
    """
    from sandlog.commands.review.forgery import warnings_about

    repo = open_repo(context, db, fight, file)
    engine, lasting = engine_of(repo, file)
    warn(warnings_about(engine) if lasting else ())
    deliver(_written(engine, format_, None if output else width(), lasting), output, repo.path)


def demo(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="[NAME]")] = fixtures.FIRST,
    list_: Annotated[bool, typer.Option("--list", help="Name the fights.")] = False,
    format_: FormatOption = ReportFormat.text,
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
    deliver(_written(engine, format_, None if output else width(), True), output, database)


def _written(
    engine: Engine, format_: ReportFormat, columns: int | None, lasting: bool
) -> str | bytes:
    from sandlog.projections.text.report import report as laid_out
    from sandlog.projections.text.writeup import compose

    if format_ is ReportFormat.html:
        from sandlog.cli.web.page import replay_page

        return replay_page(engine, lasting=lasting)
    return laid_out(
        compose(engine.replay, engine.fingerprint if lasting else None), format_, columns
    )
