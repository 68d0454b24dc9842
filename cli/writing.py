"""Write-ups: of the current fight, of a file, or of a fight that ships with sandlog."""

from enum import StrEnum
from typing import Annotated

import typer

from sandlog import fixtures
from sandlog.cli.options import FILE_HELP, Db, FightId, Output, shelf_of
from sandlog.cli.output import deliver, say, warn, width, write
from sandlog.commands.notation.source import decoded, read_source
from sandlog.commands.script import load
from sandlog.events.errors import InputError
from sandlog.projections.spelling import match, suggestion


class Format(StrEnum):
    text = "text"
    markdown = "markdown"


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False)]


def report(
    context: typer.Context,
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help=FILE_HELP)] = None,
    format_: FormatOption = Format.text,
    output: Output = None,
    db: Db = None,
    fight: FightId = None,
) -> None:
    """Write a fight up: its mechanics, summaries and narration.

    \b
    sandlog report --format markdown -o ambush.md
    sandlog report ambush.jsonl
    """
    shelf = shelf_of(context, db, fight)
    if file is None:
        engine = shelf.read()
    else:
        engine, _, _, warnings = load(read_source(file), shelf.other_fight)
        warn(warnings)
    deliver(engine.report(format_, None if output else width()), output, shelf.path)


def demo(
    name: Annotated[str, typer.Argument(metavar="[NAME]")] = fixtures.FIRST,
    list_: Annotated[bool, typer.Option("--list", help="Name the fights.")] = False,
    format_: FormatOption = Format.text,
) -> None:
    """Regenerate Blood on the Sand, or another example, from its log.

    \b
    sandlog demo
    sandlog demo --list
    """
    logs = fixtures.logs()
    if list_:
        for each in logs:
            say(each)
        return
    if not (found := match(name, logs)):
        raise InputError(f"There is no example called {name}.", suggestion(name, logs, "examples"))
    engine = load(decoded(logs[found].name, logs[found].read_bytes())).engine
    write(engine.report(format_, width()))
