"""Loading, storing, checking and exporting fights, as JSON Lines or as scripts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from sandlog.commands.audit.verdict import caution, check_sound
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script import ScriptRun
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.repository.fights import FightRepository, Stored
from sandlog.commands.rules.value_types import one_of
from sandlog.commands.transfer.exporting import export_jsonl, export_script
from sandlog.commands.transfer.importing import load, store_import
from sandlog.events.errors import located

ExportFormat = Literal["jsonl", "fight"]


class LoadedFight(NamedTuple):
    engine: Engine
    is_log: bool = True
    """False for a script, whose hashes are new each time that it is played."""
    warnings: Sequence[str] = ()


def load_fight(repo: FightRepository, source: SourceFile | None) -> LoadedFight:
    if source is None:
        return LoadedFight(repo.read())
    ran = load(source, repo.other_fight)
    return LoadedFight(ran.engine, source.is_export, ran.warnings)


def export(repo: FightRepository, format_: str = "jsonl", *, secrets: bool = False) -> bytes:
    if one_of(*get_args(ExportFormat)).read(format_) == "fight":
        return export_script(repo.read(), secrets).encode()
    return export_jsonl(repo, secrets)


def store(repo: FightRepository, source: SourceFile, *, force: bool = False) -> Stored:
    """Store a script as a new fight, or whatever is new in an export."""
    ran = load(source, repo.other_fight)
    if not source.is_export:
        with repo.store.writing(create=True):
            return Stored(repo.create(ran.engine), ran, "new")
    with located(source.name):
        if forgery := check_sound(repo, ran.engine, force=force):
            ran.warnings.append(caution(forgery))
        return store_import(repo, ran, forgery.seq if forgery else None, force=force)


def check(repo: FightRepository, source: SourceFile) -> ScriptRun:
    """Play a script or audit an export, and store nothing."""
    ran = load(source, repo.other_fight)
    if source.is_export:
        with located(source.name):
            check_sound(repo, ran.engine, force=None)
    return ran
