"""Everything that the replay can show, worked out beforehand, so that the page needs no rules."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from sandlog.cli.why import explain
from sandlog.commands.engine import Engine
from sandlog.events.base import Data
from sandlog.events.core import Ruled
from sandlog.events.entry import Entry
from sandlog.projections.picture import Health, Picture, Token
from sandlog.projections.why import Explanation


class Frame(Data, frozen=True):
    """An entry, and the field after it. A note or an undo shows the field that it is about."""

    seq: int
    line: str
    text: list[str]
    notes: list[str]
    chapter: str
    section: str
    aside: bool
    undone: bool
    ruling: bool
    picture: Picture
    why: Explanation


class Chart(Data, frozen=True):
    """For each side, a value at each live entry from the start: None, while nobody is on it."""

    title: str
    unit: str
    sides: list[tuple[str, list[int | None]]]


class Reel(Data, frozen=True):
    """`start` is the last entry of the setting up. `histories` explain each combatant's health."""

    start: int
    frames: list[Frame]
    chart: Chart
    histories: list[tuple[str, Explanation]]


def reel(engine: Engine, start: int) -> Reel:
    history = engine.replay.history
    notes = history.notes()
    frames = [_frame(engine, entry, notes.get(entry.seq, [])) for entry in history.entries]
    pictures = [frames[seq - 1].picture for seq in history.line if seq >= start]
    histories = [
        (each.who, explain(engine, f"{each.who}.{each.health.field}"))
        for each in pictures[-1].tokens
        if each.health
    ]
    return Reel(start, frames, chart(pictures), histories)


def _frame(engine: Engine, entry: Entry, notes: list[Entry]) -> Frame:
    view = engine.view(at=entry.seq)
    line = view.line(entry)
    return Frame(
        seq=entry.seq,
        line=line.line,
        text=line.text,
        notes=[text for note in notes for text in view.line(note).text],
        chapter=view.when.chapter,
        section=view.when.section,
        aside=entry.aside,
        undone=engine.replay.history.is_undone(entry.seq),
        ruling=any(isinstance(event, Ruled) for event in entry.events),
        picture=view.picture(),
        why=explain(engine, str(entry.seq)),
    )


def chart(pictures: Sequence[Picture]) -> Chart:
    """Chart the best measure of health that the game gives for everyone."""
    healths = [each.health for picture in pictures for each in picture.tokens]
    measure: Callable[[list[Token]], int]
    if all(health and health.full for health in healths):
        title, unit, measure = "Health left", "%", _health_left
    elif all(health and health.lost is not None for health in healths):
        title, unit, measure = "Damage taken", "", _damage_taken
    else:
        title, unit, measure = "Still standing", "", _standing
    sides: dict[str, list[int | None]] = defaultdict(lambda: [None] * len(pictures))
    for index, picture in enumerate(pictures):
        for side in dict.fromkeys(each.side for each in picture.tokens):
            sides[side][index] = measure([each for each in picture.tokens if each.side == side])
    return Chart(title, unit, list(sides.items()))


def _health_left(side: list[Token]) -> int:
    """Overkill on one combatant takes nothing from the others."""
    left = sum(max(0, (health.full or 0) - (health.lost or 0)) for health in _healths(side))
    return round(100 * left / sum(health.full or 0 for health in _healths(side)))


def _damage_taken(side: list[Token]) -> int:
    return sum(health.lost or 0 for health in _healths(side))


def _standing(side: list[Token]) -> int:
    return sum(not each.out for each in side)


def _healths(side: list[Token]) -> list[Health]:
    return [each.health for each in side if each.health]
