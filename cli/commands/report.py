"""`report` and `demo`: write-ups of a stored fight, a file, or a bundled example."""

from contextlib import nullcontext
from typing import Any, get_args

import typer

from sandlog import fixtures
from sandlog.cli.render.output import progress_bar, warn, width
from sandlog.cli.shell.options import AS, FILE, OUTPUT, argument, flag, load_from, open_repo, option
from sandlog.cli.shell.output_file import format_from_filename, write_output
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.source import decoded
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.services import reporting
from sandlog.commands.services.reporting import ReportFormat, ReportOptions, ReportPart
from sandlog.commands.services.transfer import LoadedFight, load_fight
from sandlog.events.errors import InputError
from sandlog.projections.text.spelling import match, suggestion

_FORMAT = option("--format", "Default: by -o's name, or text.", case_sensitive=False)
_ONLY = option("--only", "Leave out the other part.", case_sensitive=False)
_ROUND = option("--round N", "Only this round, exchange or run of ticks.")
_CHANCES = flag("--chances", "In the replay, chart each side's chance of winning.")


def report(
    context: typer.Context,
    file: str | None = FILE,
    format_: ReportFormat | None = _FORMAT,
    only: ReportPart | None = _ONLY,
    round_: int | None = _ROUND,
    who: str | None = AS,
    series: bool = flag("--series", "Begin with the fights that this one comes after."),
    chances: bool = _CHANCES,
    force: bool = flag("--force", "Write up a log that is unsound, and mark it so."),
    output: str | None = OUTPUT,
) -> None:
    """Write a fight up: its mechanics, summaries and narration. As HTML, it is a replay.

    \b
    sandlog report -o ambush.md
    sandlog report --format bbcode --round 2 --as Admago
    sandlog report --series --only narration
    sandlog report --chances -o ambush.html
    sandlog report ambush.jsonl
    """
    repo = open_repo(context, file)
    chosen = format_ or format_from_filename(output, get_args(ReportFormat))
    options = ReportOptions(chosen, only, round_, who, series, chances, force)
    _write(repo, load_from(repo, file), options, output, file)


def demo(
    context: typer.Context,
    name: str = argument("[NAME]", default=fixtures.FIRST),
    list_: bool = flag("--list", "Name the fights."),
    format_: ReportFormat | None = _FORMAT,
    only: ReportPart | None = _ONLY,
    round_: int | None = _ROUND,
    who: str | None = AS,
    chances: bool = _CHANCES,
    output: str | None = OUTPUT,
) -> None:
    """Regenerate Blood on the Sand, or another example, from its log.

    \b
    sandlog demo
    sandlog demo -o replay.html
    sandlog demo --list
    """
    logs, repo = fixtures.logs(), open_repo(context)
    if list_:
        write_output("".join(f"{each}\n" for each in logs), output, repo.path)
        return
    if not (found := match(name, logs)):
        raise InputError(f"There is no example called {name}.", suggestion(name, logs, "examples"))
    loaded = load_fight(repo, decoded(logs[found].name, logs[found].read_bytes()))
    chosen = format_ or format_from_filename(output, get_args(ReportFormat))
    options = ReportOptions(chosen, only, round_, who, chances=chances)
    _write(repo, loaded, options, output)


def _replay_page(engine: Engine, **options: Any) -> bytes:
    from sandlog.cli.web.page import replay_page  # Its templates are slow to import.

    return replay_page(engine, **options)


def _write(
    repo: FightRepository,
    loaded: LoadedFight,
    options: ReportOptions,
    output: str | None,
    file: str | None = None,
) -> None:
    options = options._replace(width=None if output else width())
    with progress_bar("Fighting") if options.chances else nullcontext() as advance:
        text, warnings = reporting.report(repo, loaded, options, _replay_page, advance)
    warn(warnings)
    # The page declares UTF-8, so bypass the terminal's encoding.
    data = text.encode() if options.format == "html" else text
    write_output(data, output, repo.path, source=file)
