"""Arguments and options that several commands share, and opening the fight that they name."""

import os
from collections.abc import Callable
from contextlib import closing
from contextvars import ContextVar
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from sandlog.cli.render.output import warn
from sandlog.cli.shell.signals import close_on_exit_signal
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.source import read_source
from sandlog.commands.repository.fights import FightRepository, database_path
from sandlog.events import limits

if TYPE_CHECKING:
    from sandlog.commands.services.transfer import LoadedFight

fight_loader: ContextVar[Callable[[], Engine] | None] = ContextVar("at_hand", default=None)
"""Loads the command's fight, so that `main` can audit it after an unexpected error."""


def expand_home(typed: str) -> str:
    """Expand a leading `~/`. Windows' shells never do, and others do not after `--db=`."""
    return os.path.expanduser(typed) if typed.startswith(("~/", "~\\")) else typed  # noqa: PTH111


def file_argument(metavar: str) -> Any:
    help_ = "A .fight script, a .jsonl export, or - for standard input."
    return typer.Argument(metavar=metavar, parser=expand_home, help=help_)


Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH",
        parser=expand_home,
        help="The log file. Default: $SANDLOG_DB, or sandlog.db.",
    ),
]
FightId = Annotated[
    str | None, typer.Option("--fight", metavar="ID", help="A fight other than the current one.")
]
As = Annotated[
    str | None, typer.Option("--as", metavar="WHO", help="Show only what this combatant may see.")
]
Json = Annotated[bool, typer.Option("--json", help="Write JSON.")]
Output = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="PATH", parser=expand_home, help="Write to this file."),
]
Force = Annotated[
    bool,
    typer.Option("--force", help="Take a log that is unsound, or that adds more than answers."),
]
House = Annotated[
    list[str] | None,
    typer.Option(
        "--house",
        metavar="SETTINGS",
        help='House rules as a `house` line takes them, in quotes: "KEY=VALUE …".',
    ),
]
File = Annotated[str, file_argument("FILE")]
OptionalFile = Annotated[str | None, file_argument("[FILE]")]
Line = Annotated[list[str], typer.Argument(metavar="LINE", help="One argument, or several.")]
Ref = Annotated[str, typer.Argument(metavar="REF", help="An entry's number or label.")]


class GlobalOptions(NamedTuple):
    """The options given before the subcommand, and the fight that the prompt is playing."""

    db: str | None
    fight: str | None = None
    prompt_fight: str | None = None


def house_line(parts: list[str] | None) -> str | None:
    """Join the values of a repeated `--house` option."""
    return " ".join(parts) if parts else None


def load_from(repo: FightRepository, file: str | None) -> "LoadedFight":
    """Load the fight from a script or an export, or with no `file` from the database."""
    from sandlog.commands.services.transfer import load_fight  # `do` starts sooner without it.

    loaded = load_fight(repo, None if file is None else read_source(file))
    fight_loader.set(lambda: loaded.engine)
    return loaded


def open_repo(
    context: typer.Context, db: str | None, fight: str | None = None, file: str | None = None
) -> FightRepository:
    """Open the database. `--db` and `--fight` may come before or after the subcommand.

    `file` is the script or export that the command reads its fight from, if any.
    """
    if file is not None:
        warn_fight_ignored(context, fight, f"the fight is the one in {file}")
    global_options: GlobalOptions = context.obj
    fight = fight_given(context, fight)
    limits.check_text(fight or "")
    repo = FightRepository(database_path(db or global_options.db), fight)
    if fight is None and db is None:
        repo.fight = global_options.prompt_fight
    context.with_resource(close_on_exit_signal(repo.close))
    context.call_on_close(repo.close)
    fight_loader.set(lambda: _read_once(repo))
    return repo


def fight_given(context: typer.Context, fight: str | None) -> str | None:
    global_options: GlobalOptions = context.obj
    return global_options.fight if fight is None else fight


def warn_fight_ignored(context: typer.Context, fight: str | None, reason: str) -> None:
    if (given := fight_given(context, fight)) is not None:
        warn([f"--fight {given} makes no difference here: {reason}."])


def _read_once(repo: FightRepository) -> Engine:
    with closing(repo):
        return repo.read()
