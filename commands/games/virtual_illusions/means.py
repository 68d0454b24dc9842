"""What someone fights best with."""

from collections.abc import Container
from typing import NamedTuple

from sandlog.projections.games.virtual_illusions.state import State
from .value_types import CLOSE_COMBAT


class Means(NamedTuple):
    """A tool or bare hands. Its `worth` is the damage that it does over a defense of 0."""

    worth: int
    tool: str | None
    skill: str


def best_means(state: State, who: str, ignoring: Container[str]) -> Means:
    best = Means(av_of(state, who, CLOSE_COMBAT), None, CLOSE_COMBAT)
    for name, held in state.fighters[who].tools.items():
        tool = held.tool
        # A tool that only denies others is a technique, and no weapon.
        if name not in ignoring and (tool.damage > 0 or not tool.denies):
            worth = av_of(state, who, tool.skill) + tool.damage
            if worth > best.worth:
                best = Means(worth, name, tool.skill)
    return best


def av_of(state: State, who: str, skill: str) -> int:
    listed = state.fighters[who].skills.get(skill)
    return listed.amount if listed else state.house.unlisted_av
