"""`state`, `log`, `why` and `sql`: commands that read a fight and change nothing."""

from contextlib import suppress
from typing import Any

import typer

from sandlog.cli.render.entries import show_line, show_waiting
from sandlog.cli.render.output import printable, warn, write, write_json
from sandlog.cli.shell.options import AS, JSON, argument, flag, open_repo, option
from sandlog.commands.engine.engine import Engine
from sandlog.commands.repository.series import predecessor, with_predecessor
from sandlog.commands.rules.rule import Refusal
from sandlog.events.storage.query import query
from sandlog.projections.views.log_filter import selected
from sandlog.projections.views.view import View


def state(
    context: typer.Context,
    at: str | None = option("--at REF", "As it stood after that entry."),
    who: str | None = AS,
    json: bool = JSON,
) -> None:
    """Show where the fight stands.

    \b
    sandlog state
    sandlog state --at first-blood --as Keendo --json
    """
    repo = open_repo(context)
    engine = repo.head()
    view = _view_at(engine, who, at) if at is not None else engine.view(who)
    if json:
        write_json(with_predecessor(repo, engine, view.state()))
        return
    from sandlog.cli.render.state_table import show_state

    show_state(view, predecessor(repo, engine))
    show_waiting(view)


def _view_at(engine: Engine, who: str | None, reference: str) -> View:
    """Give the view at an entry. The viewer may be a combatant whose `join` was undone."""
    from sandlog.commands.analysis.explain import find_as

    with suppress(Refusal):
        if who and not engine.replay.fight.called(who):
            return engine.view(who, engine.find(reference))
    return engine.view(who, find_as(engine.view(who), reference))


def log(
    context: typer.Context,
    everything: bool = flag("--all", "Show what was undone or amended too, and how."),
    concerning: str | None = option("--who WHO", "Only entries about this combatant."),
    round_: int | None = option("--round N", "Only this round, exchange or tick."),
    kind: str | None = option("--kind KIND", "Only entries with such an event, as `ruled`."),
    who: str | None = AS,
    json: bool = JSON,
) -> None:
    """Show the live line of play, entry by entry.

    \b
    sandlog log --all
    sandlog log --who Keendo --round 1 --kind damaged
    """
    engine = open_repo(context).read()
    view = engine.view(who)
    about = None if concerning is None else engine.known_to(view.viewer, concerning)
    lines = selected(view, everything, about, round_, kind)
    if json:
        write_json(list(lines))
        return
    line = None
    for line in lines:
        show_line(line)
    if line is None:
        warn(["No entry fits."])


def why(
    context: typer.Context,
    words: list[str] = argument("REF|NAME.FIELD|LINE", "An entry, a path of the state, or a line."),
    at: str | None = option("--at REF", "Judge LINE as if it had come after that entry."),
    who: str | None = AS,
    json: bool = JSON,
) -> None:
    """Show how an outcome came about, every change of one field, or whether a line is allowed.

    \b
    sandlog why finisher
    sandlog why Keendo.hp
    sandlog why "attack WM3 Admago charge" --at first-blood
    """
    from sandlog.cli.render.why import show_explanation
    from sandlog.commands.analysis.explain import ask_why

    repo = open_repo(context)
    explanation = ask_why(repo.read(), repo.line_of(words), who, at)
    if json:
        write_json(explanation)
    else:
        show_explanation(explanation)


def sql(context: typer.Context, text: str = argument("QUERY"), json: bool = JSON) -> None:
    """Query the tables `fights` and `entries`, or the view `events`.

    Rows come out tab-separated under a header, or as a JSON list. With --fight, they are only
    that fight's.

    \b
    sandlog sql "SELECT type, count(*) FROM events GROUP BY type"
    """
    repo = open_repo(context)
    only = None if context.obj.fight is None else repo.store.find(repo.fight)
    rows = (tuple(map(_plain, row)) for row in query(repo.path, text, only))
    if json:
        columns = next(rows)
        write_json([dict(zip(columns, row, strict=True)) for row in rows])
        return
    for row in rows:
        cells = ("" if cell is None else printable(str(cell)) for cell in row)
        if not write("\t".join(cells) + "\n"):
            return  # The pipe is closed, and the query may be infinite.


def _plain(cell: Any) -> Any:
    return cell.hex() if isinstance(cell, bytes) else cell
