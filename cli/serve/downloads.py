"""The download routes: a fight's log, replay page and write-up."""

import re
from contextlib import closing
from urllib.parse import quote

from starlette.responses import Response

from sandlog.cli.serve.schemas import ExportQuery, ReplayQuery, ReportQuery
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.seats.fight_list import as_seen, repository_of
from sandlog.commands.seats.permission import ASK, check_referee
from sandlog.commands.seats.table import Table
from sandlog.commands.services import reporting, transfer
from sandlog.commands.services.reporting import ReportOptions
from sandlog.commands.services.transfer import LoadedFight
from sandlog.events.errors import CheckFailed
from sandlog.events.storage.seats import Seat
from sandlog.projections.state.fight import REFEREE

_SUFFIXES = {"text": "txt", "markdown": "md", "bbcode": "bbcode.txt", "html": "html"}
_LONGEST_NAME = 60


def export(table: Table, seat: Seat, query: ExportQuery) -> Response:
    with closing(repository_of(table, seat, query.fight, whole=True)) as repo:
        return _attachment(repo, query.format, transfer.export(repo, query.format))


def replay(table: Table, seat: Seat, query: ReplayQuery) -> Response:
    if query.chances:
        check_referee(seat, "simulate the fight")
    options = ReportOptions("html", chances=query.chances, force=query.force)
    return _write_up(table, seat, query.fight, options, whole=query.whole)


def report(table: Table, seat: Seat, query: ReportQuery) -> Response:
    if query.series:
        check_referee(seat, "write up a series")
    options = ReportOptions(
        query.format, query.only, query.round, series=query.series, force=query.force
    )
    return _write_up(table, seat, query.fight, options, whole=False)


def _write_up(
    table: Table, seat: Seat, fight: int | None, options: ReportOptions, *, whole: bool
) -> Response:
    """Write up the `whole` fight, which needs its log opened, or what this seat saw of it."""
    from sandlog.cli.web.page import replay_page  # The server starts sooner without it.

    if options.force:
        check_referee(seat, "write up a forged log")
    with closing(repository_of(table, seat, fight, whole=whole)) as repo:
        engine, viewer = (repo.read(), REFEREE) if whole else as_seen(table, seat, repo)
        loaded, options = LoadedFight(engine), options._replace(viewer=viewer)
        try:
            text = reporting.report(repo, loaded, options, replay_page).value
        except CheckFailed:
            if seat.role == "referee":
                raise
            # The reason could quote an entry that the seat has not seen.
            raise CheckFailed("This log fails its audit, so it is not written up.", ASK) from None
        return _attachment(repo, _SUFFIXES[options.format], text.encode())


def _attachment(repo: FightRepository, suffix: str, content: bytes) -> Response:
    """Send as an attachment, never as HTML: a replay's script could then read the token."""
    title = repo.store.listing(repo.pin()).title
    stem = re.sub(r"\W+", "-", title.lower())[:_LONGEST_NAME].strip("-") or "fight"
    name = quote(f"{stem}.{suffix}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(content, headers=headers, media_type="text/plain")
