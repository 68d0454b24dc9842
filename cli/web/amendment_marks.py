"""The replay page's badges and remarks on amended and retracted entries."""

from collections import defaultdict

from sandlog.events.base import Data
from sandlog.events.entry import Entry
from sandlog.projections.history.fates import Fate, earlier_numbers, fate_of, last_copy
from sandlog.projections.text.english import spaced
from sandlog.projections.views.view import View
from sandlog.projections.writeup.amendment_notes import AmendmentNote, AmendmentNotes, Words


class AmendmentMark(Data, frozen=True):
    """How to show one amended entry. It is `gone` if an amendment or a retraction removed it.

    Links to it lead to its `copy`, if any. It is shown `after` that live entry, if its own
    number would put it in the wrong place.
    """

    was: tuple[int, ...] = ()
    badges: list[str] = []
    remarks: list[Words] = []
    gone: bool = False
    copy: int | None = None
    after: int | None = None


class AmendmentMarks:
    def __init__(self, view: View) -> None:
        self._history = view.replay.history
        self._corrections = corrections = AmendmentNotes(view)
        self.amendments = corrections.amendments
        self._about: dict[int, list[AmendmentNote]] = defaultdict(list)
        live = {amendment.seq for amendment in self.amendments.live}
        for amendment in self.amendments.all.values():
            for each in corrections.of_new_lines(amendment):
                # An amendment that was abandoned has changed nothing about the old line.
                for seq in each.about if amendment.seq in live else each.about[-1:]:
                    self._about[seq].append(each)

    def of(self, entry: Entry) -> AmendmentMark | None:
        history, seq = self._history, entry.seq
        fate = self._removal(seq)
        if fate and fate.kind == "played-again":
            return AmendmentMark(gone=True, copy=last_copy(history, seq))
        corrections = self._about.get(seq, [])
        badges = list(dict.fromkeys(each.kind for each in corrections))
        remarks = [each.words for each in corrections]
        if fate:
            badges, remarks = [spaced(fate.kind)], [self._corrections.of_old_line(fate)]
        was = earlier_numbers(history, seq)
        amended = AmendmentMark(was, badges, remarks, bool(fate), after=self._after(entry))
        return None if amended == AmendmentMark() else amended

    def is_undone(self, seq: int) -> bool:
        return self._history.is_undone(seq) and not self._removal(seq)

    def _removal(self, seq: int) -> Fate | None:
        """Say how an entry was removed, other than by undo. Entry 1 always stays on the page."""
        fate = fate_of(self._history, seq)
        return fate if fate and fate.kind != "undone" and seq != 1 else None

    def _after(self, entry: Entry) -> int | None:
        history, amendments = self._history, self.amendments
        if not entry.aside and history.is_live(entry.seq):
            return None
        if not entry.aside and self._removal(entry.seq):
            return amendments.place(entry.parent or 1)
        place = amendments.place(history.node(entry.seq))
        return place if place > entry.seq else None
