"""Dice that were thrown away, made again or typed, in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sandlog.events.asks import PickRevealed, Rolled, Slot
from sandlog.events.base import Data
from sandlog.events.entry import Entry
from sandlog.projections.history.doubts import Doubt, covered_by, reasons_due
from sandlog.projections.history.replay import Replay
from sandlog.projections.history.takebacks import Attempt
from sandlog.projections.text.english import counted, full_stop, listed
from .sentences import purpose, sentences, typed_as
from .visibility import Visibility

SEALED = "sealed"
_MOST_ASKED = 5


class ReasonDue(Data, frozen=True):
    """`text` says what the entry `seq` did, and begins with its number."""

    seq: int
    text: str

    @property
    def warning(self) -> str:
        return f'{self.text} Without a reason, the audit doubts it: justify {self.seq} "WHY"'


def reasons_owed(replay: Replay, since: int) -> list[ReasonDue]:
    """Give the latest entries for which a reason has fallen due after the entry `since`."""
    due = defaultdict(list)
    for doubt in reasons_due(replay, since):
        due[doubt.seq].append(doubt)
    return [
        ReasonDue(seq, f"#{seq} {deed_of(replay, first)}." + _others(more))
        for seq, (first, *more) in list(due.items())[-_MOST_ASKED:]
    ]


def _others(more: Sequence[Doubt]) -> str:
    return f" The same goes for {counted(len(more), 'other')}." if more else ""


def shows(replay: Replay, attempt: Attempt) -> str:
    if not isinstance(answer := attempt.answer, PickRevealed):
        return typed_as(answer)
    secret = replay.ledger.revealed.get(answer.commitment)
    return answer.value or (secret.value if secret else SEALED)


def purpose_in(replay: Replay, seq: int, slot: Slot) -> str:
    try:
        return purpose(replay.model, replay.at(seq), slot)
    except KeyError:
        # A forged log can name a purpose or a combatant that there is none of.
        return slot.purpose


def _subject(replay: Replay, attempt: Attempt) -> str:
    kind = "pick" if isinstance(attempt.answer, PickRevealed) else "roll"
    return f"{attempt.slot.who}'s {kind} for {purpose_in(replay, attempt.seq, attempt.slot)}"


def deed_of(replay: Replay, doubt: Doubt) -> str:
    """Say what an entry did, for the referee or the audit. It goes after the entry's number."""
    first, again = doubt.first, doubt.again
    if first and again:
        then = f"{shows(replay, first)} at #{first.seq}, and then {shows(replay, again)}"
        if first.slot.purpose != again.slot.purpose:
            then += f" for {purpose_in(replay, again.seq, again.slot)}"
        return f"makes {_subject(replay, first)} again: {then}"
    if first:
        return f"throws away {_subject(replay, first)}: {shows(replay, first)} at #{first.seq}"
    if again:
        typed = f"{_subject(replay, again)} typed in, as {shows(replay, again)}"
        return f"has {typed}, though the engine rolls in this fight"
    return "follows a fight in which an engine roll was thrown away"


def told_of_dice(seen: Visibility, entry: Entry) -> Iterator[str]:
    """Say whose undone dice an entry keeps, and which it makes again by a ruling."""
    kept = (each.slot for each in entry.events if type(each) is Rolled and each.kept)
    if rollers := dict.fromkeys(f"{s.who}'s" for s in kept if not seen.keeps_back(entry.seq, s)):
        yield f"{listed(rollers, most=8)} dice are kept from before."
    quoted: set[int] = set()
    for doubt in covered_by(seen.replay.whole, entry):
        yield from ruled_on(seen, doubt, quoted)


def ruled_on(seen: Visibility, doubt: Doubt, quoted: set[int]) -> Iterator[str]:
    """Tell a viewer of the dice that a ruling set aside, and of any that took their place.

    `quoted` are the entries that the viewer has already been told again.
    """
    replay, first, again = seen.replay, doubt.first, doubt.again
    if not (first and doubt.ruling):
        return
    history, attempts = replay.history, list(filter(None, (first, again)))
    if any(seen.keeps_back(each.seq, each.slot) for each in attempts):
        return
    reason = f": {why}" if (why := seen.as_seen(history[doubt.ruling]).ruling) else ""
    if isinstance(first.answer, PickRevealed) or seen.knows(first.seq, first.slot.who):
        was, *now = (f"{shows(replay, each)} (#{each.seq})" for each in attempts)
        told = f"was {was}, and is now {now[0]}," if now else f"was {was}, and is set aside"
        yield full_stop(f"{_subject(replay, first)} {told} by a ruling{reason}")
        return
    # A foe's faces could give away a pool's size, so the viewer hears again what they heard then.
    deed = "made again" if again else "set aside"
    yield full_stop(f"{_subject(replay, first)} (#{first.seq}) is {deed} by a ruling{reason}")
    told = " ".join(filter(None, sentences(replay.model, seen.moments(history[first.seq]))))
    if told and first.seq not in quoted:
        quoted.add(first.seq)
        yield f"It had read: “{told}”"
