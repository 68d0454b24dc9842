"""The verbs of every game."""

from sandlog.commands.engine.verbs.answers import ChooseOption, PickOption, RollDice
from sandlog.commands.engine.verbs.fight import End, Open
from sandlog.commands.engine.verbs.history import Redo, Switch, Undo
from sandlog.commands.engine.verbs.notes import Note, Unseal
from sandlog.commands.engine.verbs.roster import Join, Set
from sandlog.commands.rules.command import Command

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
