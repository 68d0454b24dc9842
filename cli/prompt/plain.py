"""Lines from a pipe, or from a terminal that cannot be drawn on."""

import codecs
import sys
from collections.abc import Sequence
from getpass import getpass

from sandlog.cli.prompt.repl import Repl
from sandlog.events import limits

_MOST_BYTES = 5 * limits.LINE.most


class Plain:
    def __init__(self) -> None:
        self.attended = sys.stdin is not None and sys.stdin.isatty()
        self._lines = 0

    @property
    def place(self) -> str:
        return "" if self.attended else f"line {self._lines}"

    def line(self, repl: Repl) -> str:
        return self.ask("> ")

    def ask(self, question: str, choices: Sequence[str] = (), *, unseen: bool = False) -> str:
        if self.attended and unseen:
            return getpass(question)
        if self.attended:
            print(question, end="", file=sys.stderr, flush=True)
        if sys.stdin is None or not (data := sys.stdin.buffer.readline(_MOST_BYTES)):
            raise EOFError
        # The rest of a line that is too long is read and let go. What was kept will be refused.
        rest = data
        while len(rest) == _MOST_BYTES and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(_MOST_BYTES)
        self._lines += 1
        return data.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape").rstrip("\r\n")

    def remember(self, line: str) -> None:
        """There is no history to keep it in."""
