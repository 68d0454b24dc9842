"""Numbers and lists in English, and marks on text that say where each number came from."""

import re
from collections.abc import Iterable
from typing import NamedTuple, SupportsFloat

from sandlog.events.base import Number, Tally, tidy

_TAKES_AN = (
    r"(?!eu|ewe|onc?es?\b|uni(?![dmn])|unanim|u[bkrstv][aeiou])[aeiouàáâäåæèéêëìíîïòóôöøœùúûü]"
    r"|heir|herb|honest|honou?r|hour|8|1[18](?!\d)"
)


class Figure(NamedTuple):
    """`source` is the entry that gave the number, or the topic of the picture that shows it."""

    who: str
    source: int | str


Span = tuple[str, Figure | None]


class Marked(str):
    """A string like any other. `+`, `joined` and `listed` keep its figures; f-strings lose them."""

    spans: list[Span]

    @classmethod
    def of(cls, spans: list[Span]) -> "Marked":
        marked = cls("".join(text for text, _ in spans))
        marked.spans = spans
        return marked

    def __add__(self, other: str) -> str:
        return joined("", [self, other])

    def __radd__(self, other: str) -> str:
        return joined("", [other, self])


def figure(text: str, who: str, source: int | str) -> str:
    """Mark some words. Every number in them is that combatant's, and from that source."""
    return Marked.of([(str(text), Figure(who, source))])


def spans_of(text: str) -> list[Span]:
    return text.spans if isinstance(text, Marked) else [(text, None)]


def joined(separator: str, parts: Iterable[str]) -> str:
    """Join text as `str.join` does, keeping the marks on its figures."""
    parts = list(parts)
    if not any(isinstance(part, Marked) for part in parts):
        return separator.join(parts)
    spans = [span for part in parts for span in ((separator, None), *spans_of(part))]
    return Marked.of([span for span in spans[1:] if span[0]])


def number(amount: Number) -> str:
    """Write a number with a true minus sign, and at most two decimals."""
    return str(tidy(round(amount, 2))).replace("-", "−")


def signed(amount: Number) -> str:
    return f"+{number(amount)}" if amount >= 0 else number(amount)


def shown(value: object) -> str:
    """Write a value as `expect` would take it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple | dict):
        return ",".join(map(shown, value)) or "none"
    return "none" if value is None else str(value)


def percent(chance: SupportsFloat, decimals: int = 1) -> str:
    """Write a chance, without rounding it to never or to always unless it is."""
    share, least = float(chance) * 100, 10**-decimals
    if 0 < share < least or 100 - least < share < 100:
        return f"<{least:.{decimals}f}%" if share < least else f">{100 - least:.{decimals}f}%"
    return f"{share:.{decimals}f}%"


def counted(amount: Number, noun: str, plural: str = "") -> str:
    return f"{number(amount)} {noun if amount == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and", *, most: int | None = None) -> str:
    """With `most`, a crowd is cut short after that many."""
    every = list(words)
    if most and len(every) > most + 1:
        every[most:] = [f"{len(every) - most} others"]
    *first, final = every or [""]
    return joined(", ", first) + f" {last} " + final if first else final


def article(noun: str) -> str:
    """A plural, such as "jaws", takes none. Every line of play needs this, so it has no lexicon."""
    head = noun.lower().partition(" of ")[0]
    if head.endswith(("s", "teeth")) and not head.endswith(("ss", "us", "is", "os")):
        return noun
    return with_article(noun)


def with_article(noun: str) -> str:
    """Choose "a" or "an" by sound, as in "an hour" and "a unicorn"."""
    spelled_out = re.match(r"[AEFHILMNORSX][A-Z]{0,2}\b", noun)
    return f"{'an' if spelled_out or re.match(_TAKES_AN, noun.lower()) else 'a'} {noun}"


def spaced(word: str) -> str:
    """Turn a word of the notation, such as `left-shoulder`, into prose."""
    return word.replace("-", " ").replace("_", " ").strip() or word


def as_opening(text: str) -> str:
    """Give "the Lurker" its capital. Any other name keeps its spelling."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "a ", "an ")) else text


def full_stop(text: str) -> str:
    """End a user's text as a sentence, unless it ends as one already."""
    return text if text.rstrip("\"'”’)»").endswith(tuple(".!?…。！？؟")) else f"{text}."


def addition(tally: Tally) -> str:
    """Write a roll as the table says it: the first term, the rest as one number, and the sum."""
    first = tally.base.amount
    return f"{number(first)}{signed(tally.amount - first)}={number(tally.amount)}"


def modifiers(tally: Tally) -> str:
    """Name the terms that `addition` runs together, in brackets, if there are several."""
    terms = [f"{signed(term.amount)} {term.what}" for term in tally.modifiers]
    return f" ({', '.join(terms)})" if len(terms) > 1 else ""
