"""Verifying that each `amends`, `copies` and `added` mark belongs to a valid amendment.

Those marks let an entry repeat an engine roll, so none is taken on trust.
"""

from collections.abc import Iterator

from sandlog.events.asks import Rolled
from sandlog.events.core import HeadMoved, Reopened
from sandlog.events.entry import Entry
from sandlog.projections.history.amendments import AmendmentPlan, plan_in
from sandlog.projections.history.renames import renames_in
from sandlog.projections.history.tree import History


class AmendmentsCheck:
    def __init__(self, history: History) -> None:
        self._history = history
        self._open: _Amendment | None = None
        self._rolled: set[tuple[int | None, int | None]] = set()
        """The seed and number of each engine roll so far."""

    def faults(self, entry: Entry) -> Iterator[str]:
        rolls = _engine_rolls(entry)
        if not entry.by_amendment:
            self._open = None
            if entry.aside and entry.verb == "amend":
                yield from self._begin(entry)
        elif self._open is None:
            yield "is marked as part of an amendment, but follows none"
        elif fault := self._open.mark_fault(entry):
            yield fault
        else:
            for roll in rolls:
                if (roll.seed, roll.number) in self._rolled:
                    yield from self._open.reuse_faults(roll, is_new_answer=bool(entry.added))
                elif entry.added is None:
                    yield f"plays a line again, but makes a new engine roll, {roll.number}"
                self._rolled.add((roll.seed, roll.number))
        self._rolled.update((roll.seed, roll.number) for roll in rolls)
        if _reopens(entry) and not self._is_opening(entry.original, entry.seq):
            yield "corrects the opening, but is no amendment of it"

    def _begin(self, aside: Entry) -> Iterator[str]:
        plan, history = plan_in(aside), self._history
        moves = [event.to for event in aside.every(HeadMoved)]
        if plan and len(moves) == 1 and aside.parent:
            left, entered = history.route(moves[0], aside.parent)
            # The first entry cannot be left, so its amendment follows it.
            if plan.entry == moves[0] == 1 and plan.how == "replace":
                left.append(1)
            if left[-1:] == [plan.entry] and not entered:
                self._open = _Amendment(history, aside.seq, plan, left)
                return
        yield "begins an amendment, but does not go back to just before a live entry that it names"

    def _is_opening(self, seq: int | None, before: int) -> bool:
        return seq is not None and 0 < seq < before and (seq == 1 or _reopens(self._history[seq]))


class _Amendment:
    """One amendment being checked. `left` are the entries that it took off the live line."""

    def __init__(self, history: History, aside: int, plan: AmendmentPlan, left: list[int]) -> None:
        self._history = history
        self._aside = aside
        self._plan = plan
        self._left = set(left)
        self._unused = {
            (roll.seed, roll.number): roll for seq in left for roll in _engine_rolls(history[seq])
        }
        self._renamed: dict[str, str] = {}
        self._originals: dict[int, int] = {}
        self._reached = (0, 0) if plan.how == "insert" else (plan.entry, plan.entry)
        """The last entry replayed, as (entry of play, own number), so that notes sort too."""

    def mark_fault(self, entry: Entry) -> str | None:
        plan, marks = self._plan, (entry.amends, entry.copies, entry.added)
        if marks.count(None) != 2:
            return "has more than one of the marks amends, copies and added"
        if entry.seq == self._aside + 1 and plan.how != "drop":
            own = (plan.entry, None, None) if plan.how == "replace" else (None, None, self._aside)
            if marks != own or entry.aside:
                return f"is not the new line that the amendment #{self._aside} calls for"
        elif entry.copies is not None:
            if fault := self._copy_fault(entry, entry.copies):
                return f"copies #{entry.copies}, {fault}"
        elif entry.added != self._aside or entry.aside:
            return f"has a mark that the amendment #{self._aside} does not account for"
        if original := entry.original:
            self._originals[entry.seq] = original
        self._renamed |= renames_in(self._history, entry)
        return None

    def reuse_faults(self, roll: Rolled, *, is_new_answer: bool) -> Iterator[str]:
        """Check that a reused roll is used only once, and for the same question."""
        what, slot = f"uses engine roll {roll.number} again", roll.slot
        if not (old := self._unused.pop((roll.seed, roll.number), None)):
            if not (roll.kept and is_new_answer):
                yield f"{what}, though the amendment has used it already or did not take it back"
        elif self._renamed.get(old.slot.who, old.slot.who) != slot.who:
            yield f"{what}, for another combatant"
        elif (old.slot.purpose, old.slot.action) != (
            slot.purpose,
            self._originals.get(slot.action, slot.action),
        ):
            yield f"{what}, for another question"

    def _copy_fault(self, entry: Entry, seq: int) -> str | None:
        history = self._history
        if not 0 < seq < self._aside or history.anchor(seq) not in self._left:
            return "which is not on the line that the amendment left"
        if (place := (history.anchor(seq), seq)) <= self._reached:
            return "out of order or for a second time"
        if (entry.aside, entry.verb) != (history[seq].aside, history[seq].verb):
            return "which is another kind of line"
        self._reached = place
        return None


def _engine_rolls(entry: Entry) -> list[Rolled]:
    return [roll for roll in entry.every(Rolled) if roll.source == "engine"]


def _reopens(entry: Entry) -> bool:
    return any(isinstance(event, Reopened) for event in entry.events)
