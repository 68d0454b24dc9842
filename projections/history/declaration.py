"""What an entry's line says, as data. The grammar reads it, so no projection takes a line apart."""

from sandlog.events.base import Data


class Declaration(Data, frozen=True):
    verb: str
    without_ruling: str
    without_options: str
    """The line up to its first `key=value`."""
    actors: tuple[str, ...] = ()
    """The combatants of its first word: who acts, joins or is changed."""
    target: str | None = None
    """The combatant of its second word."""
    named: frozenset[str] = frozenset()
    """Every combatant that it names."""
