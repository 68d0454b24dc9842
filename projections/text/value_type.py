"""How one kind of value is read from a line, and written back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .english import listed

COMBATANT = "combatant"


@dataclass(frozen=True)
class ValueType:
    """`kind` says what a word names, so that it can be given the spelling that it first had."""

    shape: str
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str
    kind: str | None = None
    choices: tuple[str, ...] = ()
    allowed: str = ""
    """What it takes, in words, where its choices or its shape do not say."""
    item: "ValueType | None" = None
    """The type of each part, if it is a list."""
    fewest: int = 1
    """How many parts a legal list has at least."""
    yields_prefix: bool = False
    """A prefix that its key shares goes to the other keys."""

    @property
    def range(self) -> str:
        return self.allowed or listed(self.choices, "or") or self.shape
