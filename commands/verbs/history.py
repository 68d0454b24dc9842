"""Moving the head. Nothing is inverted or deleted: each move is one more entry."""

from itertools import islice
from typing import Annotated, Any

from sandlog.commands.command import Command
from sandlog.commands.core_rules import NOTHING_TO_REDO, NOTHING_TO_UNDO
from sandlog.commands.draft import Draft
from sandlog.commands.notation.forms import integer
from sandlog.commands.rule import Refusal, Rule
from sandlog.events.asks import PickRevealed, Rolled
from sandlog.events.core import HeadMoved, SeedRevealed
from sandlog.projections.english import counted

Count = Annotated[int, integer(least=1)]


class Undo(Command, frozen=True, tag="undo"):
    """Take back the last entry of play, or the last N."""

    words = ("n",)
    aside = True

    n: Count = 1

    def apply(self, draft: Draft[Any]) -> None:
        line = draft.history.line
        if self.n >= len(line):
            raise _too_far(NOTHING_TO_UNDO, "undo", len(line) - 1)
        move_head(draft, line[-1 - self.n])


class Redo(Command, frozen=True, tag="redo"):
    """Play again what was last taken back, with the dice that it had."""

    words = ("n",)
    aside = True

    n: Count = 1

    def apply(self, draft: Draft[Any]) -> None:
        ahead = list(islice(draft.history.ahead(), self.n))
        if len(ahead) < self.n:
            raise _too_far(NOTHING_TO_REDO, "redo", len(ahead))
        move_head(draft, ahead[-1])


def move_head(draft: Draft[Any], to: int) -> None:
    """Move the head, and warn of whatever the table has seen and cannot unsee."""
    for seq in draft.history.route(to)[0]:
        for event in draft.history[seq].events:
            if isinstance(event, Rolled) and event.source == "engine":
                seen = f"engine roll {event.number}, which stays on the record"
            elif isinstance(event, PickRevealed):
                seen = f"the reveal of {event.slot.who}'s pick, which the table has now seen"
            elif isinstance(event, SeedRevealed):
                seen = "the reveal of the dice seed; further play gets a new seed"
            else:
                continue
            draft.warnings.append(f"Undoing #{seq} takes back {seen}.")
    draft.emit(HeadMoved(to))
    draft.fight = draft.replay.at(to)


def _too_far(rule: Rule, verb: str, most: int) -> Refusal:
    if not most:
        hint = "`sandlog log --all` shows every entry."
        return Refusal([rule.broken(f"There is nothing to {verb}.", hint)])
    message = (
        f"There {'is' if most == 1 else 'are'} only {counted(most, 'entry', 'entries')} to {verb}."
    )
    return Refusal([rule.broken(message, f"The most is: {verb} {most}")])
