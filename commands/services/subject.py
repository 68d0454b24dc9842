"""The fight that a service works on: a stored one, or the one in a file."""

from typing import NamedTuple

from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.transfer.importing import load


class Subject(NamedTuple):
    engine: Engine
    is_log: bool
    """A script is none: it has just been played, and its hashes will never be seen again."""
    warnings: list[str]


def subject_of(repo: FightRepository, source: SourceFile | None) -> Subject:
    if source is None:
        return Subject(repo.read(), True, [])
    ran = load(source, repo.other_fight)
    return Subject(ran.engine, source.is_export, ran.warnings)
