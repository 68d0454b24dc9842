"""`play`: a whole fight at one prompt."""

import os
import sys
from typing import Annotated

import typer

from sandlog.cli.options import Db, FightId, open_repo


def play(
    context: typer.Context,
    strict: Annotated[
        bool, typer.Option("--strict", help="Stop at the first error, with its exit status.")
    ] = False,
    db: Db = None,
    fight: FightId = None,
) -> None:
    """Run a fight at a prompt, with completion and short forms.

    \b
    sandlog play
    sandlog play --fight 2
    sandlog play --strict < evening.txt
    """
    from sandlog.cli.prompt.commands import Commands
    from sandlog.cli.prompt.plain import Plain
    from sandlog.cli.prompt.repl import Repl

    repo, commands = open_repo(context, db, fight), Commands(context)
    plain = Plain()
    # Where it cannot redraw a line, prompt_toolkit echoes every key, a secret's too.
    if plain.attended and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
        from sandlog.cli.prompt.terminal import Terminal, echoing

        with echoing(False):
            Repl(repo, Terminal(), commands, strict=strict).run()
    else:
        Repl(repo, plain, commands, strict=strict).run()
