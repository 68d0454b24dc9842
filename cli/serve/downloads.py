"""A fight as a file to keep: its log, its replay and its write-up."""

import re
from contextlib import closing
from typing import NamedTuple
from urllib.parse import quote

from starlette.responses import Response

from sandlog.cli.serve.bodies import ExportQuery, ReplayQuery, ReportQuery
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.repository.series import series_ending_with
from sandlog.commands.review.exporting import export_jsonl, export_script
from sandlog.commands.seats.evening import repository_of
from sandlog.commands.seats.permission import check_referee, viewer_of
from sandlog.commands.seats.table import Table
from sandlog.commands.services.reporting import write_up
from sandlog.events.storage.seats import Seat
from sandlog.projections.text.report import report as laid_out

_SUFFIXES = {"text": "txt", "markdown": "md", "bbcode": "bbcode.txt"}
_LONGEST_NAME = 60


class Download(NamedTuple):
    name: str
    content: bytes

    def response(self) -> Response:
        """Never as HTML: a replay's script must not run where it could read the link."""
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(self.name)}"}
        return Response(self.content, headers=headers, media_type="text/plain")


def export(table: Table, seat: Seat, asked: ExportQuery) -> Download:
    with closing(repository_of(table, seat, asked.fight, whole=True)) as repo:
        if asked.format == "fight":
            return _file(repo, "fight", export_script(repo.read(), with_secrets=False).encode())
        return _file(repo, "jsonl", export_jsonl(repo, with_secrets=False))


def replay(table: Table, seat: Seat, asked: ReplayQuery) -> Download:
    from sandlog.cli.web.page import replay_page  # The server starts sooner without them.
    from sandlog.commands.analysis.simulation.outlook import outlook

    if asked.chances:
        check_referee(seat, "simulate the fight")
    with closing(repository_of(table, seat, asked.fight, whole=True)) as repo:
        engine = repo.read()
        weighed = outlook(engine, lambda *_: None) if asked.chances else None
        return _file(repo, "html", replay_page(engine, outlook=weighed))


def report(table: Table, seat: Seat, asked: ReportQuery) -> Download:
    """It is written as the seat saw the fight, and so is never shut."""
    if asked.series:
        check_referee(seat, "write up a series")
    with closing(repository_of(table, seat, asked.fight, whole=False)) as repo:
        fights = series_ending_with(repo, repo.read()) if asked.series else [repo.read()]
        # The count and the fingerprint at its foot would tell of a roll made out of sight.
        written = write_up(fights, viewer_of(seat), lasting=seat.role == "referee")
        text = laid_out(written, asked.format, None, asked.only, asked.round)
        return _file(repo, _SUFFIXES[asked.format], text.encode())


def _file(repo: FightRepository, suffix: str, content: bytes) -> Download:
    title = repo.store.opened(repo.pin()).title
    stem = re.sub(r"\W+", "-", title.lower())[:_LONGEST_NAME].strip("-") or "fight"
    return Download(f"{stem}.{suffix}", content)
