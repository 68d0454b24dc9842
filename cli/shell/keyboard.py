"""Reading lines and answers from a terminal or a pipe."""

import io
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from getpass import getpass

from sandlog.cli.render.output import warn
from sandlog.commands.notation.source import read_lines
from sandlog.events.asks import Pick
from sandlog.projections.text.english import listed


class Keyboard:
    """Input without line editing: a pipe, or a dumb terminal. `ask` raises EOFError at its end."""

    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty()
        """Whether a person is typing, and so can react to an error or a question."""
        self._lines = 0
        self._ahead: deque[str] = deque()
        self._warned = False

    @property
    def place(self) -> str:
        return "" if self.interactive else f"line {self._lines}"

    def ask(self, question: str, choices: Sequence[str] = (), *, unseen: bool = False) -> str:
        if self.interactive and unseen:
            return getpass(question)
        if self.interactive:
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
        """Plain input keeps no history."""

    def released(self) -> AbstractContextManager[None]:
        """Restore the terminal's normal mode while a subcommand runs."""
        return nullcontext()


def confirm(keyboard: Keyboard, question: str, *, default: bool) -> bool:
    answer = keyboard.ask(f"{question} [{'Y/n' if default else 'y/N'}] ").strip().lower()
    return answer in ("y", "yes") if answer else default


def ask_for_pick(keyboard: Keyboard, pick: Pick) -> str:
    question = f"{pick.slot.who}, pick {listed(pick.options, 'or')} (unseen): "
    return keyboard.ask(question, unseen=True).strip()
