"""Virtual Illusions: secret maneuvers, Advantage, blocks, and attacks for effect."""

from collections.abc import Iterable, Iterator, Sequence

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import DICE, Chances, Command, Event, Game, Outcome, Step, listed
from sandlog.projections.games.virtual_illusions import MODEL
from sandlog.projections.games.virtual_illusions.state import Fight
from .areas import Move, clarify
from .attacks import Attack
from .blocks import Block, Extend, block_steps
from .checks import NUMBERS, Try, try_steps
from .effects import Give, Lift, Recover, Shake
from .resolution import attack_steps
from .rules import RULES
from .sheets import SHEETS, Equip, Skill
from .tactics import CONTROLS, TACTICS
from .turns import Initiative, Next, Pass
from .value_types import vocabulary

_SETUP = (Skill, Equip, Initiative)
_ACTIONS = (Attack, Block, Try, Recover, Shake, Pass)
_FREE = (Extend, Give, Move, Lift, Next)


def _steps(fight: Fight) -> Iterable[Step]:
    if not (underway := fight.game.underway):
        return ()
    action, declared = underway.action, underway.declared
    if isinstance(declared, e.AttackDeclared):
        return attack_steps(fight, action, declared)
    if isinstance(declared, e.BlockDeclared):
        return block_steps(fight, action, declared)
    return try_steps(fight, action, declared)


def _advise(fight: Fight, _: Command) -> Iterator[str]:
    """Warn that a new cap does not lower the Advantage that is already held."""
    cap = fight.game.house.advantage_cap
    if cap is not None and fight.head in fight.game.house.source("advantage-cap"):
        over = [
            who
            for who, fighter in fight.game.fighters.items()
            if any(bonus.amount > cap for bonus in fighter.advantage.values())
        ]
        if over:
            yield f"The cap of {cap} is below the Advantage of {listed(over)}, which stays."


def _outcome(events: Sequence[Event], _action: int, _over: bool) -> Outcome | None:
    for event in events:
        match event:
            case e.AttackResolved(result=result, damage=damage):
                return Outcome(result, damage.total if damage else 0)
            case e.BlockResolved(result=verdict) | e.TryResolved(result=verdict):
                return Outcome(verdict)
            case e.TryUnhindered():
                return Outcome("success")
    return None


GAME = Game(
    model=MODEL,
    credit="Virtual Illusions, as its author's post on maneuvers, blocks and effects gives it.",
    rules=RULES,
    commands=(*_SETUP, *_ACTIONS, *_FREE),
    sheets=SHEETS,
    steps=_steps,
    effects=(*NUMBERS, "SKILL"),
    chances=Chances(results=("hit", "miss", "success", "failure"), outcome=_outcome),
    tactics=TACTICS,
    controls=CONTROLS,
    vocabulary=vocabulary,
    shorthands=("total",),
    settings={"check": DICE},
    opening=lambda given: [e.CheckChosen(given.get("check", RULES.defaults.check))],
    clarify=clarify,
    advise=_advise,
)
