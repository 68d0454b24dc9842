"""Writing a fight out: whole as JSON Lines, or its live line as a script."""

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script_writer import ScriptWriter
from sandlog.commands.repository.fights import FightRepository
from sandlog.events import jsonl
from sandlog.events.asks import PickLost
from sandlog.events.chain import Link


def export_jsonl(repo: FightRepository, with_secrets: bool) -> bytes:
    """Without the secrets, this needs no game."""
    with repo.store.reading() as store:
        fight = store.opened(store.find(repo.fight))
        batches = store.batches(fight.id, 0, fight.entries)
        links = (link for batch in batches for link in map(Link, *batch))
        return b"".join(jsonl.write(links, repo.read().unrevealed() if with_secrets else ()))


def export_script(engine: Engine, with_secrets: bool) -> str:
    """The dice are written in. Run again, it gives the same state but not the same fingerprint."""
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
