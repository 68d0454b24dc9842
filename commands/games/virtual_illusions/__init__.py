"""Virtual Illusions: secret maneuvers, Advantage, blocks, and attacks for effect."""

from collections.abc import Iterator

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import DICE, Changes, Event, Fight, Game, Step
from sandlog.projections.games.virtual_illusions import MODEL
from sandlog.projections.games.virtual_illusions.state import State, Underway
from .advice import advise
from .areas import Move, clarify
from .attacks import Attack
from .blocks import Extend, RaiseBlock, block_steps
from .controls import CONTROLS
from .effects import Give, Lift, Recover, Shake
from .odds import CHANCES
from .resolution import attack_steps
from .rules import RULES
from .sheets import SHEETS, Equip, Skill
from .tactics import TACTICS
from .tries import Try, try_steps
from .turns import Initiative, Next, Pass
from .value_types import vocabulary


def _steps(fight: Fight[State]) -> Iterator[Step]:
    match fight.game.underway:
        case Underway(action, e.AttackDeclared() as attack):
            yield from attack_steps(fight, action, attack)
        case Underway(action, e.BlockDeclared() as block):
            yield from block_steps(fight, action, block)
        case Underway(action, e.TryDeclared() as tried):
            yield from try_steps(fight, action, tried)


def _opening(settings: Changes) -> Iterator[Event]:
    yield e.CheckChosen(settings.get("check", RULES.defaults.check))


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
    chances=CHANCES,
    tactics=TACTICS,
    controls=CONTROLS,
    vocabulary=vocabulary,
    shorthands=("total",),
    settings={"check": DICE},
    opening=_opening,
    clarify=clarify,
    advise=advise,
)
