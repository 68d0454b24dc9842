"""The live line as a script, with its dice written in. It keeps the state, not the fingerprint."""

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script_writer import ScriptWriter
from sandlog.events.asks import PickLost


def export_script(engine: Engine, with_secrets: bool) -> str:
    replay, notes = engine.replay, engine.replay.history.notes()
    secrets = replay.ledger.revealed | (dict(engine.secrets) if with_secrets else {})
    for entry in replay.history.live():
        for lost in (event for event in entry.events if isinstance(event, PickLost)):
            secrets.pop(dict(replay.at(entry.parent).sealed_picks())[lost.slot].commitment, None)
    writer = ScriptWriter(engine.game, replay, secrets)
    return "".join(
        f"{line}\n"
        for played in replay.history.live()
        for entry in (played, *notes.get(played.seq, ()))
        for line in writer.lines(entry)
    )
