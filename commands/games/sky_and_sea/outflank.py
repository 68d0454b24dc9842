"""Outflank: a maneuver that ends in a free attack, by one side or the other."""

from collections.abc import Iterator

from sandlog.events.games.sky_and_sea import ManeuverDeclared, Outcome
from sandlog.kit import Action, Breach, Event, Fight, Signed, Tally, Who, tally
from sandlog.projections.games.sky_and_sea.state import State
from . import rules, turn
from .attacks import declare
from .stats import pay, stat


class Outflank(Action[State], frozen=True, tag="outflank"):
    """Try for a free attack with Agility added, at the risk of taking one."""

    words = ("who", "target")
    rolls = has_odds = True

    who: Who
    target: Who
    mod: Signed = 0

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        state, who, target = fight.game, self.who, self.target
        yield from turn.may_strike(state, who, target)
        yield from turn.is_free(state, who, "outflank")
        yield from turn.within_reach(state, who, target)
        yield from self._can_afford(state)
        if state.sheet(target).threshold and state.hidden(target, who):
            yield rules.THRESHOLD.broken(f"{target} cannot be outflanked.")
        elif state.sheet(target).threshold:
            message = f"{target} occupies a threshold."
            yield rules.THRESHOLD.broken(message, f"Attack head on: attack {who} {target}")

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        state, seq, who = fight.game, fight.head, self.who
        to_beat, cause = self._awareness_to_beat(state), rules.OUTFLANK.cause(seq)
        yield from turn.take_action(fight, who, strike=True)
        yield ManeuverDeclared(seq, who, "outflank", self.target, to_beat, cause, mod=self.mod)
        why = "spent to outflank"
        yield from pay(state, who, "awareness", "outflank-cost", rules.NO_AWARENESS, why, seq)
        yield from turn.expose(fight, who)

    def _can_afford(self, state: State) -> Iterator[Breach]:
        who, fighter, cost = self.who, state.fighters[self.who], state.house.outflank_cost
        if (awareness := fighter.sheet.awareness) >= cost:
            return
        message = f"{who} has no Awareness to spend."
        if awareness:
            message = f"{who} has only {awareness} Awareness, and needs {cost}."
        hint = f"Get some back: recover {who} awareness"
        if fighter.first_sheet.awareness < cost:  # No recovering would be enough.
            hint = f"Attack head on: attack {who} {self.target}"
        yield rules.NO_AWARENESS.broken(message, hint)

    def _awareness_to_beat(self, state: State) -> Tally:
        real = stat(state, self.target, "awareness", rules.OPPOSED)
        if not state.hidden(self.who, self.target):
            return tally(real)
        hid = state.fighters[self.who].source("hidden_from")
        lapse = max(0, real.amount - state.house.unaware_awareness)
        entries = hid, *state.house.source("unaware-awareness")
        return tally(real, rules.UNAWARE.term(-lapse, f"unaware of {self.who}", *entries))


def after_outflank(
    fight: Fight[State], outflank: ManeuverDeclared, outcome: Outcome
) -> Iterator[Event]:
    action, who, foe = outflank.action, outflank.who, outflank.foe
    free = rules.OUTFLANK.cause(action, fight.head)
    if outcome == "success":
        yield from declare(fight, action, who, foe, "flanking", free=free)
    elif fight.game.fighters[who].active:  # A ruling can let the out or the fled outflank.
        yield from declare(fight, action, foe, who, "provoked", free=free)
