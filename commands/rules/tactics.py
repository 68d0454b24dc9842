"""A game's part in `simulate`: the automatic play of its combatants."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Generic, NamedTuple, Protocol

from sandlog.events.asks import Choice
from sandlog.events.base import Event, Tally
from sandlog.projections.model import defaults
from sandlog.projections.model.presenter import nothing
from sandlog.projections.state.fight import Fight, S
from sandlog.projections.state.fighters import Footing
from .command import Action


class Playout(Protocol[S]):
    """The interface of a simulated fight for a game's tactics. Nothing is ever owed in it."""

    fight: Fight[S]
    order: list[str]
    """Everyone, in an order drawn by lot, for whatever the rules leave open."""
    memo: dict[Hashable, Any]
    """For keeping what depends only on sheets and settings. It is emptied if those may change."""

    def play(self, *actions: Action[S]) -> bool:
        """Play out the first action that the rules allow, and say whether there was one."""

    def tactic(self, who: str) -> str: ...

    def is_wary(self, who: str) -> bool:
        """Say whether someone is `careful`, and has lost half of their health or more."""

    def last(self, who: str) -> Action[S] | None:
        """Give what someone did last in this simulated fight."""

    def foes(self, who: str) -> Sequence[str]:
        """List someone's opponents, active or not, in the order that settles their ties."""

    def targets(self, who: str, distances: Mapping[str, float]) -> list[str]:
        """Put some of `foes` in order: the nearest first or, under `focus`, the weakest."""


class Vitality(NamedTuple):
    left: int
    full: int


class Damage(NamedTuple):
    by: str
    to: str
    amount: int


def _vitality(state: object, who: str) -> Vitality:
    return Vitality(*defaults.health(state, who) or (1, 1))


def _damage(events: Sequence[Any]) -> Iterator[Damage]:
    for event in events:
        is_harm = type(getattr(event, "damage", None)) is Tally
        if is_harm and hasattr(event, "attacker") and hasattr(event, "target"):
            yield Damage(event.attacker, event.target, event.damage.total)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Tactics(Generic[S]):
    play: Callable[[Playout[S]], object]
    """Play one combatant's turn, or all that is simultaneous, or move the clock on."""
    clock: Callable[[S], int] = attrgetter("round")
    """The number of the round, exchange or tick."""
    has_begun: Callable[[S], bool] = lambda _state: True
    """False while `clock` gives the number of a first round that is still to begin."""
    unit: str = "round"
    longest: int = 100
    """After so many of `unit`, a fight is unfinished."""
    names: Sequence[str] = ("attack",)
    """The first is the default."""
    choose: Callable[[Fight[S], Choice], str] = lambda _fight, choice: choice.options[0]
    options: Callable[[S], Iterable[str]] | None = None
    """All that a choice or a pick can offer. With these, a mistyped standing order is refused."""
    labels: Callable[[S], Iterable[str]] = nothing
    """The options that the table has added with no terms, and that so change nothing."""
    vitality: Callable[[S, str], Vitality | None] = _vitality
    """Someone's health, or None if nothing can put them out."""
    damage: Callable[[Sequence[Event]], Iterable[Damage]] = _damage
    """What attacks did. Left out, it is each event's `attacker`, `target` and `damage` tally."""
    answers_at_once: bool = False
    """Whether `fight.thrown` and `fight.decided` may answer as they are called, which is quicker.

    That is safe if `steps` looks only for answers that it would ask for, and in that order, and if
    no later step yields events that would change an earlier one's question.
    """
    statuses: Mapping[Footing, str] = field(default_factory=dict)
    """The game's own word for a footing, where it has a different one."""
    advise: Callable[[Fight[S]], Iterable[str]] = nothing
    """Warnings about a fight that the tactics may not play as its referee would expect."""
