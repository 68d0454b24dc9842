"""`note`, `unseal`, `describe`, `narrate` and `retract`: the verbs that annotate a log."""

from typing import Annotated

from msgspec.structs import replace

from sandlog.commands.engine.draft import CoreVerb, Draft, find_entry
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOT_RETRACTABLE, UNKNOWN_NAME
from sandlog.commands.rules.rule import Hint, Remedy
from sandlog.commands.rules.value_types import Reference, Text, Who, one_of
from sandlog.events import core, limits
from sandlog.events.errors import InputError
from sandlog.projections.history.actions import action_of, last_entry_of
from sandlog.projections.history.descriptions import UNDESCRIBED, descriptions, revised
from sandlog.projections.history.tree import History
from sandlog.projections.text.english import listed

_PRONOUNS = one_of(
    *("he", "she", "they", "it"),
    aliases={"he/him": "he", "she/her": "she", "they/them": "they", "it/its": "it"},
)
_SAY_AGAIN = Remedy("To say it again", 'note "TEXT"', ("text",))


class Note(CoreVerb, frozen=True, tag="note"):
    """Put a remark, a verdict or a line of story on the head or an earlier entry."""

    words = ("text",)
    aside = True
    secretive = True
    labels = {"on": "On entry"}
    usual = ("sealed",)

    text: Text
    on: Reference | None = None
    sealed: bool = False

    def clarified(self, draft: Draft) -> Command:
        return replace(self, on=renumbered(draft.history, self.on)) if self.on else self

    def recorded(self) -> Command:
        return replace(self, text="…") if self.sealed else self

    def apply(self, draft: Draft) -> None:
        on = find_entry(draft.history, self.on) if self.on else draft.history.head
        _check_not_retracted(draft.history, on)
        if self.sealed:
            draft.emit(core.NoteSealed(on, draft.source.seal(self.text)))
        else:
            draft.emit(core.Noted(on, self.text))


class Unseal(CoreVerb, frozen=True, tag="unseal"):
    """Open a sealed note, which proves what it said all along."""

    words = ("note",)
    aside = True

    note: Reference

    def clarified(self, draft: Draft) -> Command:
        return replace(self, note=renumbered(draft.history, self.note))

    def apply(self, draft: Draft) -> None:
        seq = find_entry(draft.history, self.note)
        seal = draft.history[seq].first(core.NoteSealed)
        hint = "`sandlog log` shows each note."
        if seal is None:
            fault = f"#{seq} is not a sealed note."
        elif seal.commitment in draft.replay.ledger.revealed:
            fault = f"#{seq} is unsealed already."
        elif secret := draft.source.secrets.get(seal.commitment):
            draft.emit(core.NoteUnsealed(seq, seal.commitment, *secret))
            return
        else:
            fault = f"The text of #{seq} is not in this copy of the log."
            hint = "Unseal it in the referee's copy, or import an export that has the secrets."
        raise UNKNOWN_NAME.refusal(fault, hint)


class Describe(CoreVerb, frozen=True, tag="describe"):
    """Say how the story may refer to someone. Each line can add an epithet."""

    words = ("names",)
    aside = for_groups = True
    yields_prefix = True
    usual = ("pronouns", "short", "epithet")

    names: tuple[Who, ...]
    pronouns: Annotated[core.Pronouns, _PRONOUNS] | None = None
    short: Text | None = None
    epithet: Text | None = None
    plural: Text | None = None

    def apply(self, draft: Draft) -> None:
        texts = self.short, self.epithet, self.plural
        short, epithet, plural = (text and " ".join(text.split()) for text in texts)
        given = core.Description(self.pronouns, short, (epithet,) if epithet else (), plural)
        if given == UNDESCRIBED:
            raise InputError(
                "describe needs pronouns=, short=, epithet= or plural=.",
                f'Like this: describe {self.names[0]} pronouns=she epithet="the archer"',
            )
        limits.DESCRIPTION.check(max(len(text or "") for text in (short, epithet, plural)))
        known = descriptions(draft.replay)
        for who in dict.fromkeys(self.names):
            limits.EPITHETS.check(len(revised(known.get(who, UNDESCRIBED), given).epithets))
            draft.emit(core.Described(who, given))


class Narrate(CoreVerb, frozen=True, tag="narrate"):
    """Put your own words in place of the write-up's narration of an action."""

    words = ("entry", "text")
    aside = True
    yields_prefix = True

    entry: Reference
    text: Text

    def clarified(self, draft: Draft) -> Command:
        return replace(self, entry=renumbered(draft.history, self.entry))

    def apply(self, draft: Draft) -> None:
        history = draft.history
        seq = find_entry(history, self.entry)
        _check_in_the_story(history, seq)
        action = action_of(history[seq])
        draft.emit(core.Narrated(max(seq, last_entry_of(history, action)), action, self.text))
        if any(question.ask.slot.action == action for question in draft.fight.questions):
            draft.warnings.append(
                f"#{action} is not settled yet. These words stand however it ends."
            )


class Retract(CoreVerb, frozen=True, tag="retract"):
    """Withdraw a note, a describe or a narrate. The log keeps it; write-ups and scripts do not."""

    words = ("note",)
    aside = True
    yields_prefix = True

    note: Reference

    def apply(self, draft: Draft) -> None:
        history = draft.history
        seq = find_entry(history, self.note)
        if not history.is_note(seq):
            raise NOT_RETRACTABLE.refusal(*_why_not_retractable(history, seq))
        if retraction := history.retraction(seq):
            fault = f"#{seq} is retracted already, by #{retraction}."
            raise NOT_RETRACTABLE.refusal(fault, _SAY_AGAIN)
        # The log shows a sealed note's text at its `unseal`, so that number means the note.
        opened = (event.on for event in history[seq].events if isinstance(event, core.NoteUnsealed))
        draft.emit(core.Retracted(note := next(opened, seq)))
        if remarks := [f"#{each}" for each in history.notes_on(note) if each != seq]:
            draft.warnings.append(f"What is on #{note} is retracted with it: {listed(remarks)}.")


def renumbered(history: History, reference: str) -> str:
    """Give the live number of an entry that amendments have replayed, or else the reference."""
    live = history.live_version(seq := find_entry(history, reference))
    return str(live) if live and live != seq else reference


def _check_not_retracted(history: History, on: int) -> None:
    """Refuse a note on a retracted note or on a retraction, since it would never be shown."""
    anchor = history.anchor(on)
    if history.retraction(on) or (anchor != on and not history.is_note(on)):
        fault = f"#{on} is {'retracted' if history.is_note(on) else 'a retraction'}."
        hint = f"Put the note on the entry itself: on={history.live_version(anchor) or anchor}"
        raise UNKNOWN_NAME.refusal(fault, hint)


def _why_not_retractable(history: History, seq: int) -> tuple[str, Hint]:
    """Give the message for retracting an entry that is no note, and a hint on how to undo it."""
    entry = history[seq]
    if entry.aside and history.anchor(seq) != seq:
        return f"#{seq} is a retraction, not a note.", _SAY_AGAIN
    if entry.aside:
        fault = f"#{seq} is a move of the head, not a note."
        return fault, Remedy("To go back to where play stood", f"switch {entry.parent}")
    fault, live = f"#{seq} is an entry of play, not a note.", history.live_version(seq)
    if not live:
        return fault, "It is off the live line already.\n`sandlog log` shows each note."
    if history[live].verb == "fight":
        return fault, f"To correct it: sandlog amend {live} LINE"
    back = "undo" if live == history.head else f"undo to={history[live].parent}"
    drop = f"To leave out only that entry: sandlog amend {live} --drop"
    return fault, (Remedy("To take it back, with all that follows", back), drop)


def _check_in_the_story(history: History, seq: int) -> None:
    if history[seq].aside:
        fault = f"#{seq} is no entry of play."
    elif not history.is_live(seq):
        fault = f"#{seq} is off the live line, and so not in the story."
    else:
        return
    raise UNKNOWN_NAME.refusal(fault, "`sandlog log` shows each action's number.")
