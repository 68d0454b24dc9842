"""A combatant's stats and conditions. Cards, forms, `set` and its sentence all read these."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, cast, get_args

from msgspec import NODEFAULT, UNSET, defstruct, field

from sandlog.events.base import Data
from sandlog.events.errors import GameError
from sandlog.projections.text.english import number, spaced
from sandlog.projections.text.value_type import COMBATANT, ValueType
from .fight import Fight, Viewer

C = TypeVar("C", bound=Data)

Role = Literal["", "health", "resource", "place", "initiative"]
"""`health` is a resource: it is used up and comes back, so `set KEY=+N` on it is refused.

A copy from another fight lacks its model's `place`. The highest `initiative` acts first.
"""


class Stat(NamedTuple):
    """A field of the sheet or of the fighter, by its key in `join`, `set` and `state --json`."""

    key: str
    label: str = ""
    """What a form calls it, if its key does not explain itself."""
    says: str | tuple[str, str] | Callable[[Any], str | None] = ""
    """How `set` tells a value, in words that begin with "has" or "is". `{}` is the value.

    A pair is for a yes and a no. For a key like `weapons.WEAPON`, a function is given the word and
    the value as a pair.
    """
    role: Role = ""
    type: ValueType | None = None
    """Left out, it comes from the sheet. A stat that is not on the sheet needs one to be `set`."""
    usual: bool = False
    """Whether a form shows it without being unfolded."""
    public: bool = False
    """Whether opponents see it."""
    on_card: bool = True
    condition: Literal["", "plain", "boon", "bane"] = ""
    """It is a public yes or no, which shows as a badge of this kind, and in its bearer's fate."""
    replaces: tuple[str, ...] = ()
    """The keys that go back to `none` when a line gives this one without them."""


class Stats:
    """A game keeps these in its state's class variable `stats`.

    A field of the sheet that is not among them is a number that opponents do not see.
    """

    def __init__(self, *stats: Stat, statuses: Sequence[str] = ("active", "out")) -> None:
        self.statuses = statuses
        self.by_key = {stat.key: stat for stat in stats}
        for stat in stats:
            if stat.role not in get_args(Role):
                roles = ", ".join(filter(None, get_args(Role)))
                raise TypeError(f"{stat.key} has the role {stat.role}, and not one of {roles}")
        self.health = self.first("health")
        self.resources = [*self.keys("health"), *self.keys("resource")]
        self._conditions = [(stat, attribute(stat.key)) for stat in stats if stat.condition]
        self._layout: Callable[..., Any] = cache(self._layout_of)

    def __iter__(self) -> Iterator[Stat]:
        return iter(self.by_key.values())

    def keys(self, role: Role) -> list[str]:
        return [stat.key for stat in self if stat.role == role]

    def first(self, role: Role) -> str:
        return next(iter(self.keys(role)), "")

    def replaced_by(self, keys: Collection[str]) -> list[str]:
        given = (self.by_key[key] for key in keys if key in self.by_key)
        return [key for stat in given for key in stat.replaces if key not in keys]

    def card(self, kind: type[C], fight: Fight, who: str, viewer: Viewer, **own: Any) -> C:
        """Make a card with the fields of `kind`, and then every other stat, as the viewer sees it.

        `own` gives the fields that are not simply the sheet's or the fighter's.
        """
        fighter, known = fight.game.fighters[who], viewer.knows(fight, who)
        extended, shown, hidden = self._layout(kind, type(fighter.sheet), known)
        for name in hidden & own.keys():
            del own[name]
        for name, on_sheet in shown:
            if name not in own:
                value = getattr(fighter.sheet if on_sheet else fighter, name, NODEFAULT)
                if value is NODEFAULT:
                    message = f"The stat {name} is no field of the sheet or of the fighter."
                    raise GameError(message, "Add the field, or mend the stat's key.")
                own[name] = None if value is UNSET else value
        if self.health and not known:
            own[attribute(self.health)] = fighter.masked_health
        card: C = extended(**own)
        return card

    def conditions(self, bearer: Any) -> list[Stat]:
        """List the conditions that hold for a fighter, or on a card."""
        holders = bearer, getattr(bearer, "sheet", None)
        return [s for s, name in self._conditions if any(getattr(h, name, 0) for h in holders)]

    def condition_names(self, bearer: Any) -> list[str]:
        return [spaced(stat.key) for stat in self.conditions(bearer)]

    def told(self, fight: Fight, key: str, value: Any) -> str | None:
        """Put a key and value of `set` into the game's own words, if it has any."""
        group, dot, word = key.partition(".")
        if not (stat := self.by_key.get(key)):
            stat = next((each for each in self if each.key.startswith(f"{group}.")), None)
            value = word, value
            if not (dot and stat):
                return None
        if stat.type and stat.type.item and stat.type.kind == COMBATANT:
            value = list(map(fight.name, value))
        if isinstance(stat.says, tuple):
            return stat.says[not value]
        if not isinstance(stat.says, str):
            return stat.says(value)
        return stat.says.format(number(value) if isinstance(value, int | float) else value)

    def _layout_of(self, kind: type[Data], sheet: type[Data], known: bool) -> Any:
        """Give a card's class, the stats that a viewer sees with their source, and the others."""
        on_sheet = dict(zip(sheet.__struct_encode_fields__, sheet.__struct_fields__, strict=True))
        shown, hidden, keys = [("status", False)], set(), []
        for key in {**self.by_key, **on_sheet}:
            stat, name = self.by_key.get(key, Stat(key)), on_sheet.get(key, attribute(key))
            if stat.on_card and "." not in key:
                keys.append((name, key))
                if known or stat.public or stat.condition:
                    shown.append((name, key in on_sheet))
                else:
                    hidden.add(name)
        return _extended(cast(Any, kind), tuple(keys)), shown, hidden


@cache
def _extended(kind: Any, keys: tuple[tuple[str, str], ...]) -> Any:
    lacking = ((name, key) for name, key in keys if name not in kind.__struct_fields__)
    added = [(name, Any, field(default=None, name=key)) for name, key in lacking]
    return defstruct(kind.__name__, added, bases=(kind,), frozen=True)


_NO_STATS = Stats(statuses=())


def stats_of(state: object) -> Stats:
    stats = getattr(state, "stats", None)
    return stats if isinstance(stats, Stats) else _NO_STATS


def attribute(key: str) -> str:
    return key.replace("-", "_")
