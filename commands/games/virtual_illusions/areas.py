"""Where combatants are, and what close combat cannot keep up at a distance."""

from collections.abc import Iterator

from sandlog.events.games.virtual_illusions import Moved
from sandlog.kit import Action, Breach, Event, Fight, Who
from sandlog.projections.games.virtual_illusions.state import State
from . import rules
from .endings import end_aspect, end_block
from .value_types import CLOSE_COMBAT, AreaName


class Move(Action[State], frozen=True, tag="move"):
    """Go to another area. It costs no action."""

    words = ("who",)

    who: Who
    to: AreaName

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield Moved(self.who, self.to)
        yield from left_behind(fight, self.who, self.to)


def in_range(state: State, who: str, other: str, skill: str) -> Iterator[Breach]:
    here, there = state.fighters[who].area, state.fighters[other].area
    if skill == CLOSE_COMBAT and here != there:
        yield rules.OUT_OF_RANGE.broken(
            f"{who}'s area is {here}, and {other}'s is {there}.",
            f"Close the gap first: move {who} to={there}",
        )


def left_behind(fight: Fight[State], who: str, to: str) -> Iterator[Event]:
    """End what a change of area ends, given the fight before it."""
    state = fight.game
    if to == state.fighters[who].area:
        return
    for block in state.blocks.values():
        if block.skill == CLOSE_COMBAT and who in (block.maker, block.guard):
            yield end_block(block, "moved", fight.head)
    for aspect in state.aspects.values():
        if aspect.skill == CLOSE_COMBAT and who in (aspect.maker, aspect.bearer):
            other = aspect.bearer if who == aspect.maker else aspect.maker
            if state.fighters[other].area != to:
                yield end_aspect(aspect, "parted", fight.head)
