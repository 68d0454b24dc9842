"""The write-up of a fight, or of a whole series, as the command line and `Logbook` give it."""

from collections.abc import Sequence

from sandlog.commands.engine.engine import Engine
from sandlog.projections.moment import REFEREE, Viewer
from sandlog.projections.spelling import match
from sandlog.projections.text.writeup import WriteUp, compose


def write_up(
    series: Sequence[Engine], who: str | Viewer | None, *, lasting: bool = True
) -> list[WriteUp]:
    """The last fight is the one that was asked for. Anyone who missed an earlier one watched it."""
    eyes = series[-1].view(who).viewer.eyes

    def viewer(engine: Engine) -> Viewer:
        if eyes is None:
            return REFEREE
        return Viewer(
            tuple(filter(None, (match(each, engine.replay.fight.roster) for each in eyes)))
        )

    return [
        compose(engine.replay, engine.fingerprint if lasting else None, viewer(engine))
        for engine in series
    ]
