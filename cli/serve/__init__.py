"""`serve`: a web server for the table, with a page for each seat."""

from collections.abc import Iterator
from contextlib import closing

import typer

from sandlog.cli.render.output import already_stored, say, warn
from sandlog.cli.shell.options import open_repo, option
from sandlog.commands.engine.engine import Engine
from sandlog.commands.rules.value_types import word
from sandlog.commands.seats import seating
from sandlog.events import limits
from sandlog.events.errors import InputError
from sandlog.events.storage.database import NoDatabase
from sandlog.events.storage.seats import Seat, last_served
from sandlog.projections.text.english import listed


def serve(
    context: typer.Context,
    host: str = option("--host ADDRESS", "Where to listen. 0.0.0.0 lets phones in.", "127.0.0.1"),
    port: int = option("--port N", "0 takes any free port.", 8420, min=0, max=65535),
    seats: list[str] | None = option("--seat NAME=WHO,…", "Let one player have these combatants."),
    withdraw: list[str] | None = option(
        "--withdraw NAME", "Replace a seat's link with a new one, and do not serve."
    ),
) -> None:
    """Let each player join the fight from a browser of their own.

    With no fight yet, the referee's page opens one.

    \b
    sandlog serve --host 0.0.0.0 --seat Ana=Admago,Deal
    sandlog serve --withdraw Ana
    """
    from sandlog.commands.seats.table import Table
    from . import server

    table = Table(repo := open_repo(context))
    named = repo.fight is not None
    try:
        before = table.catch_up()
        # Resume the last served fight: the current one may be in preparation, and secret.
        if not (named or before) and (served := last_served(repo.store)):
            repo.go_to(str(served))
            before = (table := Table(repo)).catch_up()
            say(
                f"The table stays at “{table.engine.replay.fight.title}”. "
                "The referee's page can bring it to the current fight."
            )
    except NoDatabase:
        if named or seats or withdraw:
            raise

    def edit_seats(now: list[Seat]) -> list[Seat]:
        return _edited_seats(table.engine, seats or [], withdraw or [], now)

    if withdraw:
        table.update_seats(edit_seats)
        with already_stored():
            say(f"Withdrawn: {listed(withdraw)}. `serve` and the referee's page show the new link.")
        return
    with closing(server.listen(host, port)) as listener:
        if table.fight:
            table.update_seats(edit_seats)
            warn(_link_warnings(before, table.seats))
        server.run(table, listener, host)


def _edited_seats(
    engine: Engine, wanted: list[str], gone: list[str], seats: list[Seat]
) -> list[Seat]:
    given: set[str] = set()
    for text in wanted:
        limits.check_text(text)
        name, equals, names = text.partition("=")
        if not equals:
            raise InputError(f"--seat {text} names no combatant.", f"Write --seat {text}=WHO,WHO")
        combatants = [engine.combatant(who) for who in names.replace(",", " ").split()]
        if twice := given.intersection(combatants):
            raise InputError(f"{min(twice)} is given two seats.", "Keep the one that you mean.")
        given.update(combatants)
        seats = seating.assigned(seats, word("seat").read(name.strip()), combatants)
    for name in gone:
        seats = seating.withdrawn(seats, name)
    return seats


def _link_warnings(before: list[Seat], after: list[Seat]) -> Iterator[str]:
    """Warn of changes to links that may already have been handed out."""
    now = {seat.token: seat.combatants for seat in after}
    for seat in before:
        if seat.token not in now:
            yield f"The seat {seat.name} is gone, and its link opens nothing."
        elif now[seat.token] != seat.combatants:
            yield f"Whoever holds the link of {seat.name} now plays {listed(now[seat.token])}."
