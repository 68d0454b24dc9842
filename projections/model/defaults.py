"""How a fight is shown where its game does not say: from a `BaseState`, its sheet and its stats."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from msgspec.structs import astuple

from sandlog.events.base import Data
from sandlog.projections.state.fight import Fight, Viewer
from sandlog.projections.state.fighters import Footing
from sandlog.projections.state.stats import attribute, stats_of
from sandlog.projections.text.english import listed, number, shown, spaced


class When(NamedTuple):
    """The clock in words. A write-up has a chapter for each `chapter`, divided by `section`."""

    chapter: str
    section: str = ""

    @property
    def brief(self) -> str:
        """The clock as a status line shows it."""
        return ", ".join(filter(None, self))


class Instant(When):
    """A clock whose section says it all, as "Tick 13" does in the chapter "Ticks 10–19"."""

    @property
    def brief(self) -> str:
        return self.section or self.chapter


Tone = Literal["plain", "hurt", "out"]


class Row(NamedTuple):
    """A combatant's line in the state table, by column. Columns that nobody fills are left out."""

    cells: Mapping[str, str]
    tone: Tone = "plain"


class Clock(Data, frozen=True):
    round: int


class Card(Data, frozen=True):
    status: str
    to_act: bool


def clock(fight: Fight) -> Clock:
    return Clock(getattr(fight.game, "round", 1))


def when(fight: Fight) -> When:
    return When(f"Round {clock(fight).round}")


def footing(fight: Fight, who: str) -> Footing:
    found: Footing = fight.game.fighters[who].footing
    return found


def vigour(fight: Fight, who: str) -> float:
    left, whole = (hasattr(fight.game, "fighters") and health(fight.game, who)) or (1, 1)
    return left / max(whole, 1)


def card(fight: Fight, who: str, viewer: Viewer) -> Card:
    to_act = not fight.ended and getattr(fight.game, "turn", None) == who
    return stats_of(fight.game).card(Card, fight, who, viewer, to_act=to_act)


def row(card: Data) -> Row:
    """Give each value a column, and gather the status and whatever is a yes in another."""
    fields = dict(zip(card.__struct_encode_fields__, astuple(card), strict=True))
    status = fields.pop("status", "active")
    notes = [spaced(key) for key, value in fields.items() if value is True]
    values = ((k, v) for k, v in fields.items() if v is not None and not isinstance(v, bool))
    cells = {spaced(key).capitalize(): _in_words(value) for key, value in values}
    if status != "active":
        return Row(cells | {"State": ", ".join([status, *notes])}, "out")
    return Row(cells | {"State": ", ".join(notes)})


def introduce(fight: Fight, who: str) -> str:
    fighter = fight.game.fighters[who]
    fields = zip(fighter.sheet.__struct_encode_fields__, astuple(fighter.sheet), strict=True)
    parts = (
        fighter.stated(key, spaced(key) if value is True else f"{spaced(key)} {_in_words(value)}")
        for key, value in fields
        if value
    )
    return ", ".join(parts) + "."


def fate(fight: Fight, who: str) -> str:
    fighter = fight.game.fighters[who]
    if not fighter.active:
        return "has fled" if fighter.status == "fled" else f"is {spaced(fighter.status)}"
    return listed(_troubles(fight, who))


def _troubles(fight: Fight, who: str) -> Iterator[str]:
    fighter, stats = fight.game.fighters[who], stats_of(fight.game)
    if (levels := health(fight.game, who)) and levels[0] != levels[1]:
        left = " of ".join(map(number, levels if levels[0] < levels[1] else levels[:1]))
        yield "has " + fighter.stated(stats.health, f"{left} {spaced(stats.health)}")
    if conditions := stats.condition_names(fighter):
        yield f"is {listed(conditions)}"


def health(state: Any, who: str) -> tuple[int, int] | None:
    """Give the health that someone has left and that they joined with, if it is on the sheet."""
    if not (name := attribute(stats_of(state).health)):
        return None
    fighter = state.fighters[who]
    if not hasattr(fighter.sheet, name):
        return None
    return getattr(fighter.sheet, name), getattr(fighter.first_sheet, name)


def _in_words(value: object) -> str:
    return number(value) if isinstance(value, int | float) else shown(value)
