"""Fitting the names that users give to tools, aspects, areas and actions into sentences."""

from sandlog.kit import infinitive, spaced

_DETERMINERS = {"the", "a", "an"}
_PREPOSITIONS = {"off", "on", "in", "out", "under", "at"}
_ADJECTIVES = {"prone", "blind", "deaf", "stuck", "bound", "held", "caught", "afraid", "dizzy"}


def quoted(name: str) -> str:
    return f"“{spaced(name)}”"


def the(name: str) -> str:
    """Put "the" before a name that lacks an article. A phrase, like `climb-the-wall`, is quoted."""
    first, *rest = spaced(name).lower().split()
    if first in _DETERMINERS:
        return spaced(name)
    return quoted(name) if _DETERMINERS & set(rest) else f"the {spaced(name)}"


def place(area: str) -> str:
    return "the middle of things" if area == "here" else the(area)


def as_condition(aspect: str) -> str:
    """Fit an aspect after "is": `grabbed` fits as it stands, and `sand-in-eyes` does not."""
    first = spaced(aspect).lower().split()[0]
    fits = first.endswith(("ed", "en", "ing")) or first in _PREPOSITIONS | _ADJECTIVES
    return spaced(aspect) if fits else f"hampered by {quoted(aspect)}"


def as_tried(action: str) -> str:
    """Fit an action after "tries": "the door", or "to climb the wall"."""
    verb = infinitive(spaced(action)) if " " in spaced(action) else None
    return f"to {verb}" if verb and the(action).startswith("“") else the(action)


def as_blocked(action: str) -> str:
    """Fit an action after "blocks": "the door", or "those who would climb the wall"."""
    tried = as_tried(action)
    return f"those who would {tried.removeprefix('to ')}" if tried.startswith("to ") else tried
