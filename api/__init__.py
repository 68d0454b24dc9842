"""An event-sourced combat log and replay engine for tabletop role-playing games.

What is named here, and in `sandlog.kit`, is the public face. Every other module may change.
"""

from typing import TYPE_CHECKING

from sandlog.commands.rules.rule import Refusal
from sandlog.events.errors import (
    CheckFailed,
    InputError,
    SandlogError,
    SandlogWarning,
    StorageError,
)

if TYPE_CHECKING:
    from sandlog.logbook import Logbook

__version__ = "0.1.0"

__all__ = [
    "CheckFailed",
    "InputError",
    "Logbook",
    "Refusal",
    "SandlogError",
    "SandlogWarning",
    "StorageError",
]


def __getattr__(name: str) -> "type[Logbook]":
    """Leave the engine unloaded until it is wanted, because every command passes through here."""
    if name != "Logbook":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from sandlog.logbook import Logbook

    return Logbook
