"""When two spellings are the same word."""

import unicodedata
from collections.abc import Iterable

_APOSTROPHES = str.maketrans("’‘ʼ", "'''")


def folded(word: str) -> str:
    """Set aside letter case, the way accents are composed, and the shape of apostrophes."""
    if word.isascii():
        return word.lower()
    decomposed = unicodedata.normalize("NFD", word.translate(_APOSTROPHES))
    return unicodedata.normalize("NFC", decomposed.casefold())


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
    """Give the known word that a mistyped one was most likely meant to be."""
    from difflib import get_close_matches

    spellings = {folded(each): each for each in known}
    close = get_close_matches(folded(word)[:100], spellings, n=1)
    return spellings[close[0]] if close else None


def suggestion(word: str, known: Iterable[str], plural: str) -> str:
    """Write the hint for a word that is not among the known ones."""
    known = list(known)
    if meant := nearest(word, known):
        return f"Did you mean {meant}?"
    if not known:
        return f"There are no {plural} yet."
    shown = [*known[:40], "…"] if len(known) > 40 else known
    return f"The {plural} are {', '.join(shown)}."
