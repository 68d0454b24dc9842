"""Advancing unfinished actions until each is over or needs an answer."""

from collections.abc import Iterator

from sandlog.commands.rules.core_rules import NOT_ASKED
from sandlog.commands.rules.game import Reveal
from sandlog.commands.rules.typed_rolls import TypedRoll
from sandlog.events.asks import (
    Ask,
    Dropped,
    Phrase,
    Pick,
    PickLost,
    PickRestored,
    PickRevealed,
    Roll,
    Slot,
)
from sandlog.events.chain import SHORT, Secret
from sandlog.events.core import OPEN, is_core
from sandlog.events.dice import Dice
from sandlog.events.errors import GameError
from sandlog.projections.state.fight import Decided, Fight
from .draft import Draft
from .typed_dice import answer_with
from .upkeep import with_upkeep

_MOST_STEPS = 20_000


def resolve(draft: Draft, actor: str | None = None, typed: TypedRoll | None = None) -> None:
    """Advance the actions after a command, using its `typed` roll and any engine dice."""
    asked = advance_actions(draft)
    if typed:
        own = [ask for ask in asked if isinstance(ask, Roll) and ask.slot.who == actor]
        if not own:
            message = (
                f"This command asks {actor or 'its actor'} for no roll, so {typed} answers nothing."
            )
            raise NOT_ASKED.refusal(message, "Leave the roll off the line.")
        answer_with(draft, own[0], typed)
        advance_actions(draft)
    while rolled := draft.source.unprompted_roll(draft.fight.rolls_owed()):
        draft.emit(rolled)
        advance_actions(draft)


def ask_lost_picks_again(draft: Draft, *, posted_too: bool = False) -> None:
    """Reconcile the sealed picks with this file's secrets, which an import may have changed."""
    if changes := list(_lost_and_restored_picks(draft, posted_too)):
        draft.emit(*changes)
        advance_actions(draft)


def _lost_and_restored_picks(draft: Draft, posted_too: bool) -> Iterator[PickLost | PickRestored]:
    """Restore the earliest pick whose secret is in this file. Without one, the pick is lost."""
    fight, source = draft.fight, draft.source
    sealed = dict(fight.sealed_picks())
    for slot in (*sealed, *(question.ask.slot for question in fight.questions)):
        earlier = (each.commitment for each in fight.lost_picks(slot))
        if found := next((each for each in earlier if source.is_found(slot, each)), None):
            yield PickRestored(slot, found)
        elif (pick := sealed.get(slot)) and (
            posted_too if pick.posted else source.is_lost(slot, pick.commitment)
        ):
            yield PickLost(slot)


def advance_actions(draft: Draft) -> list[Ask]:
    """Take every step that needs no answer, then emit and give the new questions."""
    wanted = _take_steps(draft)
    new = wanted
    if questions := draft.fight.questions:
        slots = {ask.slot for ask in wanted}
        open_slots = {question.ask.slot: None for question in questions}
        new = [ask for ask in wanted if ask.slot not in open_slots]
        if dropped := [Dropped(slot) for slot in open_slots if slot not in slots]:
            draft.emit(*dropped)
    if new:
        purposes = draft.game.model.presenter.purposes
        for ask in new:
            if ask.slot.purpose not in purposes and not is_core(ask.slot):
                message = f"The purpose {ask.slot.purpose} has no words."
                raise GameError(message, "Add it to the Presenter's purposes.")
            if isinstance(ask, Roll):
                Dice.parse(ask.dice)  # A pool past the limit is refused now, not when it is rolled.
        draft.emit(*new)
    return new


def _take_steps(draft: Draft) -> list[Ask]:
    """Take the first step that needs no answer, again and again. Then give every question."""
    game = draft.game
    for _ in range(_MOST_STEPS):
        fight = draft.fight
        asks: list[Ask] = []
        if fight.ended:
            return asks
        steps = game.steps(fight)
        if fight.throws or (game.has_effects and fight.game.effect_table.changed):
            steps = with_upkeep(draft, steps)
        for step in steps:
            if isinstance(step, list):
                if step:
                    draft.emit(*step)
                    break
            elif isinstance(step, Ask):
                asks.append(step)
            elif isinstance(step, Reveal):
                if not (phrases := _phrases_owed(fight, step)):
                    _reveal(draft, step)
                    break
                asks += phrases
            else:
                message = f"A step cannot be a {type(step).__name__}."
                raise GameError(message, "Yield a question, a Reveal, or a list of events.")
        else:
            return asks
    message = "The steps of that action never end."
    raise GameError(message, "Its last event must make the fold clear it from the state.")


def _phrases_owed(fight: Fight, step: Reveal) -> list[Phrase]:
    """No pick is revealed until every posted one is opened."""
    phrases = (_phrase_for(fight, pick) for pick in step.picks)
    return [each for each in phrases if each and not fight.decided(each)]


def _phrase_for(fight: Fight, pick: Pick) -> Phrase | None:
    sealed, slot = fight.answers.get(pick.slot), pick.slot
    if not (isinstance(sealed, Decided) and sealed.posted):
        return None
    slot = Slot(slot.who, slot.action, f"{OPEN}.{sealed.commitment[:SHORT]}")
    return Phrase(slot, pick.options, sealed.commitment)


def _reveal(draft: Draft, step: Reveal) -> None:
    sealed = dict(draft.fight.sealed_picks())
    for pick in step.picks:
        commitment, phrase = sealed[pick.slot].commitment, _phrase_for(draft.fight, pick)
        opened = phrase and draft.fight.decided(phrase)
        secret = Secret(opened.option, "") if opened else draft.source.secrets.get(commitment)
        if not secret:
            message = f"That would reveal {pick.slot.who}'s pick, which is still sealed."
            raise NOT_ASKED.refusal(message, "Play on until the pick is revealed.")
        draft.emit(PickRevealed(pick.slot, commitment, *secret))
