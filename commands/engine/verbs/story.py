"""The referee's say in the story: what people are called, and words for an action."""

from typing import Annotated, Any

from msgspec.structs import replace

from sandlog.commands.engine.draft import CoreVerb, Draft, find_entry
from sandlog.commands.engine.verbs.notes import renumbered
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import UNKNOWN_NAME
from sandlog.commands.rules.newcomers import NEWCOMERS, newcomers
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.value_types import Reference, Text, Who, one_of
from sandlog.events import limits
from sandlog.events.core import Described, Description, Narrated, Pronouns
from sandlog.events.errors import InputError
from sandlog.projections.history.actions import action_of, last_entry_of
from sandlog.projections.history.descriptions import UNDESCRIBED, descriptions, revised
from sandlog.projections.history.tree import History

_PRONOUNS = one_of(
    *("he", "she", "they", "it"),
    aliases={"he/him": "he", "she/her": "she", "they/them": "they", "it/its": "it"},
)


class Describe(CoreVerb, frozen=True, tag="describe"):
    """Say how the story may refer to someone. Each line can add an epithet."""

    words = ("names",)
    aside = True
    yields_prefix = True
    usual = ("pronouns", "short", "epithet")

    names: tuple[Who, ...]
    pronouns: Annotated[Pronouns, _PRONOUNS] | None = None
    short: Text | None = None
    epithet: Text | None = None

    def clarified(self, draft: Draft[Any]) -> Command:
        """Spell out a range such as WM2..6."""
        names: list[str] = []
        for name in self.names:
            if ".." in name and not draft.fight.called(name):
                names += (each.who for each in newcomers(NEWCOMERS.read(name)))
            else:
                names.append(name)
        return replace(self, names=tuple(names))

    def apply(self, draft: Draft[Any]) -> None:
        short, epithet = (text and " ".join(text.split()) for text in (self.short, self.epithet))
        given = Description(self.pronouns, short, (epithet,) if epithet else ())
        if given == UNDESCRIBED:
            raise InputError(
                "describe needs pronouns=, short= or epithet=.",
                f'Like this: describe {self.names[0]} pronouns=she epithet="the archer"',
            )
        limits.DESCRIPTION.check(max(len(short or ""), len(epithet or "")))
        known = descriptions(draft.replay)
        for who in dict.fromkeys(self.names):
            limits.EPITHETS.check(len(revised(known.get(who, UNDESCRIBED), given).epithets))
            draft.emit(Described(who, given))


class Narrate(CoreVerb, frozen=True, tag="narrate"):
    """Put your own words in place of the write-up's narration of an action."""

    words = ("entry", "text")
    aside = True
    yields_prefix = True

    entry: Reference
    text: Text

    def clarified(self, draft: Draft[Any]) -> Command:
        return replace(self, entry=renumbered(draft.history, self.entry))

    def apply(self, draft: Draft[Any]) -> None:
        history = draft.history
        seq = find_entry(history, self.entry)
        _check_in_the_story(history, seq)
        action = action_of(history[seq])
        draft.emit(Narrated(max(seq, last_entry_of(history, action)), action, self.text))
        if any(question.ask.slot.action == action for question in draft.fight.questions):
            draft.warnings.append(
                f"#{action} is not settled yet. These words stand however it ends."
            )


def _check_in_the_story(history: History, seq: int) -> None:
    if history[seq].aside:
        fault = f"#{seq} is no entry of play."
    elif not history.is_live(seq):
        fault = f"#{seq} is off the live line, and so not in the story."
    else:
        return
    raise Refusal([UNKNOWN_NAME.broken(fault, "`sandlog log` shows each action's number.")])
