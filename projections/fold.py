"""Folding events into state. Nothing here, or in a game's handlers, judges or rolls."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar, get_type_hints

import msgspec
from msgspec.structs import fields, replace

from sandlog.events.asks import (
    Ask,
    Choice,
    Chosen,
    Dropped,
    Pick,
    Picked,
    PickLost,
    PickRevealed,
    Roll,
    Rolled,
    Slot,
)
from sandlog.events.base import Event
from sandlog.events.core import Adjusted, Ended, Joined, Opened
from sandlog.events.entry import Entry
from sandlog.projections.fight import Decided, Fight, Member, Question, S, Thrown

E = TypeVar("E", bound=Event)
R = TypeVar("R", bound=msgspec.Struct)


class Fold(Generic[S]):
    """A table of handlers. Each takes the state, an event and the number of the event's entry."""

    def __init__(self) -> None:
        self.handlers: dict[type[Event], Callable[[S, Any, int], S]] = {}

    def on(
        self, *kinds: type[Event]
    ) -> Callable[[Callable[[S, E, int], S]], Callable[[S, E, int], S]]:
        def register(handler: Callable[[S, E, int], S]) -> Callable[[S, E, int], S]:
            self.handlers.update(dict.fromkeys(kinds, handler))
            return handler

        return register

    def ignore(self, *kinds: type[Event]) -> None:
        """Declare events that change no state. There is no catch-all, so none is forgotten."""
        self.handlers.update(dict.fromkeys(kinds, lambda state, _event, _seq: state))


def apply(fold: Fold[S], fight: Fight[S], event: Event) -> Fight[S]:
    if shared := _CORE.handlers.get(type(event)):
        fight = shared(fight, event, fight.head)
    if own := fold.handlers.get(type(event)):
        fight = replace(fight, game=own(fight.game, event, fight.head))
    return fight


def advance(fold: Fold[S], fight: Fight[S], entry: Entry) -> Fight[S]:
    """Fold one entry of play."""
    fight = replace(fight, head=entry.seq)
    for event in entry.events:
        fight = apply(fold, fight, event)
    return replace(fight, answers={}) if fight.answers and not fight.questions else fight


def patched(record: R, changes: Mapping[str, Any]) -> R:
    """Apply to a record those changes of an `Adjusted` event that name one of its fields."""
    types = get_type_hints(type(record))
    return replace(
        record,
        **{
            field.name: msgspec.convert(changes[field.encode_name], types[field.name])
            for field in fields(record)
            if field.encode_name in changes
        },
    )


AnyFight = Fight[Any]
_CORE = Fold[AnyFight]()


@_CORE.on(Opened)
def _opened(fight: AnyFight, event: Opened, _: int) -> AnyFight:
    return replace(fight, title=event.title, rules=event.rules, dice=event.dice)


@_CORE.on(Joined)
def _joined(fight: AnyFight, event: Joined, seq: int) -> AnyFight:
    member = Member(event.name, event.side, event.side, seq)
    return replace(fight, roster={**fight.roster, event.who: member})


@_CORE.on(Adjusted)
def _adjusted(fight: AnyFight, event: Adjusted, _: int) -> AnyFight:
    member = patched(fight.roster[event.who], event.changes)
    return replace(fight, roster={**fight.roster, event.who: member})


@_CORE.on(Ended)
def _ended(fight: AnyFight, _event: Ended, _: int) -> AnyFight:
    return replace(fight, ended=True)


@_CORE.on(Roll, Choice, Pick)
def _asked(fight: AnyFight, event: Ask, seq: int) -> AnyFight:
    return replace(fight, questions=(*fight.questions, Question(event, seq)))


@_CORE.on(Dropped)
def _dropped(fight: AnyFight, event: Dropped, _: int) -> AnyFight:
    return _close(fight, event.slot)[0]


@_CORE.on(Rolled)
def _rolled(fight: AnyFight, event: Rolled, seq: int) -> AnyFight:
    answer = Thrown(event.faces, event.sum or 0, event.total, event.successes, seq)
    return _fill(_close(fight, event.slot)[0], event.slot, answer)


@_CORE.on(Chosen)
def _chosen(fight: AnyFight, event: Chosen, seq: int) -> AnyFight:
    fight, question = _close(fight, event.slot)
    return _fill(fight, event.slot, Decided(event.option, seq, question))


@_CORE.on(Picked)
def _picked(fight: AnyFight, event: Picked, seq: int) -> AnyFight:
    fight, question = _close(fight, event.slot)
    return _fill(fight, event.slot, Decided("", seq, question, event.commitment))


@_CORE.on(PickRevealed)
def _pick_revealed(fight: AnyFight, event: PickRevealed, _: int) -> AnyFight:
    pick = dict(fight.sealed_picks())[event.slot]
    return _fill(fight, event.slot, replace(pick, option=event.value))


@_CORE.on(PickLost)
def _pick_lost(fight: AnyFight, event: PickLost, _: int) -> AnyFight:
    pick = dict(fight.sealed_picks())[event.slot]
    answers = {slot: answer for slot, answer in fight.answers.items() if slot != event.slot}
    return replace(fight, answers=answers, questions=(*fight.questions, pick.question))


def _close(fight: AnyFight, slot: Slot) -> tuple[AnyFight, Question]:
    questions = {question.ask.slot: question for question in fight.questions}
    closed = questions.pop(slot)
    return replace(fight, questions=tuple(questions.values())), closed


def _fill(fight: AnyFight, slot: Slot, answer: Thrown | Decided) -> AnyFight:
    return replace(fight, answers={**fight.answers, slot: answer})
