"""The Wounds Table, and wounds' penalties. Only row 3,5 is the game's; the others are ours."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Annotated, Any

from sandlog import kit
from sandlog.events.games.dying_sun import Scarred, Wound, WoundRowReplaced
from sandlog.projections.games.dying_sun.state import Fight, State
from . import rules

IN_PLAY = ("attack", "int", "morale", "defense", "shield", "parry", "dodge", "armor", "move")
"""The numbers of the sheet that a roll or a move reads."""

Span = tuple[int, int]
"""The lowest and the highest face of one die."""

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


def wound_terms(state: State, who: str, stat: str, what: str, sign: int = 1) -> list[kit.Term]:
    """Give what wounds do to a stat. `sign` is −1 where the stat is taken off another's roll."""
    if state.house.wound_penalties == "noted":
        return []
    return [
        rules.WOUND_PENALTIES.term(
            sign * amount,
            f"{what} for the {kit.spaced(injury.wound.location)} wound",
            injury.entry,
            *state.house.source("wound-penalties"),
        )
        for injury in state.acting(who).injuries
        for named, amount in injury.wound.penalties.items()
        if kit.folded(named) == stat
    ]


def known_words(state: State, kind: str) -> list[str]:
    """List the locations, or the stats, that the table and the wounds so far name."""
    wounds = [*TABLE.values(), *(row.wound for row in state.wound_rows.values())]
    wounds += [injury.wound for fighter in state.fighters.values() for injury in fighter.injuries]
    if kind == "location":
        return [wound.location for wound in wounds]
    return [stat for wound in wounds for stat in wound.penalties]


def _read_rows(text: str) -> tuple[Span, ...]:
    hint = "Give two faces of a d6, like 3,5, or ranges of them, like 1..2,1..6."
    if re.search(r"[0-9][-–…][0-9]", text):
        raise kit.InputError(f"A range in {text} needs two dots.", hint)
    spans = []
    for die in text.split(","):
        low, *high = (kit.INTEGER.read(face.strip()) for face in die.split("..", 1))
        spans.append((low, high[0] if high else low))
    lowest, highest = zip(*spans, strict=True)
    if lowest not in TABLE or highest not in TABLE:
        raise kit.InputError(f"The Wounds Table has no row {text}.", hint)
    if any(low > high for low, high in spans):
        raise kit.InputError(f"A range in {text} runs backwards.", hint)
    return tuple(spans)


def _write_rows(spans: tuple[Span, ...]) -> str:
    return ",".join(f"{low}..{high}" if low < high else str(low) for low, high in spans)


def _read_penalty_or_flag(text: str) -> Any:
    return (kit.FLAG if kit.folded(text) in ("yes", "no") else kit.SIGNED).read(text)


def _write_penalty_or_flag(value: int) -> str:
    return (kit.FLAG if isinstance(value, bool) else kit.SIGNED).write(value)


_PENALTY_OR_FLAG = replace(kit.SIGNED, read=_read_penalty_or_flag, write=_write_penalty_or_flag)


def _check_flag(values: Mapping[str, int], flag: str) -> None:
    for stat, value in values.items():
        if isinstance(value, bool) and kit.folded(stat) != flag:
            raise kit.InputError(f"{stat}= needs a number.", f"Write it like {stat}=-1.")


def penalties_in(values: Mapping[str, int]) -> dict[str, int]:
    return {stat: value for stat, value in values.items() if not isinstance(value, bool)}


def _is_flagged(values: Mapping[str, int]) -> bool:
    return any(value is True for value in values.values())


def _check_effect(state: State, line: "WoundRow | Scar", flag: str, start: str) -> None:
    """Refuse a flag or a penalty that would have no effect, unless there is a ruling."""
    if line.ruling:
        return
    penalties = penalties_in(line.values)
    anyway = 'To have it only noted, add ruling="WHY".'
    if kit.match(flag, [line.location, *penalties]) and not _is_flagged(line.values):
        message = f"Here {flag} would be only the name of a location or a stat."
        raise kit.InputError(message, f"Give it last, and bare: {start} LOCATION {flag}\n{anyway}")
    for stat in penalties:
        if kit.match(stat, ("hp", "max-hp")):
            hint = f'Change them by decree: set WHO {stat}-=N ruling="WHY"\n{anyway}'
            raise kit.InputError("No wound's penalty takes hit points off.", hint)
        known = kit.match(stat, (*IN_PLAY, *known_words(state, "stat")))
        if not known and (meant := kit.nearest(stat, IN_PLAY)):
            hint = f"Did you mean {meant}?\n{anyway}"
            raise kit.InputError(f"No roll or move reads {stat}.", hint)


class WoundRow(kit.Action[State], frozen=True, tag="wound-row"):
    """Replace a row of the Wounds Table, or ranges like 1..2,1..6. With `dead`, the wound kills."""

    words = ("row", "location")
    setup = True
    # A stat may have any name, so a stored `dead=-1` is a penalty. STAT fits every key and reads
    # its value, and `dead` is listed so that it may stand bare.
    pairs = {"STAT": _PENALTY_OR_FLAG, "dead": kit.FLAG}
    interrupts = True

    row: Annotated[tuple[Span, Span], kit.ValueType("D,D", _read_rows, _write_rows)]
    location: str
    values: dict[str, int] = {}

    def __post_init__(self) -> None:
        _check_flag(self.values, "dead")

    def clarified(self, fight: Fight) -> "WoundRow":
        _check_effect(fight.game, self, "dead", f"wound-row {_write_rows(self.row)}")
        return self

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        # Respell a row that `house from=` brings, to match this fight's locations and stats.
        locations, stats = known_words(fight.game, "location"), known_words(fight.game, "stat")
        given = penalties_in(self.values)
        penalties = {kit.match(stat, stats) or stat: amount for stat, amount in given.items()}
        location = kit.match(self.location, locations) or self.location
        wound = Wound(location, penalties, deadly=_is_flagged(self.values))
        for first, second in product(*(range(low, high + 1) for low, high in self.row)):
            yield WoundRowReplaced((first, second), wound)


def replaced_rows(state: State) -> Iterator[WoundRow]:
    """Give the commands that make this fight's own rows, in the order of the table."""
    for first, second in sorted(state.wound_rows):
        wound = state.wound_rows[first, second].wound
        values = wound.penalties | {"dead": True} if wound.deadly else wound.penalties
        yield WoundRow(((first, first), (second, second)), wound.location, values)


class Scar(kit.CombatantAction[State], frozen=True, tag="scar"):
    """Record a wound from before this fight. It is permanent unless it is `temporary`."""

    words = ("who", "location")
    setup = introduced = True
    pairs = {"STAT": _PENALTY_OR_FLAG, "temporary": kit.FLAG}
    interrupts = True

    location: str
    values: dict[str, int] = {}

    def __post_init__(self) -> None:
        _check_flag(self.values, "temporary")

    def clarified(self, fight: Fight) -> "Scar":
        _check_effect(fight.game, self, "temporary", f"scar {self.who}")
        return self

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        wound = Wound(self.location, penalties_in(self.values))
        yield Scarred(self.who, wound, temporary=_is_flagged(self.values))
