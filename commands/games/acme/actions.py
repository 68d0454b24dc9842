"""The actions that need no roll."""

from collections.abc import Iterator

from sandlog.events.games.acme import Acted, Aimed, Guarded, Roamed
from sandlog.kit import Action, Breach, Event, Fight, Refusal, Text, Who
from sandlog.projections.games.acme.state import State
from . import rules
from .turn import able, after_speed, dv_penalty, may_act, may_target, take_turn
from .value_types import Count


class Aim(Action[State], frozen=True, tag="aim"):
    """Take aim, for more dice if the next action attacks that target."""

    words = ("who", "target")

    who: Who
    target: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from may_act(fight, self.who)
        yield from may_target(fight, self.who, self.target)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        house = fight.game.house
        next_tick = after_speed(fight, house.aim_speed, *house.source("aim-speed"))
        penalty = dv_penalty(fight, house.aim_penalty, "Aim", *house.source("aim-penalty"))
        return take_turn(fight, self.who, Aimed(self.who, self.target), next_tick, penalty)

    def caption(self, fight: Fight[State]) -> str | None:
        return f"Aim at {self.target}"


class Guard(Action[State], frozen=True, tag="guard"):
    """Wait, on guard."""

    words = ("who",)

    who: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        return may_act(fight, self.who)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        house = fight.game.house
        next_tick = after_speed(fight, house.guard_speed, *house.source("guard-speed"))
        penalty = dv_penalty(fight, house.guard_penalty, "Guard", *house.source("guard-penalty"))
        return take_turn(fight, self.who, Guarded(self.who), next_tick, penalty)


class Act(Action[State], frozen=True, tag="act"):
    """Use a Charm or a Combo, or take any other action, with its Speed and DV penalty."""

    words = ("who", "text")
    labels = {"penalty": "DV penalty"}
    usual = ("speed",)

    who: Who
    text: Text
    speed: int | None = None
    penalty: Count | None = None

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        return may_act(fight, self.who)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        house = fight.game.house
        if self.speed is None:
            next_tick = after_speed(fight, house.act_speed, *house.source("act-speed"))
        else:
            next_tick = after_speed(fight, self.speed)
        if self.penalty is None:
            penalty = dv_penalty(fight, house.act_penalty, "action", *house.source("act-penalty"))
        else:
            penalty = dv_penalty(fight, self.penalty, "action")
        return take_turn(fight, self.who, Acted(self.who, self.text), next_tick, penalty)


class Move(Action[State], frozen=True, tag="move"):
    """Describe movement that has no tactical effect. It is free, on any tick."""

    words = ("who", "text")

    who: Who
    text: Text

    def clarified(self, fight: Fight[State]) -> "Move":
        if others := fight.called(self.text):
            message = f"A `move` only describes, and would bring {self.who} no nearer to anyone."
            hint = f"To get nearer: close {self.who} {others[0]}"
            raise Refusal([rules.RANGE.broken(message, hint)])
        return self

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        return able(fight.game, self.who)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield Roamed(self.who, self.text)
