"""A combatant's stats, and fitting the names of tools, aspects and areas into sentences."""

from typing import get_args

from sandlog import kit
from sandlog.events.games.virtual_illusions import Edge

_DETERMINERS = {"the", "a", "an"}
_PREPOSITIONS = {"off", "on", "in", "out", "under", "at"}
_ADJECTIVES = {"prone", "blind", "deaf", "stuck", "bound", "held", "caught", "afraid", "dizzy"}


def quoted(name: str) -> str:
    return f"“{kit.spaced(name)}”"


def the(name: str) -> str:
    """Put "the" before a name that lacks an article. A phrase, like `climb-the-wall`, is quoted."""
    first, *rest = kit.spaced(name).lower().split()
    if first in _DETERMINERS:
        return kit.spaced(name)
    return quoted(name) if _DETERMINERS & set(rest) else f"the {kit.spaced(name)}"


def place(area: str) -> str:
    return "the middle of things" if area == "here" else the(area)


def as_condition(aspect: str) -> str:
    """Fit an aspect after "is": `grabbed` fits as it stands, and `sand-in-eyes` does not."""
    first = kit.spaced(aspect).lower().split()[0]
    fits = first.endswith(("ed", "en", "ing")) or first in _PREPOSITIONS | _ADJECTIVES
    return kit.spaced(aspect) if fits else f"hampered by {quoted(aspect)}"


def as_tried(action: str) -> str:
    """Fit an action after "tries": "the door", or "to climb the wall"."""
    verb = kit.infinitive(kit.spaced(action)) if " " in kit.spaced(action) else None
    return f"to {verb}" if verb and the(action).startswith("“") else the(action)


def as_blocked(action: str) -> str:
    """Fit an action after "blocks": "the door", or "those who would climb the wall"."""
    tried = as_tried(action)
    return f"those who would {tried.removeprefix('to ')}" if tried.startswith("to ") else tried


EDGES: tuple[Edge, ...] = get_args(Edge)
"""The kinds of Advantage."""
EDGE_WORDS: dict[Edge, str] = {"defense": "defense", "hit": "to hit", "outcome": "outcome"}


def _advantage(edge: Edge) -> kit.Stat:
    def says(bonus: int) -> str:
        return f"has Advantage of {kit.signed(bonus)} {EDGE_WORDS[edge]}"

    return kit.Stat(f"advantage.{edge}", says=says, role="resource", type=kit.integer(0))


STATS = kit.Stats(
    kit.Stat(
        "damage",
        says=lambda n: f"has {n or 'no'} damage",
        role="health",
        type=kit.integer(0),
        usual=True,
    ),
    kit.Stat("dodge", says="has Dodge {}", usual=True),
    kit.Stat(
        "health",
        says=lambda n: "has no limit to health" if n is None else None,
        role="resource",
        type=kit.or_none(kit.integer(1)),
        usual=True,
    ),
    kit.Stat(
        "area", says=lambda area: f"is in {place(area)}", role="place", usual=True, public=True
    ),
    *map(_advantage, EDGES),
    kit.Stat(
        "denied",
        says=lambda tools: f"is denied {kit.listed(map(the, tools)) or 'nothing'}",
        type=kit.list_of(kit.word("tool"), empty=True),
        public=True,
    ),
)
