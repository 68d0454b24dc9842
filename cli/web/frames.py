"""Everything that the replay can show, worked out beforehand, so that the page needs no rules."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from sandlog.cli.why import explain
from sandlog.commands.engine import Engine
from sandlog.commands.odds import likelihood
from sandlog.events.base import Data
from sandlog.events.core import Ruled
from sandlog.events.entry import Entry
from sandlog.projections.english import spaced
from sandlog.projections.parts import answers_in
from sandlog.projections.picture import Health, Link, Picture, Token
from sandlog.projections.why import Explanation


class Frame(Data, frozen=True):
    """An entry, and the field after it. A note or an undo shows the field that it is about."""

    seq: int
    parent: int | None
    line: str
    text: list[str]
    notes: list[str]
    chapter: str
    when: str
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
    """`start` is the last entry of the setting up."""

    start: int
    frames: list[Frame]
    chart: Chart


def reel(engine: Engine, start: int) -> Reel:
    history = engine.replay.history
    notes = history.notes()
    why = _explainer(engine)
    frames = [_frame(engine, e, notes.get(e.seq, []), why(e.seq)) for e in history.entries]
    pictures = [frames[seq - 1].picture for seq in history.line if seq >= start]
    return Reel(start, frames, chart(pictures))


def _explainer(engine: Engine) -> Callable[[int], Explanation]:
    """The odds are most of the work of a page, and all the entries of an action share them."""
    weigh = cache(partial(likelihood, engine))

    def why(seq: int) -> Explanation:
        told = explain(engine, str(seq), odds=False)
        found = weigh(tuple(step.seq for step in told.steps))
        return replace(told, result=found.result, chance=str(found.chance)) if found else told

    return why


def _frame(engine: Engine, entry: Entry, notes: list[Entry], why: Explanation) -> Frame:
    view = engine.view(at=entry.seq)
    line, picture = view.line(entry), view.picture()
    return Frame(
        seq=entry.seq,
        parent=entry.parent,
        line=line.line,
        text=line.text,
        notes=[text for note in notes for text in view.line(note).text],
        chapter=view.when.chapter,
        when=view.when.brief,
        aside=entry.aside,
        undone=engine.replay.history.is_undone(entry.seq),
        ruling=any(isinstance(event, Ruled) for event in entry.events),
        picture=replace(picture, links=[*picture.links, *_deed(engine, entry, picture)]),
        why=why,
    )


def _deed(engine: Engine, entry: Entry, picture: Picture) -> Iterator[Link]:
    """Point from the doer to the target, for a line like `VERB WHO OTHER` and for its answers."""
    action = next((answer.slot.action for answer in answers_in(entry)), entry.seq)
    verb, *words = engine.replay.history[action].line.split(" ", 3)
    pair, present = tuple(words[:2]), {each.who for each in picture.tokens}
    arrows = {(link.who, link.other) for link in picture.links if link.kind != "bond"}
    if not entry.aside and len(present.intersection(pair)) == 2 and pair not in arrows:
        yield Link(pair[0], pair[1], "deed", spaced(verb))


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
