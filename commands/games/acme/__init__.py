"""ACME: a clock of ticks, five bands of range, and moves that land at the end of their Speed."""

from collections.abc import Iterator

from sandlog.kit import Command, Game, Join, Step
from sandlog.projections.games.acme import MODEL
from sandlog.projections.games.acme.state import Fight
from . import attacks, clock, defense, effects, flurries, moves, pools
from .actions import Act, Aim, Guard, Move
from .attacks import Attack
from .clock import Battle, Next
from .flurries import Flurry
from .health import advise, clarify
from .intercepts import Intercept
from .moves import Close, Reposition, Withdraw
from .odds import CHANCES
from .rules import RULES
from .sheets import SHEETS, Equip, Learn, Range, vocabulary
from .tactics import CONTROLS, TACTICS

_SETUP = Equip, Learn, Range
_MOVEMENT = Close, Withdraw, Reposition, Intercept


def _steps(fight: Fight) -> Iterator[Step]:
    """Record the side effects of the last events, then advance the action that is under way."""
    state = fight.game
    if not fight.is_plain_simulation:
        overdue, parted = clock.schedule_overdue(fight), effects.end_hindrances(state)
        yield [*overdue, *parted, *defense.changed_dvs(fight)]
    elif state.hindrances:
        yield list(effects.end_hindrances(state))
    if state.clock is None:
        yield list(clock.dropped_openings(state))
    if state.late_pools:
        yield from clock.latecomer_rolls(fight)
    if state.pools and (owed := pools.owed(fight)):
        yield from owed
    elif state.battle and state.clock is None:
        yield list(clock.start(state))
    elif state.attack:
        yield list(attacks.resolve(fight, state.attack))
    elif state.flurry:
        yield list(flurries.go_on(fight, state.flurry))
    elif move := moves.due(state):
        yield list(moves.land(fight, move))


def _interrupts(fight: Fight, command: Command) -> bool:
    """A reflexive Charm can answer an attack, and latecomers be armed before any of them rolls."""
    if isinstance(command, Act):
        return command.is_reflexive(fight.game)
    return isinstance(command, Join | Equip | Learn) and all(
        fight.game.is_late(question.ask.slot) for question in fight.questions
    )


GAME = Game(
    model=MODEL,
    credit="The Abstract Combat & Movement Engine, Moxiane's house rule for Exalted, 2nd edition.",
    rules=RULES,
    commands=(*_SETUP, Battle, *_MOVEMENT, Attack, Flurry, Aim, Guard, Act, Move, Next),
    sheets=SHEETS,
    steps=_steps,
    interrupts=_interrupts,
    clarify=clarify,
    advise=advise,
    pool=pools.DICE_POOL,
    effects=("attack", "defense", "damage", "soak", "hardness", *defense.TRAITS),
    chances=CHANCES,
    tactics=TACTICS,
    controls=CONTROLS,
    vocabulary=vocabulary,
    shorthands=("successes",),
    later=clock.later_ticks,
)
