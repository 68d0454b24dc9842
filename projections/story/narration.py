"""Choosing among templates so that sentences vary, with the same result every time."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from sandlog.events.errors import GameError
from sandlog.projections.model.beats import People
from sandlog.projections.text.english import as_opening, full_stop
from .naming import Roles
from .referring import Referrer, inflected

_FIELD = re.compile(r"\{(\w+)(?:([ :])(\w+))?\}")
_OWN_OPENING = re.compile(r"[^{]*[,:]|even as|just as|at the")


class Phrase(NamedTuple):
    """Words made from a template: as they run on, and as they start a sentence.

    `pattern` is the same with every name blanked, and `subject` is the first of those names.
    """

    text: str
    capitalised: str
    pattern: str
    subject: str


Filling = str | Phrase | People


class Sentence(NamedTuple):
    text: str
    entries: tuple[int, ...]


class _Said(NamedTuple):
    """A sentence with its mentions still marked. A user's own words have no `roles`."""

    text: str
    entries: tuple[int, ...]
    roles: Roles | None = None
    gone: frozenset[str] = frozenset()


class Narration:
    """Takes sentences, each as several ways to say it, and chooses among the ways.

    It prefers the least recently used template, and one that does not start with the word, the
    pattern or the subject of the sentence before. Give at least three that start in different ways.
    """

    def __init__(self, title: str) -> None:
        self._title = title
        self._used: dict[str, int] = {}
        self._turn = 0
        self._previous = Phrase("", "", "", "")
        self._bridge = ""
        self._paragraphs: list[list[_Said]] = [[]]
        self._mentioned: set[object] = set()
        self._referrer = Referrer()
        self.roles: Roles | None = None
        self.gone: frozenset[str] = frozenset()
        """Those whom the story has taken out of the fight so far."""

    def phrase(self, templates: Sequence[str], **fields: Filling) -> Phrase:
        """Make a part of a sentence, to give to `say` or to another phrase as a field."""
        return self._fill(self._use(min(templates, key=self._rank)), fields)

    def say(self, templates: Sequence[str], entries: Iterable[int], **fields: Filling) -> None:
        """Add a sentence about those entries. Notes on them will follow it."""
        rested = sorted(templates, key=self._rank)

        def faults(template: str) -> tuple[bool, ...]:
            phrase, previous = self._fill(self._bridge + template, fields), self._previous
            return (
                phrase.pattern == previous.pattern,
                template in self._used and rested.index(template) > len(rested) // 2,
                _start(phrase.text, 1) == _start(previous.text, 1),
                _start(phrase.pattern, 2) == _start(previous.pattern, 2),
                bool(self._bridge and _OWN_OPENING.match(template)),
                phrase.subject == previous.subject,
            )

        template = min(templates, key=lambda each: (faults(each), self._rank(each)))
        if faults(template)[0] and any(self._paragraphs) and not self._bridge:
            self._bridge = "then "
        self._previous = self._fill(self._bridge + self._use(template), fields)
        self._bridge = ""
        said = _Said(self._previous.capitalised, tuple(entries), self.roles, self.gone)
        self._paragraphs[-1].append(said)

    def quote(self, text: str, entries: Iterable[int]) -> None:
        """Add a user's own words, as they are."""
        self._bridge = ""
        self._paragraphs[-1].append(_Said(text, tuple(entries)))

    def bridge(self, words: Sequence[str], **fields: Filling) -> None:
        """Lead into the next sentence with one of these, such as "meanwhile"."""
        self._bridge = f"{self.phrase(words, **fields).text}, "

    def first_mention(self, thing: object) -> bool:
        """Say whether the story meets this for the first time, and so should describe it."""
        first = thing not in self._mentioned
        self._mentioned.add(thing)
        return first

    def paragraph(self, after: int = 1) -> None:
        """Start a paragraph, if the present one has at least that many sentences."""
        if len(self._paragraphs[-1]) >= after:
            self._paragraphs.append([])

    def close(self, notes: Mapping[int, Sequence[str]]) -> list[list[Sentence]]:
        """End a chapter and give its paragraphs, with the notes on its entries woven in."""
        paragraphs = [paragraph for paragraph in self._paragraphs if paragraph]
        self._paragraphs, self._bridge = [[]], ""
        places = {
            seq: (number, position)
            for number, paragraph in enumerate(paragraphs)
            for position, sentence in enumerate(paragraph, 1)
            for seq in sentence.entries
        }

        def place(seq: int) -> tuple[int, int]:
            if seq in places:
                return places[seq]
            number, position = max((at for e, at in places.items() if e < seq), default=(0, 0))
            # With no sentence of its own to follow, it leads into what comes next.
            if number + 1 < len(paragraphs) and position == len(paragraphs[number]):
                return number + 1, 0
            return number, position

        if notes and not paragraphs:
            paragraphs.append([])
        for (number, position), seq in sorted(((place(seq), seq) for seq in notes), reverse=True):
            paragraphs[number][position:position] = [_Said(note, (seq,)) for note in notes[seq]]
        self._referrer.open_chapter(s.text for each in paragraphs for s in each if s.roles)
        return [list(self._finished(paragraph)) for paragraph in paragraphs]

    def _finished(self, paragraph: Iterable[_Said]) -> Iterable[Sentence]:
        for index, (text, entries, roles, gone) in enumerate(paragraph):
            if not (index and roles):
                self._referrer.forget()
            words = self._referrer.resolve(text, roles, gone) if roles else text
            yield Sentence(full_stop(words), entries)

    def _rank(self, template: str) -> tuple[int, int]:
        return self._used.get(template, 0), crc32(f"{self._title}{template}".encode())

    def _use(self, template: str) -> str:
        self._turn += 1
        self._used[template] = self._turn
        return template

    @staticmethod
    def _fill(template: str, fields: Mapping[str, Filling]) -> Phrase:
        def part(found: re.Match[str]) -> Phrase:
            if found[1] not in fields:
                raise GameError(f'The template "{template}" is given no field {found[1]}.')
            field, joint, word = fields[found[1]], found[2], found[3] or ""
            if isinstance(field, Phrase):
                return field
            text, pattern = inflected(field, word), "_"
            if joint == " ":
                text, pattern = f"{inflected(field, 'he')} {text}", f"_ {word}"
            return Phrase(text, as_opening(text), pattern, inflected(field, ""))

        return Phrase(
            _FIELD.sub(lambda found: part(found).text, template),
            _FIELD.sub(
                lambda found: part(found).text if found.start() else part(found).capitalised,
                template[:1].upper() + template[1:],
            ),
            _FIELD.sub(lambda found: part(found).pattern, template),
            next((part(found).subject for found in _FIELD.finditer(template)), ""),
        )


def _start(text: str, words: int) -> list[str]:
    return [word.removesuffix("'s") for word in text.lower().split()[:words]]
