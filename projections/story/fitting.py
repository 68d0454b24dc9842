"""Fitting a user's phrase into a sentence. Each function gives None if it must be quoted."""

import re
from collections.abc import Iterable

from sandlog.projections.text.english import with_article
from .lexicon import (
    MODALS,
    irregular_participles,
    is_plural,
    parts_of_speech,
    third_person,
    verb_in,
)

DETERMINERS = frozenset({"the", "a", "an", "some", "his", "her", "their", "its"})
_SPEAKERS = frozenset({"i", "me", "my", "we", "us", "our", "you", "your"})
_AUXILIARIES = MODALS | {"be", "born", "beware", "back", "last", "still"}
_PREPOSITIONS = frozenset({"by", "in", "on", "with", "under", "during", "while"})
_WISH = re.compile(r"^(?:(?:wants?|means?|plans?|intends?|is going) to|will|to) ", re.IGNORECASE)
_SENTENCE_BREAK = re.compile(r"[.!?:;] |[!?]$")
_MOST_WORDS_OF_A_CAUSE = 4
# The word list has these as nouns too.
_STATES = {"alert", "bleeding", "blind", "bound", "brave", "calm", "drunk", "holy", "keen", "mute"}
_STATES |= {"quick", "ready", "tough", "unconscious", "wet", "wild"}


def infinitive(text: str) -> str | None:
    """Fit "Binds the wound" or "will bind the wound" after "means to"."""
    return _verb_phrase(_WISH.sub("", text.strip()), third=False)


def predicate(text: str) -> str | None:
    """Fit "Paws the ground" or "paw the ground" after a name."""
    return _verb_phrase(text.strip(), third=True)


def uncapitalised(text: str, names: Iterable[str]) -> str:
    """Make the first letter small, unless the first word may be a name or part of a title."""
    first, *rest = text.split() or [""]
    named = any(first in name.split() for name in names) or any(map(str.istitle, rest[:1]))
    word = first.lower()
    ordinary = word in DETERMINERS or parts_of_speech(word) or verb_in(word) or word.endswith("ing")
    return text[0].lower() + text[1:] if first.istitle() and ordinary and not named else text


def cause(text: str) -> str | None:
    """Fit "falling rocks", "trap" or "in the fire" after "is hurt"."""
    words = text.split()
    if not 0 < len(words) <= _MOST_WORDS_OF_A_CAUSE:
        return None
    first, *rest = words
    if first in _PREPOSITIONS and rest:
        return " ".join(words)
    *describing, head = rest if first in DETERMINERS and rest else words
    noun = parts_of_speech(head).get("N")
    if not (noun or (head.islower() and is_plural(head))) or not all(map(_describes, describing)):
        return None
    if describing and _is_third(head) and "N" in parts_of_speech(describing[-1]):
        return None  # "the roof falls"
    if first in DETERMINERS or not noun or noun.get("cnt") != "yes" or is_plural(head):
        return f"by {' '.join(words)}"
    return f"by {with_article(' '.join(words))}"


def as_state(text: str) -> str | None:
    """Fit "netted", "on fire" or "blinded by sand" after "is"."""
    words = text.strip().removesuffix(".").split()
    if not words or _SENTENCE_BREAK.search(text) or re.search("[0-9]", text):
        return None
    first, *rest = words = [words[0].lower(), *words[1:]]
    places = _PREPOSITIONS | {"off", "out", "at", "to", "of", "from", "and"}
    head = words[-1] if len(rest) == 1 and rest[0] not in places else first
    kinds = parts_of_speech(head)
    is_participle = head.endswith(("ed", "ing")) or (
        head == first and head in irregular_participles()
    )
    describes = is_participle and "A" in kinds if "N" in kinds else is_participle or "A" in kinds
    fits = (first in places and rest) or (
        (describes or head in _STATES) and (not rest[1:] or rest[0] in places)
    )
    return " ".join(words) if fits else None


def _describes(word: str) -> bool:
    return word.endswith("ing") or bool({"A", "N"} & parts_of_speech(word).keys())


def _verb_phrase(text: str, *, third: bool) -> str | None:
    words = text.removesuffix(".").split()
    if not words or _SENTENCE_BREAK.search(text):
        return None
    opening = verb_in(words[0].lower().rstrip(","))
    if not opening or opening[0] in _AUXILIARIES or _opens_with_a_noun(words):
        return None
    if _SPEAKERS & {re.split(r"\W", word.lower())[0] for word in words}:
        return None
    for index, word in enumerate(words):
        leads = not index or words[index - 1] in ("and", "then", "or") or "," in words[index - 1]
        bare = word.rstrip(",")
        found = verb_in(bare if index else bare.lower()) if leads else None
        if found and found[1] == opening[1]:
            if index and found[1] != ("third" if third else "base") and _may_be_noun(words, index):
                return None  # "draws sword and dagger" and "draws the bow and fires" look alike.
            words[index] = (third_person(found[0]) if third else found[0]) + word[len(bare) :]
    return " ".join(words)


def _opens_with_a_noun(words: list[str]) -> bool:
    """As do "Iron Whirlwind Attack", "Rain of Arrows" and "Rose goes left"."""
    first, *rest = words
    if not rest:
        return first.istitle() and "N" in parts_of_speech(first.lower())
    titled = len(rest) > 1 and all(word.istitle() for word in words)
    if first.istitle() and not _is_third(first.lower()):
        titled = titled or rest[0].istitle() or _is_third(rest[0])
    return titled or (rest[0] in ("of", "and") and first.istitle())


def _may_be_noun(words: list[str], index: int) -> bool:
    verb = verb_in(words[index].rstrip(","))
    last = index == len(words) - 1 and words[index - 1] != "then"
    return bool(last and verb and "N" in parts_of_speech(verb[0]))


def _is_third(word: str) -> bool:
    found = verb_in(word)
    return bool(found and found[1] == "third")
