"""The actions that need no roll."""

from collections.abc import Iterator

from sandlog.events.games.acme import Acted, Aimed, Guarded, Roamed
from sandlog.kit import Action, Breach, Event, Fight, Text, Who
from sandlog.projections.games.acme.state import State
from .turn import SHORT_SPEED, USUAL_SPEED, able, after_speed, may_act, may_target, take_turn
from .value_types import Count


class Aim(Action[State], frozen=True, tag="aim"):
    """Take aim, for 3 more dice if the next action attacks that target."""

    words = ("who", "target")

    who: Who
    target: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from may_act(fight, self.who)
        yield from may_target(fight, self.who, self.target)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        aimed = Aimed(self.who, self.target)
        return take_turn(fight, self.who, aimed, after_speed(fight, SHORT_SPEED), dv_penalty=1)


class Guard(Action[State], frozen=True, tag="guard"):
    """Wait for 3 ticks, at no cost to DV."""

    words = ("who",)

    who: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        return may_act(fight, self.who)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        return take_turn(fight, self.who, Guarded(self.who), after_speed(fight, SHORT_SPEED))


class Act(Action[State], frozen=True, tag="act"):
    """Use a Charm or a Combo, or take any other action, with its Speed and DV penalty."""

    words = ("who", "text")

    who: Who
    text: Text
    speed: int = USUAL_SPEED
    penalty: Count = 1

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        return may_act(fight, self.who)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        acted = Acted(self.who, self.text)
        return take_turn(fight, self.who, acted, after_speed(fight, self.speed), self.penalty)


class Roam(Action[State], frozen=True, tag="move"):
    """Describe movement that has no tactical effect. It is free, on any tick."""

    words = ("who", "text")

    who: Who
    text: Text

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        return able(fight.game, self.who)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield Roamed(self.who, self.text)
