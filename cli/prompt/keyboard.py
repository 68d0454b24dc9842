"""What the prompt needs of a terminal or a pipe."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from sandlog.cli.prompt.repl import Repl


class Keyboard(Protocol):
    """`line` and `ask` raise EOFError when there is no more to read."""

    attended: bool
    """Whether someone is there to read an error or a question before the next line is given."""

    @property
    def place(self) -> str: ...

    def line(self, repl: "Repl") -> str: ...

    def ask(self, question: str, choices: Sequence[str] = (), *, unseen: bool = False) -> str: ...

    def remember(self, line: str) -> None: ...

    def lent(self) -> AbstractContextManager[None]:
        """Let a command use the terminal as it would from a shell."""


def agrees(keyboard: Keyboard, question: str, *, default: bool) -> bool:
    answer = keyboard.ask(f"{question} [{'Y/n' if default else 'y/N'}] ").strip().lower()
    return answer in ("y", "yes") if answer else default
