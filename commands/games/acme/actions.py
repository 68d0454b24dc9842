"""The actions that need no roll."""

from collections.abc import Iterator
from typing import Annotated

from sandlog.events.games.acme import Acted, Aimed, Guarded, Roamed
from sandlog.kit import Breach, Cited, CombatantAction, Event, Remedy, TargetedAction, Text, integer
from sandlog.projections.games.acme.state import Fight, State
from . import rules
from .turn import able, after_speed, dv_penalty, may_act, may_target, take_turn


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
    """Use a Charm or a Combo, or take any other action. With `speed=0`, it is reflexive."""

    words = ("who", "text")
    labels = {"speed": "Speed, or 0 if reflexive", "penalty": "DV penalty"}
    usual = ("speed",)
    also_tried = {"speed": 0}

    text: Text
    speed: int | None = None
    penalty: Annotated[int, integer(0)] | None = None

    def is_reflexive(self, state: State) -> bool:
        return self.speed == 0 and state.house.speed_zero == "reflexive"

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        state = fight.game
        return able(state, self.who) if self.is_reflexive(state) else may_act(fight, self.who)

    def events(self, fight: Fight) -> Iterator[Event]:
        who, house = self.who, fight.game.house_of(self.who)
        acted = Acted(who, self.text, self.is_reflexive(fight.game))
        speed = house.cited("act-speed") if self.speed is None else Cited(self.speed)
        usual = Cited(0) if acted.reflexive else house.cited("act-penalty")
        penalty = usual if self.penalty is None else Cited(self.penalty)
        if acted.reflexive:
            yield acted
            yield from dv_penalty(fight, who, "action", rules.DV_PENALTY, penalty, "action")
        else:
            yield from take_turn(fight, who, acted, after_speed(fight, speed), penalty, "action")


class Move(CombatantAction[State], frozen=True, tag="move"):
    """Describe movement that has no tactical effect. It is free, on any tick."""

    words = ("who", "text")

    text: Text

    def clarified(self, fight: Fight) -> "Move":
        if others := fight.called(self.text):
            message = f"That move only describes, and would bring {self.who} no nearer to anyone."
            hint = Remedy("To get nearer", f"close {self.who} {others[0]}")
            raise rules.RANGE.refusal(message, hint)
        return self

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        return able(fight.game, self.who)

    def events(self, fight: Fight) -> Iterator[Event]:
        yield Roamed(self.who, self.text)
