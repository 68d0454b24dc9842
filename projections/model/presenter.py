"""What a game gives the projections: its events and fold, and its ways of showing a fight."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from msgspec.structs import astuple

from sandlog.events.base import Cause, Data, Event, tag_of
from sandlog.projections.state.fight import Fight, Moment, S, Viewer
from sandlog.projections.state.fighters import Footing
from sandlog.projections.state.fold import Fold
from . import defaults
from .beats import Beat
from .defaults import Row, When
from .disclosure import Disclosure
from .picture import Dependence, Picture


class Because(NamedTuple):
    """A reason in words, with its rule if the event does not hold that itself."""

    text: str
    cause: Cause | None = None


class Purpose(NamedTuple):
    """What a question is for, where there is more to declare than its words."""

    words: str
    for_referee: bool = False
    """It goes in a combatant's name, but the referee answers it."""
    starts_action: bool = False
    """An answer can declare an attack, so `choose` can carry dice and has odds."""


def nothing(*_: object) -> Iterable[Any]:
    """The default of a hook that a game may leave out."""
    return ()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Presenter(Generic[S]):
    """`Words.hooks` gives the first five. The defaults of the others need a `BaseState`."""

    tell: Callable[[Moment[S]], str | None]
    """An event in a sentence, with its arithmetic. None leaves a shared event to the core."""
    brief: Callable[[Moment[S]], str | None] = lambda _: None
    """An event in the write-up's few words. If they start with a comma or a colon, they run on."""
    beats: Callable[[Sequence[Moment[S]]], Iterable[Beat]] = nothing
    """An action's beats for the story, given its moments in a chapter."""
    disclose: Callable[[Moment[S]], Mapping[str, Disclosure]] = lambda _: {}
    """What a player's `why` shows of an event's tallies, by field. Any other is left out."""
    explain: Callable[[Moment[S]], Because | None] = lambda _: None
    """What `why` says of an event besides its sentence."""

    purposes: Mapping[str, str | Purpose] = field(default_factory=dict)
    """Each purpose of a question in words, such as "the attack on {about}" or "{house.cost}"."""
    conceals: Callable[[Fight[S], str, Viewer], bool] | None = None
    """Whether the viewer must not learn that this combatant owes an answer."""
    foretell: Callable[[Sequence[Moment[S]]], str | None] = lambda _: None
    """In few words, what an option would do, given its moments. None leaves their sentences."""

    clock: Callable[[Fight[S]], Data] = defaults.clock
    """The `clock` of `state --json`."""
    when: Callable[[Fight[S]], When] = defaults.when
    card: Callable[[Fight[S], str, Viewer], Data] = defaults.card
    """A combatant's fields in `state --json`, with nothing in them that the viewer may not see."""
    last: Callable[[Fight[S], Viewer], Data] = lambda _fight, _viewer: Data()
    """The `last` of `state --json`. Before the first action, each of its fields is None."""
    row: Callable[[Any], Row] = defaults.row
    """A card as a line of the state table."""
    remarks: Callable[[Mapping[str, Any]], Iterable[str]] = nothing
    """Lines to go under the state table, given every card by its combatant."""
    picture: Callable[[Fight[S], Mapping[str, Any]], Picture] | None = None
    """The field, given every card. Take from the fight only what all may see, such as terrain."""
    picture_card: Callable[[Fight[S], str, Viewer], Data] | None = None
    """A card with no more than `picture` needs, if a whole one is slow to make in a crowd."""
    dependence: Dependence = field(default_factory=Dependence)

    introduce: Callable[[Fight[S], str], str] = defaults.introduce
    """What the list of combatants says after a name."""
    fate: Callable[[Fight[S], str], str] = defaults.fate
    """What the outcome says after a name, such as "is dead". Of the unhurt it says nothing."""
    summary: Callable[[Fight[S], Viewer], Iterable[str]] | None = None
    """The state at the end of a chapter. Left out, it is the `fate` of those the viewer knows."""
    footing: Callable[[Fight[S], str], Footing] = defaults.footing
    """Whether a combatant is still in the fight. The story tells every change in it."""
    vigour: Callable[[Fight[S], str], float] = defaults.vigour
    """The share of their health that someone has left, from which the story takes motives."""
    chapter_length: int = 1
    """How many steps of the clock's first field make a chapter."""
    simultaneous: frozenset[str] = frozenset()
    """The sections in which everything happens at once."""

    def round(self, fight: Fight[S]) -> int | None:
        """Number the chapter that a state is in. Undone dice are kept for that long."""
        now = next(iter(astuple(self.clock(fight))), None)
        return now // self.chapter_length if isinstance(now, int) else None

    def is_active(self, fight: Fight[S], who: str) -> bool:
        return self.footing(fight, who) == "active"

    def is_dead(self, fight: Fight[S], who: str) -> bool:
        """The dead are healed, or brought to another fight, only by a ruling."""
        return self.footing(fight, who) == "dead"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Model(Generic[S]):
    name: str
    """The game as `rules=` spells it, and the prefix of its event tags and rule ids."""
    title: str
    first_state: S
    fold: Fold[S]
    events: Sequence[type[Event]] = ()
    """Left out, they are those that the fold handles."""
    presenter: Presenter[S]

    def __post_init__(self) -> None:
        object.__setattr__(self, "events", self.events or self.fold.events())
        tags = [tag_of(kind) for kind in self.events]
        for kind in self.events:
            if tags.count(tag_of(kind)) > 1:
                raise TypeError(f"two events have the tag {tag_of(kind)}")
            # With no `tag=`, msgspec would store the name of the class, and a rename would lose it.
            if not tag_of(kind).startswith((f"{self.name}.", "kit.")):
                raise TypeError(f'{kind.__name__} needs a tag that starts with "{self.name}."')
            if kind not in self.fold.handlers:
                raise TypeError(f"the fold neither handles nor ignores {kind.__name__}")
            for name in ("who", "attacker", "target"):
                if kind.__annotations__.get(name) in (str, "str"):
                    raise TypeError(f"{kind.__name__}.{name} needs the type kit.Name")
        if self.presenter.footing is defaults.footing and not hasattr(self.first_state, "fighters"):
            raise TypeError("a state that is no kit.BaseState needs a footing in its Presenter")
