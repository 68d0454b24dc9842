"""Engine rolls and reveals that the table saw, took back, and then made again."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from sandlog.events.asks import PickRevealed, Rolled
from sandlog.events.base import Data
from sandlog.events.entry import Entry
from sandlog.projections.history import History
from sandlog.projections.replay import Replay
from sandlog.projections.text.sentences import purpose, typed_as


class Attempt(Data, frozen=True):
    seq: int
    line: str
    live: bool
    source: str
    shows: str


class Reroll(Data, frozen=True):
    who: str
    kind: str
    purpose: str
    undone: Attempt
    again: Attempt


def rerolls(replay: Replay[Any]) -> Iterator[Reroll]:
    """Pair each with the next of the same combatant, purpose and chapter on another line of play.

    The target is left out of that, so that attacking someone else does not hide a second try.
    """
    history, model = replay.history, replay.model
    # Replaying the moves of the head tells what was live when each entry was appended.
    then = History(history.entries)
    unpaired: dict[object, list[Attempt]] = defaultdict(list)
    for entry in history.entries:
        then.add(entry)
        for event in entry.events:
            if not isinstance(event, Rolled | PickRevealed):
                continue
            fight, slot = replay.at(entry.seq), event.slot
            chapter = model.presenter.when(replay.at(entry.parent)).chapter
            earlier = unpaired[type(event), slot.who, slot.purpose, chapter]
            attempt = _attempt(history, entry, event)
            if _is_copy(history, entry, event):
                # The copy stands for its original from here on.
                original = (each for each in earlier if each.shows == attempt.shows)
                if carried := next((e for e in original if not then.is_live(e.seq)), None):
                    earlier.remove(carried)
            elif undone := next((each for each in earlier if not then.is_live(each.seq)), None):
                earlier.remove(undone)
                kind = "roll" if isinstance(event, Rolled) else "reveal"
                yield Reroll(slot.who, kind, purpose(model, fight, slot), undone, attempt)
            if attempt.source != "typed":
                earlier.append(attempt)


def _attempt(history: History, entry: Entry, event: Rolled | PickRevealed) -> Attempt:
    if isinstance(event, Rolled):
        source, shows = str(event.source), typed_as(event)
    else:
        source, shows = "pick", event.value
    return Attempt(entry.seq, entry.line, history.is_live(entry.seq), source, shows)


def _is_copy(history: History, entry: Entry, event: Rolled | PickRevealed) -> bool:
    """An amendment reuses every answer, but for a roll that its own line gives."""
    if entry.amends is None or not isinstance(event, Rolled) or event.source == "engine":
        return bool(entry.copies or entry.amends)
    originals = (each for each in history[entry.amends].events if isinstance(each, Rolled))
    return any(replace(each, slot=event.slot) == event for each in originals)
