"""Probe, Feint and Smash, and the Advantage that comes of them."""

from collections.abc import Iterator
from typing import get_args

from msgspec import convert

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Decided, Event, Fight, Pick, Slot, Tally, Term, tally
from sandlog.projections.games.virtual_illusions.settings import HouseRules
from sandlog.projections.games.virtual_illusions.state import Fighter, Sourced, State
from . import rules

MANEUVERS = get_args(e.Maneuver)
BEATS: dict[e.Maneuver, e.Maneuver] = {"probe": "feint", "feint": "smash", "smash": "probe"}
EARNS: dict[e.Maneuver, e.Edge] = {"probe": "defense", "feint": "hit", "smash": "outcome"}


def picks_for(action: int, attack: e.AttackDeclared) -> tuple[Pick, Pick]:
    return (
        Pick(Slot(attack.attacker, action, "attack-maneuver", attack.target), MANEUVERS),
        Pick(Slot(attack.target, action, "defense-maneuver", attack.attacker), MANEUVERS),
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


def winning_bonus(house: HouseRules, maneuvers: e.ManeuversCompared, who: str) -> Term:
    amount = house.win_bonus if maneuvers.winner == who else 0
    entries = *maneuvers.cause.entries, *house.source("win-bonus")
    return rules.MANEUVER.term(amount, _pick_of(maneuvers, who).title(), *entries)


def advantage(fighter: Fighter, edge: e.Edge) -> Term:
    bonus = fighter.advantage.get(edge, Sourced())
    return rules.ADVANTAGE.term(bonus.amount, "Advantage", *bonus.entries)


def settle_advantage(
    fight: Fight[State], maneuvers: e.ManeuversCompared, attack: e.AttackResolved
) -> Iterator[Event]:
    """The winner spends Advantage, if the table plays so, and then gains. Others lose it all."""
    house, picks = fight.game.house, maneuvers.cause.entries
    for who in (maneuvers.attacker, maneuvers.target):
        held = dict(fight.game.fighters[who].advantage)
        if who != maneuvers.winner:
            if held:
                yield e.AdvantageLost(who, rules.ADVANTAGE_LOST.cause(*picks))
            continue
        for edge in _counted(attack, who) if house.advantage == "spent" else ():
            if bonus := held.pop(edge, None):
                entries = *bonus.entries, fight.head, *house.source("advantage")
                yield e.AdvantageSpent(who, edge, rules.ADVANTAGE.cause(*entries))
        pick = _pick_of(maneuvers, who)
        gain = _gain(house, pick, picks, held.get(EARNS[pick], Sourced()))
        yield e.AdvantageGained(who, EARNS[pick], gain)


def _counted(attack: e.AttackResolved, who: str) -> tuple[e.Edge, ...]:
    """Outcome counts only on a hit, and defense only if no block took its place."""
    if who == attack.attacker:
        return ("hit", "outcome") if attack.result == "hit" else ("hit",)
    return ("defense",) if attack.counted == "defense" else ()


def _gain(house: HouseRules, pick: e.Maneuver, picks: tuple[int, ...], held: Sourced) -> Tally:
    amount, what = getattr(house, pick), f"{EARNS[pick]}, for winning with {pick.title()}"
    earned = rules.ADVANTAGE.term(amount, what, *picks, *house.source(pick))
    if (cap := house.advantage_cap) is None:
        return tally(earned)
    excess = min(amount, max(0, held.amount + amount - cap))
    entries = *held.entries, *house.source("advantage-cap")
    return tally(earned, rules.ADVANTAGE.term(-excess, f"over the cap of {cap}", *entries))


def _pick_of(maneuvers: e.ManeuversCompared, who: str) -> e.Maneuver:
    return maneuvers.attack if who == maneuvers.attacker else maneuvers.defense
