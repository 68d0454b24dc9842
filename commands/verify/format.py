"""Verifying that each event is allowed in its kind of entry, and in its format version."""

import re
from collections.abc import Iterator

from sandlog.events import asks, core
from sandlog.events.base import Event, tag_of
from sandlog.events.entry import Entry, decode_untyped
from sandlog.projections.history.amendments import plan_in

_ASIDES_ONLY = core.HeadMoved | core.Justified | core.Annotation | core.Described | core.Retracted
# Any line may carry a ruling, and a move of the head to an ended fight reveals its seeds.
_ANYWHERE = (core.Ruled, core.Excused, core.SeedRevealed)

_FORMAT_1 = (
    *(core.Opened, core.Joined, core.Adjusted, core.Ruled, core.Ended, core.HeadMoved),
    *(core.Noted, core.NoteSealed, core.NoteUnsealed),
    *(core.SeedCommitted, core.SeedPublished, core.SeedRevealed),
    *(asks.Roll, asks.Choice, asks.Pick, asks.Rolled, asks.Chosen, asks.Dropped),
    *(asks.Picked, asks.PickRevealed, asks.PickLost),
)
_LATER_DICE = re.compile("[fk!]", re.IGNORECASE)


def format_faults(entry: Entry, body: bytes, previous: Entry | None) -> Iterator[str]:
    """`entry` holds only the events that all games share, and `body` holds the rest too."""
    yield from _version_faults(entry, previous)
    opens = [isinstance(event, core.Opened) for event in entry.events]
    if entry.seq == 1 and opens[:1] != [True]:
        yield "does not open a fight"
    elif any(opens[1:] if entry.seq == 1 else opens):
        yield "opens a fight that is open already"
    for event in entry.events:
        if not isinstance(event, _ANYWHERE) and isinstance(event, _ASIDES_ONLY) != entry.aside:
            kind = "an aside" if entry.aside else "an entry of play"
            yield f"is {kind}, which cannot hold {tag_of(event)}"
        if (slot := getattr(event, "slot", None)) and not 0 < slot.action <= entry.seq:
            yield "holds a question or an answer for an entry that is not there"
    if entry.aside and _holds_game_events(body):
        yield "is an aside, which cannot hold a game's events"


def _holds_game_events(body: bytes) -> bool:
    events = decode_untyped(body).events
    return not all(str(event.get("type")).startswith("core.") for event in events)


def _version_faults(entry: Entry, previous: Entry | None) -> Iterator[str]:
    if previous and entry.format < previous.format:
        yield f"is in format {entry.format}, after an entry in format {previous.format}"
    if entry.edition < 1:
        yield f"names edition {entry.edition}, though editions count from 1"
    elif previous and entry.edition < previous.edition:
        yield f"names edition {entry.edition}, after an entry of edition {previous.edition}"
    if entry.format == 1 and (later := next(_of_format_2(entry), None)):
        yield f"is in format 1, which does not have {later}"
    elif entry.format < 3 and any(map(_is_of_format_3, entry.events)):
        yield f"is in format {entry.format}, which has no kept dice, salt, phrase or `justify`"


def _is_of_format_3(event: Event) -> bool:
    if isinstance(event, asks.Rolled):
        return bool(event.kept or event.salt or event.typed)
    return isinstance(event, core.Justified) or getattr(event, "posted", False)


def _of_format_2(entry: Entry) -> Iterator[str]:
    if entry.added is not None:
        yield "the mark added"
    if entry.edition != 1:
        yield "editions"
    if (plan := plan_in(entry)) and (plan.how != "replace" or plan.skip or plan.entry == 1):
        yield "that kind of amendment"
    yield from filter(None, map(_later_part, entry.events))


def _later_part(event: Event) -> str | None:
    match event:
        case core.SeedCommitted(chain=str()) | asks.Rolled(link=str()):
            return "chains of dice"
        case core.Joined(description=core.Description()):
            return "descriptions"
        case asks.Roll(dice=dice) | asks.Rolled(dice=dice) if _LATER_DICE.search(dice):
            return "Fudge, kept or exploding dice"
    return None if isinstance(event, _FORMAT_1) else tag_of(event)
