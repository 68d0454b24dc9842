"""`backup`: a safe copy of the whole file."""

from typing import Annotated

import typer

from sandlog.cli.render.output import already_stored, say
from sandlog.cli.shell.arguments import path
from sandlog.cli.shell.options import Db, open_repo
from sandlog.cli.shell.saving import replacing, saving
from sandlog.events.errors import InputError
from sandlog.events.storage.backup import check_replaceable, copy
from sandlog.projections.text.english import counted


def backup(
    context: typer.Context,
    target: Annotated[str, typer.Argument(metavar="PATH", parser=path)],
    db: Db = None,
) -> None:
    """Copy the whole file, secrets too, even while it is in use.

    It replaces an earlier backup of the same fights, and no other file.

    \b
    sandlog backup friday.db
    sandlog backup restored.db --db friday.db
    """
    store = open_repo(context, db).store
    with store.reading(), saving(target, store.path) as real:
        if target == "-" or (real.exists() and not real.is_file()):
            raise InputError(f"{target} is not a file.", "Name one, like this: backup friday.db")
        check_replaceable(real, store)
        with replacing(real, secret=True) as draft:
            fights = copy(store, draft)
    entries = counted(sum(fight.entries for fight in fights), "entry", "entries")
    with already_stored():
        say(f"{target} now holds {counted(len(fights), 'fight')}, with {entries}.")
