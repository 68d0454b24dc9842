"""The events of what a table invents: effects, what gear does with them, and counters."""

from typing import Any, Literal

from .base import Cause, Data, Event, Name, events_in

Costs = tuple[tuple[str, int], ...]
"""Pairs of a counter and how much of it is spent."""


class Effect(Data, frozen=True, omit_defaults=True):
    """`hurt` and `heal` are numbers or dice. With no `lasts`, it holds until the fight ends."""

    name: str
    text: str = ""
    numbers: dict[str, int] = {}
    settings: dict[str, Any] = {}
    against: str | None = None
    bars: tuple[str, ...] = ()
    hurt: int | str | None = None
    heal: int | str | None = None
    lasts: int | Literal["always"] | None = None
    uses: int | None = None

    @property
    def kind(self) -> Literal["plain", "boon", "bane"]:
        gain = sum(self.numbers.values()) + bool(self.heal)
        return "bane" if gain < 0 or self.hurt or self.bars else "boon" if gain else "plain"

    def terms(self) -> dict[str, Any]:
        """Give its terms as a line has them."""
        others = {key: getattr(self, key) for key in OTHER_TERMS}
        return self.numbers | self.settings | {k: v for k, v in others.items() if v or v == 0}


OTHER_TERMS = Effect.__struct_fields__[4:]


class Defined(Event, frozen=True, tag="core.defined"):
    effect: Effect


class EffectGiven(Event, frozen=True, tag="core.effect-given"):
    """One that `waits` does not count until the game wakes it."""

    who: Name
    effect: Effect
    waits: bool = False


class EffectUsed(Event, frozen=True, tag="core.effect-used"):
    """An effect that has `uses` has counted in the action of the entry `by`."""

    who: Name
    name: str
    by: int


class EffectEnded(Event, frozen=True, tag="core.effect-ended"):
    who: Name
    name: str
    how: Literal["expired", "used", "lifted"]
    cause: Cause


class EffectsAged(Event, frozen=True, tag="core.effects-aged"):
    """The clock has turned, and all that this does to effects has been recorded."""


class Modified(Event, frozen=True, tag="core.modified"):
    """For this entry's action only, effects count for the actor or the target, or come of a hit."""

    who: Name
    ours: tuple[Effect, ...] = ()
    theirs: tuple[Effect, ...] = ()
    inflicts: tuple[Effect, ...] = ()


class Fitted(Event, frozen=True, tag="core.fitted"):
    """A weapon names effects, whose definitions are looked up at each attack, or has a cost."""

    who: Name
    weapon: str
    grants: tuple[str, ...] = ()
    inflicts: tuple[str, ...] = ()
    cost: Costs = ()


class Counted(Event, frozen=True, tag="core.counted"):
    """A counter now stands at `left`. With no `change`, it was started or set."""

    who: Name
    name: str
    left: int
    most: int | None = None
    change: int | None = None


EFFECT_EVENTS = events_in(__name__)
