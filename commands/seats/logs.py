"""The log as each seat reads it, a page at a time."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.projections.history.fates import corrected_by
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.views.view import Line, View

PAGE = 30


class SeatLogs:
    """An entry that is hidden from a viewer is left out, as if it had never been made."""

    def __init__(self, engine: Callable[[], Engine]) -> None:
        self._engine = engine
        self._told = lru_cache(maxsize=8192)(self._tell)

    def page(self, view: View, before: int) -> list[Line]:
        return list(islice(self._backwards(view, before), PAGE))[::-1]

    def line(self, view: View, seq: int) -> Line | None:
        history = view.replay.history
        # Whether an entry is withheld can change with any later one, unless it is live play.
        settled = history.is_live(seq) and not (
            history[seq].aside or seq == 1 or corrected_by(history, seq)
        )
        since = 0 if settled or view.viewer == REFEREE else len(history)
        told = self._told(view.viewer, seq, view.shown, since)
        return placed(view, told) if told else None

    def _backwards(self, view: View, before: int) -> Iterator[Line]:
        last = min(before - 1, len(view.replay.history))
        return filter(None, (self.line(view, seq) for seq in range(last, 0, -1)))

    def _tell(self, viewer: Viewer, seq: int, _shown: frozenset[str], _since: int) -> Line | None:
        view = self._engine().view(viewer)
        return None if view.visibility.hides(seq) else view.told(view.replay.history[seq])


def placed(view: View, line: Line) -> Line:
    return replace(view.placed(line), live=not view.replay.history.is_undone(line.seq))
