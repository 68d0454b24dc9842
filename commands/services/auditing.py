"""The audit of a fight, beside the one that it comes after."""

from sandlog.commands.audit.audit import Audit
from sandlog.commands.audit.audit import audit as audited
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.repository.series import predecessor
from sandlog.commands.services import Result
from sandlog.commands.services.transfer import Subject


def audit(repo: FightRepository, subject: Subject, house: str | None = None) -> Result[Audit]:
    page = audited(subject.engine, house, predecessor(repo, subject.engine))
    unsound = [f"This log is unsound: {page.concerns[0].text}"] if page.verdict == "unsound" else []
    return Result(page, [*subject.warnings, *unsound])
