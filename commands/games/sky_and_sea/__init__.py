"""When Sky and Sea Were Not Named: maneuvers that a foe may pay to spoil, and hiding."""

from collections.abc import Iterable

from sandlog.kit import Game, Step
from sandlog.projections.games.sky_and_sea import model
from sandlog.projections.games.sky_and_sea.state import Fight
from sandlog.projections.games.sky_and_sea.views import Turns
from . import attacks, initiative, maneuvers, movement, stats, status
from .analysis import CHANCES, TACTICS
from .controls import CONTROLS, advise
from .rules import RULES
from .sheets import SHEETS, clarify
from .turn import is_to_act


def _steps(fight: Fight) -> Iterable[Step]:
    state = fight.game
    if state.attack:
        return attacks.steps(fight, state.attack)
    if state.maneuver:
        return [maneuvers.next_step(fight, state.maneuver)]
    if state.search:
        return [maneuvers.next_in_search(state, state.search)]
    if state.initiative and not state.initiative.settled:
        return initiative.steps(fight, state.initiative)
    return ()


GAME = Game(
    model=model(Turns(is_to_act, attacks.may_counter)),
    credit="When Sky and Sea Were Not Named, by Daniel Kenis.",
    rules=RULES,
    commands=(
        movement.Terrain,
        initiative.Initiative,
        attacks.Attack,
        maneuvers.Outflank,
        maneuvers.Hide,
        maneuvers.Evade,
        movement.Run,
        *status.WAYS_OUT,
        maneuvers.Search,
        stats.Recover,
        attacks.Counter,
        initiative.Next,
    ),
    sheets=SHEETS,
    steps=_steps,
    effects=("attack", "defense", "damage", "maneuver", "awareness", "intellect"),
    chances=CHANCES,
    tactics=TACTICS,
    controls=CONTROLS,
    clarify=clarify,
    advise=advise,
    later=initiative.later_bands,
)
