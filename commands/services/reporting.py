"""The write-up of a fight or of a whole series, and the replay page."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sandlog.commands.audit.verdict import caution, check_sound
from sandlog.commands.engine.engine import Engine
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.repository.series import series_ending_with
from sandlog.commands.rules.value_types import one_of
from sandlog.commands.services import Result
from sandlog.commands.services.transfer import Subject
from sandlog.events.errors import InputError, option
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.text.spelling import match
from sandlog.projections.writeup.compose import WriteUp, compose
from sandlog.projections.writeup.report import report as laid_out

if TYPE_CHECKING:
    from sandlog.commands.analysis.simulation.win_chances import WinChances


class ReportOptions(NamedTuple):
    format: str = "text"
    only: str | None = None
    round: int | None = None
    viewer: str | Viewer | None = None
    series: bool = False
    chances: bool = False
    force: bool = False
    """Write a forged log up all the same, with a mark."""
    width: int | None = None


class PageWriter(Protocol):
    """The replay page is made of templates and scripts, which belong to the faces."""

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
    subject: Subject,
    asked: ReportOptions,
    page: PageWriter,
    advance: Callable[[int, int], None] | None = None,
) -> Result[str]:
    """`advance` is told how far the simulations for the chances have come."""
    engine, lasting = subject.engine, subject.is_log
    asked = _checked(asked, viewer := engine.view(asked.viewer).viewer)
    fights = series_ending_with(repo, engine) if asked.series else [engine]
    cautions = [
        caution(check_sound(each, force=asked.force)) if lasting or each is not engine else ""
        for each in fights
    ]
    if asked.format == "html":
        weighed = None
        if asked.chances:
            # Few reports need the simulator.
            from sandlog.commands.analysis.simulation.win_chances import estimate_win_chances

            weighed = estimate_win_chances(engine, advance or (lambda _done, _whole: None))
        html = page(engine, viewer=viewer, caution=cautions[0], lasting=lasting, outlook=weighed)
        text = html.decode()
    else:
        written = write_up(fights, viewer, cautions, lasting=lasting)
        text = laid_out(written, asked.format, asked.width, asked.only, asked.round)
    return Result(text, [*subject.warnings, *filter(None, cautions)])


def write_up(
    series: Sequence[Engine],
    who: str | Viewer | None,
    cautions: Sequence[str] = (),
    *,
    lasting: bool = True,
) -> list[WriteUp]:
    """The last fight is the one that was asked for. Anyone who missed an earlier one watched it."""
    eyes = series[-1].view(who).viewer.eyes

    def written(engine: Engine, mark: str) -> WriteUp:
        names = (match(each, engine.replay.fight.roster) for each in eyes or ())
        viewer = REFEREE if eyes is None else Viewer(tuple(filter(None, names)))
        fingerprint = engine.links[engine.view(viewer).last - 1].hash if lasting else None
        return compose(engine.replay, fingerprint, viewer, mark)

    return list(map(written, series, cautions or [""] * len(series)))


def _checked(asked: ReportOptions, viewer: Viewer) -> ReportOptions:
    format_ = one_of("text", "markdown", "bbcode", "html").read(asked.format)
    only = None if asked.only is None else one_of("mechanics", "narration").read(asked.only)
    if asked.chances and format_ != "html":
        hint = f"Add {option('format', 'html')}. `sandlog simulate` has the figures of one moment."
        raise InputError("Only the replay page charts the chances.", hint)
    if asked.chances and viewer != REFEREE:
        message = "The chances would give away a foe's numbers, so no player's page has them."
        raise InputError(message, f"Leave out {option('chances')}.")
    parts = {"only": only, "round": asked.round, "series": asked.series or None}
    if format_ == "html" and (given := [key for key in parts if parts[key] is not None]):
        raise InputError(
            f"The replay page holds one whole fight, so it takes no {option(given[0])}.",
            f"Use {option('format', 'text')}, markdown or bbcode.",
        )
    return asked._replace(format=format_, only=only)
