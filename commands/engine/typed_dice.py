"""Answering a roll with dice that were typed, or pasted from a bot."""

from collections.abc import Sequence

from msgspec.structs import replace

from sandlog.commands.rules.command import Command
from sandlog.commands.rules.pasted_rolls import pasted_in
from sandlog.commands.rules.typed_rolls import Faces, TypedRoll
from sandlog.events.asks import Roll, Rolled
from sandlog.events.base import Event, Tally
from sandlog.events.dice import Dice
from sandlog.projections.state.event_search import find_all
from sandlog.projections.text.english import signed
from .draft import Draft, Paste


def answer_with(draft: Draft, ask: Roll, typed: TypedRoll) -> None:
    game, state, text = draft.game, draft.fight.game, typed.numbers

    def successes(faces: Faces) -> int:
        if game.chances:
            return sum(game.chances.worth_in(state, face, ask.slot.purpose) for face in faces)
        return game.pool.successes(state, faces) if game.pool else sum(faces)

    if isinstance(text, str) and (pasted := pasted_in(text)):
        typed = pasted.typed(ask, successes)
        draft.pastes += (Paste(text, typed, pasted.modifier, len(draft.events)),)
    draft.emit(draft.source.typed_roll(ask, typed))


def with_pastes_read(draft: Draft, command: Command) -> Command:
    """Put the faces in the place of each pasted line, and warn of a modifier that is not ours."""
    for text, typed, modifier, at in draft.pastes:
        roll = next(each for each in draft.events[at:] if isinstance(each, Rolled))
        if modifier and modifier != (ours := _added_to(roll, draft.seq, draft.events[at:])):
            adds = "its own modifiers" if ours is None else signed(ours) if ours else "nothing"
            left_out = f"The pasted {signed(modifier)} is left out"
            draft.warnings.append(f"{left_out}: sandlog adds {adds} to that roll.")
        key = "dice" if getattr(command, "dice", None) == text else "roll"
        if typed.numbers:
            command = replace(command, **{key: typed.numbers})
        elif key == "dice" or command.verb() != Roll.verb:
            command = replace(command, **{key: None}, successes=typed.successes)
    return command


def _added_to(roll: Rolled, seq: int, later: Sequence[Event]) -> int | None:
    """Find what the rules add to a roll's faces, or None if a later entry is to add it up."""
    bonus = Dice.parse(roll.dice).bonus
    for _, tally in find_all(later, Tally):
        if any(term.amount == roll.sum and seq in term.entries for term in tally.terms):
            return bonus + tally.total - (roll.sum or 0)
    return bonus or None
