"""One simulated fight as a script, so that anyone can read it, and `check` can judge it again."""

from collections.abc import Iterator
from typing import Any

import msgspec

from sandlog.commands.analysis.simulation.jobs import Work
from sandlog.commands.analysis.simulation.simulated_fight import SimulatedFight
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script_writer import ScriptWriter
from sandlog.commands.engine.verbs.answers import ChooseOption, PickOption, RollDice
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.value_types import spelled_out
from sandlog.events.asks import Chosen, Picked, PickRevealed, Rolled
from sandlog.events.chain import Secret
from sandlog.projections.state.event_search import Answer
from sandlog.projections.state.fight import REFEREE, Fight
from sandlog.projections.text.english import counted, shown


def script_of(engine: Engine, at: int, work: Work, number: int) -> str:
    """The `expect` lines come from the simulated state, so they test it against real play."""
    setup = work.setups()[0]
    played = SimulatedFight(setup, work.seed, number)
    sides, length = played.finish()
    result = "Unfinished" if len(sides) > 1 else f"Won by {sides[0]}" if sides else "A draw"
    lines = [
        *_recorded(engine, at),
        "",
        f"# From here it is simulated: fight {number} of the seed {spelled_out(work.seed)}.",
        *(engine.grammar.line(_command(line)) for line in played.lines),
        "",
        f"# {result}, after {counted(length, setup.tactics.unit)}.",
        *_expectations(engine.game, played.fight),
    ]
    return "".join(f"{line}\n" for line in lines)


def _recorded(engine: Engine, at: int) -> Iterator[str]:
    """A pick that was not revealed by then is left out, even if it has been since."""
    history = engine.replay.history
    entries = [history[seq] for seq in reversed(list(history.ancestry(at)))]
    reveals = (e for entry in entries for e in entry.events if isinstance(e, PickRevealed))
    secrets = {event.commitment: Secret(event.value, event.salt) for event in reveals}
    writer = ScriptWriter(engine.game, engine.replay, secrets)
    return (line for entry in entries for line in writer.lines(entry))


def _command(line: Action[Any] | Answer) -> Command:
    match line:
        case Rolled(slot):
            return RollDice(slot.who).written_with(line)
        case Chosen(slot, option):
            return ChooseOption(slot.who, option)
        case Picked(slot, option):
            return PickOption(slot.who, option)
    return line


def _expectations(game: Game[Any], fight: Fight[Any]) -> Iterator[str]:
    presenter, wanted = game.model.presenter, ("status", game.stats.health)
    yield _expect("clock", msgspec.to_builtins(presenter.clock(fight)))
    for who in fight.roster:
        card = msgspec.to_builtins(presenter.card(fight, who, REFEREE))
        yield _expect(who, {key: card[key] for key in wanted if key in card} or card)


def _expect(owner: str, fields: dict[str, Any]) -> str:
    pairs = (f"{owner}.{key}={spelled_out(shown(value))}" for key, value in fields.items())
    return f"expect {' '.join(pairs)}"
