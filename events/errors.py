"""Everything that can go wrong in a way that a user can mend."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import ClassVar


class SandlogError(Exception):
    """A failure with a message, a hint and, when it comes from a file, a place."""

    exit_status: ClassVar[int]

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.place = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class CheckFailed(SandlogError):
    """An assertion does not hold, or a log does not verify."""

    exit_status = 1


class InputError(SandlogError):
    """Input that cannot be read or understood."""

    exit_status = 2


class GameError(InputError):
    """A mistake in the code of a game, which its author can mend."""

    def __init__(self, message: str, remedy: str = "") -> None:
        super().__init__(message, f"This is a fault in the game's code. {remedy}".strip())


class StorageError(SandlogError):
    """A database that is busy, full, read-only or damaged."""

    exit_status = 3


class SandlogWarning(UserWarning):
    """What the command line would print as a warning."""


class GameFault(RuntimeWarning):
    """A game's code failed where play can go on without it."""


spelling = ContextVar[Callable[[str, str], str]](
    "spelling", default=lambda name, value: f"{name}={value}" if value else f"`{name}`"
)
"""How the face in use writes an option, given its name and perhaps a value."""


def option(name: str, value: object = "") -> str:
    """Name an option in a message, as whoever reads that would give it."""
    return spelling.get()(name, str(value))


@contextmanager
def located(place: str) -> Iterator[None]:
    """Give errors raised inside a place, unless they already have a nearer one."""
    try:
        yield
    except SandlogError as error:
        error.place = error.place or place
        raise
