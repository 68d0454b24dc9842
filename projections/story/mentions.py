"""Placeholders for combatants in a sentence, before names and pronouns are chosen.

What to call someone depends on the sentences around, so until a chapter is closed a mention is a
mark in the text. It says whom it means, and what part they play in the sentence.
"""

import re
from typing import NamedTuple

from sandlog.projections.model.beats import People, Thing
from sandlog.projections.story.lexicon import is_plural, plural_verb

MARK = re.compile("\x02([^\x03]*)\x03")
FORMS = ("he", "him", "his", "own", "who")
"""What a template may ask for after a colon. Any other word there is a verb."""


class Mention(NamedTuple):
    """`form` is one of `FORMS`, a verb that must agree, or nothing for a name."""

    form: str
    who: tuple[str, ...]

    @classmethod
    def read(cls, mark: str) -> "Mention":
        form, *who = mark.split("\x1f")
        return cls(form, tuple(who))

    @property
    def names(self) -> bool:
        return self.form in ("", "he", "him", "his")

    def __str__(self) -> str:
        return "\x02" + "\x1f".join((self.form, *self.who)) + "\x03"


def inflected(field: str | People, form: str) -> str:
    if isinstance(field, People):
        return str(Mention(form, field))
    if form and form not in FORMS:
        return plural_verb(form) if isinstance(field, Thing) and is_plural(field) else form
    text = field.replace("\x02", "")
    return {"his": f"{text}'s", "own": "the", "who": "who"}.get(form, text)
