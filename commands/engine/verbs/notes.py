"""Remarks on the record, open or sealed."""

from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft, find_entry
from sandlog.commands.engine.verbs.base import CoreVerb
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import UNKNOWN_NAME
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.value_types import Reference, Text
from sandlog.events.core import Noted, NoteSealed, NoteUnsealed


class Note(CoreVerb, frozen=True, tag="note"):
    """Put a remark, a verdict or a line of story on the head or an earlier entry."""

    words = ("text",)
    aside = True
    secretive = True

    text: Text
    on: Reference | None = None
    sealed: bool = False

    def recorded(self) -> Command:
        return replace(self, text="…") if self.sealed else self

    def apply(self, draft: Draft[Any]) -> None:
        on = find_entry(draft.history, self.on) if self.on else draft.history.head
        draft.emit(
            NoteSealed(on, draft.source.seal(self.text)) if self.sealed else Noted(on, self.text)
        )


class Unseal(CoreVerb, frozen=True, tag="unseal"):
    """Open a sealed note, which proves what it said all along."""

    words = ("note",)
    aside = True

    note: Reference

    def apply(self, draft: Draft[Any]) -> None:
        seq = find_entry(draft.history, self.note)
        seal = next((e for e in draft.history[seq].events if isinstance(e, NoteSealed)), None)
        hint = "`sandlog log` shows each note."
        if seal is None:
            fault = f"#{seq} is not a sealed note."
        elif seal.commitment in draft.replay.ledger.revealed:
            fault = f"#{seq} is unsealed already."
        elif secret := draft.source.secrets.get(seal.commitment):
            draft.emit(NoteUnsealed(seq, seal.commitment, *secret))
            return
        else:
            fault = f"The text of #{seq} is not in this copy of the log."
            hint = "Unseal it in the referee's copy, or import an export made with --secrets."
        raise Refusal([UNKNOWN_NAME.broken(fault, hint)])
