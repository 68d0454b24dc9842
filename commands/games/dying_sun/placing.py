"""Giving a place to those who have none, such as a party that comes from another fight."""

from collections.abc import Iterator

from sandlog.events.games.dying_sun import Placed
from sandlog.kit import Action, Breach, Event, Fight, Who, listed
from sandlog.projections.games.dying_sun.state import State
from sandlog.projections.games.dying_sun.stats import POINT
from . import rules
from .value_types import Place


class PlaceOnField(Action[State], frozen=True, tag="place"):
    """Put on the field some who have no place yet or, with no names, all of them."""

    words = ("names",)
    setup = introduced = True
    interrupts = True
    yields_prefix = True
    labels = {"at": "Place, in feet"}

    at: Place
    names: tuple[Who, ...] = ()

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        if placed := [who for who in self.names if fight.game.place(who)]:
            yield rules.PLACED.broken(
                f"{listed(placed)} {'has' if len(placed) == 1 else 'have'} a place already.",
                f"In Movement: move {placed[0]} to={POINT.write(self.at)}",
            )
        elif not self._who(fight.game):
            hint = "`sandlog state` shows where each one is."
            yield rules.PLACED.broken("Nobody is without a place.", hint, firm=True)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield Placed(self._who(fight.game), self.at, rules.PLACED.cause(fight.head))

    def _who(self, state: State) -> tuple[str, ...]:
        placeless = (who for who in state.fighters if not state.place(who))
        return tuple(dict.fromkeys(self.names or placeless))
