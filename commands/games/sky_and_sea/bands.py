"""The clock: three bands to a round."""

from collections.abc import Iterator, Mapping

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Action, Breach, Event, Fight
from sandlog.projections.games.sky_and_sea.state import BANDS, State
from . import rules
from .turn import close_opening, combat_is_on


class Next(Action[State], frozen=True, tag="next"):
    """Go on to the next band that has an active member."""

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from combat_is_on(fight.game, "There are no bands before combat.", firm=True)
        if not fight.game.active():
            yield rules.UNABLE.broken("Nobody is left to act.", "Close the fight: end", firm=True)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        bands = {who: fighter.band for who, fighter in fight.game.fighters.items()}
        yield from close_opening(fight)
        yield from begin_next_band(fight, bands)

    def caption(self, fight: Fight[State]) -> str | None:
        return "Next band"


def begin_next_band(fight: Fight[State], bands: Mapping[str, e.Band | None]) -> Iterator[Event]:
    state = fight.game
    manned = {bands[who] for who in state.active()}
    later = BANDS[BANDS.index(state.band) + 1 :] if state.band else ()
    ahead = [(state.round, band) for band in later] + [(state.round + 1, band) for band in BANDS]
    round_, band = next((each for each in ahead if each[1] in manned), ahead[0])
    yield e.BandBegan(round_, band, rules.TURN_ORDER.cause(fight.head))
    for who, fighter in state.fighters.items():
        if fighter.evading and bands[who] == band:
            yield e.EvadeEnded(who, rules.EVADE.cause(fighter.source("evading"), fight.head))


def unrolled_band(who: str, sheet: e.Sheet, *entries: int) -> e.BandAssigned:
    """Place someone who has made no initiative roll."""
    return e.BandAssigned(who, "last" if sheet.hero else "foes", rules.TURN_ORDER.cause(*entries))


def later_bands(fight: Fight[State]) -> Iterator[list[Next]]:
    state = fight.game
    manned = {state.fighters[who].band for who in state.active()}
    later = BANDS[BANDS.index(state.band) + 1 :] if state.band else ()
    return ([Next()] * steps for steps in range(1, len(manned.intersection(later)) + 1))
