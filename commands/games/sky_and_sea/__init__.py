"""When Sky and Sea Were Not Named: maneuvers that a foe may pay to spoil, and hiding."""

from collections.abc import Iterator

from sandlog.kit import Fight, Game, Step
from sandlog.projections.games.sky_and_sea import model
from sandlog.projections.games.sky_and_sea.cards import Turns
from sandlog.projections.games.sky_and_sea.state import State
from . import attack_roll, hide, initiative, opposed, outflank
from .advice import advise
from .attacks import Attack, Counter, may_counter
from .bands import Next, later_bands
from .controls import CONTROLS
from .defense import Evade, Recover
from .movement import Flee, Run, Terrain
from .odds import CHANCES
from .rules import RULES
from .sheets import SHEETS, clarify
from .tactics import TACTICS
from .turn import is_to_act


def _steps(fight: Fight[State]) -> Iterator[Step]:
    state = fight.game
    if state.attack:
        yield from attack_roll.steps(fight, state.attack)
    elif state.maneuver:
        sequel = (
            outflank.after_outflank
            if state.maneuver.declared.kind == "outflank"
            else hide.after_hide
        )
        yield opposed.next_step(fight, state.maneuver, sequel)
    elif state.search:
        yield hide.next_in_search(state, state.search)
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
        outflank.Outflank,
        hide.Hide,
        Evade,
        Run,
        Flee,
        hide.SearchSpan,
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
