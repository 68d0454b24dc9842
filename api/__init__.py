"""An event-sourced combat log and replay engine for tabletop role-playing games.

What is named here, and in `sandlog.kit`, is the public face. Every other module may change.
"""

from sandlog.commands.rule import Refusal
from sandlog.events.errors import CheckFailed, InputError, SandlogError, StorageError
from sandlog.logbook import Logbook

__version__ = "0.1.0"

__all__ = ["CheckFailed", "InputError", "Logbook", "Refusal", "SandlogError", "StorageError"]
