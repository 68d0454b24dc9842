"""Telling a story from stock phrases without sounding like it, and the same way every time."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from sandlog.projections.english import full_stop

_FIELD = re.compile(r"\{(\w+)\}")


class Phrase(NamedTuple):
    """Words made from a template: as they run on, as they start a sentence, and their pattern."""

    text: str
    capitalised: str
    pattern: str


Fields = str | Phrase


class Sentence(NamedTuple):
    text: str
    entries: tuple[int, ...]
    pattern: str = ""


class Narration:
    """Takes sentences, each as several ways to say it, and chooses among the ways.

    It prefers the template that has rested longest, and one that neither starts with the word nor
    with the pattern of the sentence before. Give at least three that start in different ways.
    """

    def __init__(self, title: str) -> None:
        self._title = title
        self._used: dict[str, int] = {}
        self._turn = 0
        self._previous = Sentence("", ())
        self._paragraphs: list[list[Sentence]] = [[]]
        self._mentioned: set[object] = set()

    def phrase(self, templates: Sequence[str], **fields: Fields) -> Phrase:
        """Make a part of a sentence, to give to `say` or to another phrase as a field."""
        return self._fill(self._use(min(templates, key=self._rank)), fields)

    def say(self, templates: Sequence[str], entries: Iterable[int], **fields: Fields) -> None:
        """Add a sentence about those entries. Notes on them will follow it."""

        def echo(template: str) -> tuple[bool, bool, bool]:
            phrase, previous = self._fill(template, fields), self._previous
            return (
                phrase.pattern == previous.pattern,
                _start(phrase.capitalised, 1) == _start(previous.text, 1),
                _start(phrase.pattern, 2) == _start(previous.pattern, 2),
            )

        template = min(templates, key=lambda each: (echo(each), self._rank(each)))
        phrase = self._fill(self._use(template), fields)
        self._previous = Sentence(full_stop(phrase.capitalised), tuple(entries), phrase.pattern)
        self._paragraphs[-1].append(self._previous)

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
        self._paragraphs = [[]]
        places = {
            seq: (number, position)
            for number, paragraph in enumerate(paragraphs)
            for position, sentence in enumerate(paragraph, 1)
            for seq in sentence.entries
        }

        def place(seq: int) -> tuple[int, int]:
            if seq in places:
                return places[seq]
            return max((at for told, at in places.items() if told < seq), default=(0, 0))

        if notes and not paragraphs:
            paragraphs.append([])
        for (number, position), seq in sorted(((place(seq), seq) for seq in notes), reverse=True):
            woven = [Sentence(full_stop(note), (seq,)) for note in notes[seq]]
            paragraphs[number][position:position] = woven
        return paragraphs

    def _rank(self, template: str) -> tuple[int, int]:
        return self._used.get(template, 0), crc32(f"{self._title}{template}".encode())

    def _use(self, template: str) -> str:
        self._turn += 1
        self._used[template] = self._turn
        return template

    @staticmethod
    def _fill(template: str, fields: Mapping[str, Fields]) -> Phrase:
        def part(found: re.Match[str]) -> Phrase:
            field = fields[found[1]]
            # A name keeps its spelling, even at the start of a sentence.
            return field if isinstance(field, Phrase) else Phrase(field, field, "_")

        return Phrase(
            _FIELD.sub(lambda found: part(found).text, template),
            _FIELD.sub(
                lambda found: part(found).text if found.start() else part(found).capitalised,
                template[:1].upper() + template[1:],
            ),
            _FIELD.sub(lambda found: part(found).pattern, template),
        )


def _start(text: str, words: int) -> list[str]:
    return [word.removesuffix("'s") for word in text.lower().split()[:words]]
