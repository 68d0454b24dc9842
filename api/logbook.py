"""A log file for programs: lines of the notation in, plain data out."""

import os
from pathlib import Path
from typing import Any, Literal

import msgspec

from sandlog.commands.notation.source import Source
from sandlog.commands.shelf import Shelf


class Logbook:
    """Works on the fight with that id or, with none, on the file's current fight.

    Each call is one transaction, and one that raises a `SandlogError` has stored nothing.
    """

    def __init__(self, path: str | os.PathLike[str], fight: int | None = None) -> None:
        self._shelf = Shelf(Path(path), None if fight is None else str(fight))

    def do(self, line: str) -> list[str]:
        """Play one line, and give the sentences that tell what happened."""
        engine, played = self._shelf.do(line) or (None, None)
        return engine.view().line(played.entry).text if engine and played else []

    def run(self, text: str) -> int:
        """Store a script or a JSONL export, and give the fight's id."""
        return self._shelf.add(Source("<text>", text.removeprefix("\ufeff"))).fight

    def state(self, viewer: str | None = None) -> dict[str, Any]:
        """Give the data of `sandlog state --json`."""
        state: dict[str, Any] = msgspec.to_builtins(self._shelf.read().view(viewer).state())
        return state

    def report(self, format: Literal["text", "markdown"] = "text") -> str:
        return self._shelf.read().report(format)
