"""The field as data that a page can draw without knowing the game."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from sandlog.events.base import Data, Number
from sandlog.projections.state.event_search import strings_in
from sandlog.projections.state.fight import Fight, Viewer
from sandlog.projections.state.stats import Stats, stats_of
from sandlog.projections.text.english import spaced
from .defaults import Row, health

C = TypeVar("C")
Point = tuple[Number, Number]


class Health(Data, frozen=True):
    """`field` names it in the card, for `why`. An opponent is given only the `text`."""

    text: str
    field: str
    lost: int | None = None
    full: int | None = None


class Badge(Data, frozen=True):
    """A line of a combatant's listing."""

    text: str
    kind: Literal["plain", "boon", "bane"] = "plain"
    topic: str = ""
    """A stable key for the badge, so that the replay can trace changes to its number."""
    brief: str = ""
    """A word or two, if it belongs on the map as well."""


class MapToken(Data, frozen=True):
    """A combatant. One who is neither `at` a point nor in a zone is listed, but not on the map."""

    who: str
    name: str
    side: str
    health: Health | None = None
    badges: list[Badge] = []
    at: Point | None = None
    out: bool = False
    due: bool = False
    """Whether the table is waiting for this one to act."""
    hidden: bool = False
    facts: dict[str, str] = {}
    """By topic, what the map or the track shows of this one, so that its changes can be traced."""


class Scale(Data, frozen=True):
    """The corners of the ground on which tokens stand `at` points."""

    unit: str
    low: Point
    high: Point


class Zone(Data, frozen=True):
    """A place with no measure inside it. Zones are drawn in their order, in a row if they fit."""

    name: str
    members: list[str]
    note: str = ""
    shaded: bool = False


class Gap(Data, frozen=True):
    """How far apart two zones are, each given by its position in the row."""

    first: int
    second: int
    text: str
    reach: float = 0
    """From 0 to 1, how wide to draw it, if the two are neighbours in the row."""


class MapLink(Data, frozen=True):
    """A `bond` is mutual, and the rest go from `who` to `other`. A replay adds each `deed`."""

    who: str
    other: str
    kind: Literal["bond", "arrow", "ward", "deed"]
    text: str


class TrackStop(Data, frozen=True):
    """A moment on the track, with those who act then, and whatever else is to happen."""

    name: str
    members: list[str]
    notes: list[str] = []
    now: bool = False


class Picture(Data, frozen=True):
    """The field as data, for a page to draw."""

    tokens: list[MapToken]
    scale: Scale | None = None
    zones: list[Zone] = []
    gaps: list[Gap] = []
    links: list[MapLink] = []
    track: list[TrackStop] = []


def condition_badges(stats: Stats, card: Any) -> list[Badge]:
    return [Badge(spaced(each.key), each.condition or "plain") for each in stats.conditions(card)]


Looks = dict[str, Any]
"""The fields of a `MapToken` after its side."""


def _token(fight: Fight, who: str, looks: Looks) -> MapToken:
    return MapToken(who, fight.name(who), fight.roster[who].side, **looks)


class Tokens(Generic[C]):
    """Makes each combatant's token from their card, and gives the same again until that changes.

    A replay draws everyone after every entry, and an entry changes few.
    """

    def __init__(self, looks: Callable[[C], Looks]) -> None:
        self._looks = looks
        self._last: dict[str, tuple[object, MapToken]] = {}

    def __call__(self, fight: Fight, cards: Mapping[str, C]) -> list[MapToken]:
        last, now = self._last, {}
        for who, card in cards.items():
            made_from = card, fight.name(who), fight.roster[who].side
            if who in last and last[who][0] == made_from:
                now[who] = last[who]
            else:
                now[who] = made_from, _token(fight, who, self._looks(card))
        self._last = now
        return [token for _, token in now.values()]


def zones_of(places: Iterable[tuple[str, str]]) -> list[Zone]:
    """Gather pairs of a place and a combatant into a zone for each place."""
    members = defaultdict(list)
    for place, who in places:
        members[place].append(who)
    return [Zone(place, those) for place, those in members.items()]


def plain_picture(fight: Fight, rows: Mapping[str, Row], viewer: Viewer) -> Picture:
    """Show a game that draws nothing itself: the sides, with the cells of its state table."""
    tokens, key = [], stats_of(fight.game).health
    for who, row in rows.items():
        cells, looks = dict(row.cells), Looks(out=row.tone == "out")
        if viewer.knows(fight, who) and (levels := health(fight.game, who)):
            left, full = levels[0], max(levels)
            looks["health"] = Health(f"{left}/{levels[1]}", key, full - left, full)
            cells.pop(spaced(key).capitalize(), None)
        looks["badges"] = [Badge(f"{k}: {cell}", topic=k) for k, cell in cells.items() if cell]
        tokens.append(_token(fight, who, looks))
    return Picture(tokens, zones=zones_of((each.side, each.who) for each in tokens))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Dependence:
    """How the cards of a picture depend on the fields of a game's state.

    A field that is not listed may affect anyone's card, so leaving one out only costs time.
    """

    by_name: tuple[str, ...] = ()
    """Maps in which an item affects only the combatants named in its key or its value."""
    never: tuple[str, ...] = ()

    def altered(self, before: Fight, after: Fight) -> set[str]:
        """Give every combatant whose card may differ, and perhaps other strings."""
        if before.ended != after.ended or not (self.by_name or self.never):
            return set(after.roster)
        items = _differing(before.roster, after.roster)
        for field in after.game.__struct_fields__:
            old, new = getattr(before.game, field), getattr(after.game, field)
            if field in self.by_name:
                items += _differing(old, new)
            elif field not in self.never and old != new:
                return set(after.roster)
        return strings_in(items)


def _differing(old: dict[Any, Any], new: dict[Any, Any]) -> list[object]:
    """The fold keeps whatever it does not change, so most values are the very same object."""
    if old is new:
        return []
    keys = [
        key for key, value in new.items() if (was := old.get(key)) is not value and was != value
    ]
    return [(key, old.get(key), new.get(key)) for key in (*keys, *(old.keys() - new.keys()))]
