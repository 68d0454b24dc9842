"""Picks that players seal for themselves: a phrase that begins with the option, and its hash."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from hashlib import sha256

from .base import Data

# `echo` and text editors add a line's end to what is hashed, and a phone's keyboard a space.
_ENDINGS = ("", "\n", "\r\n", " ", " \n", " \r\n")


class Seal(Data, frozen=True):
    phrase: str
    sha256: str


def _hash_of(phrase: str) -> str:
    return sha256(phrase.encode()).hexdigest()


def seal(option: str) -> Seal:
    """Add 96 random bits to an option, which nobody could find again from the hash."""
    phrase = f"{option} {secrets.token_hex(12)}"
    return Seal(phrase, _hash_of(phrase))


def opens(phrase: str, commitment: str) -> bool:
    """Say whether a commitment is the hash of a phrase, or of a text that looks just the same."""
    forms = (unicodedata.normalize(form, phrase) for form in ("NFC", "NFD"))
    texts = (
        each + ending for form in forms for each in (form, form.strip()) for ending in _ENDINGS
    )
    return commitment in map(_hash_of, texts)


def nearly(phrase: str, commitment: str) -> str | None:
    """Find the phrase behind a commitment, if a phone or a forum has only tidied it."""
    spellings = phrase, phrase.replace("’", "'"), phrase.replace("'", "’"), f'"{phrase}"'
    guesses = (first + each[1:] for each in spellings for first in (each[0], each[0].swapcase()))
    return next((guess for guess in guesses if opens(guess, commitment)), None)


def option_in(phrase: str, options: Iterable[str]) -> str | None:
    """Give the longest option whose words begin a phrase, in any letter case."""
    said = _words(phrase)
    fitting = (each for each in options if said[: len(words := _words(each))] == words)
    return max(fitting, key=len, default=None)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold())
