"""Probe, Feint and Smash, and the Advantage that comes of them."""

from collections.abc import Iterator
from typing import get_args

from msgspec import convert

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Decided, Event, Fight, Pick, Slot, Term, tally
from sandlog.projections.games.virtual_illusions.state import Fighter, Sourced, State
from . import rules

WINNING_BONUS = 2
BEATS: dict[e.Maneuver, e.Maneuver] = {"probe": "feint", "feint": "smash", "smash": "probe"}
EARNS: dict[e.Maneuver, tuple[e.Edge, int]] = {
    "probe": ("defense", 1),
    "feint": ("hit", 1),
    "smash": ("outcome", 2),
}


def picks_for(action: int, attack: e.AttackDeclared) -> tuple[Pick, Pick]:
    options = get_args(e.Maneuver)
    return (
        Pick(Slot(attack.attacker, action, "attack-maneuver", attack.target), options),
        Pick(Slot(attack.target, action, "defense-maneuver", attack.attacker), options),
    )


def compare(
    action: int, attack: e.AttackDeclared, attacker: Decided, target: Decided
) -> e.ManeuversCompared:
    attacking: e.Maneuver = convert(attacker.option, e.Maneuver)
    defending: e.Maneuver = convert(target.option, e.Maneuver)
    winner = None
    if attacking != defending:
        winner = attack.attacker if BEATS[attacking] == defending else attack.target
    cause = rules.MANEUVER.cause(attacker.entry, target.entry)
    return e.ManeuversCompared(
        action, attack.attacker, attack.target, attacking, defending, winner, cause
    )


def winning_bonus(maneuvers: e.ManeuversCompared, who: str) -> Term:
    amount = WINNING_BONUS if maneuvers.winner == who else 0
    return rules.MANEUVER.term(amount, _pick_of(maneuvers, who).title(), *maneuvers.cause.entries)


def advantage(fighter: Fighter, edge: e.Edge) -> Term:
    bonus = fighter.advantage.get(edge, Sourced())
    return rules.ADVANTAGE.term(bonus.amount, "Advantage", *bonus.entries)


def settle_advantage(fight: Fight[State], maneuvers: e.ManeuversCompared) -> Iterator[Event]:
    """Using Advantage does not spend it: only a maneuver that fails to win takes it away."""
    picks = maneuvers.cause.entries
    for who in (maneuvers.attacker, maneuvers.target):
        if who == maneuvers.winner:
            pick = _pick_of(maneuvers, who)
            edge, amount = EARNS[pick]
            gain = rules.ADVANTAGE.term(amount, f"{edge}, for winning with {pick.title()}", *picks)
            yield e.AdvantageGained(who, edge, tally(gain))
        elif fight.game.fighters[who].advantage:
            yield e.AdvantageLost(who, rules.ADVANTAGE_LOST.cause(*picks))


def _pick_of(maneuvers: e.ManeuversCompared, who: str) -> e.Maneuver:
    return maneuvers.attack if who == maneuvers.attacker else maneuvers.defense
