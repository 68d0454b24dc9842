"""`play`: a whole fight at one prompt."""

import sys

import typer

from sandlog.cli.options import Db, FightId, shelf_of


def play(context: typer.Context, db: Db = None, fight: FightId = None) -> None:
    """Run a fight at a prompt, with completion and short forms.

    \b
    sandlog play
    sandlog play < lines.txt
    """
    from sandlog.cli.prompt.desk import Desk, Piped

    shelf = shelf_of(context, db, fight)
    if sys.stdin.isatty() and sys.stdout.isatty():
        from sandlog.cli.prompt.terminal import Terminal

        Desk(shelf, Terminal()).run()
    else:
        Desk(shelf, Piped()).run()
