"""Warnings about a line that is allowed, but may not do what the referee expects."""

from collections.abc import Iterator

from sandlog.kit import Command, Fight, folded, listed
from sandlog.projections.games.virtual_illusions.state import State
from .areas import Move


def advise(fight: Fight[State], command: Command) -> Iterator[str]:
    if isinstance(command, Move):
        yield from _name_cut_short(fight, command)
    cap = fight.game.house.advantage_cap
    if cap is not None and fight.head in fight.game.house.source("advantage-cap"):
        over = [
            who
            for who, fighter in fight.game.fighters.items()
            if any(bonus.amount > cap for bonus in fighter.advantage.values())
        ]
        if over:
            yield f"The cap of {cap} is below the Advantage of {listed(over)}, which stays."


def _name_cut_short(fight: Fight[State], move: Move) -> Iterator[str]:
    """Any word can be a new area, so the start of a name is not taken for that name."""
    areas = {who: each.area for who, each in fight.game.fighters.items() if who != move.who}
    if move.to not in areas.values():
        names = (name for pair in areas.items() for name in pair)
        if meant := next((n for n in names if folded(n).startswith(folded(move.to))), None):
            yield f"{move.who} is now alone in an area called {move.to}. Did you mean to={meant}?"
