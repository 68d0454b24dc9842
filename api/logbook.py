"""A log file for programs: lines of the notation in, plain data out."""

import os
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from typing import Any, Literal, Self

import msgspec

from sandlog.commands.notation.source import SourceFile
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.review.importing import store_file
from sandlog.projections.text.report import report
from sandlog.projections.text.writeup import compose


class Logbook:
    """Works on the fight with that id or, with none, on the file's current fight.

    Each call is one transaction, and one that raises a `SandlogError` has stored nothing. Inside a
    `with` block the file stays open and the fight stays in memory, which is much quicker.
    """

    def __init__(self, path: str | os.PathLike[str], fight: int | None = None) -> None:
        self._repo = FightRepository(Path(path), None if fight is None else str(fight))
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
            return engine.view().line(played.entry).text if engine and played else []

    def run(self, text: str) -> int:
        """Store a script or a JSONL export, and give the fight's id."""
        with self._open() as repo:
            return store_file(repo, SourceFile("<text>", text.removeprefix("\ufeff"))).fight

    def state(self, viewer: str | None = None) -> dict[str, Any]:
        """Give the data of `sandlog state --json`."""
        with self._open() as repo:
            state: dict[str, Any] = msgspec.to_builtins(repo.head().view(viewer).state())
            return state

    def report(self, format: Literal["text", "markdown"] = "text") -> str:
        with self._open() as repo:
            engine = repo.read()
            return report(compose(engine.replay, engine.fingerprint), format)

    def _open(self) -> AbstractContextManager[FightRepository]:
        return nullcontext(self._repo) if self._held else closing(self._repo)
