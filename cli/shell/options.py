"""Arguments and options that several commands share, and opening the fight that they name."""

import os
from collections.abc import Callable
from contextlib import closing
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple

import typer
from typer.core import TyperOption

from sandlog.cli.render.output import warn
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.source import read_source
from sandlog.commands.repository.fights import FightRepository, database_path
from sandlog.events import limits
from .signals import close_on_exit_signal

if TYPE_CHECKING:
    from sandlog.commands.services.transfer import LoadedFight

fight_loader: ContextVar[Callable[[], Engine] | None] = ContextVar("at_hand", default=None)
"""Loads the command's fight, so that `main` can audit it after an unexpected error."""


def expand_home(typed: str) -> str:
    """Expand a leading `~/`. Windows' shells never do, and others do not after `--db=`."""
    return os.path.expanduser(typed) if typed.startswith(("~/", "~\\")) else typed  # noqa: PTH111


def flag(name: str, help_: str) -> Any:
    return typer.Option(False, name, help=help_)


def option(usage: str, help_: str, default: object = None, **settings: Any) -> Any:
    """Declare an option by its usage, such as `--output -o PATH`."""
    names = [word for word in usage.split() if word.startswith("-")]
    metavar = " ".join(usage.split()[len(names) :]) or None
    return typer.Option(default, *names, metavar=metavar, help=help_, **settings)


def argument(metavar: str, help_: str | None = None, default: object = ..., **settings: Any) -> Any:
    return typer.Argument(default, metavar=metavar, help=help_, **settings)


def file_argument(metavar: str, default: object = ...) -> Any:
    help_ = "A .fight script, a .jsonl export, or - for standard input."
    return argument(metavar, help_, default, parser=expand_home)


AS = option("--as WHO", "Show only what this combatant may see.")
RULING = option("--ruling WHY", "Give fresh dice, or let typed ones be corrected, for this reason.")
JSON = flag("--json", "Write JSON.")
OUTPUT = option("--output -o PATH", "Write to this file.", parser=expand_home)
FORCE = flag("--force", "Take a log that is unsound, or that adds more than answers.")
HOUSE = option(
    "--house SETTINGS", 'House rules as a `house` line takes them, in quotes: "KEY=VALUE …".'
)
FILE = file_argument("[FILE]", None)
LINE = argument("LINE", "One argument, or several.")
REF = argument("REF", "An entry's number or label.")


class Scope(NamedTuple):
    """A command's `--db` and `--fight`, and the repository of the prompt that runs it, if any."""

    db: str | None = None
    fight: str | None = None
    prompt: FightRepository | None = None


def _narrow(context: typer.Context, given: TyperOption, value: str | None) -> None:
    context.obj = context.obj or Scope()
    if given is DB and value:
        context.obj = context.obj._replace(db=expand_home(value))
    elif given is FIGHT and value is not None:
        context.obj = context.obj._replace(fight=value)


def _scope_option(name: str, metavar: str, help_: str) -> TyperOption:
    return TyperOption(
        param_decls=[name], metavar=metavar, help=help_, callback=_narrow, expose_value=False
    )


DB = _scope_option("--db", "PATH", "The log file. Default: $SANDLOG_DB, or sandlog.db.")
FIGHT = _scope_option("--fight", "ID", "Work on this fight, by its id or its title.")


def house_line(parts: list[str] | None) -> str | None:
    """Join the values of a repeated `--house` option."""
    return " ".join(parts) if parts else None


def load_from(repo: FightRepository, file: str | None) -> "LoadedFight":
    """Load the fight from a script or an export, or with no `file` from the database."""
    from sandlog.commands.services.transfer import load_fight  # `do` starts sooner without it.

    loaded = load_fight(repo, None if file is None else read_source(file))
    fight_loader.set(lambda: loaded.engine)
    return loaded


def open_repo(context: typer.Context, file: str | None = None) -> FightRepository:
    """Open the database. `file` is a script or an export that holds the command's fight."""
    if file is not None:
        warn_fight_ignored(context, f"the fight is the one in {file}")
    db, fight, prompt = context.obj
    limits.check_text(fight or "")
    if prompt and db is None:
        db, fight = str(prompt.path), prompt.fight if fight is None else fight
    repo = FightRepository(database_path(db), fight)
    context.with_resource(close_on_exit_signal(repo.close))
    context.call_on_close(repo.close)
    fight_loader.set(lambda: _read_once(repo))
    return repo


def warn_fight_ignored(context: typer.Context, reason: str) -> None:
    if context.obj.fight is not None:
        warn([f"--fight {context.obj.fight} makes no difference here: {reason}."])


def _read_once(repo: FightRepository) -> Engine:
    with closing(repo):
        return repo.read()
