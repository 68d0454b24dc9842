"""Commands that show a fight and change nothing."""

from typing import Annotated

import typer

from sandlog.cli.echo import show_line, show_waiting
from sandlog.cli.options import As, Db, FightId, Json, shelf_of
from sandlog.cli.output import write_json


def state(
    context: typer.Context,
    who: As = None,
    json: Json = False,
    db: Db = None,
    fight: FightId = None,
) -> None:
    """Show where the fight stands.

    \b
    sandlog state
    sandlog state --as Keendo --json
    """
    view = shelf_of(context, db, fight).read().view(who)
    if json:
        write_json(view.state())
        return
    from sandlog.cli.board import show_board

    show_board(view)
    show_waiting(view)


def log(
    context: typer.Context,
    everything: Annotated[
        bool, typer.Option("--all", help="Show what was undone too, and the undoing.")
    ] = False,
    who: As = None,
    json: Json = False,
    db: Db = None,
    fight: FightId = None,
) -> None:
    """Show the live line of play, entry by entry.

    \b
    sandlog log --all
    """
    engine = shelf_of(context, db, fight).read()
    lines = engine.view(who).log(everything)
    if json:
        write_json(list(lines))
        return
    for line in lines:
        show_line(line, "  (undone)" * engine.replay.history.is_undone(line.seq))
