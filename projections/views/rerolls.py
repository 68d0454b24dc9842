"""Re-rolls: rolls and picks that were made again after the first result could be seen."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from sandlog.events.asks import Pick, Picked, PickLost, PickRevealed, Roll, Rolled, Slot
from sandlog.events.base import Data
from sandlog.events.entry import Entry
from sandlog.projections.history.picks import live_picks
from sandlog.projections.history.replay import Replay
from sandlog.projections.history.roll_matching import MatchedQuestion, QuestionMatcher
from sandlog.projections.views.sentences import purpose, typed_as


class Attempt(Data, frozen=True):
    """`source` is `typed`, `engine` or `pick`. A pick that is still secret shows `sealed`."""

    seq: int
    line: str
    live: bool
    source: str
    shows: str


class Reroll(Data, frozen=True):
    """`kind` is `roll`, `reveal` for a pick that had been shown, or `pick` for a lost one."""

    who: str
    kind: str
    purpose: str
    undone: Attempt
    again: Attempt


def rerolls(replay: Replay[Any]) -> Iterator[Reroll]:
    """Give each re-roll, oldest first."""
    matcher = QuestionMatcher(replay)
    rolls, picks = _Rolls(replay, matcher), _Picks(replay, matcher)
    for entry in matcher.entries():
        for event in entry.events:
            if isinstance(event, Rolled):
                yield from rolls.made(entry, event)
            elif isinstance(event, Picked):
                yield from picks.made(entry, event)
            elif isinstance(event, PickRevealed):
                yield from picks.revealed(event)


class _Rolls:
    def __init__(self, replay: Replay[Any], matcher: QuestionMatcher) -> None:
        self._replay = replay
        self._matcher = matcher
        self._last: dict[MatchedQuestion, tuple[Entry, Rolled]] = {}
        self._drawn: set[tuple[int | None, int | None]] = set()
        self._typed: dict[tuple[int | None, str, str], MatchedQuestion] = {}

    def made(self, entry: Entry, roll: Rolled) -> Iterator[Reroll]:
        question = self._matcher.asked(Roll.verb, roll.slot)
        last, self._last[question] = self._last.get(question), (entry, roll)
        if last and not self._is_carried(entry, roll) and not _is_typed_again(last[1], roll):
            why = _purpose(self._replay, entry, roll.slot)
            yield Reroll(
                roll.slot.who, "roll", why, self._attempt(*last), self._attempt(entry, roll)
            )
        if roll.source == "engine":
            self._drawn.add((roll.seed, roll.number))
        else:
            self._note_typed(roll, question)

    def _is_carried(self, entry: Entry, roll: Rolled) -> bool:
        """Say whether an amendment reused this roll. It reuses all but its own line's."""
        history = self._replay.history
        if roll.source == "engine":
            return (roll.seed, roll.number) in self._drawn
        if entry.amends is None or not 0 < entry.amends < entry.seq:
            return entry.copies is not None
        originals = (each for each in history[entry.amends].events if isinstance(each, Rolled))
        return any(replace(each, slot=roll.slot) == roll for each in originals)

    def _note_typed(self, roll: Rolled, question: MatchedQuestion) -> None:
        """Count the same faces at the same point of play as one roll, typed under a wrong name."""
        history, action = self._replay.history, roll.slot.action
        if 0 < action <= len(history):
            throw = history[action].parent, roll.dice, typed_as(roll)
            self._matcher.hand_over(self._typed.get(throw, question), action)
            self._typed[throw] = question

    def _attempt(self, entry: Entry, roll: Rolled) -> Attempt:
        live = self._replay.history.is_live(entry.seq)
        return Attempt(entry.seq, entry.line, live, roll.source, typed_as(roll))


def _is_typed_again(first: Rolled, again: Rolled) -> bool:
    """Say whether a roll only writes down the first once more, as its faces or as their sum."""
    if again.source == "engine":
        return False
    if first.faces and again.faces and sorted(first.faces) != sorted(again.faces):
        return False
    return (first.sum, first.total, first.successes) == (again.sum, again.total, again.successes)


class _Made(NamedTuple):
    entry: Entry
    pick: Picked
    question: MatchedQuestion


class _Picks:
    def __init__(self, replay: Replay[Any], matcher: QuestionMatcher) -> None:
        self._replay = replay
        self._matcher = matcher
        self._live = set(live_picks(replay.history).values())
        self._made: dict[str, _Made] = {}
        self._shown: dict[MatchedQuestion, _Made] = {}
        self._judged: set[str] = set()

    def made(self, entry: Entry, pick: Picked) -> Iterator[Reroll]:
        question = self._matcher.asked(Pick.verb, pick.slot)
        carried = pick.commitment in self._made
        made = self._made[pick.commitment] = _Made(entry, pick, question)
        if carried:
            return
        if shown := self._shown.get(question):
            self._judged.add(pick.commitment)
            yield from self._second("reveal", shown, made)
        elif lost := self._lost(entry, pick.slot):
            yield from self._second("pick", lost, made)

    def revealed(self, reveal: PickRevealed) -> Iterator[Reroll]:
        """Count a pick that was made before any reveal, if play later switches to it."""
        if made := self._made.get(reveal.commitment):
            shown, self._shown[made.question] = self._shown.get(made.question), made
            if shown and reveal.commitment not in self._judged:
                yield from self._second("reveal", shown, made)
            self._judged.add(reveal.commitment)

    def _lost(self, entry: Entry, slot: Slot) -> _Made | None:
        """Find the pick that a slot had lost last, when an entry answered it."""
        before = self._replay.at(entry.parent)
        lost = [each.commitment for each in before.lost_picks(slot)]
        if PickLost(slot) in entry.events:
            lost += [pick.commitment for each, pick in before.sealed_picks() if each == slot]
        return self._made.get(lost[-1]) if lost else None

    def _second(self, kind: str, first: _Made, again: _Made) -> Iterator[Reroll]:
        slot, revealed = again.pick.slot, self._replay.ledger.revealed
        undone, anew = self._attempt(first), self._attempt(again)
        if undone.shows != anew.shows or again.pick.commitment not in revealed:
            yield Reroll(slot.who, kind, _purpose(self._replay, again.entry, slot), undone, anew)

    def _attempt(self, made: _Made) -> Attempt:
        secret = self._replay.ledger.revealed.get(made.pick.commitment)
        live = made.pick.commitment in self._live
        shows = secret.value if secret else "sealed"
        return Attempt(made.entry.seq, made.entry.line, live, "pick", shows)


def _purpose(replay: Replay[Any], entry: Entry, slot: Slot) -> str:
    try:
        return purpose(replay.model, replay.at(entry.seq), slot)
    except KeyError:
        # A forged log can name a purpose or a combatant that there is none of.
        return slot.purpose
