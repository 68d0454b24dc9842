"""`export`, `import` and `backup`: copies of a fight, or of the whole file."""

from typing import get_args

import typer

from sandlog.cli.render.entries import show_stored
from sandlog.cli.render.output import already_stored, say, warn
from sandlog.cli.shell import options, output_file
from sandlog.cli.shell.options import argument, flag, open_repo, option
from sandlog.commands.notation.source import read_source
from sandlog.commands.services import transfer
from sandlog.events import jsonl
from sandlog.events.errors import InputError
from sandlog.events.storage.backup import check_replaceable, copy
from sandlog.events.storage.database import CorruptDatabase
from sandlog.projections.text.english import counted

_IMPORTED = "A .jsonl export, a .fight script, a .csv spreadsheet, or - for standard input."


def export(
    context: typer.Context,
    format_: transfer.ExportFormat | None = option(
        "--format", "Default: by -o's name, or jsonl.", case_sensitive=False
    ),
    secrets: bool = flag("--secrets", "Add what is still sealed, the dice seed too."),
    output: str | None = options.OUTPUT,
) -> None:
    """Write out a fight: every entry with its hash, or the live line as a script.

    \b
    sandlog export -o ambush.jsonl
    sandlog export --format fight
    """
    repo = open_repo(context)
    chosen = format_ or output_file.format_from_filename(output, get_args(transfer.ExportFormat))
    if chosen == "fight" and (output or "").lower().endswith(".jsonl"):
        raise InputError(f"A script called {output} could not be run.", "End its name in .fight")
    try:
        data = transfer.export(repo, chosen, secrets=secrets)
    except CorruptDatabase:
        if chosen == "fight":
            raise
        from sandlog.events.storage.salvage import salvage

        links = salvage(repo.store, repo.fight)
        output_file.write_output(b"".join(jsonl.write(links)), output, repo.path)
        without = " It holds no secrets." if secrets else ""
        raise CorruptDatabase(
            repo.path,
            f"the export stops after #{len(links)}, the last entry that could be read and verified",
            f"Import it into a new file.{without}",
        ) from None
    output_file.write_output(data, output, repo.path, secret=secrets)


def import_(
    context: typer.Context,
    file: str = argument("FILE", _IMPORTED, parser=options.expand_home),
    rules: str | None = option("--rules GAME", "Read a spreadsheet, as a bestiary of this game."),
    force: bool = options.FORCE,
) -> None:
    """Verify an export and store it, or make a bestiary of a spreadsheet.

    The same fight again changes nothing, a longer one extends it, and one that has diverged
    becomes a new fight. A fight that this file opened takes only picks and rolls without --force.

    \b
    sandlog import ambush.jsonl
    sandlog import monsters.csv --rules GAME
    """
    repo, source = open_repo(context), read_source(file)
    if rules is None:
        stored = transfer.store(repo, source, force=force)
        with already_stored():
            show_stored(stored)
        return
    made = transfer.store_bestiary(repo, source, rules)
    with already_stored():
        warn(made.warnings)
        combatants = counted(made.combatants, "combatant")
        say(f"Fight {made.fight}, {made.title}, is a bestiary of {combatants}.")
        say(f"To bring some into a fight: {made.example}")


def backup(
    context: typer.Context, target: str = argument("PATH", parser=options.expand_home)
) -> None:
    """Copy the whole file, secrets too, even while it is in use.

    It replaces an earlier backup of the same fights, and no other file.

    \b
    sandlog backup friday.db
    sandlog backup restored.db --db friday.db
    """
    store = open_repo(context).store
    with store.reading(), output_file.output_path(target, store.path) as real:
        if target == "-" or (real.exists() and not real.is_file()):
            raise InputError(f"{target} is not a file.", "Name one, like this: backup friday.db")
        check_replaceable(real, store)
        with output_file.atomic_write(real, secret=True) as draft:
            fights = copy(store, draft)
    entries = counted(sum(fight.entries for fight in fights), "entry", "entries")
    with already_stored():
        say(f"{target} now holds {counted(len(fights), 'fight')}, with {entries}.")
