"""The write-up of a fight or of a whole series, and the replay page."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, get_args

from sandlog.commands.audit.verdict import caution, check_sound
from sandlog.commands.engine.engine import Engine
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.repository.series import series_ending_with
from sandlog.commands.rules.value_types import one_of
from sandlog.events.errors import InputError, option
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.text.spelling import match
from sandlog.projections.writeup.compose import WriteUp, compose
from sandlog.projections.writeup.report import report as render
from . import Result
from .stats import damage_in
from .transfer import LoadedFight

if TYPE_CHECKING:
    from sandlog.commands.analysis.simulation.win_chances import WinChances

ReportFormat = Literal["text", "markdown", "bbcode", "discord", "html"]
ReportPart = Literal["mechanics", "narration"]


class ReportOptions(NamedTuple):
    format: str = "text"
    only: str | None = None
    round: int | None = None
    viewer: str | Viewer | None = None
    series: bool = False
    chances: bool = False
    force: bool = False
    """Write up an unsound log anyway, with a caution."""
    width: int | None = None


class PageWriter(Protocol):
    """Renders the replay page. The caller supplies it, because the templates are in `cli`."""

    def __call__(
        self,
        engine: Engine,
        *,
        viewer: Viewer,
        caution: str,
        lasting: bool,
        outlook: "WinChances | None",
    ) -> bytes: ...


def report(
    repo: FightRepository,
    loaded: LoadedFight,
    options: ReportOptions,
    page: PageWriter,
    advance: Callable[[int, int], None] | None = None,
) -> Result[str]:
    """Write up a fight. `advance` is the progress callback of the simulations for `chances`."""
    engine, lasting = loaded.engine, loaded.is_log
    options = _checked(options, viewer := engine.view(options.viewer).viewer)
    fights = series_ending_with(repo, engine) if options.series else [engine]
    cautions = [
        caution(check_sound(repo, each, force=options.force))
        if lasting or each is not engine
        else ""
        for each in fights
    ]
    if options.format == "html":
        chances = None
        if options.chances:
            # Few reports need the simulator.
            from sandlog.commands.analysis.simulation.win_chances import estimate_win_chances

            chances = estimate_win_chances(engine, advance or (lambda _done, _whole: None))
        html = page(engine, viewer=viewer, caution=cautions[0], lasting=lasting, outlook=chances)
        text = html.decode()
    else:
        written = write_up(fights, viewer, cautions, lasting=lasting)
        text = render(written, options.format, options.width, options.only, options.round)
    return Result(text, [*loaded.warnings, *filter(None, cautions)])


def write_up(
    series: Sequence[Engine],
    who: str | Viewer | None,
    cautions: Sequence[str] = (),
    *,
    lasting: bool = True,
) -> list[WriteUp]:
    """Compose each fight of a series. A viewer who was not in an earlier one spectates it."""
    eyes = series[-1].view(who).viewer.eyes

    def written(engine: Engine, mark: str) -> WriteUp:
        names = (match(each, engine.replay.fight.roster) for each in eyes or ())
        viewer = REFEREE if eyes is None else Viewer(tuple(filter(None, names)))
        fingerprint = engine.links[engine.view(viewer).last - 1].hash if lasting else None
        return compose(engine.replay, fingerprint, viewer, mark, damage=damage_in(engine.game))

    return list(map(written, series, cautions or [""] * len(series)))


def _checked(options: ReportOptions, viewer: Viewer) -> ReportOptions:
    format_ = one_of(*get_args(ReportFormat)).read(options.format)
    only = None if options.only is None else one_of(*get_args(ReportPart)).read(options.only)
    if options.chances and format_ != "html":
        hint = f"Add {option('format', 'html')}. `sandlog simulate` has the figures of one moment."
        raise InputError("Only the replay page charts the chances.", hint)
    if options.chances and viewer != REFEREE:
        message = "The chances would give away a foe's numbers, so no player's page has them."
        raise InputError(message, f"Leave out {option('chances')}.")
    parts = {"only": only, "round": options.round, "series": options.series or None}
    if format_ == "html" and (given := [key for key in parts if parts[key] is not None]):
        raise InputError(
            f"The replay page holds one whole fight, so it takes no {option(given[0])}.",
            f"Use {option('format', 'text')}, markdown, bbcode or discord.",
        )
    return options._replace(format=format_, only=only)
