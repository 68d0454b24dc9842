"""Lines from a pipe, or from a terminal that cannot be drawn on."""

import io
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from getpass import getpass

from sandlog.cli.prompt.repl import Repl
from sandlog.cli.render.output import warn
from sandlog.commands.notation.source import read_lines


class Plain:
    def __init__(self) -> None:
        self.attended = sys.stdin.isatty()
        self._lines = 0
        self._ahead: deque[str] = deque()
        self._warned = False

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
        self._lines += 1
        if not self._ahead:
            if not (read := read_lines(sys.stdin.buffer, self._lines)):
                raise EOFError
            if read.warning and not self._warned:
                self._warned = True
                warn([read.warning])
            self._ahead.extend(line.rstrip("\n") for line in io.StringIO(read.text, newline=None))
        return self._ahead.popleft() if self._ahead else ""

    def remember(self, line: str) -> None:
        """There is no history to keep it in."""

    def lent(self) -> AbstractContextManager[None]:
        return nullcontext()
