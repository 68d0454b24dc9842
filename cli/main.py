"""The Typer app, and the one place where an exception becomes a message and an exit status."""

import os
import sys
import warnings

import typer
from typer.exceptions import TyperException

import sandlog
from sandlog.cli.render.output import fail, prepare_streams, show_progress, show_warning, write
from sandlog.cli.shell.command_group import COMMANDS, LazyGroup, usage_error
from sandlog.cli.shell.options import FIGHT, fight_loader, flag, warn_fight_ignored
from sandlog.commands.engine.progress import watcher
from sandlog.commands.rules.game import place_of
from sandlog.events.errors import GameFault, InputError, SandlogError, spelling

app = typer.Typer(
    name="sandlog",
    cls=LazyGroup,
    help="A referee's log of tabletop fights: play, undo, and write them up.",
    epilog="Start with `sandlog demo`, or `sandlog rules GAME` for a game's lines.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def _top(context: typer.Context, version: bool = flag("--version", "Show the version.")) -> None:
    name = context.invoked_subcommand
    if name and context.obj.fight is not None and FIGHT not in COMMANDS[name].params:
        warn_fight_ignored(context, f"`{name}` works on no one fight")
    if version or name is None:
        write(f"sandlog {sandlog.__version__}\n" if version else f"{context.get_help()}\n")
        raise typer.Exit


def main() -> None:
    prepare_streams()
    watcher.set(show_progress)
    spelling.set(lambda name, value: f"--{name} {value}".rstrip())
    with warnings.catch_warnings(action="default", category=GameFault):
        warnings.showwarning = show_warning  # type: ignore[assignment]
        sys.exit(_run())


def _run() -> int:
    try:
        # On Windows, Typer would expand ~, $ and * in every argument, and so in the log's text.
        status = app(standalone_mode=False, windows_expand_args=False)
    except SandlogError as error:
        return fail(error)
    except TyperException as error:
        return fail(usage_error(error))
    except (typer.Abort, KeyboardInterrupt):
        return 130
    except Exception as error:
        from sandlog.commands.audit.verdict import blame

        if (fight := fight_loader.get()) and (forged := blame(fight)):
            return fail(forged)
        if os.environ.get("SANDLOG_TRACEBACK"):
            raise
        hint = "This is a fault in sandlog or in a game. SANDLOG_TRACEBACK=1 shows where."
        return fail(
            InputError(f"Something unforeseen went wrong: {error!r}{place_of(error)}.", hint)
        )
    return status if isinstance(status, int) else 0
