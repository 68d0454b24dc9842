"""When two spellings are the same word."""

import re
import unicodedata
from collections.abc import Iterable

_APOSTROPHES = str.maketrans("’‘ʼ", "'''")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def folded(word: str) -> str:
    """Set aside letter case, the way accents are composed, and the shape of apostrophes."""
    if word.isascii():
        return word.lower()
    decomposed = unicodedata.normalize("NFD", word.translate(_APOSTROPHES))
    return unicodedata.normalize("NFC", decomposed.casefold())


def unaccented(word: str) -> str:
    if word.isascii():
        return word.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", folded(word))).translate(_LETTERS)


def match(word: str, known: Iterable[str]) -> str | None:
    """Give the known spelling of a word."""
    if isinstance(known, dict) and word in known:
        return word
    wanted = folded(word)
    return next((each for each in known if folded(each) == wanted), None)


def match_path(part: str, known: Iterable[str]) -> str | None:
    """Like `match`, for a part of a state path, where `-` and `_` are alike too."""
    known = list(known)
    alike = {each.replace("_", "-"): each for each in known}
    return match(part, known) or alike.get(match(part.replace("_", "-"), alike) or "")


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Give the known word that a mistyped one was surely meant to be, if there is one.

    Mere likeness is not enough: `amend` is much like `end`, and `remove` like `move`.
    """
    from difflib import SequenceMatcher

    typed, spellings = folded(word)[:100], {folded(each): each for each in known}

    def likeness(other: str) -> float:
        return SequenceMatcher(None, typed, other).ratio()

    def is_near(other: str) -> bool:
        if typed[:1] != other[:1]:
            return _is_one_slip(typed, other) and (len(typed) > 4 or sorted(typed) == sorted(other))
        shorter, longer = sorted((typed, other), key=len)
        cut_short = len(shorter) > 2 and longer.startswith(shorter) and likeness(other) >= 0.6
        return cut_short or _is_one_slip(typed, other) or likeness(other) >= 0.8

    return spellings.get(max(filter(is_near, spellings), key=likeness, default=""))


def _is_one_slip(typed: str, meant: str) -> bool:
    """Say whether one letter is wrong, missing or extra, or two have changed places."""
    while typed and typed[0] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return meant in (swapped, typed[1:]) or meant[1:] in (typed, typed[1:])


def suggestion(word: str, known: Iterable[str], plural: str) -> str:
    """Write the hint for a word that is not among the known ones."""
    known = list(known)
    if meant := nearest(word, known):
        return f"Did you mean {meant}?"
    if not known:
        return f"There are no {plural} yet."
    shown = [*known[:40], "…"] if len(known) > 40 else known
    return f"The {plural} are {', '.join(shown)}."
