"""Text that knows whose each of its numbers is, and where the number came from."""

from collections.abc import Iterable
from typing import NamedTuple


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
