"""Fights in and out of the file, as JSON Lines or as a script."""

from enum import StrEnum
from typing import Annotated

import typer

from sandlog.cli.echo import announce
from sandlog.cli.options import Db, FightId, File, Output, open_repo
from sandlog.cli.output import already_stored, warn
from sandlog.cli.saving import deliver
from sandlog.commands.engine.script import check_size
from sandlog.commands.notation.source import SourceFile, read_source
from sandlog.commands.review.exporting import export_jsonl, export_script
from sandlog.commands.review.importing import store_file
from sandlog.events import jsonl
from sandlog.events.errors import InputError
from sandlog.events.storage.database import CorruptDatabase


class ExportFormat(StrEnum):
    jsonl = "jsonl"
    fight = "fight"


def export(
    context: typer.Context,
    format_: Annotated[
        ExportFormat, typer.Option("--format", case_sensitive=False)
    ] = ExportFormat.jsonl,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Add what is still sealed, the dice seed too.")
    ] = False,
    output: Output = None,
    db: Db = None,
    fight: FightId = None,
) -> None:
    """Write out a fight: every entry with its hash, or the live line as a script.

    \b
    sandlog export -o ambush.jsonl
    sandlog export --format fight
    """
    repo = open_repo(context, db, fight)
    if format_ is ExportFormat.fight:
        script = export_script(repo.read(), secrets, warn)
        deliver(script.encode(), output, repo.path)
        _warn_of_limits(script)
        return
    try:
        data = export_jsonl(repo, secrets)
    except CorruptDatabase:
        from sandlog.events.storage.salvage import salvage

        links = salvage(repo.store, repo.fight)
        deliver(b"".join(jsonl.write(links)), output, repo.path)
        without = " It holds no secrets." if secrets else ""
        raise CorruptDatabase(
            repo.path,
            f"the export stops after #{len(links)}, the last entry that could be read and verified",
            f"Import it into a new file.{without}",
        ) from None
    deliver(data, output, repo.path)


def _warn_of_limits(script: str) -> None:
    """Each engine roll becomes a line, so the script of a very long fight can pass a limit."""
    try:
        check_size(SourceFile("the script", script))
    except InputError as error:
        warn([f"This script cannot be run again. {error.message} A JSONL export can be imported."])


def import_(context: typer.Context, file: File, db: Db = None) -> None:
    """Verify an export, and store it.

    The same fight again changes nothing, a longer one extends it, and one that has diverged
    becomes a new fight.

    \b
    sandlog import ambush.jsonl
    """
    stored = store_file(open_repo(context, db), read_source(file))
    with already_stored():
        announce(stored)
