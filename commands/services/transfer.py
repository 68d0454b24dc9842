"""Loading, storing, checking and exporting fights, as JSON Lines or as scripts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from sandlog.commands.audit.verdict import caution, check_sound
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script import ScriptRun
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.repository.fights import FightRepository, Stored
from sandlog.commands.rules.game import find_game
from sandlog.commands.rules.value_types import one_of, spelled_out
from sandlog.commands.transfer.bestiary import bestiary
from sandlog.commands.transfer.exporting import export_jsonl, export_script
from sandlog.commands.transfer.importing import load, store_import
from sandlog.events.base import Data
from sandlog.events.errors import InputError, located, option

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


class Bestiary(Data, frozen=True):
    """`example` is a line that brings in copies of its first combatant."""

    fight: int
    title: str
    combatants: int
    example: str
    warnings: list[str]


def store_bestiary(repo: FightRepository, source: SourceFile, rules: str) -> Bestiary:
    """Store a spreadsheet as a fight to copy from. Any current fight stays the current one."""
    if source.name.lower().endswith((".jsonl", ".fight")):
        with located(source.name):
            raise InputError("It names its own game.", f"Leave {option('rules')} off.")
    engine, warnings = bestiary(source, find_game(rules), repo.other_fight)
    title, roster = engine.replay.fight.title, engine.replay.fight.roster
    with repo.store.writing(create=True) as store:
        current = store.find() if store.newest() else None
        namesakes = [
            each.id for each in store.fights() if each.title.casefold() == title.casefold()
        ]
        store.mark(fight := repo.create(engine), "bestiary")
        store.use(current or fight)
        is_unique = all(store.is_marked(each, "bestiary") for each in namesakes)
    if not is_unique:
        warnings.append(f"Fight {namesakes[0]} has that title too, so from= needs their ids.")
    elif namesakes:
        warnings.append(f"It takes the place of fight {namesakes[-1]}, which keeps its id.")
    who, first = next(iter(roster.items()))
    source_ = spelled_out(title) if is_unique and not title.isdigit() else fight
    example = (
        f"join {who.rstrip('0123456789') or 'N'}1..3 like={spelled_out(first.name)} from={source_}"
    )
    return Bestiary(fight, title, len(roster), example, warnings)


def check(repo: FightRepository, source: SourceFile) -> ScriptRun:
    """Play a script or audit an export, and store nothing."""
    ran = load(source, repo.other_fight)
    if source.is_export:
        with located(source.name):
            check_sound(repo, ran.engine, force=None)
    return ran
