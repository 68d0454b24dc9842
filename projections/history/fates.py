"""What undo and amend did to each entry, and where each amendment belongs in the fight."""

from collections.abc import Container
from typing import Literal, NamedTuple

from sandlog.events.base import Data
from sandlog.events.entry import Entry
from .amendments import AmendmentPlan, plan_in
from .tree import History

Kind = Literal["undone", "retracted", "played-again", "replaced", "dropped", "skipped", "left-out"]

_WORDS = {
    "undone": "undone",
    "retracted": "retracted by #{by}",
    "played-again": "played again as #{now}",
    "replaced": "replaced by #{now}",
    "dropped": "dropped by the amendment #{by}",
    "skipped": "skipped by the amendment #{by}",
    "left-out": "left out by the amendment #{by}",
}


class Fate(NamedTuple):
    """`now` is the entry that took its place. `by` is the aside that removed it, if none did."""

    kind: Kind
    now: int | None = None
    by: int | None = None

    @property
    def text(self) -> str:
        return _WORDS[self.kind].format(now=self.now, by=self.by)


class Provenance(Data, frozen=True, kw_only=True):
    """Where an entry came from and what became of it, as `log` and `why` show that."""

    was: int | None = None
    """The number that it had before an amendment played it again, or replaced it."""
    was_line: str | None = None
    """The line that an amendment replaced with this one."""
    fate: Kind | None = None
    """Why it no longer counts."""
    now: int | None = None
    """The entry that an amendment made of it."""
    now_line: str | None = None
    """The line that an amendment replaced this one with."""
    marks: list[str] = []
    """Its fate in words, and how an amendment added it."""


def fate_of(history: History, seq: int) -> Fate | None:
    """Say why an entry no longer counts. Head moves and retractions always count."""
    if retraction := history.retraction(seq):
        return Fate("retracted", by=retraction)
    if seq == 1 and history.successors(1):
        # It stays on the live line, where its correction follows it.
        corrections = (each for each in history.line[1:2] if history[each].is_opening)
        return next((Fate("replaced", each) for each in corrections), None)
    if not history.is_undone(seq) or (history[seq].aside and not history.is_note(seq)):
        return None
    amendment = history.displacer(seq)
    if now := _successor(history, seq, amendment):
        return Fate("played-again" if history[now].copies else "replaced", now)
    if not (amendment and (plan := plan_in(history[amendment]))):
        return Fate("undone")
    if (plan.how, plan.entry) == ("drop", history.anchor(seq)):
        return Fate("dropped", by=amendment)
    return Fate("skipped" if plan.skip else "left-out", by=amendment)


def _successor(history: History, seq: int, amendment: int | None) -> int | None:
    """Give an entry's copy or replacement: a live one if any, or else that amendment's."""
    later = history.successors(seq)
    latest = later[-1] if later and amendment and later[-1] > amendment else None
    if latest and len(later) == 1:
        return latest
    return next((each for each in reversed(later) if history.live_version(each)), latest)


def last_copy(history: History, seq: int) -> int:
    """Follow an entry for as long as it was played again."""
    return _followed(history, seq, ("played-again",))


def last_version(history: History, seq: int) -> int:
    """Follow an entry for as long as it was played again or replaced."""
    return _followed(history, seq, ("played-again", "replaced"))


def _followed(history: History, seq: int, through: Container[Kind]) -> int:
    while (fate := fate_of(history, seq)) and fate.now and fate.kind in through:
        seq = fate.now
    return seq


def earlier_numbers(history: History, seq: int) -> tuple[int, ...]:
    """Give the number that an entry had before, and then the one it had first, if different."""
    if not (previous := _original(history, seq)):
        return ()
    first = history.first_played(previous)
    while earlier := _original(history, first):
        first = history.first_played(earlier)
    return tuple(dict.fromkeys([previous, first]))


def _original(history: History, seq: int) -> int | None:
    """A forged log may claim any number."""
    old = history[seq].original
    return old if old and 0 < old < seq else None


def corrected_by(history: History, seq: int) -> int | None:
    """Give the entry whose line this one corrects, even after it has been played again."""
    return _original(history, history.first_played(seq))


def marks_of(history: History, seq: int) -> list[str]:
    """Give short labels for an entry: how an amendment added it, and its fate."""
    first, marks = history[history.first_played(seq)], []
    if first.added and first.seq > 1:
        plan = plan_in(history[first.seq - 1])
        how = "inserted by" if plan and plan.how == "insert" else "a new answer in"
        marks.append(f"{how} the amendment #{first.added}")
    before = plan_in(history[seq - 1]) if history[seq].copies and seq > 1 else None
    if before and before.how == "drop":
        marks.append(f"follows the dropped #{before.entry}")
    if fate := fate_of(history, seq):
        marks.append(fate.text)
    return marks


class Amendment(NamedTuple):
    """An amendment, begun by the aside `seq`.

    It took the entries `taken` off the live line after `fork`, and put those `made` there.
    """

    seq: int
    plan: AmendmentPlan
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
        return sorted(self.taken - {dropped, *(each.original for each in self.made)})


class Amendments:
    """All the amendments in a log. Building it reads every entry, so build it once."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._places: dict[int, int] = {}
        self.all = self._read()
        """Every amendment, by the number of its aside."""
        self.live = self._live()
        """The amendments that led to the live line, oldest first."""

    def place(self, seq: int) -> int:
        """Give the live entry that stands for an entry of play, or else the last one before it."""
        history, passed = self._history, []
        while seq not in self._places and not history.is_live(last := last_version(history, seq)):
            passed.append(seq)
            seq = history[seq].parent or 1
        place = self._places.get(seq) or last
        self._places.update(dict.fromkeys(passed, place))
        return place

    def _read(self) -> dict[int, Amendment]:
        history, amendment = self._history, None
        found: dict[int, Amendment] = {}
        for entry in history.entries:
            if amendment and entry.by_amendment:
                amendment.made.extend([] if entry.aside else [entry])
                continue
            amendment = None
            if plan := plan_in(entry):
                fork = history.node(entry.seq)
                left, _ = history.route(fork, entry.parent)
                if plan.entry in (1, *left[-1:]):
                    amendment = found[entry.seq] = Amendment(entry.seq, plan, fork, set(left), [])
        return found

    def _live(self) -> list[Amendment]:
        """An amendment is still live if a later one copied its entries, or left them out."""
        kept, live = set(self._history.line), []
        for amendment in reversed(self.all.values()):
            if amendment.made:
                stands = amendment.made[0].seq in kept
            else:
                stands = amendment.fork in kept and amendment.plan.entry not in kept
            if stands:
                kept |= amendment.taken
                live.append(amendment)
        return live[::-1]
