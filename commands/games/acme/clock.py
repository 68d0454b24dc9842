"""Join Battle, the tick clock, and the first ticks of latecomers."""

from collections.abc import Iterator
from functools import partial
from math import inf

from msgspec.structs import replace

from sandlog.events.games import acme as e
from sandlog.kit import Action, Breach, Changes, Event, Rule, Slot, Step, Tally, Term, tally
from sandlog.projections.games.acme.settings import HouseRules
from sandlog.projections.games.acme.state import Fight, State, Tick
from sandlog.projections.games.acme.stats import named
from . import defense, pools, rules
from .turn import after_speed, battle_first, now, what_now


class Battle(Action[State], frozen=True, tag="battle"):
    """Join Battle: everyone with no tick yet rolls Wits + Awareness for their first."""

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        if fight.game.battle:
            message = f"Battle was joined in #{fight.game.battle}."
            hint = partial(what_now, fight) if fight.game.clock else ""
            yield rules.IN_BATTLE.broken(message, hint, firm=True)

    def events(self, fight: Fight) -> Iterator[Event]:
        yield e.BattleCalled()
        for who in fight.game.active():
            if fight.game.fighters[who].next_tick is None:
                slot = Slot(who, fight.head, "join-battle")
                yield pools.trait_pool(fight, slot, rules.BATTLE_FIRST, ("wits", "awareness"))

    def caption(self, fight: Fight) -> str | None:
        return "Join Battle"


class Next(Action[State], frozen=True, tag="next"):
    """Go to the next tick on which someone acts, a move lands, or an aimer may attack."""

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        yield from battle_first(fight.game)
        if due := [who for who in fight.game.due() if not fight.game.is_barred(who, "all")]:
            message = f"{named(due)} {'has' if len(due) == 1 else 'have'} yet to act on this tick."
            yield rules.MUST_ACT.broken(message, lambda: what_now(fight))

    def events(self, fight: Fight) -> Iterator[Event]:
        state, current = fight.game, now(fight.game)
        ahead = list(_upcoming_ticks(state, current.amount))
        for who in state.due() if state.effect_table.borne else ():
            if state.is_barred(who, "all"):
                wait = after_speed(fight, state.house_of(who).cited("guard-speed"))
                ahead.append(rules.MUST_ACT.term(wait.total, f"{who}'s next tick", fight.head))
                yield e.Scheduled(who, wait)
        if ahead:
            tick = tally(min(ahead, key=lambda term: term.amount))
        else:
            tick = tally(current, rules.MUST_ACT.term(1, "with nothing ahead", fight.head))
        yield e.ClockMoved(tick)
        yield from defense.expired_penalties(state, tick.total)

    def caption(self, fight: Fight) -> str | None:
        return "Next tick"


def later_ticks(fight: Fight) -> Iterator[list[Next]]:
    """Offer runs of `next`, since an Aim can stop the clock on each tick before anyone is due."""
    most = fight.game.house.aim_speed if fight.game.early_aimers(ticks_on=1) else 1
    return ([Next()] * steps for steps in range(1, most + 1))


def dropped_openings(state: State) -> Iterator[Event]:
    for slot in state.pools:
        if (fighter := state.fighters[slot.who]).next_tick:
            yield e.OpeningDropped(slot, rules.POSTED.cause(fighter.next_tick.entry))
        elif not fighter.active and state.house.fallen_roll == "dropped":
            yield e.OpeningDropped(slot, rules.UNABLE.cause(fighter.source("status")))


def start(state: State) -> Iterator[Event]:
    """Give everyone a first tick, now that Join Battle is rolled, and start the clock."""
    posted = (
        rules.POSTED.term(tick.number, f"{who}'s tick", tick.entry)
        for who, fighter in state.fighters.items()
        if fighter.active and (tick := fighter.next_tick)
    )
    firsts = sorted(posted, key=lambda term: term.amount)[:1]
    earliest, counts = tuple(firsts), state.counts()
    best = max(counts, key=lambda each: each.successes.total).successes if counts else Tally(())
    for count in counts:
        wait, who = _ticks_behind(state.house, rules.BATTLE_FIRST, count, best), count.slot.who
        yield e.Scheduled(who, own := Tally((*earliest, *wait.terms)))
        firsts.append(rules.BATTLE_FIRST.term(own.total, f"{who}'s first tick", *own.entries))
    nobody = rules.BATTLE_FIRST.term(0, "with nobody to act")
    yield e.BattleJoined(tally(min(firsts, key=lambda term: term.amount, default=nobody)))


def check_next_tick(fight: Fight, who: str, changes: Changes) -> Iterator[Breach]:
    clock, tick = fight.game.clock, changes.get("next-tick")
    if clock and tick is not None and tick < clock.number:
        message = f"This is tick {clock.number}, so tick {tick} has passed."
        yield rules.POSTED.broken(message, f"For {who} to act now, give next-tick={clock.number}.")


def end_penalties(fight: Fight, who: str, changes: Changes) -> Iterator[Event]:
    """End the DV penalties of someone whom a `set` gives the current tick."""
    clock = fight.game.clock
    if clock and changes.get("next-tick") == clock.number:
        fighter = replace(fight.game.fighters[who], next_tick=Tick(clock.number, fight.head))
        state = replace(fight.game, fighters={who: fighter})
        yield from defense.expired_penalties(state, clock.number)


def _ticks_behind(
    house: HouseRules, rule: Rule, count: e.SuccessesCounted, best: Tally, *sources: int
) -> Tally:
    """Give the ticks that a Join Battle roll leaves someone to wait."""
    own, latest, cited = count.successes, house.latest_start, house.source("latest-start")
    if count.botch:
        return tally(rule.term(latest, "for a botch", *own.entries, *sources, *cited))
    behind = tally(
        rule.term(best.total, "for the best roll", *best.entries, *sources),
        rule.term(-own.total, f"for {count.slot.who}", *own.entries, *sources),
    )
    return rule.at_most(latest, behind, "", *cited)


def schedule_overdue(fight: Fight) -> Iterator[Event]:
    """Give a tick to each active combatant who has none, or whose tick the clock has passed."""
    state = fight.game
    if state.clock is None:
        return
    for who, fighter in state.fighters.items():
        if fighter.next_tick is None:
            if fighter.active:
                yield from _schedule_latecomer(fight, who)
        elif fighter.next_tick.number < state.clock.number and fighter.active:
            entries = fighter.next_tick.entry, state.clock.entry
            current = rules.PASSED_TICK.term(state.clock.number, "the current tick", *entries)
            yield e.Scheduled(who, tally(current))


def _upcoming_ticks(state: State, after: float) -> Iterator[Term]:
    """Give reasons to stop the clock after a tick, without some that cannot be the soonest."""
    soonest = inf
    for move in state.moves.values():
        if after < move.lands < soonest:
            soonest = move.lands
            yield rules.LANDING.term(soonest, f"when {move.declared.who}'s move lands", move.action)
    for who, fighter in state.fighters.items():
        if (tick := fighter.next_tick) and after < tick.number < soonest and fighter.active:
            soonest = tick.number
            yield rules.MUST_ACT.term(tick.number, f"{who}'s next tick", tick.entry)
    for who in state.early_aimers(ticks_on=1) if state.house.aiming_ticks == "stop" else ():
        entries = state.fighters[who].next_tick, state.clock
        cited = (*(each.entry for each in entries if each), *state.house.source("aiming-ticks"))
        yield rules.MUST_ACT.term(after + 1, f"when {who} may attack", *cited)


def _schedule_latecomer(fight: Fight, who: str) -> Iterator[Event]:
    """Give a tick, or the pool to roll for one, to someone active who has no tick."""
    state, fighter = fight.game, fight.game.fighters[who]
    house, gathered = state.house, state.late_pools.get(who)
    entries = fighter.source("status"), *house.source("latecomer")
    if (ticks := house.latecomer_wait) is not None:
        late = rules.LATECOMER.term(ticks, "for coming late", *entries)
        yield e.Scheduled(who, tally(now(state), late))
    elif gathered is None or fighter.touched == fight.head:
        # The pool is gathered again after a `set`, which is how a script gives old wounds.
        slot = Slot(who, fight.head, "join-battle")
        pool = pools.trait_pool(fight, slot, rules.LATECOMER, ("wits", "awareness"))
        if gathered is None or gathered.pool.total != pool.pool.total:
            yield pool


def latecomer_rolls(fight: Fight) -> Iterator[Step]:
    """Ask each latecomer who is still active for their roll, and give a tick for each answer."""
    state = fight.game
    for who, gathered in state.late_pools.items():
        if state.fighters[who].active:
            ask = pools.roll_for(state.house, gathered.slot, gathered.pool)
            if thrown := fight.thrown(ask):
                count = pools.count(state, gathered.slot, thrown)
                yield [count, e.Scheduled(who, tally(now(state), *_wait(state, count).terms))]
            else:
                yield ask


def _wait(state: State, count: e.SuccessesCounted) -> Tally:
    rule, cited = rules.LATECOMER, state.house.source("latecomer")
    best = state.best_opening or tally(rule.term(0, "with no opening roll"))
    return rule.at_least(0, _ticks_behind(state.house, rule, count, best, *cited))
