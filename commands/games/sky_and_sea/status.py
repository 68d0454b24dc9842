"""Going out, fleeing and coming back, and what each puts an end to."""

from collections.abc import Iterator

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Breach, CombatantAction, Event
from sandlog.projections.games.sky_and_sea.state import Fight, Fighter, State
from sandlog.projections.games.sky_and_sea.stats import STATUSES
from . import rules, turn

_RULE_OF = {"out": rules.UNABLE, "fled": rules.FLEE}
"""The rule by which a combatant gets each inactive status, and loses it again."""


def change_status(state: State, was: Fighter, status: e.Status, seq: int) -> Iterator[Event]:
    """Apply the referee's change of status, which may come while a roll is owed."""
    if status == "active":
        comes_back = e.Returned if was.withdrawn else e.Revived
        yield comes_back(was.who, _RULE_OF[was.status].cause(seq))
    else:
        yield from take_out(state, was.who, status, seq)
        yield from _abandon(state, was.who, seq)


def take_out(state: State, who: str, status: e.Status, seq: int) -> Iterator[Event]:
    """Give an inactive status, which ends evading, hiding and observing."""
    fighter, cause = state.fighters[who], rules.UNABLE.cause(seq)
    yield STATUSES[status].event(who, _RULE_OF[status].cause(seq))
    if fighter.evading:
        yield e.EvadeEnded(who, cause)
    if fighter.hidden_from:
        yield e.HidingEnded(who, cause)
    for hider in state.fighters:
        if state.hidden(hider, who):
            yield e.ObserverLost(hider, who, cause)


def _abandon(state: State, who: str, seq: int) -> Iterator[Event]:
    """Call off an attack or a maneuver that cannot go on without this combatant."""
    cause = rules.UNABLE.cause(seq)
    if (attack := state.attack) and who in (attack.attacker, attack.target):
        yield e.Abandoned(attack.action, attack.attacker, cause)
    if state.maneuver:
        declared = state.maneuver.declared
        if who == declared.who or (who == declared.foe and declared.kind == "outflank"):
            yield e.Abandoned(declared.action, declared.who, cause)


class Flee(CombatantAction[State], frozen=True, tag="flee"):
    """Leave the fight, from any span and with no roll."""

    yields_prefix = True

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        state, who = fight.game, self.who
        if state.fighters[who].on_field:
            yield from turn.may_act(state, who)
            yield from turn.is_free(state, who, "flee")
        else:
            message = f"{turn.tell_status(state, who)} already."
            yield rules.UNABLE.broken(message, turn.to_bring_back(state, who), firm=True)

    def events(self, fight: Fight) -> Iterator[Event]:
        yield from turn.take_action(fight, self.who)
        yield from take_out(fight.game, self.who, "fled", fight.head)


WAYS_OUT = (Flee,)
"""The verbs by which a combatant quits the fight."""
