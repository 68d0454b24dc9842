"""A combatant's stats, from which the card, the forms and `set` are made."""

from typing import get_args

from sandlog.events.games.virtual_illusions import Edge, Status
from sandlog.kit import Stat, Stats, integer, list_of, listed, or_none, signed, word
from .names import place, the

EDGES: tuple[Edge, ...] = get_args(Edge)
"""The kinds of Advantage."""
EDGE_WORDS: dict[Edge, str] = {"defense": "defense", "hit": "to hit", "outcome": "outcome"}


def _advantage(edge: Edge) -> Stat:
    def says(bonus: int) -> str:
        return f"has Advantage of {signed(bonus)} {EDGE_WORDS[edge]}"

    return Stat(f"advantage.{edge}", says=says, role="resource", type=integer(0))


STATS = Stats(
    Stat(
        "damage",
        says=lambda n: f"has {n or 'no'} damage",
        role="health",
        type=integer(0),
        usual=True,
    ),
    Stat("dodge", says="has Dodge {}", usual=True),
    Stat(
        "health",
        says=lambda n: "has no limit to health" if n is None else None,
        role="resource",
        type=or_none(integer(1)),
        usual=True,
    ),
    Stat("area", says=lambda area: f"is in {place(area)}", role="place", usual=True, public=True),
    *map(_advantage, EDGES),
    Stat(
        "denied",
        says=lambda tools: f"is denied {listed(map(the, tools)) or 'nothing'}",
        type=list_of(word("tool"), empty=True),
        public=True,
    ),
    statuses=get_args(Status),
)
