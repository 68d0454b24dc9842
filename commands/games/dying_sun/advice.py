"""Warnings about a line that is allowed, but may not do what the referee expects."""

from collections.abc import Iterator

from sandlog.events.games.dying_sun import USUAL
from sandlog.kit import Command, Set, folded, listed
from sandlog.projections.games.dying_sun.state import Fight
from sandlog.projections.games.dying_sun.stats import hit_points
from .attacks import Attack, Cast, Shoot
from .wounds import status_at
from .wounds_table import IN_PLAY, Scar, WoundRow, penalties_in


def advise(fight: Fight, command: Command) -> Iterator[str]:
    state = fight.game
    if isinstance(command, WoundRow | Scar):
        named = [stat for stat in map(folded, penalties_in(command.values)) if stat in IN_PLAY]
        if named and state.house.wound_penalties == "noted":
            yield (
                f"A penalty to {listed(named, 'or')} is only noted, and changes no roll or move. "
                "To make it count: house wound-penalties=applied"
            )
    elif isinstance(command, Set):
        fighter = state.fighters[command.who]
        if fighter.source("hp") == fight.head and fighter.sheet.hp > fighter.max_hp:
            yield (
                f"{command.who} has {hit_points(fighter.sheet.hp)}, but healing and rest go only "
                f"up to {fighter.max_hp}. To raise that too: "
                f'set {command.who} max-hp={fighter.sheet.hp} ruling="WHY"'
            )
    elif isinstance(command, Attack | Shoot | Cast):
        if "routed" in state.fighters[command.who].conditions:
            yield (
                f"{command.who} is routed, and attacks all the same. "
                f"To run instead, undo and then, in Movement: flee {command.who}"
            )
    elif fight.head > 1:  # Settings that the opening line copies change nobody yet.
        yield from _new_defaults(fight)
        yield from _new_thresholds(fight)


def _new_thresholds(fight: Fight) -> Iterator[str]:
    """A new threshold decides the next loss of hit points, and changes no status by itself."""
    for who, fighter in fight.game.fighters.items():
        house, hp, npc = fight.game.house_of(who), fighter.sheet.hp, fighter.sheet.npc
        keys = ("npc-dead-at",) if npc else ("down-at", "dead-at")
        expected = status_at(house, hp, npc=npc)
        if fight.head in house.source(*keys) and not fighter.gone and fighter.status != expected:
            yield (
                f"{who} has {hit_points(hp)}, but is still {fighter.status}. "
                f'To change that: set {who} status={expected} ruling="WHY"'
            )


def _new_defaults(fight: Fight) -> Iterator[str]:
    """Warn of the combatants whose `move` or `dodge` a new default changes."""
    house = fight.game.house
    for stat, usual in USUAL.items():
        if fight.head in house.source(f"default-{stat}") and house.default_of(stat) != usual:
            fighters = fight.game.fighters.values()
            if names := [each.who for each in fighters if each.follows_house(stat)]:
                yield (
                    f"That makes {stat}={house.default_of(stat)} for {listed(names)}. "
                    f'To give one another number: set {names[0]} {stat}=N ruling="WHY"'
                )
