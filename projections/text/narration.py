"""Telling a story from stock phrases without sounding like it, and the same way every time."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from sandlog.projections.text.english import full_stop

_FIELD = re.compile(r"\{(\w+)\}")
_OWN_OPENING = re.compile(r"[^{]*[,:]|even as|just as|at the")


class Phrase(NamedTuple):
    """Words made from a template: as they run on, and as they start a sentence.

    `pattern` is the same with every name blanked, and `subject` is the first of those names.
    """

    text: str
    capitalised: str
    pattern: str
    subject: str


Filling = str | Phrase


class Sentence(NamedTuple):
    text: str
    entries: tuple[int, ...]


class Narration:
    """Takes sentences, each as several ways to say it, and chooses among the ways.

    It prefers the template that has rested longest, and one that does not start with the word, the
    pattern or the subject of the sentence before. Give at least three that start in different ways.
    """

    def __init__(self, title: str) -> None:
        self._title = title
        self._used: dict[str, int] = {}
        self._turn = 0
        self._previous = Phrase("", "", "", "")
        self._bridge = ""
        self._paragraphs: list[list[Sentence]] = [[]]
        self._mentioned: set[object] = set()

    def phrase(self, templates: Sequence[str], **fields: Filling) -> Phrase:
        """Make a part of a sentence, to give to `say` or to another phrase as a field."""
        return self._fill(self._use(min(templates, key=self._rank)), fields)

    def say(self, templates: Sequence[str], entries: Iterable[int], **fields: Filling) -> None:
        """Add a sentence about those entries. Notes on them will follow it."""

        def faults(template: str) -> tuple[bool, ...]:
            phrase, previous = self._fill(self._bridge + template, fields), self._previous
            return (
                phrase.pattern == previous.pattern,
                _start(phrase.text, 1) == _start(previous.text, 1),
                _start(phrase.pattern, 2) == _start(previous.pattern, 2),
                bool(self._bridge and _OWN_OPENING.match(template)),
                phrase.subject == previous.subject,
            )

        template = min(templates, key=lambda each: (faults(each), self._rank(each)))
        self._previous = self._fill(self._bridge + self._use(template), fields)
        self._bridge = ""
        self._paragraphs[-1].append(Sentence(full_stop(self._previous.capitalised), tuple(entries)))

    def bridge(self, words: Sequence[str]) -> None:
        """Lead into the next sentence with one of these, such as "meanwhile"."""
        self._bridge = f"{self.phrase(words).text}, "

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
    def _fill(template: str, fields: Mapping[str, Filling]) -> Phrase:
        def part(found: re.Match[str]) -> Phrase:
            field = fields[found[1]]
            # A name keeps its spelling, even at the start of a sentence.
            return field if isinstance(field, Phrase) else Phrase(field, field, "_", field)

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
