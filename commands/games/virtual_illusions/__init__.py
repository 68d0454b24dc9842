"""Virtual Illusions: secret maneuvers, Advantage, blocks, and attacks for effect."""

from collections.abc import Iterator

from sandlog.commands.games.virtual_illusions.areas import Move
from sandlog.commands.games.virtual_illusions.attacks import Attack
from sandlog.commands.games.virtual_illusions.blocks import Extend, RaiseBlock, block_steps
from sandlog.commands.games.virtual_illusions.checks import DEFAULT_DICE
from sandlog.commands.games.virtual_illusions.effects import Give, Lift, Recover, Shake
from sandlog.commands.games.virtual_illusions.odds import CHANCES
from sandlog.commands.games.virtual_illusions.resolution import attack_steps
from sandlog.commands.games.virtual_illusions.rules import RULES
from sandlog.commands.games.virtual_illusions.sheets import SHEETS, Equip, Skill
from sandlog.commands.games.virtual_illusions.tries import Try, try_steps
from sandlog.commands.games.virtual_illusions.turns import Initiative, Next, Pass
from sandlog.commands.games.virtual_illusions.value_types import vocabulary
from sandlog.commands.rules.game import Changes, Game, Step
from sandlog.commands.rules.value_types import DICE
from sandlog.events.base import Event
from sandlog.events.games import virtual_illusions as e
from sandlog.projections.fight import Fight
from sandlog.projections.games.virtual_illusions import MODEL
from sandlog.projections.games.virtual_illusions.state import State, Underway


def _steps(fight: Fight[State]) -> Iterator[Step]:
    match fight.game.underway:
        case Underway(action, e.AttackDeclared() as attack):
            yield from attack_steps(fight, action, attack)
        case Underway(action, e.BlockDeclared() as block):
            yield from block_steps(fight, action, block)
        case Underway(action, e.TryDeclared() as tried):
            yield from try_steps(fight, action, tried)


def _opening(settings: Changes) -> Iterator[Event]:
    yield e.CheckChosen(settings.get("check", DEFAULT_DICE))


GAME = Game(
    model=MODEL,
    credit="Virtual Illusions, as its author's post on maneuvers, blocks and effects gives it.",
    rules=RULES,
    commands=(
        Skill,
        Equip,
        Initiative,
        Attack,
        RaiseBlock,
        Try,
        Recover,
        Shake,
        Pass,
        Extend,
        Give,
        Move,
        Lift,
        Next,
    ),
    sheets=SHEETS,
    steps=_steps,
    referee_verbs=("skill", "equip"),
    rolling_verbs=("attack", "block", "try"),
    chances=CHANCES,
    vocabulary=vocabulary,
    shorthands=("total",),
    settings={"check": DICE},
    opening=_opening,
)
