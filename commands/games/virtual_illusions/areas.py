"""Where combatants are, and what close combat cannot keep up at a distance."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from msgspec import structs

from sandlog.events.games.virtual_illusions import Moved
from sandlog.kit import WHO, Action, Breach, Event, Fight, Who, match, word
from sandlog.projections.games.virtual_illusions.state import State
from . import rules
from .endings import end_aspect, end_block
from .turns import may_act_freely
from .value_types import CLOSE_COMBAT, vocabulary


class Move(Action[State], frozen=True, tag="move"):
    """Go to another area, or to the one that someone is in. It costs no action."""

    words = ("who",)

    who: Who
    to: Annotated[str, replace(WHO, shape="AREA|NAME", kind="area")]

    def clarified(self, fight: Fight[State]) -> "Move":
        """An area that the fight has already comes before a combatant of the same name."""
        bearers = fight.called(self.to)
        if len(bearers) == 1 and not match(self.to, vocabulary(fight.game, "area")):
            return structs.replace(self, to=fight.game.fighters[bearers[0]].area)
        word("area").read(self.to)
        return self

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        return may_act_freely(fight.game, self.who, "move")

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
