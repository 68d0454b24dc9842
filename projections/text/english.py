"""Numbers and lists in English, and marks on text that say where each number came from."""

import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar, copy_context
from typing import NamedTuple, SupportsFloat

from sandlog.events.base import Number, Tally, Term, tidy

_TAKES_AN = (
    r"(?!eu|ewe|onc?es?\b|uni(?![dmn])|unanim|u[bkrstv][aeiou])[aeiouàáâäåæèéêëìíîïòóôöøœùúûü]"
    r"|heir|herb|honest|honou?r|hour|8|1[18](?!\d)"
)


Amount = Number | Tally | Term
"""Written from a tally or a term, a number leads to those rows of `why` on the replay page."""


class Figure(NamedTuple):
    """`source` is the entry that gave the number, or the topic of the picture that shows it."""

    who: str = ""
    source: int | str = ""
    part: Tally | Term | None = None


_PARTS = Tally, Term
_FIGURES = ContextVar[list[Figure]]("figures")
# No log can hold a lone surrogate, so no user's text can forge a mark.
_MARK = "\ud800{}\ud801"


def figure(text: str, who: str, source: int | str) -> str:
    """Mark some words. Every number in them is that combatant's, and from that source."""
    return _marked(str(text), who, source, None)


def from_sum(text: str, part: Amount, entry: int = 0) -> str:
    """Mark a number as a tally, some of its terms or one. `entry` has it, if the event does not."""
    return _marked(text, "", entry, part) if isinstance(part, _PARTS) else text


def _marked(text: str, who: str, source: int | str, part: Tally | Term | None) -> str:
    if not (text and (figures := _FIGURES.get(None))):
        return text
    figures.append(Figure(who, source, part))
    start, end = _MARK.format(len(figures) - 1), _MARK.format(0)
    return start + text.replace(end, start) + end


def spans_of(write: Callable[[], str | None]) -> list[tuple[str, Figure]]:
    """Give the pieces of what a function writes. Text has marks only during this call."""
    context = copy_context()
    context.run(_FIGURES.set, figures := [Figure()])
    _, *pieces = re.split(_MARK.format(r"(\d+)"), _MARK.format(0) + (context.run(write) or ""))
    return [(text, figures[int(n)]) for n, text in zip(pieces[::2], pieces[1::2], strict=True)]


def unmarked(text: str) -> str:
    return re.sub(_MARK.format(r"\d+"), "", text)


def _value(amount: Amount) -> Number:
    return amount.amount if isinstance(amount, _PARTS) else amount


def number(amount: Amount) -> str:
    """Write a number with a true minus sign, and at most two decimals."""
    if isinstance(amount, _PARTS):
        return from_sum(number(amount.amount), amount)
    return str(tidy(round(amount, 2))).replace("-", "−")


def signed(amount: Amount) -> str:
    return f"+{number(amount)}" if _value(amount) >= 0 else number(amount)


def unsigned(amount: Amount) -> str:
    return from_sum(number(abs(_value(amount))), amount)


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


def counted(amount: Amount, noun: str, plural: str = "") -> str:
    return f"{number(amount)} {noun if _value(amount) == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and", *, most: int | None = None) -> str:
    """With `most`, a crowd is cut short after that many."""
    every = list(words)
    if most and len(every) > most + 1:
        every[most:] = [f"{len(every) - most} others"]
    *first, final = every or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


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
    return f"{number(tally.base)}{signed(Tally(tally.modifiers))}={number(tally)}"


def modifiers(tally: Tally) -> str:
    """Name the terms that `addition` runs together, in brackets, if there are several."""
    terms = [f"{signed(term)} {term.what}" for term in tally.modifiers]
    return f" ({', '.join(terms)})" if len(terms) > 1 else ""
