"""Grouping events by action: the entry that declares one, and the later entries that resolve it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from sandlog.events.asks import Ask, Dropped, Slot
from sandlog.events.base import Event
from sandlog.events.entry import Entry
from sandlog.projections.state.fight import Moment
from .tree import History


def by_action(moments: Iterable[Moment]) -> dict[int, list[Moment]]:
    """Sort moments by the entry that declared their action. The first to finish comes first."""
    actions: dict[int, list[Moment]] = {}
    for _, group in groupby(moments, lambda moment: moment.entry.seq):
        some = list(group)
        for moment, action in zip(some, _owners(some[0].entry, some), strict=True):
            actions[action] = actions.pop(action, [])
            actions[action].append(moment)
    return actions


def action_of(entry: Entry) -> int:
    """Give the action that an entry begins or, failing that, answers for."""
    answers = entry.answers
    return answers[0].slot.action if answers and not _begins_one(entry) else entry.seq


def last_entry_of(history: History, action: int) -> int:
    later = (e.seq for e in history.live(action) if action in map(named_action, e.events))
    return max(later, default=action)


def _owners(entry: Entry, moments: list[Moment]) -> Iterator[int]:
    """Give each event's action. One that names none belongs to the last that was named."""
    action, waits = action_of(entry), _begins_one(entry)
    for moment in moments:
        named = named_action(moment.event)
        # A choice to strike answers one action, but belongs to the action that it starts.
        waits = waits and named != entry.seq and moment.event is entry.events[0]
        if named and not waits and not isinstance(moment.event, Ask | Dropped):
            action = named
        yield action


def _begins_one(entry: Entry) -> bool:
    return any(named_action(event) == entry.seq for event in entry.events)


def named_action(event: Event) -> int | None:
    """An event whose class has `in_passing` only refers to an action, and is no part of it."""
    if getattr(event, "in_passing", False):
        return None
    slot = getattr(event, "slot", None)
    action = slot.action if isinstance(slot, Slot) else getattr(event, "action", None)
    return action if type(action) is int else None
