"""Writing a fight out: whole as JSON Lines, or its live line as a script."""

from collections.abc import Callable

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script_writer import ScriptWriter
from sandlog.commands.repository.fights import FightRepository
from sandlog.events import jsonl
from sandlog.events.asks import Picked
from sandlog.events.chain import Link
from sandlog.projections.descriptions import descriptions
from sandlog.projections.picks import standing_picks
from sandlog.projections.story.own_words import own_words


def export_jsonl(repo: FightRepository, with_secrets: bool) -> bytes:
    """Without the secrets, this needs no game."""
    with repo.store.reading() as store:
        fight = store.opened(store.find(repo.fight))
        batches = store.batches(fight.id, 0, fight.entries)
        links = (link for batch in batches for link in map(Link, *batch))
        return b"".join(jsonl.write(links, repo.read().unrevealed() if with_secrets else ()))


def export_script(
    engine: Engine, with_secrets: bool, warn: Callable[[list[str]], None] | None = None
) -> str:
    """The dice are written in. Run again, it gives the same state but not the same fingerprint."""
    replay, notes = engine.replay, engine.replay.history.notes()
    secrets = replay.ledger.revealed | (dict(engine.secrets) if with_secrets else {})
    for commitment in _void_picks(engine):
        secrets.pop(commitment, None)
    writer = ScriptWriter(engine.game, replay, secrets)
    outdated = {words.seq for words in own_words(replay) if words.outdated}
    lines = [
        line
        for played in replay.history.live()
        for entry in (played, *notes.get(played.seq, ()))
        if entry.seq not in outdated
        for line in writer.lines(entry)
    ]
    script = "".join(f"{line}\n" for line in (*lines, *writer.descriptions(descriptions(replay))))
    if warn and (doubtful := writer.ambiguous | _judged_otherwise(engine)):
        warn(
            [
                f"#{min(doubtful)} comes from an earlier sandlog, and this script plays it "
                "otherwise. A JSONL export keeps it as it was."
            ]
        )
    return script


def _judged_otherwise(engine: Engine) -> set[int]:
    older = {e.seq for e in engine.replay.history.live() if e.edition < engine.game.edition}
    if not older:
        return older
    from sandlog.commands.review.remake import remake  # Few exports need it.

    return older & {finding.entry.seq for finding in remake(engine)}


def _void_picks(engine: Engine) -> set[str]:
    """Give the commitments of the live picks that were lost, withdrawn or replaced for good."""
    history = engine.replay.history
    made = {e.commitment for entry in history.live() for e in entry.events if isinstance(e, Picked)}
    restored = {slot: pick.commitment for slot, pick in engine.standing().sealed_picks()}
    return made - set((standing_picks(history) | restored).values())
