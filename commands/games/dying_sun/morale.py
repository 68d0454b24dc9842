"""A Morale throw that the referee calls for."""

from collections.abc import Iterator

from sandlog.events.games.dying_sun import ThrowCalled
from sandlog.kit import Action, Breach, Event, Fight, Who
from sandlog.projections.games.dying_sun.state import State
from . import rules


class Morale(Action[State], frozen=True, tag="morale"):
    """Have an NPC make a Morale throw, in any phase. One who fails is routed."""

    words = ("who",)
    referee_only = True
    rolls = True
    interrupts = True
    yields_prefix = True

    who: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        fighter = fight.game.fighters[self.who]
        if not fighter.active:
            state = "has fled" if fighter.status == "fled" else f"is {fighter.status}"
            hint = "`sandlog state` shows who is left."
            yield rules.MORALE.broken(f"{self.who} {state}.", hint, firm=True)
        elif not fighter.sheet.npc:
            hint = f'For a roll that changes nothing: throw {self.who} 2d6 "WHY"'
            yield rules.MORALE.broken(f"{self.who} is a player character.", hint)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield ThrowCalled(fight.head, self.who, "morale", rules.MORALE.cause(fight.head))
