"""The Wounds Table. Only row 3,5 is the game's; the others are a house table."""

from collections.abc import Iterator
from typing import Annotated

from sandlog.events.games.dying_sun import Scarred, Wound, WoundRowReplaced
from sandlog.kit import FACES, SIGNED, Action, Event, Fight, InputError, ValueType, Who
from sandlog.projections.games.dying_sun.state import State

# The first die picks the line, and the second the place in it. Each wound costs 1 of its stat.
_LINES = (
    "right-foot left-foot right-shin left-shin right-knee left-knee",
    "right-thigh left-thigh right-hip left-hip groin lower-back",
    "right-elbow left-elbow collarbone right-shoulder left-shoulder upper-back",
    "right-hand left-hand right-wrist left-wrist right-forearm left-forearm",
    "belly right-flank left-flank breastbone lung throat",
    "jaw nose ear right-eye left-eye skull",
)
_STATS = (
    "dex dex dex dex dex dex",
    "str str dex dex con str",
    "dex dex str str str str",
    "dex dex dex dex str str",
    "con con con con con con",
    "cha cha wis wis wis int",
)
TABLE = {
    (first, second): Wound(location, {_STATS[first - 1].split()[second - 1]: -1})
    for first, line in enumerate(_LINES, 1)
    for second, location in enumerate(line.split(), 1)
}


def look_up(state: State, faces: tuple[int, int]) -> tuple[Wound, list[int]]:
    """Give a row, with the entry that replaced it if one has."""
    row = state.wound_rows.get(faces)
    return (row.wound, [row.entry]) if row else (TABLE[faces], [])


def _read_row(text: str) -> tuple[int, ...]:
    faces: tuple[int, ...] = FACES.read(text)
    if faces not in TABLE:
        raise InputError(
            f"The Wounds Table has no row {text}.", "Give two faces of a d6, like 3,5."
        )
    return faces


class WoundRow(Action[State], frozen=True, tag="wound-row"):
    """Replace a row of the Wounds Table."""

    words = ("row", "location")
    pairs = {"STAT": SIGNED}
    interrupts = True

    row: Annotated[tuple[int, int], ValueType("D,D", _read_row, FACES.write)]
    location: str
    values: dict[str, int] = {}

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield WoundRowReplaced(self.row, Wound(self.location, self.values))


class Scar(Action[State], frozen=True, tag="scar"):
    """Record a permanent wound from before this fight."""

    words = ("who", "location")
    pairs = {"STAT": SIGNED}
    interrupts = True

    who: Who
    location: str
    values: dict[str, int] = {}

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield Scarred(self.who, Wound(self.location, self.values))
