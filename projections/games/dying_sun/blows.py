"""The attacks of a phase, gathered from their scattered events and sorted into separate clashes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from sandlog.events.games import dying_sun as e
from sandlog.kit import Event, Moment
from .state import Fighter, State

E = TypeVar("E", bound=Event)

_EFFECTS = (e.Damaged, e.Fell, e.ConditionGained, e.WeaponLost, e.GearBroken, e.KnockedBack)
_OF_AN_ACTION = (e.AttackRolled, e.AttackResolved, e.ThrowMade, e.Wounded, e.WoundJudged)


@dataclass(eq=False)
class Blow:
    declared: e.AttackDeclared
    state: State
    """The state just before the blow landed."""
    entries: list[int]
    events: list[Event] = field(default_factory=list)
    landed: int | None = None
    """The entry in which it did."""

    @property
    def attacker(self) -> str:
        return self.declared.attacker

    @property
    def target(self) -> str:
        return self.declared.target

    @property
    def victim(self) -> Fighter:
        return self.state.fighters[self.target]

    @property
    def damage(self) -> int:
        resolved = self.find(e.AttackResolved)
        return resolved.damage.total if resolved and resolved.damage else 0

    def find(self, kind: type[E]) -> E | None:
        return next(iter(self.all(kind)), None)

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def answers(self, other: "Blow") -> bool:
        mutual = (self.attacker, self.target) == (other.target, other.attacker)
        return mutual and self.attacker != self.target


def gather(moments: Iterable[Moment[State]]) -> list[Blow]:
    """Give the blows in the order in which they landed, and then those that have not."""
    blows: dict[int, Blow] = {}
    landed: list[Blow] = []
    for moment in moments:
        event, seq = moment.event, moment.entry.seq
        if isinstance(event, e.AttackDeclared):
            blows[seq] = Blow(event, moment.before.game, [seq])
        elif isinstance(event, _OF_AN_ACTION) and event.action in blows:
            blow = blows[event.action]
            blow.events.append(event)
            blow.entries.append(seq)
            if isinstance(event, e.AttackResolved):
                blow.state, blow.landed = moment.before.game, seq
                landed.append(blow)
        elif isinstance(event, e.Fell) and event.cause.rule == "dying-sun.wounds-table":
            continue  # That death is told with its wound.
        elif isinstance(event, _EFFECTS) and landed and seq in landed[-1].entries:
            landed[-1].events.append(event)
    return landed + [blow for blow in blows.values() if not blow.find(e.AttackResolved)]


def clashes(blows: Sequence[Blow]) -> list[list[Blow]]:
    """Group the blows that share a combatant, however indirectly."""
    group = {who: {who} for blow in blows for who in (blow.attacker, blow.target)}
    for blow in blows:
        merged = group[blow.attacker] | group[blow.target]
        group.update(dict.fromkeys(merged, merged))
    found: dict[str, list[Blow]] = {}
    for blow in blows:
        found.setdefault(min(group[blow.attacker]), []).append(blow)
    return list(found.values())


def exchanges(clash: Sequence[Blow]) -> list[tuple[Blow, Blow | None]]:
    """Pair each landed blow with the one that answers it, if any does."""
    paired: list[tuple[Blow, Blow | None]] = []
    for blow in clash:
        for index, (first, answer) in reversed(list(enumerate(paired))):
            if answer is None and blow.answers(first) and blow.find(e.AttackResolved):
                paired[index] = (first, blow)
                break
        else:
            paired.append((blow, None))
    return paired
