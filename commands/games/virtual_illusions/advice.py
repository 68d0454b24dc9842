"""Warnings about a line that is allowed, but may not do what the referee expects."""

from collections.abc import Iterator

from sandlog.kit import Command, Fight, listed
from sandlog.projections.games.virtual_illusions.state import State


def advise(fight: Fight[State], _: Command) -> Iterator[str]:
    cap = fight.game.house.advantage_cap
    if cap is not None and fight.head in fight.game.house.source("advantage-cap"):
        over = [
            who
            for who, fighter in fight.game.fighters.items()
            if any(bonus.amount > cap for bonus in fighter.advantage.values())
        ]
        if over:
            yield f"The cap of {cap} is below the Advantage of {listed(over)}, which stays."
