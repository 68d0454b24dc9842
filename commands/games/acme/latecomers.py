"""The first tick of someone who missed Join Battle."""

from collections.abc import Iterator

from sandlog.events.games import acme as e
from sandlog.kit import Event, Fight, Slot, Step, Tally, tally
from sandlog.projections.games.acme.settings import SIX
from sandlog.projections.games.acme.state import State
from . import pools, rules
from .turn import now, ticks_behind


def schedule_latecomer(fight: Fight[State], who: str) -> Iterator[Event]:
    """Give a tick, or the pool to roll for one, to someone active who has no tick."""
    state, fighter = fight.game, fight.game.fighters[who]
    house, gathered = state.house, state.late_pools.get(who)
    entries = fighter.source("status"), *house.source("latecomer")
    if house.latecomer != "rolled":
        ticks = SIX if house.latecomer == "six" else house.latecomer
        late = rules.LATECOMER.term(ticks, "for coming late", *entries)
        yield e.Scheduled(who, tally(now(state), late))
    elif gathered is None or fighter.touched == fight.head:
        # The pool follows a `set`, for that is how a script gives a newcomer their old wounds.
        slot = Slot(who, fight.head, "join-battle")
        pool = pools.trait_pool(state, slot, rules.LATECOMER, ("wits", "awareness"))
        if gathered is None or gathered.pool.total != pool.pool.total:
            yield pool


def latecomer_rolls(fight: Fight[State]) -> Iterator[Step]:
    """Ask each latecomer who is still active for their roll, and give a tick for each answer."""
    state = fight.game
    for who, gathered in state.late_pools.items():
        if state.fighters[who].active:
            ask = pools.roll_for(state.house, gathered.slot, gathered.pool)
            if thrown := fight.thrown(ask):
                count = pools.count(state.house, gathered.slot, thrown)
                yield [count, e.Scheduled(who, tally(now(state), *_wait(state, count).terms))]
            else:
                yield ask


def _wait(state: State, count: e.SuccessesCounted) -> Tally:
    rule, cited = rules.LATECOMER, state.house.source("latecomer")
    best = state.best_opening or tally(rule.term(0, "with no opening roll"))
    return rule.at_least(0, ticks_behind(state.house, rule, count, best, *cited))
