"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from sandlog.commands.shelf import Shelf
from sandlog.events import limits

Db = Annotated[
    str | None,
    typer.Option("--db", metavar="PATH", help="The log file. Default: $SANDLOG_DB, or sandlog.db."),
]
FightId = Annotated[
    str | None, typer.Option("--fight", metavar="ID", help="A fight other than the current one.")
]
As = Annotated[
    str | None, typer.Option("--as", metavar="WHO", help="Show only what this combatant may see.")
]
Json = Annotated[bool, typer.Option("--json", help="Write JSON.")]
Output = Annotated[
    str | None, typer.Option("--output", "-o", metavar="PATH", help="Write to this file.")
]
FILE_HELP = "A .fight script, a .jsonl export, or - for standard input."
File = Annotated[str, typer.Argument(metavar="FILE", help=FILE_HELP)]


def shelf_of(context: typer.Context, db: str | None, fight: str | None = None) -> Shelf:
    """Take `--db` and `--fight` from after the command's name or from before it."""
    outer_db, outer_fight = context.obj
    fight = outer_fight if fight is None else fight
    limits.check_text(fight or "")
    return Shelf(Path(db or outer_db or os.environ.get("SANDLOG_DB") or "sandlog.db"), fight)
