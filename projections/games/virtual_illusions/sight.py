"""Which numbers of a check a viewer may see."""

from typing import NamedTuple

from sandlog.events.games.virtual_illusions import AttackResolved, TryResolved
from sandlog.kit import Fight, Viewer
from .state import State


class Sight(NamedTuple):
    total: bool
    difficulty: bool

    @property
    def outcome(self) -> bool:
        """With either of the other two, the outcome would give away the third."""
        return self.total and self.difficulty


def sight_of(fight: Fight[State], viewer: Viewer, check: AttackResolved | TryResolved) -> Sight:
    """A difficulty is the higher of two numbers, so it says something of the owners of both."""
    if isinstance(check, AttackResolved):
        actor, owners = check.attacker, [check.target, check.blocker]
    else:
        actor, owners = check.who, [check.against, check.blocker]
    hinderers = [who for who in owners if who] or [actor]
    return Sight(viewer.knows(fight, actor), viewer.knows(fight, *hinderers))
