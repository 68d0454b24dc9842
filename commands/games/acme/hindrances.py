"""The penalty that a Reposition puts on attacks: how it starts, wears off and ends."""

from collections.abc import Iterator

from sandlog.events.games.acme import Hindered, HindranceEnded, HindranceWorn, MoveResolved
from sandlog.kit import Event, Fight, Term, tally
from sandlog.projections.games.acme.state import State
from . import rules
from .pools import dots


def hinder(state: State, reposition: MoveResolved) -> Iterator[Event]:
    holder, action = reposition.who, reposition.action
    for old in state.hindrances.values():
        if old.holder == holder or state.band(holder, old.holder) == "melee":
            cause = rules.ONE_REPOSITION.cause(*old.entries, action)
            yield HindranceEnded(old.who, old.holder, cause)
    # One that wins a tie has no margin to hinder anyone with.
    if (margin := reposition.margin) and margin.total:
        penalty = rules.REPOSITION.term(margin.total, "margin", action, *margin.entries)
        actions = dots(state.fighters[holder], "wits", rules.REPOSITION)
        yield Hindered(holder, reposition.opposition, tally(penalty), tally(actions))


def hindrance_penalty(state: State, attacker: str, target: str) -> Iterator[Term]:
    if hindrance := state.hindrances.get((attacker, target)):
        yield rules.REPOSITION.term(-hindrance.penalty, "Reposition", *hindrance.entries)


def wear_hindrances(fight: Fight[State], who: str) -> Iterator[Event]:
    for each in fight.game.hindrances.values():
        if each.who == who:
            left = rules.REPOSITION.term(each.actions_left, "left", *each.entries, *each.worn_in)
            spent = rules.REPOSITION.term(-1, "this action", fight.head)
            yield HindranceWorn(who, each.holder, tally(left, spent))


def end_hindrances(state: State) -> Iterator[Event]:
    # The last action is still penalised, so a spent hindrance outlasts the attack's roll.
    rolling = state.attack is not None and state.attack.rolled is None
    for each in state.hindrances.values():
        if (gap := state.ranges.gap(each.who, each.holder)).band != "melee":
            cause = rules.PARTED.cause(*each.entries, *gap.entries)
            yield HindranceEnded(each.who, each.holder, cause)
        elif not each.actions_left and not rolling:
            cause = rules.REPOSITION.cause(*each.entries, *each.worn_in)
            yield HindranceEnded(each.who, each.holder, cause)
