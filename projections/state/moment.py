"""An event as somebody sees it."""

from typing import Any, Generic

from sandlog.events.base import Data, Event
from sandlog.events.entry import Entry
from sandlog.projections.state.fight import Fight, S


class Viewer(Data, frozen=True):
    """The combatants through whose `eyes` a view is. A spectator has none; the referee has None."""

    eyes: tuple[str, ...] | None = None
    latest: Fight[Any] | None = None
    """For a card or a summary: the fight as it stands, which an earlier one must not give away."""

    def knows(self, fight: Fight[Any], *others: str) -> bool:
        """Say whether the viewer may see the numbers of all these combatants."""
        if self.eyes is None:
            return True
        sides = {fight.roster[who].side for who in self.eyes if who in fight.roster}
        return bool(sides) and all(fight.roster[other].side in sides for other in others)

    def plays(self, who: str) -> bool:
        return who in (self.eyes or ())


REFEREE = Viewer()


class Moment(Data, Generic[S], frozen=True):
    """One event, with the fight just before it and just after."""

    entry: Entry
    event: Event
    before: Fight[S]
    after: Fight[S]
    viewer: Viewer = REFEREE

    def name(self, who: str) -> str:
        return self.after.name(who)

    def shows(self, *who: str) -> bool:
        return self.viewer.knows(self.after, *who)
