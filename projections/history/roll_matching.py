"""Matching rolls and picks across undo and amend, to detect re-rolls."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from sandlog.events.asks import Slot
from sandlog.events.entry import Entry
from sandlog.projections.history.amendments import is_amendments, original_of, plan_in
from sandlog.projections.history.replay import Replay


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

    def __init__(self, replay: Replay[Any]) -> None:
        self._replay = replay
        self._history = replay.history
        self._live: set[int] = set()
        self._of_action: dict[int, dict[tuple[Topic, str | None], MatchedQuestion]] = defaultdict(
            dict
        )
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
                if original := original_of(entry):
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
            if batch and not is_amendments(entry):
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
