"""A combatant's numbers as they count: with the house's defaults, and what wounds take off."""

from sandlog.kit import Tally, Term, folded, spaced, tally
from sandlog.projections.games.dying_sun.state import State
from . import rules
from .turn import acting

IN_PLAY = ("attack", "int", "morale", "defense", "shield", "parry", "dodge", "armor", "move")
"""The numbers of the sheet that a roll or a move reads."""


def wound_terms(state: State, who: str, stat: str, what: str, sign: int = 1) -> list[Term]:
    """Give what wounds do to a stat. `sign` is −1 where the stat is taken off another's roll."""
    if state.house.wound_penalties == "noted":
        return []
    return [
        rules.WOUND_PENALTIES.term(
            sign * amount,
            f"{what} for the {spaced(injury.wound.location)} wound",
            injury.entry,
            *state.house.source("wound-penalties"),
        )
        for injury in acting(state, who).injuries
        for named, amount in injury.wound.penalties.items()
        if folded(named) == stat
    ]


def given(state: State, who: str, stat: str) -> tuple[int, tuple[int, ...]]:
    """Give someone's `move` or `dodge`, and the entries that it comes from."""
    fighter, house = state.fighters[who], state.house
    if fighter.follows_house(stat):
        return house.default_of(stat), (fighter.source(stat), *house.source(f"default-{stat}"))
    return getattr(fighter.sheet, stat), (fighter.source(stat),)


def full_move(state: State, who: str) -> Tally:
    amount, entries = given(state, who, "move")
    move = tally(
        rules.MOVE.term(amount, "move", *entries), *wound_terms(state, who, "move", "move")
    )
    return rules.WOUND_PENALTIES.at_least(0, move)
