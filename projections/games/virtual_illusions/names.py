"""The table's own names for things, fitted into sentences."""

from sandlog.kit import spaced

_DETERMINERS = {"the", "a", "an"}
_PREPOSITIONS = {"off", "on", "in", "out", "under", "at"}
_ADJECTIVES = {"prone", "blind", "deaf", "stuck", "bound", "held", "caught", "afraid", "dizzy"}


def the(name: str) -> str:
    """Speak of a tool or of what is blocked. A whole phrase, like `climb-the-wall`, is quoted."""
    first, *rest = spaced(name).lower().split()
    if first in _DETERMINERS:
        return spaced(name)
    return f"“{spaced(name)}”" if _DETERMINERS & set(rest) else f"the {spaced(name)}"


def plight(aspect: str) -> str:
    """Make an aspect fit after "is": `grabbed` does as it stands, and `sand-in-eyes` does not."""
    first = spaced(aspect).lower().split()[0]
    fits = first.endswith(("ed", "en", "ing")) or first in _PREPOSITIONS | _ADJECTIVES
    return spaced(aspect) if fits else f"hampered by “{spaced(aspect)}”"


def place(area: str) -> str:
    return "the middle of things" if area == "here" else the(area)
