"""`undo`, `redo` and `switch`, which move the head and delete nothing, and `justify`."""

from itertools import islice
from typing import Annotated

from msgspec.structs import replace

from sandlog.commands.engine.draft import CoreVerb, Draft, find_entry
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOTHING_TO_REDO, NOTHING_TO_UNDO
from sandlog.commands.rules.rule import Refusal, Remedy, Rule
from sandlog.commands.rules.value_types import Reference, Text, integer
from sandlog.events.asks import PickRevealed, Rolled
from sandlog.events.core import HeadMoved, Justified, Ruled, SeedRevealed
from sandlog.events.errors import InputError, option
from sandlog.events.rolls import id_of
from sandlog.projections.history.doubts import doubts
from sandlog.projections.text.english import counted, listed

Count = Annotated[int, integer(least=1)]


class Undo(CoreVerb, frozen=True, tag="undo"):
    """Take back the last entry of play, or the last N, or everything after an entry."""

    words = ("n",)
    aside = True

    n: Count = 1
    to: Reference | None = None

    def apply(self, draft: Draft) -> None:
        history = draft.history
        if self.to is None:
            if self.n >= len(history.line):
                raise _too_far(NOTHING_TO_UNDO, "undo", len(history.line) - 1)
            move_head(draft, history.line[-1 - self.n])
            return
        if self.n != 1:
            raise InputError("undo takes a count or an entry, not both.", "Keep one of them.")
        to = history.node(find_entry(history, self.to))
        if (live := history.live_version(to)) and live != to:
            fault = f"#{to} is #{live} now, after an amendment."
            if live == history.head:
                raise NOTHING_TO_UNDO.refusal(fault, "That is the head already.")
            raise NOTHING_TO_UNDO.refusal(fault, Remedy("Give its new number", f"undo to={live}"))
        if to == history.head:
            hint = "`sandlog log` lists the entries before it."
            raise NOTHING_TO_UNDO.refusal(f"#{to} is the head already.", hint)
        if not history.is_live(to):
            switch = Remedy("To go there all the same", f"switch {to}")
            raise NOTHING_TO_UNDO.refusal(f"#{to} is not on the live line.", switch)
        move_head(draft, to)


class Redo(CoreVerb, frozen=True, tag="redo"):
    """Play again what was last taken back, with the dice that it had."""

    words = ("n",)
    aside = True

    n: Count = 1

    def apply(self, draft: Draft) -> None:
        ahead = list(islice(draft.history.ahead(), self.n))
        if len(ahead) < self.n:
            raise _too_far(NOTHING_TO_REDO, "redo", len(ahead))
        move_head(draft, ahead[-1])


class Switch(CoreVerb, frozen=True, tag="switch"):
    """Make an entry the head, on whichever line of play it is."""

    words = ("to",)
    aside = True

    to: Reference

    def apply(self, draft: Draft) -> None:
        move_head(draft, draft.history.node(find_entry(draft.history, self.to)))


class Justify(CoreVerb, frozen=True, tag="justify"):
    """Give the reason for an entry that threw dice away, made them again or typed them."""

    words = ("entry", "reason")
    aside = True
    yields_prefix = 2

    entry: Reference
    reason: Text

    def clarified(self, draft: Draft) -> Command:
        seq = find_entry(draft.history, self.entry)
        owed = [each.seq for each in doubts(draft.replay) if not each.ruling]
        if self.ruling or seq not in owed:
            others = listed((f"#{each}" for each in dict.fromkeys(owed[::-1])), most=5)
            message = "justify takes no ruling=." if self.ruling else f"#{seq} needs no reason."
            raise InputError(message, f"One is owed for {others}." if owed else "None is owed.")
        return replace(self, entry=str(seq))

    def apply(self, draft: Draft) -> None:
        draft.emit(Ruled(self.reason), Justified(find_entry(draft.history, self.entry)))


def move_head(draft: Draft, to: int) -> None:
    """Move the head, and warn of the undone rolls and reveals that players have already seen."""
    is_ruled = any(isinstance(event, Ruled) for event in draft.events)
    left, entered = draft.history.route(to)
    stay = {id_of(roll) for seq in entered for roll in draft.history[seq].every(Rolled)}
    for seq in left:
        for event in draft.history[seq].events:
            if isinstance(event, Rolled) and event.source == "engine" and id_of(event) not in stay:
                seen = f"engine roll {event.number}, which stays on the record"
                if not is_ruled:
                    seen += f". {event.slot.who}'s next such roll in that round keeps its dice"
            elif isinstance(event, PickRevealed):
                seen = f"the reveal of {event.slot.who}'s pick, which the table has now seen"
            elif isinstance(event, SeedRevealed):
                seen = "the reveal of the dice seed; further play gets a new seed"
            else:
                continue
            draft.warnings.append(f"Undoing #{seq} takes back {seen}.")
    draft.emit(HeadMoved(to))
    draft.fight = draft.replay.at(to)
    for shown in draft.fight.shown_picks(draft.replay.ledger.revealed):
        who = shown.ask.slot.who
        draft.warnings.append(f"{who}'s pick is no secret now. It can be made again: pick {who}")


def _too_far(rule: Rule, verb: str, most: int) -> Refusal:
    if not most:
        hint = f"`sandlog log` shows every entry, with {option('all')}."
        return rule.refusal(f"There is nothing to {verb}.", hint)
    there = "There is" if most == 1 else "There are"
    message = f"{there} only {counted(most, 'entry', 'entries')} to {verb}."
    return rule.refusal(message, Remedy("The most is", f"{verb} {most}"))
