"""When Sky and Sea Were Not Named: maneuvers that a foe may pay to spoil, and hiding."""

from collections.abc import Iterator

from sandlog.commands.games.sky_and_sea import attack_roll, hide, initiative, opposed, outflank
from sandlog.commands.games.sky_and_sea.attacks import Attack, Counter, may_counter
from sandlog.commands.games.sky_and_sea.bands import Next
from sandlog.commands.games.sky_and_sea.defense import Evade, Recover
from sandlog.commands.games.sky_and_sea.movement import Run, Terrain
from sandlog.commands.games.sky_and_sea.odds import CHANCES
from sandlog.commands.games.sky_and_sea.rules import RULES
from sandlog.commands.games.sky_and_sea.sheets import SHEETS
from sandlog.commands.games.sky_and_sea.turn import is_to_act
from sandlog.commands.rules.game import Game, Step
from sandlog.projections.fight import Fight
from sandlog.projections.games.sky_and_sea import model
from sandlog.projections.games.sky_and_sea.cards import Turns
from sandlog.projections.games.sky_and_sea.state import State


def _steps(fight: Fight[State]) -> Iterator[Step]:
    state = fight.game
    if state.attack:
        yield from attack_roll.steps(fight, state.attack)
    elif state.maneuver:
        sequel = outflank.sequel if state.maneuver.declared.kind == "outflank" else hide.sequel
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
        hide.SearchSpan,
        Recover,
        Counter,
        Next,
    ),
    sheets=SHEETS,
    steps=_steps,
    referee_verbs=(),
    rolling_verbs=("attack", "counter", "outflank", "hide", "run"),
    chances=CHANCES,
)
