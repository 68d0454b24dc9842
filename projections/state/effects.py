"""The part of a game's state that holds effects and counters, and its fold."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, Self, TypeVar

from msgspec.structs import replace

from sandlog.events import effects as e
from sandlog.events.base import Data, Event, Name
from sandlog.events.effects import Effect
from sandlog.projections.text.spelling import folded
from .records import without
from .settings import Settings

H = TypeVar("H", bound=Settings, covariant=True)
S = TypeVar("S", bound=Settings)


class Borne(Data, frozen=True):
    """An effect on someone. The first of its `entries` put it there."""

    who: Name
    effect: Effect
    entries: tuple[int, ...]
    until: int | None = None
    """The last round in which it holds."""
    used: tuple[int, ...] = ()
    """The actions in which it has counted, if it has `uses`."""
    waits: bool = False

    @property
    def uses_left(self) -> int | None:
        return self.effect.uses and max(0, self.effect.uses - len(self.used))


class Counter(Data, frozen=True):
    """`first` is what it was last set to, and so what a copy starts with."""

    left: int
    most: int | None
    first: int


class EffectTable(Data, frozen=True):
    defined: dict[str, tuple[Effect, int]] = {}
    """Each definition, with its entry."""
    borne: dict[Name, dict[str, Borne]] = {}
    """Each combatant's effects, oldest first."""
    gear: dict[Name, dict[str, tuple[e.Fitted, int]]] = {}
    """By the folded name of each weapon, with the entry that gave it."""
    counters: dict[Name, dict[str, Counter]] = {}
    clock: int | None = None
    """The round that effects have been brought up to, or None while none depends on time."""
    changed: int = 0
    """The last entry in which an effect came or went."""
    has_uses: bool = False
    """Whether any effect so far has had `uses`, since counting them is slow."""

    def on(self, who: str) -> dict[str, Borne]:
        return self.borne.get(who, {})

    def everyone(self) -> Iterable[Borne]:
        return (each for effects in self.borne.values() for each in effects.values())

    def fitted(self, who: str, weapon: str | None) -> tuple[e.Fitted, int]:
        found = self.gear.get(who, {}).get(folded(weapon or ""))
        return found or (e.Fitted(who, weapon or ""), 0)


class WithEffects(Data, frozen=True, kw_only=True):
    """The base of `BaseState`. A game overrides the first two if its clock is not `round`."""

    effect_table: EffectTable = EffectTable()

    @property
    def effect_clock(self) -> int:
        """The number in which `lasts=` counts. It is −1 for a clock that has not started."""
        return getattr(self, "round", 0)

    def feels_effects(self, who: str) -> bool:
        """Say whether `hurt=` and `heal=` act on someone, now that the clock has turned."""
        return True

    def counting(
        self, who: str, weapon: str | None = None, action: int | None = None
    ) -> list[Borne]:
        """List the effects that count for someone, with those that a weapon grants."""
        table = self.effect_table
        found = [
            each
            for each in table.on(who).values()
            if not each.waits
            and (each.until is None or each.until >= self.effect_clock)
            and (each.uses_left != 0 or action in each.used)
        ]
        if weapon and table.gear:
            gear, entry = table.fitted(who, weapon)
            granted = (table.defined[name] for name in gear.grants)
            found += (Borne(who, effect, (entry, defined)) for effect, defined in granted)
        return found

    def house_of(self: "_Housed[H]", who: str, weapon: str | None = None) -> H:
        """Give the settings as they are for one combatant."""
        table, house = self.effect_table, self.house
        return revised_by(house, self.counting(who, weapon)) if table.borne or table.gear else house

    def is_barred(self, who: str, verb: str) -> Borne | None:
        for each in self.counting(who) if self.effect_table.borne else ():
            if verb in each.effect.bars or "all" in each.effect.bars:
                return each
        return None

    def can_pay_for(self, who: str, weapon: str | None) -> bool:
        if not (table := self.effect_table).gear:
            return True
        held, cost = table.counters.get(who, {}), table.fitted(who, weapon)[0].cost
        return all(name in held and held[name].left >= amount for name, amount in cost)

    def given(self, event: e.EffectGiven, seq: int) -> Self:
        """One that replaces an effect which counts already does not wait."""
        who, effect, table, now = event.who, event.effect, self.effect_table, self.effect_clock
        old = table.on(who).get(effect.name)
        until = max(now, 0) + effect.lasts if isinstance(effect.lasts, int) else None
        new = Borne(who, effect, (seq,), until, waits=event.waits and (not old or old.waits))
        effects = without(table.on(who), effect.name) | {effect.name: new}
        return self._with(
            borne=table.borne | {who: effects},
            clock=now if _is_timed(new) and table.clock is None else table.clock,
            changed=seq,
            has_uses=table.has_uses or bool(effect.uses),
        )

    def lifted(self, who: str, name: str, seq: int) -> Self:
        borne, rest = self.effect_table.borne, without(self.effect_table.on(who), name)
        return self._with(borne=borne | {who: rest} if rest else without(borne, who), changed=seq)

    def awakened(self) -> Self:
        """Let the effects that wait begin to count."""
        state = self
        for each in self.effect_table.everyone():
            if each.waits:
                state = state._put("borne", each.who, each.effect.name, replace(each, waits=False))
        return state

    def _with(self, **changes: Any) -> Self:
        return replace(self, effect_table=replace(self.effect_table, **changes))

    def _put(self, field: str, who: str, name: str, value: object) -> Self:
        old = getattr(self.effect_table, field)
        return self._with(**{field: old | {who: old.get(who, {}) | {name: value}}})


class _Housed(Protocol[H]):
    @property
    def house(self) -> H: ...
    @property
    def effect_table(self) -> EffectTable: ...
    def counting(self, who: str, weapon: str | None) -> list[Borne]: ...


def revised_by(house: S, effects: Iterable[Borne]) -> S:
    for each in effects:
        if each.effect.settings:
            house = house.revised(each.effect.settings, each.entries[0])
    return house


_NONE = EffectTable()


def effects_of(state: object) -> EffectTable:
    """Give a state's effects, which are empty if it is no `BaseState`."""
    return state.effect_table if isinstance(state, WithEffects) else _NONE


def _is_timed(borne: Borne) -> bool:
    return borne.until is not None or bool(borne.effect.hurt or borne.effect.heal)


def _defined(state: WithEffects, event: e.Defined, seq: int) -> WithEffects:
    return state._with(
        defined=state.effect_table.defined | {event.effect.name: (event.effect, seq)}
    )


def _used(state: WithEffects, event: e.EffectUsed, _: int) -> WithEffects:
    old = state.effect_table.borne[event.who][event.name]
    return state._put("borne", event.who, event.name, replace(old, used=(*old.used, event.by)))


def _aged(state: WithEffects, *_: object) -> WithEffects:
    any_timed = any(map(_is_timed, state.effect_table.everyone()))
    return state._with(clock=state.effect_clock if any_timed else None)


def _counted(state: WithEffects, event: e.Counted, _: int) -> WithEffects:
    who, name, left = event.who, event.name, event.left
    first = left if event.change is None else state.effect_table.counters[who][name].first
    return state._put("counters", who, name, Counter(left, event.most, first))


HANDLERS: dict[type[Event], Callable[[Any, Any, int], Any]] = {
    e.Defined: _defined,
    e.EffectGiven: WithEffects.given,
    e.EffectUsed: _used,
    e.EffectEnded: lambda state, event, seq: state.lifted(event.who, event.name, seq),
    e.EffectsAged: _aged,
    e.Fitted: lambda state, ev, seq: state._put("gear", ev.who, folded(ev.weapon), (ev, seq)),
    e.Counted: _counted,
}
