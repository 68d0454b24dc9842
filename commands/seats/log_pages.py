"""The log as each seat sees it, a page at a time."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import islice

from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.projections.history.fates import corrected_by, fate_of
from sandlog.projections.history.tree import History
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.state.unseen import mentions
from sandlog.projections.views.view import Line, View

PAGE = 30


class SeatLogs:
    """Pages of the log as each viewer sees it, cached. Hidden entries are left out."""

    def __init__(self, engine: Callable[[], Engine]) -> None:
        self._engine = engine
        self._told = lru_cache(maxsize=8192)(self._tell)
        self._named = cache(lambda seq: engine().replay.named_in(engine().replay.history[seq]))
        self._rounds: list[str] = []

    def page(
        self, view: View, before: int, who: str = "", round_: str = "", *, folded: bool = False
    ) -> list[Line]:
        """`round_` is a chapter's title. A `folded` page shows no entry twice over."""
        seqs: Iterable[int] = range(min(before - 1, len(view.replay.history)), 0, -1)
        seqs = self._in_round(view, seqs, round_) if round_ else seqs
        seqs = (seq for seq in seqs if not (folded and _is_duplicate(view.replay.history, seq)))
        seqs = (seq for seq in seqs if not who or self._is_about(view, seq, who))
        return list(islice(filter(None, (self.line(view, seq) for seq in seqs)), PAGE))[::-1]

    def _in_round(self, view: View, seqs: Iterable[int], title: str) -> Iterable[int]:
        """The entry that turns the clock is in both rounds. States are cheap only in order."""
        replay, history, rounds = view.replay.whole, view.replay.history, self._rounds
        for seq in range(len(rounds) + 1, len(history) + 1):
            rounds.append(view.model.presenter.when(replay.at(history.node(seq))).chapter)
        return (n for n in seqs if title in (rounds[n - 1], rounds[(history[n].parent or 1) - 1]))

    def _is_about(self, view: View, seq: int, who: str) -> bool:
        """For a player, go by the visible text: an event may name a hider whom they cannot see."""
        naming = (n for n in {seq, view.replay.history.anchor(seq)} if who in self._named(n))
        names, seen = (who, view.replay.fight.name(who)), (self.line(view, n) for n in naming)
        texts = [text for line in seen if line for text in (line.line, *line.text)]
        return bool(texts) and (view.viewer == REFEREE or mentions(texts, names))

    def line(self, view: View, seq: int) -> Line | None:
        history = view.replay.history
        # Whether an entry is withheld can change with any later one, unless it is live play.
        settled = history.is_live(seq) and not (
            history[seq].aside or seq == 1 or corrected_by(history, seq)
        )
        since = 0 if settled or view.viewer == REFEREE else len(history)
        told = self._told(view.viewer, seq, view.shown, since)
        return placed(view, told) if told else None

    def _tell(self, viewer: Viewer, seq: int, _shown: frozenset[str], _since: int) -> Line | None:
        view = self._engine().view(viewer)
        return None if view.visibility.hides(seq) else view.told(view.replay.history[seq])


def _is_duplicate(history: History, seq: int) -> bool:
    """Say whether an entry was played again, or is a copy that was taken back."""
    kind = fate.kind if (fate := fate_of(history, seq)) else None
    return kind == "played-again" or (kind == "undone" and history.first_played(seq) != seq)


def placed(view: View, line: Line) -> Line:
    """Add its fate to a log line. On a seat's page, only an undone entry is not live."""
    return replace(view.placed(line), live=not view.replay.history.is_undone(line.seq))
