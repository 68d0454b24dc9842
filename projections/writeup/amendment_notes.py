"""The write-up's notes on amendments, and where each goes on the live line."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, takewhile
from typing import NamedTuple

from sandlog.events.entry import Entry
from sandlog.projections.history import fates
from sandlog.projections.history.actions import action_of, by_action
from sandlog.projections.history.fates import Amendment, Amendments, Fate
from sandlog.projections.text.english import spaced
from sandlog.projections.views.view import View
from .brief import in_brief, is_setup

_ROLLED = {"table": "rolled at the table", "engine": "rolled by the engine"}


Words = list[str | int]
"""Text, and entries' numbers."""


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
        return "".join(each if isinstance(each, str) else f"#{each}" for each in self.words)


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
                words += self._consequence(amendment)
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
        return [f"{deed} (", fate.by, ")."] if fate.by else [f"{deed}."]

    def _of_missing_lines(self, amendment: Amendment) -> Iterator[AmendmentNote]:
        history, plan = self._history, amendment.plan
        if plan.how == "drop" and not self._hides(plan.entry):
            old = history[plan.entry]
            words: Words = ["Dropped by an amendment: ", *self._quoted(old), "."]
            words += self._consequence(amendment)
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
        if line == self._view.version(old.seq):
            return [f"Amended: something in the line “{line}” (", now, ") was changed."]
        words: Words = ["Amended: the line was ", *self._quoted(old)]
        return [
            *words,
            f", and {'is now' if self._stands(new) else 'became'} “{line}” (",
            now,
            ").",
        ]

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

    def _consequence(self, amendment: Amendment) -> Words:
        """Give the old and the new result of the first action that the amendment changed."""
        history, words = self._history, Words()
        own = action_of(history[amendment.plan.entry])
        start = min(own, amendment.fork + 1)
        old_end = max(amendment.taken, default=0)
        new_end = amendment.made[-1].seq if amendment.made else amendment.fork
        before, after = self._results(start, old_end), self._results(start, new_end)
        ends = (self._replay.at(seq) for seq in (old_end, new_end) if seq)
        borne = {re.escape(fight.name(who)) for fight in ends for who in fight.roster}
        names = re.compile("|".join(sorted(borne, key=len, reverse=True)), re.IGNORECASE)
        copies = {entry.original: entry.seq for entry in amendment.made}
        for action, was in before.items():
            if (now := after.get(copy := copies.get(action, action), "")) == was:
                continue
            if action == own and amendment.plan.how != "insert":
                words = [" The result"]
            elif now and names.sub("", now) != names.sub("", was):
                words = [" The first result to change (", self._now(history[copy]), ")"]
            else:
                continue
            words.append(f" was “{was}”" + (f" It became “{now}”" if now else ""))
            break
        if any(entry.copies for entry in amendment.made):
            dice = "" if amendment.plan.ruling else " with the same dice"
            words.append(f" What followed was played again{dice}.")
        return words

    def _results(self, first: int, last: int) -> dict[int, str]:
        """Tell each action of a stretch of play that is no part of the setting up."""
        history, seen = self._history, self._view.visibility
        path = [*takewhile(lambda seq: seq >= first, history.ancestry(last))] if last else []
        shown = (history[s] for s in reversed(path) if not (seen.hides(s) or seen.withholds(s)))
        actions = by_action(chain.from_iterable(map(seen.moments, shown)))
        return {
            action: told
            for action, moments in sorted(actions.items())
            if action >= first and not is_setup(self._replay, history[action])
            if (told := in_brief(self._view.model, moments))
        }

    def _because(self, deed: str, amendment: Amendment) -> Words:
        if own := amendment.own:
            return [f"{deed} after an amendment (", self._now(own), ")"]
        return [f"{deed} after a line was dropped (", amendment.plan.entry, ")"]

    def _quoted(self, entry: Entry) -> Words:
        return [f"“{self._view.version(entry.seq)}” (", self._now(entry), ")"]

    def _now(self, entry: Entry) -> int:
        return fates.last_copy(self._history, entry.seq)

    def _stands(self, entry: Entry) -> bool:
        fate = fates.fate_of(self._history, fates.last_copy(self._history, entry.seq))
        return not fate or fate.kind == "undone"

    def _place(self, seq: int, amendment: Amendment) -> Place:
        history, place = self._history, self.amendments.place(seq)
        first = min((seq, *fates.earlier_numbers(history, seq)))
        return Place(place, place != fates.last_version(history, seq), first, amendment.seq)
