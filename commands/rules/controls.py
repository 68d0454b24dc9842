"""A game's part in the served pages: whose turn it is, and what a tap means."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from sandlog.events.asks import Choice, Pick
from sandlog.events.base import Data, Number
from sandlog.projections.model.picture import Point, Zone
from sandlog.projections.model.presenter import nothing
from sandlog.projections.state.fight import Fight, S
from .command import Action


class Stride(Data, frozen=True):
    """A move from `at` to any point within `radius`, or anywhere. `line` lacks only its X,Y."""

    line: str
    unit: str
    at: Point | None = None
    radius: Number | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Controls(Generic[S]):
    """The game suggests tap actions, and illegal ones are filtered out.

    Players are shown what they give, so none may depend on an opponent's numbers.
    """

    to_act: Callable[[Fight[S]], Iterable[str]] = nothing
    """Those whose turn it is."""
    against: Callable[[Fight[S], str, str], Iterable[Action[S]]] = nothing
    """The actions for a tap on an opponent, the best first."""
    places: Callable[[Fight[S], str, Sequence[Zone]], Iterable[tuple[Zone, Action[S]]]] = nothing
    """The actions that move to each of the picture's zones, or to new zones."""
    stride: Callable[[Fight[S], str], Stride | None] = lambda _fight, _who: None
    cautions: Callable[[Fight[S], str], Mapping[str, str]] = lambda _fight, _who: {}
    """By verb, what an action would risk or give up just now, which its button does not say."""
    extras: Collection[str] = ()
    """The optional keys that a tapped action's card offers, besides `mod`."""
    anytime: Collection[str] = ()
    """The verbs that are legal out of turn so often that a player is not told of them."""
    may_wait: Callable[[Fight[S], str], bool] = lambda _fight, _who: False
    """Whether someone who is to act has only a chance to, which they may let go by."""
    idle: Callable[[str], Action[S] | None] = lambda _who: None
    """The action that gives up a turn, where the others would have to wait for one."""
    clock: Callable[[Fight[S]], Iterable[Action[S]]] = nothing
    """The referee's ways of moving the fight on, the usual one first."""
    meaning: Callable[[Fight[S], Choice | Pick, str], str] = lambda _fight, _ask, _option: ""
    """What an option of a question does."""
