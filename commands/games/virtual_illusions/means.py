"""What someone fights best with."""

from collections.abc import Container
from typing import NamedTuple

from sandlog.events.games.virtual_illusions import Tool
from sandlog.projections.games.virtual_illusions.state import State
from .value_types import BARE_HANDS, CLOSE_COMBAT


class Means(NamedTuple):
    """A tool or bare hands. Its `worth` is the damage that it does over a defense of 0."""

    worth: int
    tool: str | None
    skill: str


def best_means(state: State, who: str, ignoring: Container[str]) -> Means:
    hands = BARE_HANDS if only_weapon(state, who) else None
    best = Means(av_of(state, who, CLOSE_COMBAT), hands, CLOSE_COMBAT)
    for name, held in state.fighters[who].tools.items():
        tool = held.tool
        # A tool that only denies others is a technique, and no weapon.
        if name not in ignoring and (tool.damage > 0 or not tool.denies):
            worth = av_of(state, who, tool.skill) + tool.damage
            if worth > best.worth:
                best = Means(worth, name, tool.skill)
    return best


def only_weapon(state: State, who: str, skill: str | None = None) -> Tool | None:
    """Give what an attack for damage uses if it names no tool.

    The weapons are the tools that add damage or, for someone with none, those that deny nothing.
    """
    fighter = state.fighters[who]
    if not fighter.tools or state.house.default_weapon == "none":
        return None
    tools = [held.tool for held in fighter.tools.values()]
    weapons = [tool for tool in tools if tool.damage > 0] or [t for t in tools if not t.denies]
    at_hand = [t for t in weapons if t.name not in fighter.denied and skill in (None, t.skill)]
    return at_hand[0] if len(at_hand) == 1 else None


def av_of(state: State, who: str, skill: str) -> int:
    listed = state.fighters[who].skills.get(skill)
    return listed.amount if listed else state.house.unlisted_av
