"""The actions that need no roll."""

from collections.abc import Iterator
from typing import Annotated

from sandlog.events.games.acme import Acted, Aimed, Guarded, Roamed
from sandlog.kit import Breach, Cited, CombatantAction, Event, TargetedAction, Text, integer
from sandlog.projections.games.acme.state import Fight, State
from . import rules
from .turn import able, after_speed, may_act, may_target, take_turn


class Aim(TargetedAction[State], frozen=True, tag="aim"):
    """Take aim, for more dice if the next action attacks that target."""

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        yield from may_act(fight, self.who)
        yield from may_target(fight, self.who, self.target)

    def events(self, fight: Fight) -> Iterator[Event]:
        house, aimed = fight.game.house_of(self.who), Aimed(self.who, self.target)
        next_tick = after_speed(fight, house.cited("aim-speed"))
        return take_turn(fight, self.who, aimed, next_tick, house.cited("aim-penalty"), "Aim")

    def caption(self, fight: Fight) -> str | None:
        return f"Aim at {self.target}"


class Guard(CombatantAction[State], frozen=True, tag="guard"):
    """Wait, on guard."""

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        return may_act(fight, self.who)

    def events(self, fight: Fight) -> Iterator[Event]:
        house, guarded = fight.game.house_of(self.who), Guarded(self.who)
        next_tick = after_speed(fight, house.cited("guard-speed"))
        return take_turn(fight, self.who, guarded, next_tick, house.cited("guard-penalty"), "Guard")


class Act(CombatantAction[State], frozen=True, tag="act"):
    """Use a Charm or a Combo, or take any other action, with its Speed and DV penalty."""

    words = ("who", "text")
    labels = {"penalty": "DV penalty"}
    usual = ("speed",)

    text: Text
    speed: int | None = None
    penalty: Annotated[int, integer(0)] | None = None

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        return may_act(fight, self.who)

    def events(self, fight: Fight) -> Iterator[Event]:
        house, acted = fight.game.house_of(self.who), Acted(self.who, self.text)
        speed = house.cited("act-speed") if self.speed is None else Cited(self.speed)
        penalty = house.cited("act-penalty") if self.penalty is None else Cited(self.penalty)
        return take_turn(fight, self.who, acted, after_speed(fight, speed), penalty, "action")


class Move(CombatantAction[State], frozen=True, tag="move"):
    """Describe movement that has no tactical effect. It is free, on any tick."""

    words = ("who", "text")

    text: Text

    def clarified(self, fight: Fight) -> "Move":
        if others := fight.called(self.text):
            message = f"A `move` only describes, and would bring {self.who} no nearer to anyone."
            hint = f"To get nearer: close {self.who} {others[0]}"
            raise rules.RANGE.refusal(message, hint)
        return self

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        return able(fight.game, self.who)

    def events(self, fight: Fight) -> Iterator[Event]:
        yield Roamed(self.who, self.text)
