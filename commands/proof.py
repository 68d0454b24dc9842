"""Checking a log from outside without running a rule: its chain, its reveals and its dice."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sandlog.commands.dice import Dice
from sandlog.commands.engine import Engine
from sandlog.events import limits
from sandlog.events.asks import Picked, PickRevealed, Rolled
from sandlog.events.chain import Secret, first_broken
from sandlog.events.core import NoteSealed, NoteUnsealed, SeedCommitted, SeedRevealed
from sandlog.events.errors import CheckFailed, SandlogError
from sandlog.events.jsonl import Export
from sandlog.projections.replay import Replay

_HINT = "The file was changed after it was exported. Ask for a fresh export."


class Problem(NamedTuple):
    seq: int
    text: str


def checked(export: Export) -> Engine:
    """Take up an exported fight, if it verifies and every branch of it can be folded and shown."""
    if seq := first_broken(export.links):
        raise CheckFailed(f"#{seq} does not match its hash.", _HINT)
    seq = 1
    try:
        engine = Engine.restore(export.links, export.secrets)
        view = engine.view()
        for seq, entry in enumerate(engine.replay.history.entries, 1):  # noqa: B007
            view.line(entry)
        limits.COMBATANTS.check(len(view.state()["combatants"]))
    except SandlogError:
        raise
    except Exception as error:
        # The hashes hold, so someone has made up events and hashed them again.
        raise CheckFailed(f"The events at or after #{seq} do not fit together.", _HINT) from error
    if problem := next(problems(engine.replay), None):
        raise CheckFailed(f"#{problem.seq} {problem.text}.", _HINT)
    return engine


def problems(replay: Replay[object]) -> Iterator[Problem]:
    """Check each reveal against its commitment, and each engine roll against its seed."""
    ledger, committed, rolls = replay.ledger, set(), Counter[int]()
    for entry in replay.history.entries:
        for event in entry.events:
            if isinstance(event, Picked | NoteSealed | SeedCommitted):
                committed.add(event.commitment)
            elif isinstance(event, PickRevealed | NoteUnsealed | SeedRevealed):
                secret = Secret(event.value, event.salt)
                if event.commitment not in committed or not secret.opens(event.commitment):
                    yield Problem(entry.seq, "reveals something other than what was committed")
            elif isinstance(event, Rolled) and event.seed is not None:
                rolls[event.seed] += 1
                seed, dice = ledger.seeds[event.seed], Dice.parse(event.dice)
                secret = ledger.revealed.get(seed.commitment, Secret(seed.public, ""))
                if event.number != rolls[event.seed]:
                    yield Problem(entry.seq, "holds an engine roll that is numbered out of turn")
                elif secret.value and event.faces != dice.roll(secret.value, event.number):
                    yield Problem(entry.seq, "holds an engine roll that its seed does not give")
