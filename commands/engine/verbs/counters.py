"""`track`, `spend` and `gain`: counters, such as arrows or motes."""

from collections.abc import Iterator
from typing import Annotated

from sandlog.commands.rules.command import CombatantAction
from sandlog.commands.rules.core_rules import COST, unknown
from sandlog.commands.rules.rule import Breach, Remedy
from sandlog.commands.rules.terms import COUNT, COUNTER
from sandlog.commands.rules.value_types import integer
from sandlog.events import limits
from sandlog.events.base import Event
from sandlog.events.effects import Costs, Counted
from sandlog.events.errors import InputError
from sandlog.projections.state.effects import Counter, effects_of
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.spelling import match


class Track(CombatantAction, frozen=True, tag="track"):
    """Start or set counters, such as arrows or motes. 10/20 gives one a maximum too."""

    setup = introduced = interrupts = True
    yields_prefix = 2
    pairs = {"COUNTER": COUNT}

    values: dict[str, tuple[int, int | None]] = {}

    def __post_init__(self) -> None:
        if not self.values:
            raise InputError("track names no counter.", f"Try: track {self.who} arrows=12")

    def events(self, fight: Fight) -> Iterator[Event]:
        held = _counters(fight, self.who)
        limits.COUNTERS.check(len({*held, *self.values}))
        for name, (left, most) in self.values.items():
            most = most or (held[name].most if name in held else None)
            if most and left > most:
                message = f"{name}={left} is more than the maximum of {most}."
                raise InputError(message, f"Give both: {name}={left}/{left}")
            yield Counted(self.who, name, left, most)


class _Change(CombatantAction, frozen=True):
    words = ("who", "counter", "n")
    interrupts = for_groups = spares_the_gone = True
    yields_prefix = 2

    counter: Annotated[str, COUNTER]
    n: Annotated[int, integer(1)] = 1

    def concerns(self, fight: Fight, who: str) -> bool:
        return self.counter in _counters(fight, who)

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        if self.counter not in (held := _counters(fight, self.who)):
            yield unknown("counter", self.counter, held, self.who)


class Spend(_Change, frozen=True, tag="spend"):
    """Take from a counter, never below 0."""

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        unknowns = list(_Change.breaches(self, fight))
        yield from unknowns or shortfalls(fight, self.who, ((self.counter, self.n),))

    def events(self, fight: Fight) -> Iterator[Event]:
        return payment(fight, self.who, ((self.counter, self.n),))


class Gain(_Change, frozen=True, tag="gain"):
    """Add to a counter, up to its maximum."""

    referee_only = True

    def events(self, fight: Fight) -> Iterator[Event]:
        old = _counters(fight, self.who)[self.counter]
        left = min(old.left + self.n, old.most or limits.NUMBER.most)
        yield Counted(self.who, self.counter, left, old.most, left - old.left)


def shortfalls(fight: Fight, who: str, costs: Costs) -> Iterator[Breach]:
    held = _counters(fight, who)
    for name, amount in _totals(held, costs).items():
        if name not in held:
            hint = Remedy("To start", f"track {who} {name}={amount}")
            yield COST.broken(f"{who} tracks no {name}.", hint)
        elif (left := held[name].left) < amount:
            hint = Remedy("If there should be more", f"gain {who} {name} {amount - left}")
            yield COST.broken(f"That takes {amount} from {name}, and {who} has {left}.", hint)


def payment(fight: Fight, who: str, costs: Costs) -> Iterator[Counted]:
    held = _counters(fight, who)
    for name, amount in _totals(held, costs).items():
        yield Counted(who, name, held[name].left - amount, held[name].most, -amount)


def _totals(held: dict[str, Counter], costs: Costs) -> dict[str, int]:
    """A line and its weapon may both draw on one counter."""
    totals: dict[str, int] = {}
    for typed, amount in costs:
        name = match(typed, held) or typed
        totals[name] = totals.get(name, 0) + amount
    return totals


def _counters(fight: Fight, who: str) -> dict[str, Counter]:
    return effects_of(fight.game).counters.get(who, {})
