"""Auditing a fight, and its link to the previous fight of its series."""

from sandlog.commands.audit.audit import Audit
from sandlog.commands.audit.audit import audit as audit_fight
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.repository.series import as_followed, predecessor
from . import Result
from .transfer import LoadedFight


def audit(repo: FightRepository, loaded: LoadedFight, house: str | None = None) -> Result[Audit]:
    engine = loaded.engine
    result = audit_fight(engine, house, predecessor(repo, engine), as_followed(repo, engine))
    warnings = list(loaded.warnings)
    if result.verdict == "unsound":
        warnings.append(f"This log is unsound: {result.concerns[0].text}")
    return Result(result, warnings)
