"""The amendments that a log holds, and where each belongs in the fight as it stands."""

from typing import NamedTuple

from sandlog.events.entry import Entry
from sandlog.projections.history.amendments import Plan, is_amendments, original_of, plan_in
from sandlog.projections.history.fates import last_version
from sandlog.projections.history.tree import History


class Revision(NamedTuple):
    """An amendment, begun by the aside `seq`.

    It took the entries `taken` off the live line after `fork`, and put those `made` there.
    """

    seq: int
    plan: Plan
    fork: int
    taken: set[int]
    made: list[Entry]

    @property
    def own(self) -> Entry | None:
        """Give the entry of the line that the referee gave."""
        return self.made[0] if self.made and self.plan.how != "drop" else None

    @property
    def missing(self) -> list[int]:
        """Give the later entries that it did not play again."""
        dropped = self.plan.entry if self.plan.how == "drop" else None
        return sorted(self.taken - {dropped, *map(original_of, self.made)})


class Revisions:
    """It reads every entry, so make it once."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._places: dict[int, int] = {}
        self.all = self._read()
        """Each of them, by its aside."""
        self.live = self._live()
        """Those that the fight as it stands comes of, oldest first."""

    def place(self, seq: int) -> int:
        """Give the live entry that stands for an entry of play, or else the last one before it."""
        history, passed = self._history, []
        while seq not in self._places and not history.is_live(last := last_version(history, seq)):
            passed.append(seq)
            seq = history[seq].parent or 1
        place = self._places.get(seq) or last
        self._places.update(dict.fromkeys(passed, place))
        return place

    def _read(self) -> dict[int, Revision]:
        history, revision = self._history, None
        found: dict[int, Revision] = {}
        for entry in history.entries:
            if revision and is_amendments(entry):
                revision.made.extend([] if entry.aside else [entry])
                continue
            revision = None
            if plan := plan_in(entry):
                fork = history.node(entry.seq)
                left, _ = history.route(fork, entry.parent)
                if plan.entry in (1, *left[-1:]):
                    revision = found[entry.seq] = Revision(entry.seq, plan, fork, set(left), [])
        return found

    def _live(self) -> list[Revision]:
        """An amendment lives on in a later one that played its entries again, or left them out."""
        kept, live = set(self._history.line), []
        for revision in reversed(self.all.values()):
            if revision.made:
                stands = revision.made[0].seq in kept
            else:
                stands = revision.fork in kept and revision.plan.entry not in kept
            if stands:
                kept |= revision.taken
                live.append(revision)
        return live[::-1]
