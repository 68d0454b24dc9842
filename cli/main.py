"""The command line as a whole, and the one place where a failure becomes a message."""

import os
import sys
from typing import Annotated

import typer
from typer.exceptions import TyperException

import sandlog
from sandlog.cli.catalogue import Catalogue
from sandlog.cli.options import Db, FightId
from sandlog.cli.output import fail, prepare_streams, show_progress, write
from sandlog.commands.progress import watcher
from sandlog.events.errors import InputError, SandlogError

app = typer.Typer(
    name="sandlog",
    cls=Catalogue,
    help="A referee's log of tabletop fights: play, undo, and write them up.",
    epilog="Start with `sandlog demo`, or `sandlog rules GAME` for a game's lines.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context,
    db: Db = None,
    fight: FightId = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    context.obj = (db, fight)
    if version or context.invoked_subcommand is None:
        print(f"sandlog {sandlog.__version__}" if version else context.get_help())
        raise typer.Exit


def main() -> None:
    prepare_streams()
    watcher.set(show_progress)
    sys.exit(_run())


def _run() -> int:
    try:
        status = app(standalone_mode=False)
        write("")  # What Typer printed is flushed as carefully as our own output.
    except SandlogError as error:
        return fail(error)
    except TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "sandlog")
        return fail(InputError(error.format_message(), f"`{command} --help` shows how to use it."))
    except (typer.Abort, KeyboardInterrupt):
        return 130
    except SystemExit as leaving:
        if not isinstance(leaving.__context__, BrokenPipeError):
            raise
        return 0  # Typer would give 1 when nobody reads its help.
    except Exception as error:
        if os.environ.get("SANDLOG_TRACEBACK"):
            raise
        hint = "This is a fault in sandlog or in a game. SANDLOG_TRACEBACK=1 shows where."
        return fail(InputError(f"Something unforeseen went wrong: {error!r}.", hint))
    return status if isinstance(status, int) else 0
