"""Filtering the log by combatant, by round and by kind of event."""

from collections.abc import Iterator

from msgspec.structs import astuple

from sandlog.events.base import tag_of
from sandlog.events.entry import SHARED_EVENTS
from sandlog.events.errors import InputError
from sandlog.projections.model.presenter import Model
from sandlog.projections.state.fight import REFEREE
from sandlog.projections.state.unseen import mentions
from sandlog.projections.text.spelling import folded, suggestion
from .view import Line, View


def selected(
    view: View, everything: bool, who: str | None, round_: int | None, kind: str | None
) -> Iterator[Line]:
    """A game's round is the first field of its clock, whatever the game calls it."""
    history, tags = view.replay.history, _tags(view.model, kind) if kind else None
    for line in view.log(everything):
        seqs = {line.seq, history.anchor(line.seq)}
        if who is not None and not any(_is_about(view, seq, who) for seq in seqs):
            continue
        if tags is not None and not any(event["type"] in tags for event in line.events):
            continue
        if round_ is not None:
            clock = view.model.presenter.clock(view.replay.at(history.node(line.seq)))
            if astuple(clock)[0] != round_:
                continue
        yield line


def _is_about(view: View, seq: int, who: str) -> bool:
    """For a player, go by the visible text: a search's event names a hider whom they cannot see."""
    replay, entry = view.replay, view.replay.history[seq]
    if who not in replay.named_in(entry):
        return False
    if view.viewer == REFEREE:
        return True
    line, roster = view.told(entry), replay.at(replay.history.node(seq)).roster
    return mentions([line.line, *line.text], [who, roster[who].name if who in roster else who])


def _tags(model: Model, kind: str) -> set[str]:
    """Match a whole tag, its part after the dot, or one word of that part."""
    tags = [tag_of(event) for event in (*SHARED_EVENTS, *model.events)]
    names = {tag: tag.partition(".")[2] for tag in tags}
    found = {tag for tag, name in names.items() if folded(kind) in (tag, name, *name.split("-"))}
    if not found:
        hint = suggestion(kind, sorted(set(names.values())), "kinds")
        raise InputError(f"There is no kind of event called {kind}.", hint)
    return found
