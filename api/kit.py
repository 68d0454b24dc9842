"""What a package needs to add a game. docs/writing-a-game.md shows it in use."""

from sandlog.commands.rules.command import Action
from sandlog.commands.rules.game import Chances, Game, Origin, Outcome, Reveal, Sheets, Step
from sandlog.commands.rules.rule import Breach, Rulebook
from sandlog.commands.rules.value_types import Signed, Text, Who, one_of, word
from sandlog.events.asks import Choice, Pick, Roll, Slot
from sandlog.events.base import Cause, Data, Event, Tally, tally
from sandlog.events.core import Adjusted, Ended
from sandlog.projections.fight import Fight
from sandlog.projections.fold import Fold, patched
from sandlog.projections.model import Model, Moment, Presenter, Row, Viewer, When
from sandlog.projections.text.english import addition
from sandlog.projections.text.narration import Narration

__all__ = [
    "Action",
    "Adjusted",
    "Breach",
    "Cause",
    "Chances",
    "Choice",
    "Data",
    "Ended",
    "Event",
    "Fight",
    "Fold",
    "Game",
    "Model",
    "Moment",
    "Narration",
    "Origin",
    "Outcome",
    "Pick",
    "Presenter",
    "Reveal",
    "Roll",
    "Row",
    "Rulebook",
    "Sheets",
    "Signed",
    "Slot",
    "Step",
    "Tally",
    "Text",
    "Viewer",
    "When",
    "Who",
    "addition",
    "one_of",
    "patched",
    "tally",
    "word",
]
