"""Fights in and out of the file, as JSON Lines or as a script."""

from contextlib import suppress
from enum import StrEnum
from typing import Annotated

import typer

from sandlog.cli.options import Db, FightId, File, Output, shelf_of
from sandlog.cli.output import deliver, say, warn
from sandlog.commands.notation.source import read_source
from sandlog.commands.shelf import Stored
from sandlog.events import jsonl
from sandlog.events.database import Damaged
from sandlog.projections.english import counted


class Format(StrEnum):
    jsonl = "jsonl"
    fight = "fight"


def export(
    context: typer.Context,
    format_: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.jsonl,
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
    shelf = shelf_of(context, db, fight)
    if format_ is Format.fight:
        from sandlog.commands.transcript import transcript

        deliver(transcript(shelf.read(), secrets).encode(), output, shelf.path)
        return
    from sandlog.events.salvage import salvage

    # This needs no game, and saves what it can from a damaged file.
    with suppress(Damaged):
        shelf.pin()
    links, whole = salvage(shelf.store, shelf.fight)
    sealed = shelf.read().unrevealed() if secrets and whole else []
    deliver(b"".join(jsonl.write(links, sealed)), output, shelf.path)
    if not whole:
        raise Damaged(
            shelf.path,
            f"the export stops after #{len(links)}, the last entry that could be read and verified",
            f"Import it into a new file.{' It holds no secrets.' * secrets}",
        )


def import_(context: typer.Context, file: File, db: Db = None) -> None:
    """Verify an export, and store it.

    The same fight again changes nothing, a longer one extends it, and one that has diverged
    becomes a new fight.

    \b
    sandlog import ambush.jsonl
    """
    announce(shelf_of(context, db).add(read_source(file)))


def announce(stored: Stored) -> None:
    engine = stored.ran.engine
    fight = f"Fight {stored.fight}, {engine.replay.fight.title},"
    entries = counted(len(engine.links), "entry", "entries")
    warn(stored.ran.warnings)
    match stored.change:
        case "new":
            say(f"{fight} is stored with {entries}, and is now the current fight.")
        case "extended":
            say(f"{fight} now has {entries}.")
        case "unchanged":
            say(f"{fight} holds all of that already. To select it: sandlog use {stored.fight}")
