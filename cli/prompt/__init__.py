"""`play`: a whole fight at one prompt."""

import os
import sys

import typer

from sandlog.cli.options import Db, FightId, open_repo, subcommands


def play(context: typer.Context, db: Db = None, fight: FightId = None) -> None:
    """Run a fight at a prompt, with completion and short forms.

    \b
    sandlog play
    sandlog play --fight 2
    """
    from sandlog.cli.prompt.plain import Plain
    from sandlog.cli.prompt.repl import Repl

    repo, outside = open_repo(context, db, fight), subcommands(context)
    plain = Plain()
    # Where it cannot redraw a line, prompt_toolkit echoes every key, a secret's too.
    if plain.attended and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
        from sandlog.cli.prompt.terminal import Terminal, without_echo

        with without_echo():
            Repl(repo, Terminal(), outside).run()
    else:
        Repl(repo, plain, outside).run()
