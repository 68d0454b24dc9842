"""Filling in templates, and taking turns among them with the same result every time."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any
from zlib import crc32

from sandlog.events.errors import GameError
from sandlog.projections.model.beats import People, Thing, Wording
from .lexicon import is_plural, plural_verb
from .referring import FORMS, Mention

_STALE = 5
_FIELD = re.compile(r"\{(\w+)(?:([ :])(\w+))?\}")


class Phrase(str):
    """A template that has been filled in. Its mentions are still marks."""


Field = str | People | Wording
Fields = Mapping[str, Field]


class Templates:
    def __init__(self, seed: str) -> None:
        self._seed, self._turns, self._used = seed, count(1), dict[str, int]()
        self.stale: deque[str] = deque(maxlen=_STALE)
        """The templates of the last few clauses."""

    def choose(self, ways: Iterable[str], faults: Callable[[str], Any] = lambda _: ()) -> str:
        """Of those with the least faults, take the one that was used longest ago."""
        lots = {way: (self._used.get(way, 0), crc32(f"{self._seed}{way}".encode())) for way in ways}
        way = min(lots, key=lambda each: (faults(each), lots[each]))
        self._used[way] = next(self._turns)
        return way

    def phrase(self, ways: Sequence[str], fields: Fields) -> Phrase:
        return filled(self.choose(ways), self.flattened(fields))

    def flattened(self, fields: Fields) -> Fields:
        """Word the fields that are templates themselves. They may use any plain field."""
        plain = {key: each for key, each in fields.items() if not isinstance(each, Wording)}
        return plain | {
            key: self.phrase(each.ways, {**plain, **each.fields})
            for key, each in fields.items()
            if isinstance(each, Wording)
        }


def filled(template: str, fields: Fields) -> Phrase:
    def part(found: re.Match[str]) -> str:
        name, joint, form = found.groups("")
        if not isinstance(field := fields.get(name), str | People):
            raise GameError(f'The template "{template}" is given no field {name}.')
        text = _inflected(field, form)
        return f"{_inflected(field, 'he')} {text}" if joint == " " else text

    return Phrase(_FIELD.sub(part, template))


def _inflected(field: str | People, form: str) -> str:
    if isinstance(field, People):
        return str(Mention(form, field))
    if form and form not in FORMS:
        return plural_verb(form) if isinstance(field, Thing) and is_plural(field) else form
    text = field if isinstance(field, Phrase) else field.replace("\x02", "")
    return {"his": f"{text}'s", "own": "the", "who": "who"}.get(form, text)
