"""Under the Dying Sun: simultaneous phases, and one roll of 2d6 for both hit and damage."""

from collections.abc import Iterator

from sandlog.kit import Action, Command, Game, Join, Step
from sandlog.projections.games.dying_sun import model
from sandlog.projections.games.dying_sun.state import Fight, State
from . import combat_roll, engagement, wounds
from .advice import advise
from .attacks import Attack, Cast, Dodge, Shoot
from .combat_roll import CHANCES
from .movement import Draw, Flee, Move, Stand
from .phases import Intend, Next, later_phases
from .positions import Place
from .rules import RULES
from .sheets import SHEETS, clarify, vocabulary
from .specials import AddSpecial
from .tactics import CONTROLS, TACTICS
from .turn import half_moves
from .weapons import Equip
from .wounds import Morale
from .wounds_table import Scar, WoundRow, replaced_rows

_ATTACKS = Attack, Dodge, Shoot, Cast
_MOVEMENT = Move, Flee, Stand, Draw
_TABLES = AddSpecial, WoundRow


def _steps(fight: Fight) -> Iterator[Step]:
    state = fight.game
    # A simulated attack is rolled at once, so nobody can dodge or fall while it is under way.
    if state.pairs and not (state.attacks and fight.is_plain_simulation):
        yield engagement.disengagements(state)
    for action, attack in state.attacks.items():
        yield combat_roll.next_step(fight, action, attack)
    for throw in state.throws:
        yield wounds.next_step(fight, throw)
    if state.retreat:
        yield from engagement.retreat_steps(fight, state.retreat)


def _interrupts(fight: Fight, command: Command) -> bool:
    """In an attack phase an owed answer holds up only the clock; in Movement, every action."""
    if fight.game.phase == "movement":
        return isinstance(command, Join)
    return not isinstance(command, Next)


def _tables(state: State) -> Iterator[Action[State]]:
    yield from replaced_rows(state)
    # The fight that takes them may have a Special Maneuver of the same name.
    yield from (AddSpecial(name, text, replace=True) for name, text in state.specials.items())


GAME = Game(
    model=model(half_moves),
    credit="Under the Dying Sun, as its author's play-test posts give it.",
    rules=RULES,
    commands=(Equip, Place, *_ATTACKS, *_MOVEMENT, Intend, Morale, Next, *_TABLES, Scar),
    sheets=SHEETS,
    steps=_steps,
    vocabulary=vocabulary,
    interrupts=_interrupts,
    effects=("attack", "defense", "damage", "armor", "dodge", "move", "morale", "int"),
    chances=CHANCES,
    tactics=TACTICS,
    controls=CONTROLS,
    tables=_tables,
    clarify=clarify,
    advise=advise,
    later=later_phases,
)
