"""Taking up an export, which may come from anyone."""

from sandlog.commands.engine import Engine
from sandlog.commands.progress import tracked
from sandlog.commands.proof import verify
from sandlog.commands.registry import find_game
from sandlog.events import limits
from sandlog.events.entry import opening
from sandlog.events.errors import CheckFailed, SandlogError
from sandlog.events.jsonl import Export

CHANGED = (
    "The log was changed after it was written, by hand or by a program that rewrites JSON. "
    "Ask for a fresh export."
)


def take_up(export: Export) -> Engine:
    """Give the fight, if it verifies and every branch of it can be folded and shown."""
    if export.fault:
        raise export.fault
    for problem in verify(export.links).problems:
        raise CheckFailed(f"#{problem.seq} {problem.text}.", CHANGED)
    where = "The events"
    try:
        engine = Engine(find_game(opening(export.links[0].body).rules))
        engine.secrets = {secret.commitment: secret for secret in export.secrets}
        for seq, link in enumerate(tracked(export.links, "Folding"), 1):
            where = f"The events of #{seq}"
            engine.take(link)
            entry = engine.replay.history[seq]
            limits.LINE.check(len(entry.line))
            if not entry.verb or (entry.verb == "fight") != (entry.seq == 1):
                raise CheckFailed(f"#{entry.seq} holds a line that cannot stand there.", CHANGED)
            engine.view().line(entry)
            limits.COMBATANTS.check(len(engine.replay.fight.roster))
        engine.view().state()
    except SandlogError:
        raise
    except Exception as error:
        # The hashes hold, so someone has made up events and hashed them again.
        raise CheckFailed(f"{where} do not fit the fight so far.", CHANGED) from error
    return engine
