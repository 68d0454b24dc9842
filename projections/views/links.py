"""Links from the numbers in a text to their rows of `why`, for the replay page."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import filterfalse
from typing import Any

from msgspec.json import decode, encode

from sandlog.events.base import Event, Tally
from sandlog.projections.history.actions import by_action
from sandlog.projections.state.event_search import find_all, strings_in
from sandlog.projections.state.fight import REFEREE, Fight, Moment
from sandlog.projections.text.english import Figure, spaced, spans_of
from .sentences import sentences, tell
from .view import View
from .why import REASONS_KEPT, Reason, Why

Link = Sequence[int | str]
"""A combatant and a topic; or an action's entry and, as far as they are known, a step of its
`why`, a reason, a sum and some terms. It counts only what the viewer's `why` shows."""

# It passes over an entry's number, dice such as 2d6, and a fingerprint.
_NUMBER = re.compile(r"(?<![#\w])([-−]?[\d¼½¾]+(?:\.\d+)?)(?!\d|[a-f][\da-f])")
_CUT = "\ud802"
"""A linked number has this on both sides, and between its link and its digits."""
_DIGITS = re.compile(r"[\d¼½¾]+")


class Links:
    def __init__(self, view: View, why: Why) -> None:
        self.view, self.why = view, why
        self._told = lru_cache(REASONS_KEPT)(self._told_in)
        self._places: tuple[object, dict[int, int]] = None, {}
        self._read: dict[int, object] = {}
        self._words: dict[str, set[str]] = defaultdict(set)
        """Users' words, by the first digits in them."""

    def add(self, at: Moment | Fight, text: str, write: Callable[[], str | None]) -> str:
        """Have `text` written again with its marks, and drop them if that changes it."""
        if not _DIGITS.search(text):
            return text
        spans, linked = [(text, Figure())], ""
        # Marks break a game that reads a number's text back. It then gets plain links.
        with suppress(Exception):
            # Only the start may differ, as where one sentence tells of each of a group.
            _, *marked = spans_of(write)
            if text.endswith(rest := "".join(span for span, _ in marked)):
                spans = [(text.removesuffix(rest), Figure()), *marked]
        for span, figure in spans:
            done, plain = 0, span if figure.part else self._without_users_words(at, span)
            for found in _NUMBER.finditer(plain):
                find = partial(self._in_event, at) if isinstance(at, Moment) else self._in_state
                if link := find(figure, span):
                    linked += _CUT.join(
                        [span[done : found.start()], encode(link).decode(), found[0], ""]
                    )
                    done = found.end()
            linked += span[done:]
        return linked

    def caption(self, seq: int, text: list[str]) -> str:
        """Link an entry's sentences, with which its `text` in the log starts."""
        model, moments = self.view.model, self.why.moments(seq)
        told = (pair for pair in zip(moments, sentences(model, moments), strict=True) if pair[1])
        return " ".join(
            self.add(moment, line, partial(tell, model, moment)) if line == own else line
            for (moment, own), line in zip(told, text, strict=False)
        )

    def _without_users_words(self, at: Moment | Fight, text: str) -> str:
        """Blank out what may be a user's words with a digit, such as "Guard 4"."""
        if not (runs := _DIGITS.findall(text)):
            return text
        fight, event = (at.after, at.event) if isinstance(at, Moment) else (at, None)
        # A player's links must not depend on words that the player is not shown.
        is_whole = self.view.viewer == REFEREE
        self._learn(fight.roster, fight.roster.values())
        self._learn(fight, [fight] if is_whole and not event else [])
        own = _with_digits(event)
        if own and not is_whole and isinstance(at, Moment):
            line = _lower(spaced(self.view.version(at.entry.seq)))
            own = {each for each in own if spaced(each) in line}
        text = _lower(text)
        for word in sorted(own.union(*(self._words[run] for run in runs)), key=len, reverse=True):
            text = text.replace(word, "_" * len(word))
        return text

    def _learn(self, holder: object, records: Iterable[object]) -> None:
        """Index the words of records that are new. A crowd's roster changes a member at a time."""
        if records and id(holder) not in self._read:
            new = {id(each): each for each in records if id(each) not in self._read}
            self._read |= new | {id(holder): holder}
            # A side that is called 1 must not take the link from every 1.
            for word in filterfalse(str.isdigit, _with_digits([*new.values()])):
                self._words[_DIGITS.findall(word)[0]].add(word)

    def _in_event(self, moment: Moment, figure: Figure, words: str) -> Link:
        """Look in the event's sums, then in those of its question, and else give its sentence."""
        seq, events, event = moment.entry.seq, moment.entry.events, moment.event
        if not (told := self._told(seq)):
            return ()
        # Two events may be equal. One that is told without the unseen is only a copy.
        if events is not self._places[0]:
            self._places = events, {id(each): n for n, each in enumerate(events)}
        at = self._places[1].get(id(event))
        _, link, reason = told[events.index(event) if at is None else at]
        if figure.part and (rows := _rows(event, reason, figure.part, id)):
            return *link, *rows
        slot = figure.part and getattr(event, "slot", None)
        for other, (_, *place), its in self._told(figure.source or seq) if slot else ():
            if getattr(other, "slot", 0) == slot and (rows := _rows(other, its, figure.part)):
                return link[0], *place, *rows
        # `why` may give a group's one sentence with another of its members.
        return link if reason else next((to for _, to, it in told if it and words in it.text), link)

    def _in_state(self, figure: Figure, words: str) -> Link:
        """Of an entry's sentences about someone, take one with the same words, or a sheet's."""
        who, source, _ = figure
        if isinstance(source, str) or not (told := self._told(source)):
            return (who, source) if who and isinstance(source, str) else ()
        said = [(getattr(event, "who", ""), link, it.text) for event, link, it in told if it]
        own = [(link, text) for name, link, text in said if name == who]
        own += [(link, text) for name, link, text in said if text.startswith("Each of ")]
        if own and (not own[1:] or self.view.replay.history[source].verb in ("join", "set")):
            own.append((own[0][0], words))
        return next((link for link, text in own if words in text), (source,))

    def _told_in(self, seq: int) -> list[tuple[Event, Link, Reason | None]]:
        """Give each event of an entry with the link to its reason, in its own action's `why`."""
        why, hides, history = self.why, self.view.visibility.hides, self.view.replay.history
        if not 0 < seq <= len(history) or hides(seq):
            return []
        moments, reasons, links = why.moments(seq), why.reasons(seq), dict[int, tuple[int, ...]]()
        for action, some in by_action(moments).items():
            # An undone answer is no step of an action that was then answered again.
            on_its_line = history.is_live(seq) or seq in why.steps_of(action)
            opens = action if on_its_line and not hides(action) else seq
            links |= {id(moment): (opens, seq) for moment in some}
        places = {index: (place,) for place, index in enumerate(reasons)}
        return [
            (moment.event, links[id(moment)] + places.get(index, ()), reasons.get(index))
            for index, moment in enumerate(moments)
        ]


def parted(linked: str, seq: int = 0) -> tuple[str, list[str]]:
    """Give the plain text and, as JSON, each number's gap from the last, length and link.

    A link's entries are counted from `seq`, so that most links recur and pack well.
    """
    pieces, links = linked.split(_CUT), list[str]()
    for gap, link, number in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        to = decode(link)
        entries = (each if isinstance(each, str) else each - seq for each in to[:2])
        links.append(encode([len(gap), len(number), *entries, *to[2:]]).decode())
    del pieces[1::3]
    return "".join(pieces), links


def _with_digits(record: object) -> set[str]:
    found = map(_lower, filter(_DIGITS.search, strings_in(record)))
    return {form for each in found for form in (each, spaced(each))}


def _lower(text: str) -> str:
    """Keep the length, which the lower case of İ would change."""
    return text.replace("İ", "i").lower()


def _rows(
    event: Event, reason: Reason | None, part: Any, key: Callable[[object], object] = repr
) -> Link:
    """Give the place of the sum that shows part of a tally and, but for a total, of its terms."""
    wanted = list(map(key, part.terms if isinstance(part, Tally) else [part]))
    tallies = find_all(event, Tally)
    for place, shown in enumerate(reason.sums if reason else ()):
        tally = next(each for name, each in tallies if name == shown.name)
        if key(tally) == key(part) and shown.total == tally.amount:
            return (place,)
        # A viewer may be shown only some of the terms.
        left, rows = dict(enumerate((t.amount, t.what, t.rule) for t in shown.terms)), {}
        for term in tally.terms:
            same = (n for n, it in left.items() if it == (term.amount, term.what, term.rule))
            if (row := next(same, None)) is not None:
                rows[key(term)] = row
                del left[row]
        if wanted and rows.keys() >= set(wanted):
            return place, *map(rows.__getitem__, wanted)
    return ()
