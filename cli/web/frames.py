"""Everything that the replay can show, worked out beforehand, so that the page needs no rules."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec.structs import asdict

from sandlog.cli.web.amended import Amending, Touched
from sandlog.cli.web.chart import Charting, chart_of_chances
from sandlog.cli.web.packing import Packed, Packer
from sandlog.commands.analysis.explain import explainer, with_chance
from sandlog.commands.analysis.simulation.win_chances import Outlook
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.progress import tracked
from sandlog.events.base import Data
from sandlog.events.core import Ruled
from sandlog.events.entry import Entry
from sandlog.projections.model.picture import MapLink, Picture
from sandlog.projections.state.event_search import answers_in
from sandlog.projections.state.moment import REFEREE
from sandlog.projections.text.english import spaced
from sandlog.projections.views.view import View
from sandlog.projections.views.visibility import mentions

_MOST_WEIGHED = 1_000


class Frame(Data, frozen=True):
    """An entry. Packed, it also has its `why`, and the `picture` of the field after it.

    A note or an undo shows the field that it is about.
    """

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
    amended: Touched | None


def reel(
    engine: Engine, whole: View, start: int, amending: Amending, outlook: Outlook | None
) -> Iterator[str]:
    """Pack every frame, and the charts. `start` is the last entry of the setting up.

    A frame's place is its entry's number, so an entry that is hidden leaves a null.
    """
    history, pool, charting = engine.replay.history, Packer(), Charting()
    notes, why = _notes(whole), _explanations(engine, whole, pool)
    frames: list[Packed | None] = []
    view: View | None = None
    for entry in tracked(history.entries, "Drawing"):
        if whole.visibility.hides(entry.seq):
            frames.append(None)
            continue
        earlier, view = view, whole.at(engine.replay.at(history.node(entry.seq)))
        picture = view.picture(earlier)
        drawn = asdict(picture) | {
            "tokens": pool.add_again(picture.tokens),
            "links": [*picture.links, *_deed(view, entry, picture)],
        }
        frame = _frame(view, entry, notes.get(entry.seq, []), amending)
        frames.append(pool.add(asdict(frame) | {"picture": drawn, "why": why(entry.seq)}))
        if entry.seq >= start and not entry.aside and history.is_live(entry.seq):
            charting.add(picture)
    health = charting.chart()
    charts = {"chart": pool.add(health)}
    if outlook:
        line, sides = [seq for seq in history.line if seq >= start], [s for s, _ in health.sides]
        charts["chances"] = pool.add(chart_of_chances(outlook, line, sides))
    return pool.ending_with(start=start, frames=frames[: whole.last], **charts)


def _notes(view: View) -> dict[int, list[Entry]]:
    notes: dict[int, list[Entry]] = defaultdict(list)
    visibility = view.visibility
    for seq, asides in view.replay.history.notes().items():
        notes[visibility.known(seq)] += (e for e in asides if not visibility.withholds(e.seq))
    return notes


def _explanations(engine: Engine, view: View, pool: Packer) -> Callable[[int], dict[str, object]]:
    """The entries of an action, which may be one for each combatant, share its explanation."""
    asker, first_weighed = explainer(engine, view), len(engine.replay.history) - _MOST_WEIGHED
    shared: dict[tuple[tuple[int, ...], bool], dict[str, Packed]] = {}

    def why(seq: int) -> dict[str, object]:
        steps = asker.steps_of(seq)
        weighed = seq > first_weighed and view.viewer == REFEREE
        key = steps, weighed = steps, weighed and not any(map(view.visibility.withholds, steps))
        if key not in shared:
            told = with_chance(engine, asker.entry(seq)) if weighed else asker.entry(seq)
            shared[key] = {field: pool.add(value) for field, value in asdict(told).items()}
        fields = shared.pop(key) if seq == steps[-1] else shared[key]
        return {**fields, "subject": f"#{seq}"}

    return why


def _frame(view: View, entry: Entry, notes: list[Entry], amending: Amending) -> Frame:
    line, withheld = view.line(entry), view.visibility.withholds(entry.seq)
    return Frame(
        seq=entry.seq,
        parent=line.parent,
        line=line.line,
        text=line.text,
        notes=[text for note in notes for text in view.line(note).text],
        chapter=view.when.chapter,
        when=view.when.brief,
        aside=entry.aside,
        undone=amending.is_undone(entry.seq),
        ruling=any(isinstance(event, Ruled) for event in entry.events) and not withheld,
        amended=amending.of(entry),
    )


def _deed(view: View, entry: Entry, picture: Picture) -> Iterator[MapLink]:
    """Point from the actor to the target, for an action and for its answers."""
    action = next((answer.slot.action for answer in answers_in(entry)), entry.seq)
    said = view.replay.declaration(view.replay.history[action])
    drawn = {token.who: token.name for token in picture.tokens}
    if view.visibility.withholds(entry.seq) or not (target := said.target) or target not in drawn:
        return
    # A foe's line is cut short, so its target may be one that the viewer has not been told.
    if view.viewer != REFEREE:
        line = view.told(view.replay.history[action])
        if not mentions([line.line, *line.text], [target, drawn[target]]):
            return
    arrows = {(link.who, link.other) for link in picture.links if link.kind != "bond"}
    for who in said.actors:
        if who in drawn and target != who and (who, target) not in arrows:
            yield MapLink(who, target, "deed", spaced(said.verb))
