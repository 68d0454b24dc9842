"""The write-up's notes on amendments, and where each goes on the live line."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sandlog.events.entry import Entry
from sandlog.projections.history import fates
from sandlog.projections.history.fates import Amendment, Amendments, Fate
from sandlog.projections.text.english import full_stop, spaced
from sandlog.projections.views.view import View

_ROLLED = {"table": "rolled at the table", "engine": "rolled by the engine"}


class EntryNumber(NamedTuple):
    """An entry's number, with those that it had before amendments."""

    seq: int
    was: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ", was ".join(f"#{each}" for each in (self.seq, *self.was))


Words = list[str | EntryNumber]


class Place(NamedTuple):
    """Just after the live entry `seq`. A `gap` is where a line is missing.

    `first` is the number that the line had at first, and `amendment` is an aside's.
    """

    seq: int
    gap: bool
    first: int
    amendment: int


class AmendmentNote(NamedTuple):
    """A line about what an amendment did to the entries `about`."""

    place: Place
    kind: str
    about: tuple[int, ...]
    words: Words

    def __str__(self) -> str:
        return "".join(map(str, self.words))


class AmendmentNotes:
    def __init__(self, view: View) -> None:
        self._view, self._replay, self._history = view, view.replay, view.replay.history
        self._hides = view.visibility.hides
        self.amendments = Amendments(self._history)

    def live(self) -> list[AmendmentNote]:
        """Tell every amendment that led to the live line, in the order of play."""
        told: list[AmendmentNote] = []
        for amendment in self.amendments.live:
            told += [*self.of_new_lines(amendment), *self._of_missing_lines(amendment)]
        return sorted(told, key=lambda each: each.place)

    def of_new_lines(self, amendment: Amendment) -> Iterator[AmendmentNote]:
        """Tell of the line that the referee gave, and of the answers to new questions."""
        old = self._history[amendment.plan.entry]
        words: Words
        for entry in (each for each in amendment.made if not self._hides(each.seq)):
            about: tuple[int, ...] = (fates.last_version(self._history, entry.seq),)
            if entry is amendment.own and amendment.plan.how == "insert":
                kind, words = "inserted", ["Inserted by an amendment: ", *self._quoted(entry), "."]
            elif entry is amendment.own:
                tell = self._reopened if old.is_opening else self._replaced
                kind, words, about = "amended", tell(old, entry), (old.seq, *about)
            elif entry.added:
                lead = self._because("Added", amendment)
                kind, words = "added", [*lead, ", to answer a new question: "]
                words += [*self._quoted(entry), "."]
            else:
                continue
            if entry is amendment.own:
                words += _played_on(amendment)
            yield AmendmentNote(self._place(entry.seq, amendment), kind, about, words)

    def of_old_line(self, fate: Fate) -> Words:
        """Say what took the place of an entry, or why nothing did."""
        deed = spaced(fate.kind).capitalize()
        if fate.now:
            return ["Replaced by ", *self._quoted(self._history[fate.now]), "."]
        if fate.kind == "dropped":
            return ["Dropped by an amendment: the fight was played again without it."]
        if amendment := self.amendments.all.get(fate.by or 0):
            return [*self._because(deed, amendment), "."]
        return [f"{deed} (", EntryNumber(fate.by), ")."] if fate.by else [f"{deed}."]

    def cited(self, seq: int) -> EntryNumber:
        return EntryNumber(seq, fates.earlier_numbers(self._history, seq))

    def _of_missing_lines(self, amendment: Amendment) -> Iterator[AmendmentNote]:
        history, plan = self._history, amendment.plan
        if plan.how == "drop" and not self._hides(plan.entry):
            old = history[plan.entry]
            words: Words = ["Dropped by an amendment: ", *self._quoted(old), "."]
            words += [*self._former(old), *_played_on(amendment)]
            yield AmendmentNote(self._place(old.seq, amendment), "dropped", (old.seq,), words)
        kind = "skipped" if plan.skip else "left out"
        missing = (seq for seq in amendment.missing if not self._hides(seq))
        for _, group in groupby(missing, self._gap):
            first, *others = seqs = tuple(group)
            words = self._because(kind.capitalize(), amendment)
            words += [", as no longer possible: " if plan.skip else ": "]
            words += self._quoted(history[first])
            for seq in others:
                words += ["; ", *self._quoted(history[seq])]
            yield AmendmentNote(self._place(first, amendment), kind, seqs, [*words, "."])

    def _gap(self, seq: int) -> tuple[int, bool]:
        """Lines that are missing from one place are told together, but for the setting up."""
        return self.amendments.place(seq), self._replay.declaration(self._history[seq]).setup

    def _replaced(self, old: Entry, new: Entry) -> Words:
        now, line = self._now(new), self._view.version(new.seq)
        words: Words = ["Amended: the line was ", *self._quoted(old)]
        words += [f", and {'is now' if self._stands(new) else 'became'} “{line}” (", now, ")."]
        if self._view.outcome(old) != self._view.outcome(new):
            words += self._former(old)
        return words

    def _reopened(self, old: Entry, new: Entry) -> Words:
        was, now, changes = self._replay.at(old.seq), self._replay.at(new.seq), []
        stands = self._stands(new)
        withholds = self._view.visibility.withholds
        if was.title != now.title and (withholds(old.seq) or withholds(new.seq)):
            changes.append("the title was changed")
        elif was.title != now.title:
            verb = "is now" if stands else "became"
            changes.append(f"the title was “{was.title}”, and {verb} “{now.title}”")
        if was.dice != now.dice:
            verb = "are now" if stands else "were then"
            changes.append(f"new dice were {_ROLLED[was.dice]}, and {verb} {_ROLLED[now.dice]}")
        told = "; ".join(changes) or "the opening was given again, unchanged"
        return [f"Amended: {told} (", self._now(new), ")."]

    def _former(self, old: Entry) -> Words:
        told = " ".join(self._view.outcome(old))
        return [f" It had read: “{full_stop(told)}”"] if told else []

    def _because(self, deed: str, amendment: Amendment) -> Words:
        if own := amendment.own:
            return [f"{deed} after an amendment (", self._now(own), ")"]
        return [f"{deed} after a line was dropped (", self.cited(amendment.plan.entry), ")"]

    def _quoted(self, entry: Entry) -> Words:
        return [f"“{self._view.version(entry.seq)}” (", self._now(entry), ")"]

    def _now(self, entry: Entry) -> EntryNumber:
        return self.cited(fates.last_copy(self._history, entry.seq))

    def _stands(self, entry: Entry) -> bool:
        fate = fates.fate_of(self._history, fates.last_copy(self._history, entry.seq))
        return not fate or fate.kind == "undone"

    def _place(self, seq: int, amendment: Amendment) -> Place:
        history, place = self._history, self.amendments.place(seq)
        first = min((seq, *fates.earlier_numbers(history, seq)))
        return Place(place, place != fates.last_version(history, seq), first, amendment.seq)


def _played_on(amendment: Amendment) -> Words:
    if not amendment.plan.ruling and any(entry.copies for entry in amendment.made):
        return [" What followed was played again with the same dice."]
    return []
