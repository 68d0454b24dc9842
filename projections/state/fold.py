"""Folding events into state. Nothing here, or in a game's handlers, judges or rolls."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from sandlog.events import asks, core
from sandlog.events.asks import Ask, Slot
from sandlog.events.base import Event, tag_of
from sandlog.events.effects import Modified
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError
from . import effects
from .fight import Decided, Fight, LostPick, Member, OwedAgain, Question, S, Thrown
from .fighters import BaseState
from .records import patched, without
from .settings import settings_of

E = TypeVar("E", bound=Event)


class Fold(Generic[S]):
    """A table of handlers. Each takes the state, an event and the number of the event's entry."""

    def __init__(self) -> None:
        self.handlers: dict[type[Event], Callable[[S, Any, int], S]] = {
            core.HouseRuled: _settings_set,
            core.Adjusted: _fighter_adjusted,
            core.HealthRolled: _health_rolled,
            **effects.HANDLERS,
        }

    def add(self, kind: type[E], handler: Callable[[S, E, int], S]) -> None:
        self.handlers[kind] = handler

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

    def applies_set_to(self, state: S) -> bool:
        return isinstance(state, BaseState) or self.handlers[core.Adjusted] is not _fighter_adjusted

    def events(self) -> list[type[Event]]:
        """List the game's own events."""
        return [kind for kind in self.handlers if not tag_of(kind).startswith("core.")]


def _fighter_adjusted(state: Any, event: core.Adjusted, seq: int) -> Any:
    if not isinstance(state, BaseState):
        return state
    return state.put(state.fighters[event.who].adjusted(event, seq))


def _health_rolled(state: Any, event: core.HealthRolled, seq: int) -> Any:
    return state.put(state.fighters[event.who].with_rolled(event, seq))


def _settings_set(state: Any, event: core.HouseRuled, seq: int) -> Any:
    house = settings_of(state)
    if unknown := event.values.keys() - house.by_key().keys():
        raise InputError(
            f"The entry sets {min(unknown)}, and the game has no such setting.",
            "Upgrade sandlog, or the package of the fight's game.",
        )
    return replace(state, house=house.revised(event.values, seq)) if event.values else state


def apply(fold: Fold[S], fight: Fight[S], *events: Event) -> Fight[S]:
    """Fold some events of the entry that is the fight's head."""
    game, seq, own, shared = fight.game, fight.head, fold.handlers, _CORE.handlers
    for event in events:
        kind = type(event)
        if kind in shared:
            fight = shared[kind](fight, event, seq)
        if kind in own:
            game = own[kind](game, event, seq)
    return fight if game is fight.game else replace(fight, game=game)


def advance(fold: Fold[S], fight: Fight[S], entry: Entry) -> Fight[S]:
    """Fold one entry of play."""
    if fight.edition != entry.edition:
        fight = in_edition(fight, entry.edition)
    fight = apply(fold, replace(fight, head=entry.seq), *entry.events)
    return replace(fight, answers={}) if fight.answers and not fight.questions else fight


def in_edition(fight: Fight[S], edition: int) -> Fight[S]:
    """Give each setting that the table has not set its value in that edition."""
    if fight.edition == edition:
        return fight
    game: Any = fight.game
    if (house := settings_of(game)).editions:
        game = replace(game, house=house.in_edition(edition))
    return replace(fight, game=game, edition=edition)


Questions = tuple[Question, ...]
_CORE = Fold[Fight]()
_CORE.handlers.clear()  # Those that a fold starts with are for a game's state.
_CORE.add(core.Reopened, lambda fight, event, _: replace(fight, title=event.title, dice=event.dice))
_CORE.add(core.Ended, lambda fight, *_: replace(fight, ended=True))
_CORE.add(
    asks.Dropped, lambda fight, event, _: replace(fight, questions=_closed(fight, event.slot)[1])
)


@_CORE.on(core.Opened)
def _opened(fight: Fight, event: core.Opened, _: int) -> Fight:
    return replace(fight, title=event.title, rules=event.rules, dice=event.dice)


@_CORE.on(core.Joined)
def _joined(fight: Fight, event: core.Joined, seq: int) -> Fight:
    member = Member(event.name, event.side, event.name, event.side, seq)
    if event.unseen:
        fight = replace(fight, unseen=fight.unseen | {event.who})
    return _enrolled(fight, event.who, member)


@_CORE.on(core.Revealed)
def _revealed(fight: Fight, event: core.Revealed, _: int) -> Fight:
    return replace(fight, unseen=fight.unseen - {event.who})


@_CORE.on(Modified)
def _modified(fight: Fight, event: Modified, seq: int) -> Fight:
    actions = (question.ask.slot.action for question in fight.questions)
    under_way = {action: fight.modified[action] for action in actions if action in fight.modified}
    return replace(fight, modified=under_way | {seq: event})


@_CORE.on(core.Adjusted)
def _adjusted(fight: Fight, event: core.Adjusted, _: int) -> Fight:
    return _enrolled(fight, event.who, patched(fight.roster[event.who], event.changes))


def _enrolled(fight: Fight, who: str, member: Member) -> Fight:
    bearers = {**fight.bearers, member.name: fight.bearers.get(member.name, 0) + 1}
    if who in fight.roster:
        bearers[fight.roster[who].name] -= 1
    return replace(fight, roster={**fight.roster, who: member}, bearers=bearers)


@_CORE.on(core.HouseRuled)
def _house_ruled(fight: Fight, event: core.HouseRuled, seq: int) -> Fight:
    still_off = {rule: entry for rule, entry in fight.off.items() if rule not in event.on}
    return replace(fight, off=still_off | dict.fromkeys(event.off, seq))


@_CORE.on(core.ThrowDeclared, core.AmountCalled)
def _called(fight: Fight, event: Any, seq: int) -> Fight:
    slot = getattr(event, "slot", None) or Slot(event.who, seq, core.THROW)
    return replace(fight, throws={**fight.throws, slot: event})


@_CORE.on(core.ThrowSettled, core.AmountSettled)
def _settled(fight: Fight, event: Any, _: int) -> Fight:
    slot = getattr(event, "slot", None) or Slot(event.who, event.action, core.THROW)
    return replace(fight, throws=without(fight.throws, slot))


@_CORE.on(asks.Roll, asks.Choice, asks.Pick, asks.Phrase)
def _asked(fight: Fight, event: Ask, seq: int) -> Fight:
    return replace(fight, questions=(*fight.questions, Question(event, seq)))


@_CORE.on(asks.Rolled)
def _rolled(fight: Fight, event: asks.Rolled, seq: int) -> Fight:
    answer = Thrown(event.faces, event.sum or 0, event.total, event.successes, seq, event.dice)
    return _fill(fight, event.slot, answer, _closed(fight, event.slot)[1])


@_CORE.on(asks.Chosen, asks.PhraseGiven)
def _chosen(fight: Fight, event: asks.Chosen | asks.PhraseGiven, seq: int) -> Fight:
    question, others = _closed(fight, event.slot)
    return _fill(fight, event.slot, Decided(event.option, seq, question), others)


@_CORE.on(asks.Picked)
def _picked(fight: Fight, event: asks.Picked, seq: int) -> Fight:
    question, others = _closed(fight, event.slot)
    pick = Decided("", seq, question, event.commitment, fight.lost_picks(event.slot), event.posted)
    return _fill(fight, event.slot, pick, others)


@_CORE.on(asks.PickRevealed)
def _pick_revealed(fight: Fight, event: asks.PickRevealed, _: int) -> Fight:
    pick = dict(fight.sealed_picks())[event.slot]
    return _fill(fight, event.slot, replace(pick, option=event.value), fight.questions)


@_CORE.on(asks.PickLost, asks.PickWithdrawn)
def _owed_again(fight: Fight, event: asks.PickLost | asks.PickWithdrawn, _: int) -> Fight:
    pick = dict(fight.sealed_picks())[event.slot]
    lost = [LostPick(pick.commitment, pick.entry)] if isinstance(event, asks.PickLost) else []
    answer = OwedAgain((*pick.lost, *lost))
    return _fill(fight, event.slot, answer, (*fight.questions, pick.question))


@_CORE.on(asks.PickRestored)
def _pick_restored(fight: Fight, event: asks.PickRestored, _: int) -> Fight:
    """A restored pick answers the open question, or replaces the pick that answered it."""
    if stand_in := dict(fight.sealed_picks()).get(event.slot):
        question, others = stand_in.question, fight.questions
    else:
        question, others = _closed(fight, event.slot)
    lost = fight.lost_picks(event.slot)
    at = {each.commitment: index for index, each in enumerate(lost)}[event.commitment]
    pick = Decided("", lost[at].entry, question, event.commitment, lost[:at])
    return _fill(fight, event.slot, pick, others)


def _closed(fight: Fight, slot: Slot) -> tuple[Question, Questions]:
    """Give the question of a slot, and the others."""
    questions = fight.questions
    for index, question in enumerate(questions):
        if question.ask.slot == slot:
            return question, questions[:index] + questions[index + 1 :]
    raise KeyError(slot)


def _fill(fight: Fight, slot: Slot, answer: Thrown | Decided | OwedAgain, left: Questions) -> Fight:
    return replace(fight, questions=left, answers={**fight.answers, slot: answer})
