"""When Sky and Sea Were Not Named: maneuvers that a foe may pay to spoil, and hiding."""

from collections.abc import Iterator

from sandlog.kit import Fight, Game, Step
from sandlog.projections.games.sky_and_sea import model
from sandlog.projections.games.sky_and_sea.state import State
from sandlog.projections.games.sky_and_sea.views import Turns
from . import attacks, initiative, maneuvers
from .analysis import CHANCES, TACTICS
from .attacks import Attack, Counter, may_counter
from .controls import CONTROLS, advise
from .defense import Evade, Recover
from .initiative import Next, later_bands
from .movement import Flee, Run, Terrain
from .rules import RULES
from .sheets import SHEETS, clarify
from .turn import is_to_act


def _steps(fight: Fight[State]) -> Iterator[Step]:
    state = fight.game
    if state.attack:
        yield from attacks.steps(fight, state.attack)
    elif state.maneuver:
        sequel = (
            maneuvers.after_outflank
            if state.maneuver.declared.kind == "outflank"
            else maneuvers.after_hide
        )
        yield maneuvers.next_step(fight, state.maneuver, sequel)
    elif state.search:
        yield maneuvers.next_in_search(state, state.search)
    elif state.initiative and not state.in_combat:
        yield from initiative.steps(fight, state.initiative)


GAME = Game(
    model=model(Turns(is_to_act, may_counter)),
    credit="When Sky and Sea Were Not Named, by Daniel Kenis.",
    rules=RULES,
    commands=(
        Terrain,
        initiative.CallInitiative,
        Attack,
        maneuvers.Outflank,
        maneuvers.Hide,
        Evade,
        Run,
        Flee,
        maneuvers.SearchSpan,
        Recover,
        Counter,
        Next,
    ),
    sheets=SHEETS,
    steps=_steps,
    chances=CHANCES,
    tactics=TACTICS,
    controls=CONTROLS,
    clarify=clarify,
    advise=advise,
    later=later_bands,
)
