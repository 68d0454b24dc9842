"""Outflank: a maneuver that ends in a free attack, by one side or the other."""

from collections.abc import Iterator

from sandlog.events.games.sky_and_sea import ManeuverDeclared, Outcome
from sandlog.kit import Action, Breach, Event, Fight, Signed, Tally, Who, tally
from sandlog.projections.games.sky_and_sea.state import State
from . import rules, turn
from .attacks import declare
from .stats import lose, stat


class Outflank(Action[State], frozen=True, tag="outflank"):
    """Spend 1 Awareness to try for a free attack with Agility added, at the risk of taking one."""

    words = ("who", "target")

    who: Who
    target: Who
    mod: Signed = 0

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        state, who, target = fight.game, self.who, self.target
        yield from turn.may_strike(state, who, target)
        yield from turn.is_free(state, who, "outflank")
        yield from turn.within_reach(state, who, target)
        if state.sheet(who).awareness == 0:
            message = f"{who} has no Awareness to spend."
            yield rules.NO_AWARENESS.broken(message, f"Get some back: recover {who} awareness")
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
        yield lose(state, who, "awareness", 1, rules.NO_AWARENESS, "spent to outflank", seq)
        yield from turn.expose(fight, who)

    def _awareness_to_beat(self, state: State) -> Tally:
        real = stat(state, self.target, "awareness", rules.OPPOSED)
        if not state.hidden(self.who, self.target):
            return tally(real)
        hid = state.fighters[self.who].source("hidden_from")
        return tally(real, rules.UNAWARE.term(-real.amount, f"unaware of {self.who}", hid))


def sequel(fight: Fight[State], outflank: ManeuverDeclared, outcome: Outcome) -> Iterator[Event]:
    action, who, foe = outflank.action, outflank.who, outflank.foe
    free = rules.OUTFLANK.cause(action, fight.head)
    if outcome == "success":
        yield from declare(fight, action, who, foe, "flanking", free=free)
    elif fight.game.fighters[who].active:  # A ruling can let someone who is out outflank.
        yield from declare(fight, action, foe, who, "provoked", free=free)
