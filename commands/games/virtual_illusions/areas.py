"""Moving between areas, the range of close combat, and what a move ends."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from msgspec import structs

from sandlog import kit
from sandlog.events.games.virtual_illusions import Moved
from sandlog.projections.games.virtual_illusions.state import Fight, State
from . import rules
from .consequences import end_aspect, end_block
from .turns import may_act_freely
from .value_types import CLOSE_COMBAT, vocabulary


class Move(kit.CombatantAction[State], frozen=True, tag="move"):
    """Go to an area, or to the one that someone is in. It costs no action."""

    labels = {"to": "To area", "new": "It is a new area"}

    to: Annotated[str, replace(kit.WHO, shape="AREA|NAME", kind="area")]
    new: bool = False

    def clarified(self, fight: Fight) -> "Move":
        """If an area and a combatant share a name, it means the area."""
        bearers = [] if self.new else fight.called(self.to)
        if len(bearers) == 1 and not kit.match(self.to, vocabulary(fight.game, "area")):
            return structs.replace(self, to=fight.game.fighters[bearers[0]].area)
        kit.word("area").read(self.to)
        if not self.new:
            _check_area(fight.game, self.who, self.to, fight.roster.keys() - {self.who})
        return self

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        return may_act_freely(fight.game, self.who, "move")

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield Moved(self.who, self.to)
        yield from ended_by_move(fight, self.who, self.to)

    def caption(self, fight: Fight) -> str | None:
        return f"Move to the {'new ' * self.new}area “{kit.spaced(self.to)}”"


def clarify(fight: Fight, command: kit.Command) -> kit.Command:
    if isinstance(command, kit.Set) and (area := command.values.get("area")):
        _check_area(fight.game, command.who, area, firm=True)
    return command


def _check_area(
    state: State, who: str, area: str, people: Iterable[str] = (), *, firm: bool = False
) -> None:
    """Refuse a likely typo, which would otherwise make a new area with one combatant in it."""
    areas = list(dict.fromkeys(vocabulary(state, "area")))
    if kit.match(area, areas):
        return
    names = [*areas, *sorted(people)]
    begun = (name for name in names if kit.folded(name).startswith(kit.folded(area)))
    # Numbered areas, such as room1 and room2, are alike on purpose.
    unnumbered = () if area[-1].isdigit() else areas
    if meant := next(begun, None) or kit.nearest(area, unnumbered):
        there = kit.Remedy("To go there", f"move {who} to={meant}")
        hint = there, kit.Remedy("For a new area", f"move {who} to={area} new")
        message = f"There is no area {area}, but there is {meant}."
        raise rules.NEW_AREA.refusal(message, hint, firm=firm)


def in_range(state: State, who: str, other: str, skill: str) -> Iterator[kit.Breach]:
    here, there = state.fighters[who].area, state.fighters[other].area
    if skill == CLOSE_COMBAT and here != there:
        hint = kit.Remedy("Close the gap first.", f"move {who} to={there}")
        yield rules.OUT_OF_RANGE.broken(f"{who}'s area is {here}, and {other}'s is {there}.", hint)


def ended_by_move(fight: Fight, who: str, to: str) -> Iterator[kit.Event]:
    """End the close-combat blocks and aspects that a move breaks. `fight` is from before it."""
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
