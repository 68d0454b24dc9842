"""The Python API to a log file: lines of notation in, plain data out."""

import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from typing import Any, Self

import msgspec

from sandlog.commands.amend.amend import AmendmentRequest, amend_stored
from sandlog.commands.analysis.explain import ask_why
from sandlog.commands.analysis.odds import odds
from sandlog.commands.audit.verdict import blaming
from sandlog.commands.notation.source import SourceFile, read_source
from sandlog.commands.repository.fights import FightRepository, database_path
from sandlog.commands.repository.series import with_predecessor
from sandlog.commands.services import auditing, reporting, transfer
from sandlog.commands.services.stats import stats
from sandlog.commands.services.transfer import load_fight
from sandlog.commands.verify.verify import verify_stored
from sandlog.events.errors import SandlogWarning
from sandlog.projections.text.results import as_json
from sandlog.projections.views.log_filter import selected

Json = dict[str, Any]


class Logbook:
    """Works on the fight with that id or, with none, on the file's current fight.

    Each call is one transaction, and one that raises a `SandlogError` has stored nothing. Inside a
    `with` block the file stays open and the fight stays in memory, which is much quicker.
    """

    def __init__(self, path: str | os.PathLike[str], fight: int | None = None) -> None:
        self._repo = FightRepository(
            database_path(os.fspath(path)), None if fight is None else str(fight)
        )
        self._held = False

    def __enter__(self) -> Self:
        self._held = True
        return self

    def __exit__(self, *_: object) -> None:
        self._held = False
        self._repo.close()

    def do(self, line: str) -> list[str]:
        """Play one line, and give the sentences that tell what happened."""
        with self._open() as repo:
            engine, played = repo.do(line) or (None, None)
            text = engine.view().line(played.entry).text if engine and played else []
        _warn(played.warnings if played else ())
        return text

    def run(self, text: str, *, force: bool = False) -> int:
        """Store a script or a JSONL export, and give the fight's id."""
        with self._open() as repo:
            source = SourceFile("<text>", text.removeprefix("\ufeff"))
            stored = transfer.store(repo, source, force=force)
        _warn(stored.ran.warnings)
        return stored.fight

    def bestiary(self, path: str | PathLike[str], rules: str) -> int:
        """Store a CSV file as a fight for `like=` and `from=`, and give the fight's id."""
        with self._open() as repo:
            made = transfer.store_bestiary(repo, read_source(str(Path(path).expanduser())), rules)
        _warn(made.warnings)
        return made.fight

    def state(self, viewer: str | None = None) -> Json:
        """Give the data of `sandlog state --json`."""
        with self._open() as repo:
            engine = repo.head()
            return _to_json(with_predecessor(repo, engine, engine.view(viewer).state()))

    def report(
        self,
        format: reporting.ReportFormat = "text",
        *,
        only: reporting.ReportPart | None = None,
        round: int | None = None,
        viewer: str | None = None,
        series: bool = False,
        chances: bool = False,
        force: bool = False,
    ) -> str:
        """Give the text of `sandlog report`."""
        from sandlog.cli.web.page import replay_page  # Its templates are slow to import.

        options = reporting.ReportOptions(format, only, round, viewer, series, chances, force)
        with self._open() as repo:
            text, messages = reporting.report(repo, load_fight(repo, None), options, replay_page)
        _warn(messages)
        return text

    def log(
        self,
        viewer: str | None = None,
        *,
        all: bool = False,
        who: str | None = None,
        round: int | None = None,
        kind: str | None = None,
    ) -> list[Json]:
        """Give the data of `sandlog log --json`."""
        with self._open() as repo:
            engine = repo.read()
            view = engine.view(viewer)
            about = None if who is None else engine.known_to(view.viewer, who)
            return list(map(_to_json, selected(view, all, about, round, kind)))

    def why(
        self, subject: str | int, viewer: str | None = None, *, at: str | int | None = None
    ) -> Json:
        """Give the data of `sandlog why --json`, for an entry, a path like `Ana.hp`, or a line."""
        with self._open() as repo:
            return _to_json(
                ask_why(repo.read(), str(subject), viewer, None if at is None else str(at))
            )

    def odds(self, line: str, *, house: str | None = None) -> Json:
        """Give the data of `sandlog odds --json`, where a chance is a fraction like "5/12"."""
        with self._open() as repo:
            return _to_json(odds(repo.head(), line, house))

    def simulate(
        self,
        at: str | int | None = None,
        *,
        fights: int = 1000,
        tactics: Sequence[str] = (),
        always: Sequence[str] = (),
        variants: Sequence[str] = (),
        seed: str | None = None,
        jobs: int = 1,
        even: str | None = None,
        options: str | None = None,
        format: str | None = None,
    ) -> Any:
        """Give the data of `sandlog simulate --json` or, with a `format`, the text of a post."""
        from sandlog.commands.services.simulating import simulate, simulator_for

        with self._open() as repo:
            ref = None if at is None else str(at)
            orders = _as_list(tactics), _as_list(always), _as_list(variants)
            simulator = simulator_for(repo.read(), ref, *orders, seed, even, options)
        played = simulate(simulator, fights, jobs, format_=format)
        _warn(played.warnings)
        return played.post or _to_json(played.result)

    def audit(self, *, house: str | None = None) -> Json:
        """Give the data of `sandlog audit --json`. `house` is what `--house` takes."""
        with self._open() as repo:
            result, messages = auditing.audit(repo, load_fight(repo, None), house)
        _warn(messages)
        return _to_json(result)

    def stats(self, *, series: bool = False, all: bool = False, kinds: bool = False) -> Json:
        """Give the data of `sandlog stats --json`."""
        with self._open() as repo:
            result, messages = stats(repo, series=series, all_=all, kinds=kinds)
        _warn(messages)
        return _to_json(result)

    def verify(self, fingerprint: str | None = None) -> Json:
        """Give the data of `sandlog verify --json`. If the log does not verify, `ok` is false."""
        with self._open() as repo:
            return _to_json(verify_stored(repo, fingerprint))

    def amend(
        self,
        ref: str | int,
        line: str | None = None,
        *,
        keep: bool = False,
        partial: bool = False,
        insert: bool = False,
        drop: bool = False,
        skip: bool = False,
        answers: Sequence[str] = (),
        ruling: str | None = None,
    ) -> Json:
        """Give the data of `sandlog amend --json`. Nothing is stored without `keep`."""
        request = AmendmentRequest(str(ref), line, insert, drop, skip, _as_list(answers), ruling)
        with self._open() as repo:
            result = amend_stored(repo, request, keep=keep, partial=partial)
        _warn([*result.warnings, *(due.warning for due in result.reasons_due)])
        return _to_json(result)

    def export(self, format: transfer.ExportFormat = "jsonl", *, secrets: bool = False) -> str:
        """Give what `sandlog export` writes, which `run` takes."""
        with self._open() as repo:
            return transfer.export(repo, format, secrets=secrets).decode()

    @contextmanager
    def _open(self) -> Iterator[FightRepository]:
        opened = nullcontext(self._repo) if self._held else closing(self._repo)
        with opened as repo, blaming(repo.read):
            yield repo


def _warn(messages: Sequence[str]) -> None:
    for text in messages:
        warnings.warn(text, SandlogWarning, stacklevel=3)


def _as_list(texts: Sequence[str]) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts


def _to_json(result: object) -> Json:
    return msgspec.json.decode(as_json(result), type=Json)
