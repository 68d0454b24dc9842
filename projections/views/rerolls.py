"""Re-rolls: rolls and picks that were made again after the first result could be seen.

They are found by matching questions across undo and amend.
"""

from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from sandlog.events.asks import Pick, Picked, PickLost, PickRevealed, Roll, Rolled, Slot
from sandlog.events.base import Data
from sandlog.events.entry import Entry
from sandlog.projections.history.amendments import plan_in
from sandlog.projections.history.replay import Replay, live_picks
from .sentences import purpose, typed_as


class Topic(NamedTuple):
    """What questions are matched by. It omits the target, so a new target hides no re-roll."""

    verb: str
    who: str
    purpose: str


@dataclass(eq=False)
class MatchedQuestion:
    """One roll or pick, however often it is asked.

    `live` counts the live actions that it belongs to. With none it has been taken back, and waits
    to be asked again: in any chapter of the fight, or only in `chapter`.
    """

    topic: Topic
    live: int = 0
    chapter: str | None = None


class QuestionMatcher:
    """Iterate over `entries`, and call `asked` for each answer in them to find its question."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._history = replay.history
        self._live: set[int] = set()
        self._of_action: dict[int, dict[tuple[Topic, str | None], MatchedQuestion]]
        self._of_action = defaultdict(dict)
        self._heirs: set[tuple[int, int]] = set()
        self._waiting: dict[tuple[Topic, str | None], OrderedDict[MatchedQuestion, int]]
        self._waiting = defaultdict(OrderedDict)
        self._dropped: set[Topic] = set()
        self._chapter = cache(self._chapter_of)

    def entries(self) -> Iterator[Entry]:
        """Give every entry of play, in the order of the log."""
        history = self._history
        for batch in self._batches():
            first, last = batch[0], batch[-1]
            for entry in batch:
                if original := entry.original:
                    self._inherit(entry.seq, original, surely=bool(entry.copies))
            head = history[last.seq + 1].parent if last.seq < len(history) else history.head
            left, entered = history.route(head or 1, first.parent or 1)
            for seq in entered:
                self._enter(seq)
            for seq in left:
                self._leave(seq, amended=plan_in(first) is not None)
            yield from (entry for entry in batch if not entry.aside)

    def asked(self, verb: str, slot: Slot) -> MatchedQuestion:
        """Find the question in its own action, or else the first like it that was taken back."""
        topic = Topic(verb, slot.who, slot.purpose)
        if question := self._of_action[slot.action].get((topic, slot.about)):
            return question
        waiting = self._waiting[topic, None]
        if topic in self._dropped and slot.action in self._live:
            waiting = self._waiting[topic, self._chapter(slot.action)] or waiting
        question, action = next(iter(waiting.items()), (MatchedQuestion(topic), 0))
        self._hold(slot.action, slot.about, question)
        if action and slot.action in self._live:
            self._inherit(slot.action, action)
        return question

    def hand_over(self, question: MatchedQuestion, action: int) -> None:
        """Count a question that was taken back as settled by another action."""
        if not question.live:
            self._hold(action, None, question)

    def _batches(self) -> Iterator[list[Entry]]:
        """Group each amendment's entries, so that the entries it copies do not count as undone."""
        batch: list[Entry] = []
        for entry in self._history.entries:
            if batch and not entry.by_amendment:
                yield batch
                batch = []
            batch.append(entry)
        if batch:
            yield batch

    def _inherit(self, action: int, original: int, surely: bool = False) -> None:
        """Give a repeated action all its original's questions, so that no later action matches one.

        If the attack now misses, the next roll for damage is not a re-roll of this one's.
        """
        if not self._of_action.get(original) or (action, original) in self._heirs:
            return
        self._heirs.add((action, original))
        if not 0 < original <= len(self._history):
            return
        new, old = (self._replay.declaration(self._history[seq]) for seq in (action, original))
        if surely or (new.verb, new.actors) == (old.verb, old.actors):
            for (_, about), question in list(self._of_action[original].items()):
                self._hold(action, new.target if about and about == old.target else about, question)

    def _hold(self, action: int, about: str | None, question: MatchedQuestion) -> None:
        held = self._of_action[action]
        if (question.topic, about) not in held:
            held[question.topic, about] = question
            if action in self._live:
                self._revive(question)

    def _revive(self, question: MatchedQuestion) -> None:
        question.live += 1
        self._waiting[question.topic, question.chapter].pop(question, None)

    def _enter(self, action: int) -> None:
        self._live.add(action)
        for question in self._of_action.get(action, {}).values():
            self._revive(question)

    def _leave(self, action: int, amended: bool) -> None:
        """Take an action off the live line. If amended away, its questions wait in its chapter."""
        self._live.discard(action)
        for question in reversed(self._of_action.get(action, {}).values()):
            question.live -= 1
            if question.live:
                continue
            question.chapter = self._chapter(action) if amended else None
            if amended:
                self._dropped.add(question.topic)
            waiting = self._waiting[question.topic, question.chapter]
            waiting[question] = action
            waiting.move_to_end(question, last=False)

    def _chapter_of(self, action: int) -> str:
        before = self._replay.at(self._history[action].parent)
        return self._replay.model.presenter.when(before).chapter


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


def rerolls(replay: Replay) -> Iterator[Reroll]:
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
    def __init__(self, replay: Replay, matcher: QuestionMatcher) -> None:
        self._replay = replay
        self._matcher = matcher
        self._last: dict[MatchedQuestion, tuple[Entry, Rolled]] = {}
        self._drawn: set[tuple[int | None, int | None]] = set()
        self._typed: dict[tuple[int | None, str, str], MatchedQuestion] = {}

    def made(self, entry: Entry, roll: Rolled) -> Iterator[Reroll]:
        question = self._matcher.asked(Roll.verb, roll.slot)
        last, self._last[question] = self._last.get(question), (entry, roll)
        if last and not self._is_carried(entry, roll) and not _is_typed_again(last[1], roll):
            who, why = roll.slot.who, _purpose(self._replay, entry, roll.slot)
            yield Reroll(who, "roll", why, self._attempt(*last), self._attempt(entry, roll))
        if roll.source == "engine":
            self._drawn.add((roll.seed, roll.number))
        else:
            self._note_typed(roll, question)

    def _is_carried(self, entry: Entry, roll: Rolled) -> bool:
        """Say whether an amendment reused this roll. It reuses all but its own line's."""
        if roll.source == "engine":
            return (roll.seed, roll.number) in self._drawn
        if entry.amends is None or not 0 < entry.amends < entry.seq:
            return entry.copies is not None
        originals = self._replay.history[entry.amends].every(Rolled)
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
    def __init__(self, replay: Replay, matcher: QuestionMatcher) -> None:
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


def _purpose(replay: Replay, entry: Entry, slot: Slot) -> str:
    try:
        return purpose(replay.model, replay.at(entry.seq), slot)
    except KeyError:
        # A forged log can name a purpose or a combatant that there is none of.
        return slot.purpose
