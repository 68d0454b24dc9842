"""Writing a fight out: whole as JSON Lines, or its live line as a script."""

from collections.abc import Iterator

from msgspec.structs import astuple

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script import run_script
from sandlog.commands.engine.script_writer import ScriptWriter
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.repository.fights import FightRepository
from sandlog.events import jsonl
from sandlog.events.asks import Picked
from sandlog.events.chain import Link, Secret
from sandlog.events.errors import CheckFailed, SandlogError
from sandlog.projections.history.descriptions import descriptions
from sandlog.projections.history.replay import live_picks
from sandlog.projections.story.own_words import own_words
from sandlog.projections.text.english import shown
from sandlog.projections.views.paths import changes
from sandlog.projections.views.view import JsonObject

_USE_JSONL = "Export it as JSONL, which keeps every fight as it was played."
_MOST_COMPARED = 200
_MOST_CARDS_COMPARED = 2_000


def export_jsonl(repo: FightRepository, with_secrets: bool) -> bytes:
    """Export every entry. The game is loaded only if the secrets are wanted."""
    with repo.store.reading() as store:
        fight = store.listing(store.find(repo.fight))
        batches = store.batches(fight.id, 0, fight.entries)
        links = (link for batch in batches for link in map(Link, *batch))
        return b"".join(jsonl.write(links, repo.read().unrevealed() if with_secrets else ()))


def export_script(engine: Engine, with_secrets: bool) -> str:
    """Export the live line with its dice, and check that the script gives the same state."""
    script, writer = _written(engine, with_secrets=with_secrets)
    try:
        again = run_script(SourceFile("the script", script)).engine
        # Without its open picks a script stops short, so the one that has them is compared.
        if not with_secrets and any(engine.current_state().sealed_picks()):
            whole, writer = _written(engine, with_secrets=True)
            again = run_script(SourceFile("the script", whole)).engine
    except SandlogError as error:
        raise CheckFailed(f"No script can play this fight again.\n{error}", _USE_JSONL) from None
    if fault := next(_differences(engine, again, writer), None):
        raise CheckFailed(f"A script would play this fight otherwise: {fault}.", _USE_JSONL)
    return script


def _written(engine: Engine, *, with_secrets: bool) -> tuple[str, ScriptWriter]:
    replay, notes = engine.replay, engine.replay.history.notes()
    secrets = replay.ledger.revealed | (dict(engine.secrets) if with_secrets else {})
    secrets |= {
        each: Secret("", "") for each, poster in replay.ledger.commitments.items() if poster
    }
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
    lines += writer.descriptions(descriptions(replay))
    return "".join(f"{line}\n" for line in lines), writer


def _differences(engine: Engine, again: Engine, writer: ScriptWriter) -> Iterator[str]:
    """Compare the two fights at the end, and at entries with no open question."""
    ours, theirs = engine.replay, again.replay
    settled = [seq for seq in writer.ends if not ours.at(seq).questions]
    most = max(1, min(_MOST_COMPARED, _MOST_CARDS_COMPARED // max(1, len(ours.fight.roster))))
    for seq in settled[:: max(1, len(settled) // most)]:
        old, new = engine.view(at=seq), again.view(at=theirs.history.node(writer.ends[seq]))
        yield from _changes(JsonObject(old.state(), title=new.title), new.state(), f"after #{seq}")
    yield from _changes(engine.view().state(), again.view().state(), "in the end")


def _changes(old: JsonObject, new: JsonObject, when: str) -> Iterator[str]:
    for path, before, after in map(astuple, changes(old, new)):
        yield f"{when}, {path} would be {shown(after)} and not {shown(before)}"


def _void_picks(engine: Engine) -> set[str]:
    """Give the commitments of the live picks that were lost, withdrawn or replaced for good."""
    history = engine.replay.history
    made = {pick.commitment for entry in history.live() for pick in entry.every(Picked)}
    restored = {slot: pick.commitment for slot, pick in engine.current_state().sealed_picks()}
    return made - set((live_picks(history) | restored).values())
