"""Referring to combatants: a subject pronoun is the last sentence's subject, as writers have it.

What to call someone depends on the sentences around, so until a chapter is closed a mention is a
mark in the text. It says whom it means, and what part they play in the sentence.
"""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import cycle
from typing import NamedTuple

from .lexicon import plural_verb
from .naming import Context, Namer, Roles

MARK = re.compile("\x02([^\x03]*)\x03")
FORMS = ("he", "him", "his", "own", "who")
"""What a template may ask for after a colon. Any other word there is a verb."""

_PRONOUNS = {
    "he": {"he": "he", "him": "him", "his": "his", "self": "himself"},
    "she": {"he": "she", "him": "her", "his": "her", "self": "herself"},
    "they": {"he": "they", "him": "them", "his": "their", "self": "themself"},
    "it": {"he": "it", "him": "it", "his": "its", "self": "itself"},
}
_ORDINARY_OPENING = re.compile(r"(?:the|an?) ")
_SPARE_COMMA = re.compile(r"\x04(?:(?=[,.;:])|$)")

Party = tuple[str, ...]


class Mention(NamedTuple):
    """`form` is one of `FORMS`, a verb that must agree, or nothing for a name."""

    form: str
    who: Party

    @classmethod
    def read(cls, mark: str) -> "Mention":
        form, *who = mark.split("\x1f")
        return cls(form, tuple(who))

    def __str__(self) -> str:
        return "\x02" + "\x1f".join((self.form, *self.who)) + "\x03"


def people_in(text: str) -> list[str]:
    return [who for mark in MARK.findall(text) for who in Mention.read(mark).who]


class Referrer:
    """Reads a story a sentence at a time, and remembers whom the reader has in mind."""

    def __init__(self) -> None:
        self._namer, self._foes = Namer(), cycle((True, False))
        self.forget()

    def forget(self) -> None:
        """Use no pronoun for earlier mentions, after a paragraph break or a user's own words."""
        self._paragraph: list[str] = []
        self._previous: Sequence[str] = ()
        self._topic: Party = ()
        """The last sentence's subject, unless a reader could take another for that."""

    def resolve(self, text: str, roles: Roles, gone: Container[str]) -> str:
        context = Context(roles, self._paragraph, self._previous, people_in(text), gone)
        self._current, self._bearers = list[Mention](), dict[str, Party]()
        self._namer.open_sentence()
        told, *rest = MARK.split(text)
        told = told[:1].upper() + told[1:]
        plural: dict[Party, bool] = {}
        for mark, after in zip(rest[::2], rest[1::2], strict=True):
            form, who = mention = Mention.read(mark)
            if form and form not in FORMS:
                told += plural_verb(form) if plural.get(who, len(who) > 1) else form
            else:
                words = self._words(mention, context, told)
                heads = told.endswith((", and ", ", but "))
                if form in ("he", "who"):
                    plural[who] = len(who) > 1 or words.lower() == "they"
                told += re.sub(",$", "\x04", words)
                # In "Ana and Bo trade blows", neither is the subject.
                leads = not self._current and not form and not after.startswith(" and ")
                self._current.append(Mention("he" if leads else "who" if heads else form, who))
            told += after
        self._paragraph += context.sentence
        self._previous, self._topic = context.sentence, self._topic_now(roles)
        return _SPARE_COMMA.sub("", told).replace("\x04", ",")

    def _topic_now(self, roles: Roles) -> Party:
        """The owner in "Ana's spear finds Bo" counts only if Bo could not be "she" too."""
        form, who = self._current[0] if self._current else ("", ())
        others = self._current
        if form == "he" and _pronouns(who, roles) != "they":
            others = [each for each in others if each.form in ("he", "who")]
        return who if form in ("he", "his") and not _rivals(who, others, roles) else ()

    def _words(self, mention: Mention, context: Context, told: str) -> str:
        form, who = mention
        role, pronouns = context.roles[who[0]], _pronouns(who, context.roles)
        if form == "who":
            return "which" if pronouns == "it" and not told.endswith(" foe, ") else "who"
        if form == "him" and role.pronouns and self._current[-1:] == [("he", who)] and not who[1:]:
            return _PRONOUNS[role.pronouns]["self"]
        is_free = pronouns and self._bearers.get(pronouns, who) == who
        if form and pronouns and is_free and self._is_clear(mention, context):
            self._bearers[pronouns] = who
            pronoun = _PRONOUNS[pronouns]["his" if form == "own" else form]
            return pronoun if told else pronoun.capitalize()
        if form == "own":
            return "the"
        if not told.endswith(("and ", "but ")) and (foe := self._as_foe(mention, context)):
            return foe + "'s" * (form == "his")
        namer = self._namer
        words = namer.several(who, context) if who[1:] else namer.one(who[0], form, context)
        if form == "his":
            words += "'" if who[1:] and words.endswith("s") else "'s"
        # A name keeps its spelling, even at the start of a sentence.
        named = not role.kind and words.startswith((role.name, role.short))
        if not told and (_ORDINARY_OPENING.match(words) or not named):
            return words[0].upper() + words[1:]
        return words

    def _as_foe(self, mention: Mention, context: Context) -> str | None:
        """Rather than name the subject's opponent twice in a sentence, say "her foe" at times."""
        parties = [*dict.fromkeys(each.who for each in self._current)]
        if mention.form == "he" or parties[1:] != [mention.who] or len({*context.sentence}) > 2:
            return None
        subjects = {each.who for each in self._current if each.form == "he"}
        own, other = (context.roles[party[0]] for party in parties)
        if subjects != {parties[0]} or own.side == other.side or not own.pronouns:
            return None
        is_free = (
            next(self._foes) and self._bearers.setdefault(own.pronouns, parties[0]) == parties[0]
        )
        return f"{_PRONOUNS[own.pronouns]['his']} foe" if is_free else None

    def _is_clear(self, mention: Mention, context: Context) -> bool:
        (form, who), here = mention, self._current
        subject = next((each.who for each in reversed(here) if each.form in ("he", "who")), ())
        if who == subject:
            return True
        # As an object, "it" could be a weapon or anything else.
        is_thing = (form, _pronouns(who, context.roles)) == ("him", "it")
        if is_thing or (who != self._topic and not any(each.who == who for each in here)):
            return False
        if form == "him":
            # In "Ana turns and strikes her", the object cannot be Ana.
            here = [each for each in here if each.who != (subject or here[0].who)]
        return not _rivals(who, here, context.roles)


def _pronouns(party: Party, roles: Roles) -> str | None:
    return "they" if party[1:] else roles[party[0]].pronouns


def _rivals(party: Party, others: Iterable[Mention], roles: Roles) -> bool:
    """Say whether a party's pronoun could mean someone else. "They" could be any two."""
    own = _pronouns(party, roles)
    return any(
        (own == "they" and not party[1:]) or _pronouns(other.who, roles) in (own, None)
        for other in others
        if other.who != party
    )
