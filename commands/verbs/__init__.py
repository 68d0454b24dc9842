"""The verbs of every game."""

from sandlog.commands.command import Command
from sandlog.commands.verbs.answers import ChooseOption, PickOption, RollDice
from sandlog.commands.verbs.fight import End, Open
from sandlog.commands.verbs.history import Redo, Switch, Undo
from sandlog.commands.verbs.notes import Note, Unseal
from sandlog.commands.verbs.roster import Join, Set

CORE_VERBS: tuple[type[Command], ...] = (
    Open,
    Join,
    RollDice,
    ChooseOption,
    PickOption,
    Set,
    Note,
    Unseal,
    Undo,
    Redo,
    Switch,
    End,
)
