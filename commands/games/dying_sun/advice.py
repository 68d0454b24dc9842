"""Warnings about a line that is allowed, but may not do what the referee expects."""

from collections.abc import Iterable, Iterator

from sandlog.events.games.dying_sun import USUAL
from sandlog.kit import Command, Fight, Join, folded, listed, nearest
from sandlog.projections.games.dying_sun.state import State
from sandlog.projections.games.dying_sun.summary import hit_points
from .attacks import Attack, Cast, Shoot
from .stats import IN_PLAY
from .wounds import status_at
from .wounds_table import Scar, WoundRow


def advise(fight: Fight[State], command: Command) -> Iterator[str]:
    state = fight.game
    if isinstance(command, WoundRow):
        yield from _idle_penalties(state, command.penalties)
        if not command.deadly and "dead" in map(folded, (command.location, *command.penalties)):
            yield (
                "Here dead is only a name, and the wound does not kill. "
                "For one that does: wound-row D,D LOCATION dead"
            )
    elif isinstance(command, Scar):
        yield from _idle_penalties(state, command.penalties)
    elif isinstance(command, Join):
        for who, fighter in state.fighters.items():
            yield from maximum_advice(state, who) if fighter.joined == fight.head else ()
    elif isinstance(command, Attack | Shoot | Cast):
        if "routed" in state.fighters[command.who].conditions:
            yield (
                f"{command.who} is routed, and attacks all the same. "
                f"To run instead, undo and then, in Movement: flee {command.who}"
            )
    elif fight.head > 1:  # Rules that an opening takes over are no change for anyone.
        yield from _new_defaults(fight)
        # A new threshold decides the next loss of hit points, and changes no status by itself.
        for who, fighter in state.fighters.items():
            keys = ("npc-dead-at",) if fighter.sheet.npc else ("down-at", "dead-at")
            if fight.head in state.house.source(*keys) and fighter.status != "dead":
                yield from status_advice(state, who)


def status_advice(state: State, who: str) -> Iterator[str]:
    """Warn if someone's status is not the one that goes with their hit points."""
    fighter = state.fighters[who]
    hp = fighter.sheet.hp
    expected = status_at(state.house, hp, npc=fighter.sheet.npc)
    if fighter.status not in (expected, "fled"):
        yield (
            f"{who} has {hit_points(hp)}, but is still {fighter.status}. "
            f'To change both: set {who} hp={hp} status={expected} ruling="WHY"'
        )


def maximum_advice(state: State, who: str) -> Iterator[str]:
    fighter = state.fighters[who]
    hp, most = fighter.sheet.hp, fighter.max_hp
    if hp > most:
        yield (
            f"{who} has {hit_points(hp)}, which is more than the maximum of {most}. "
            f'To make them agree: set {who} hp={most} ruling="WHY", or max-hp={hp}'
        )


def _new_defaults(fight: Fight[State]) -> Iterator[str]:
    """The log cannot tell a `move=40` that was typed from one that was left out."""
    house = fight.game.house
    for stat, usual in USUAL.items():
        if fight.head in house.source(f"default-{stat}") and house.default_of(stat) != usual:
            fighters = fight.game.fighters.values()
            if names := [each.who for each in fighters if each.follows_house(stat)]:
                yield (
                    f"That makes {stat}={house.default_of(stat)} for {listed(names)}. "
                    f'To keep one as before: set {names[0]} {stat}={usual} ruling="WHY"'
                )


def _idle_penalties(state: State, penalties: Iterable[str]) -> Iterator[str]:
    stats = [folded(stat) for stat in penalties]
    named = [stat for stat in stats if stat in IN_PLAY]
    if named and state.house.wound_penalties == "noted":
        yield (
            f"A penalty to {listed(named, 'or')} is only noted, and changes no roll or move. "
            "To make it count: house wound-penalties=applied"
        )
    for stat in stats:
        if stat not in IN_PLAY and (meant := nearest(stat, IN_PLAY)):
            yield f"No roll or move reads {stat}, so it is only noted. Did you mean {meant}?"
    if named := [stat for stat in stats if stat in ("hp", "max-hp")]:
        yield (
            f"A penalty to {listed(named, 'or')} is only noted, under any house rule. "
            f'To change it: set WHO {named[0]}=N ruling="WHY"'
        )
