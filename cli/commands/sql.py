"""`sql`: a read-only query of the log file."""

from typing import Annotated, Any

import typer

from sandlog.cli.render.output import printable, write, write_json
from sandlog.cli.shell.options import Db, Json, fight_given, open_repo
from sandlog.events.storage.query import query


def sql(
    context: typer.Context,
    text: Annotated[str, typer.Argument(metavar="QUERY")],
    json: Json = False,
    db: Db = None,
    fight: Annotated[
        str | None, typer.Option("--fight", metavar="ID", help="Only this fight's rows.")
    ] = None,
) -> None:
    """Query the tables `fights` and `entries`, or the view `events`.

    Rows come out tab-separated under a header, or as a JSON list.

    \b
    sandlog sql "SELECT type, count(*) FROM events GROUP BY type"
    """
    repo = open_repo(context, db, fight)
    only = None if fight_given(context, fight) is None else repo.store.find(repo.fight)
    rows = (tuple(map(_plain, row)) for row in query(repo.path, text, only))
    if json:
        columns = next(rows)
        write_json([dict(zip(columns, row, strict=True)) for row in rows])
        return
    for row in rows:
        cells = ("" if cell is None else printable(str(cell)) for cell in row)
        if not write("\t".join(cells) + "\n"):
            return  # A query may have no end.


def _plain(cell: Any) -> Any:
    return cell.hex() if isinstance(cell, bytes) else cell
