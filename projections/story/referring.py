"""Referring to combatants: a pronoun where only one person could be meant, or else a name.

What to call someone depends on the sentences around, so until a chapter is closed a mention is a
mark in the text. It says whom it means, and what part they play in the sentence.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from sandlog.projections.model.beats import People, Thing
from .lexicon import is_plural, plural_verb
from .naming import Context, Namer, Roles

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


_PRONOUNS = {
    "he": {"he": "he", "him": "him", "his": "his", "self": "himself"},
    "she": {"he": "she", "him": "her", "his": "her", "self": "herself"},
    "they": {"he": "they", "him": "them", "his": "their", "self": "themself"},
    "it": {"he": "it", "him": "it", "his": "its", "self": "itself"},
}
_ORDINARY_OPENING = re.compile(r"(?:the|an?|another) ")
# "Him, who falls" will not do, so that mention is left with no form.
_BEFORE_WHO = re.compile("\x02him(?=\x1f[^\x03]*\x03, \x02who\x1f)")
_IMPLIED = "implied"
_JOINT = re.compile(r"([^,;:]*),( (?:and|but|then) )")
_SPARE_COMMA = re.compile(r"\x04(?:(?=[,.;:])|$)")


class Referrer:
    """Reads a story a sentence at a time, and remembers whom the reader has in mind."""

    def __init__(self) -> None:
        self._namer = Namer()
        self._paragraph: list[list[Mention]] = []
        self._current: list[Mention] = []
        self._shown: dict[str, str] = {}
        self._bearers: dict[str | None, str] = {}
        """Within a sentence, a pronoun stands for one person only."""

    def open_chapter(self, sentences: Iterable[str]) -> None:
        mentions = (mention for text in sentences for mention in _mentions(text) if mention.names)
        self._shown = {}
        self._namer.open_chapter(Counter(_people(mentions)))

    def forget(self) -> None:
        """Use no pronoun for earlier mentions, after a paragraph break or a user's own words."""
        self._paragraph = []

    def resolve(self, text: str, roles: Roles, gone: Container[str]) -> str:
        before = _people(self._last(len(self._paragraph))), _people(self._last(1))
        context = Context(roles, *before, _people(_mentions(text)), gone)
        told, *rest = MARK.split(_BEFORE_WHO.sub("\x02", text))
        self._current, self._bearers = [], {}
        self._namer.open_sentence()
        plural: dict[tuple[str, ...], bool] = {}
        subject, clause = None, 0
        for index in range(0, len(rest), 2):
            mention, (after, *later) = Mention.read(rest[index]), rest[index + 1 :: 2]
            joint = _JOINT.fullmatch(told, clause)
            if mention.form and mention.form not in FORMS:
                many = plural.get(mention.who, len(mention.who) > 1)
                told += plural_verb(mention.form) if many else mention.form
            elif mention == subject and joint:
                told = _without_subject(joint, "".join([after, *later]))
                self._current.append(mention._replace(form=_IMPLIED))
            else:
                words = self._words(mention, context, opens=not told)
                if mention.form in ("he", "who"):
                    plural[mention.who] = len(mention.who) > 1 or words.lower() == "they"
                    leads = not self._current and (not told or told.endswith(", "))
                    subject, clause = mention if leads else None, len(told + words)
                told += re.sub(",$", "\x04", words)
                if mention.names:
                    self._current.append(mention)
            told += after
        self._paragraph.append(self._current)
        return _SPARE_COMMA.sub("", told).replace("\x04", ",")

    def _last(self, sentences: int) -> list[Mention]:
        return [mention for sentence in self._paragraph[-sentences:] for mention in sentence]

    def _words(self, mention: Mention, context: Context, *, opens: bool) -> str:
        form, (who, *others) = mention
        role = context.roles[who]
        if form == "who":
            return "which" if role.pronouns == "it" and not others else "who"
        last = self._current[-1:]
        if form == "him" and role.pronouns and last == [Mention("he", mention.who)] and not others:
            return _PRONOUNS[role.pronouns]["self"]
        if form and not others and role.pronouns and self._is_clear(who, form, context.roles):
            self._namer.pass_over(who)
            self._bearers[role.pronouns], self._shown[who] = who, role.pronouns
            pronoun = _PRONOUNS[role.pronouns]["his" if form == "own" else form]
            return pronoun.capitalize() if opens else pronoun
        if form == "own":
            return "the"
        if others:
            words = self._namer.several(mention.who, context.roles)
        else:
            words = self._namer.one(who, form, context)
        if form == "his":
            words += "'" if others and words.endswith("s") else "'s"
        # A name keeps its spelling, even at the start of a sentence.
        named = not role.kind and words.startswith((role.name, role.short))
        if opens and (_ORDINARY_OPENING.match(words) or not named):
            return words[0].upper() + words[1:]
        return words

    def _is_clear(self, who: str, form: str, roles: Roles) -> bool:
        """Say whether a pronoun could mean nobody else in this sentence, or in the one before.

        Until a chapter has shown someone's pronouns, any could be theirs. "They" could be any two
        people, and "it" any thing, so that must have been a subject.
        """
        window, pronouns = self._current, roles[who].pronouns
        subject = window[-1].who if window and window[-1].form in ("he", _IMPLIED) else ()
        if form == "own" and subject == (who,) and window[-1].form == "he":
            return self._bearers.get(pronouns, who) == who
        if who not in _people(window):
            if form == "his" and window:
                return False
            window = [*self._last(1), *window]
        own = [mention for mention in window if who in mention.who]
        if not own or len(own[-1].who) > 1 or self._bearers.get(pronouns, who) != who:
            return False
        # In "Ana turns and strikes her", the object cannot be Ana.
        ruled_out = {who, *subject} if form == "him" and len(subject) == 1 else {who}
        others = {self._shown.get(other) for other in _people(window) if other not in ruled_out}
        if pronouns == "they" and form == "him" and who not in _people(self._current):
            return False
        if pronouns == "they":
            around = _people(self._last(2))
            return not others and {*around} <= {who, *_people(self._current)}
        if pronouns == "it" and (own[-1].form != "he" or form == "him"):
            return False
        return not others & {pronouns, None}


def _without_subject(joint: re.Match[str], rest: str) -> str:
    """In "Ana turns, and Ana runs", the subject is needed once, and the comma not at all."""
    clause, word = joint.groups()
    comma = "," if "then" in word or " and " in clause + rest else ""
    return joint.string[: joint.end(1)] + comma + word.rstrip()


def _mentions(text: str) -> list[Mention]:
    return [Mention.read(mark) for mark in MARK.findall(text)]


def _people(mentions: Iterable[Mention]) -> list[str]:
    return [who for mention in mentions for who in mention.who]
