"""Fights in and out of the file, as JSON Lines or as a script."""

from enum import StrEnum
from typing import Annotated

import typer

from sandlog.cli.options import Db, FightId, File, Output, shelf_of
from sandlog.cli.output import already_stored, say, warn
from sandlog.cli.saving import deliver
from sandlog.commands.engine.script import check_size
from sandlog.commands.notation.source import Source, read_source
from sandlog.commands.repository.fights import Shelf, Stored
from sandlog.events import jsonl
from sandlog.events.chain import Link
from sandlog.events.errors import InputError
from sandlog.events.storage.database import Damaged
from sandlog.projections.text.english import counted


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
        from sandlog.commands.review.exporting import transcript

        script = transcript(shelf.read(), secrets)
        deliver(script.encode(), output, shelf.path)
        _warn_of_limits(script)
        return
    try:
        data = _whole(shelf, secrets)
    except Damaged:
        from sandlog.events.storage.salvage import salvage

        links = salvage(shelf.store, shelf.fight)
        deliver(b"".join(jsonl.write(links)), output, shelf.path)
        without = " It holds no secrets." if secrets else ""
        raise Damaged(
            shelf.path,
            f"the export stops after #{len(links)}, the last entry that could be read and verified",
            f"Import it into a new file.{without}",
        ) from None
    deliver(data, output, shelf.path)


def _warn_of_limits(script: str) -> None:
    """Each engine roll becomes a line, so the script of a very long fight can pass a limit."""
    try:
        check_size(Source("the script", script))
    except InputError as error:
        warn([f"This script cannot be run again. {error.message} A JSONL export can be imported."])


def _whole(shelf: Shelf, secrets: bool) -> bytes:
    """Without the secrets, this needs no game."""
    with shelf.store.reading() as store:
        fight = store.opened(shelf.pin())
        batches = store.batches(fight.id, 0, fight.entries)
        links = (link for batch in batches for link in map(Link, *batch))
        return b"".join(jsonl.write(links, shelf.read().unrevealed() if secrets else ()))


def import_(context: typer.Context, file: File, db: Db = None) -> None:
    """Verify an export, and store it.

    The same fight again changes nothing, a longer one extends it, and one that has diverged
    becomes a new fight.

    \b
    sandlog import ambush.jsonl
    """
    stored = shelf_of(context, db).add(read_source(file))
    with already_stored():
        announce(stored)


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
