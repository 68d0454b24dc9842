"""Warnings about a line that is allowed, but may not do what the referee expects."""

from collections.abc import Iterator

from sandlog.kit import Command, Fight
from sandlog.projections.games.acme.state import State, levels_of
from sandlog.projections.games.acme.words import levels, named
from .actions import Roam
from .wounds import mismatch


def advise(fight: Fight[State], command: Command) -> Iterator[str]:
    yield from _of_tracks(fight, command)
    if getattr(command, "rested", False) and (
        wounded := [who for who, each in fight.game.fighters.items() if each.hurt]
    ):
        yield f"Rest heals no health levels here. {named(wounded)} will need: heal WHO N"
    if isinstance(command, Roam) and (others := fight.called(command.text)):
        yield f"That changes no range. To get nearer: close {command.who} {others[0]}"


def _of_tracks(fight: Fight[State], command: Command) -> Iterator[str]:
    """A new health track changes nobody's wounds or status, and a lone number is seldom one."""
    track: tuple[int, ...] = tuple(getattr(command, "values", {}).get("health") or ())
    if len(track) == 1 and track[0] > 1:
        yield (
            f"health={track[0]} is a penalty of {track[0]}, with only {levels(levels_of(track))}. "
            "For more levels, give the penalty after each: health=0,1,1,2"
        )
    if fight.head in fight.game.house.source("health"):
        for who, fighter in fight.game.fighters.items():
            if fighter.hurt and fighter.sheet.health is None:
                yield from mismatch(fight.game, who)
