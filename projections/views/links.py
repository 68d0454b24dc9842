"""Links from the numbers in a text to their rows of `why`, for the replay page."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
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
_NUMBER = r"(?<![#\w])([-−]?[\d¼½¾]+(?:\.\d+)?)(?!\d|[a-f][\da-f])"
_CUT = "\ud802"
"""A linked number has this on both sides, and between its link and its digits."""
_has_digit = re.compile(r"[\d¼½¾]").search


class Links:
    def __init__(self, view: View, why: Why) -> None:
        self.view, self.why = view, why
        self._told = lru_cache(REASONS_KEPT)(self._told_in)
        self._words: tuple[object, set[str]] = None, set()

    def add(self, at: Moment | Fight, text: str, write: Callable[[], str | None]) -> str:
        """Have `text` written again with its marks, and drop them if that changes it."""
        if not _has_digit(text):
            return text
        spans, linked = [(text, Figure())], ""
        # Marks break a game that reads a number's text back. It then gets plain links.
        with suppress(Exception):
            # Only the start may differ, as where one sentence tells of each of a group.
            _, *marked = spans_of(write)
            if text.endswith(rest := "".join(span for span, _ in marked)):
                spans = [(text.removesuffix(rest), Figure()), *marked]
        for span, figure in spans:
            if _has_digit(span):
                quoted = [] if figure.part else self._users_words(at, span)
                pattern = "(?i)" + "|".join([*map(re.escape, quoted), _NUMBER])
                span = re.sub(pattern, partial(self._cut, at, figure), span)
            linked += span
        return linked

    def caption(self, seq: int, text: list[str]) -> str:
        """Link an entry's sentences, with which its `text` in the log starts."""
        model, moments = self.view.model, self.why.moments(seq)
        told = (pair for pair in zip(moments, sentences(model, moments), strict=True) if pair[1])
        return " ".join(
            self.add(moment, line, partial(tell, model, moment)) if line == own else line
            for (moment, own), line in zip(told, text, strict=False)
        )

    def _users_words(self, at: Moment | Fight, text: str) -> list[str]:
        """Give what may be a user's words with a digit, such as "Guard 4", the longest first."""
        fight, event = (at.after, at.event) if isinstance(at, Moment) else (at, None)
        # A player's links must not depend on words that the player is not shown.
        is_whole = self.view.viewer == REFEREE
        if (state := fight if is_whole and not event else fight.roster) is not self._words[0]:
            # A side that is called 1 must not take the link from every 1.
            self._words = state, {each for each in _with_digits(state) if not each.isdigit()}
        own = _with_digits(event)
        if own and not is_whole and isinstance(at, Moment):
            line = spaced(self.view.version(at.entry.seq))
            own = {each for each in own if spaced(each) in line}
        words, text = self._words[1] | own, text.lower()
        return sorted((each for each in words if each.lower() in text), key=len, reverse=True)

    def _cut(self, at: Moment | Fight, figure: Figure, found: re.Match[str]) -> str:
        find = partial(self._in_event, at) if isinstance(at, Moment) else self._in_state
        link = found[1] and find(figure, found.string)
        return _CUT.join(["", encode(link).decode(), found[0], ""]) if link else found[0]

    def _in_event(self, moment: Moment, figure: Figure, words: str) -> Link:
        """Look in the event's sums, then in those of its question, and else give its sentence."""
        seq, events, event = moment.entry.seq, moment.entry.events, moment.event
        if not (told := self._told(seq)):
            return ()
        # Two events may be equal. One that is told without the unseen is only a copy.
        same = [n for n, each in enumerate(events) if each is event] or [events.index(event)]
        _, link, reason = told[same[0]]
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
    return {form for it in filter(_has_digit, strings_in(record)) for form in (it, spaced(it))}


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
