"""The actions that a served page suggests for a tap."""

from collections.abc import Iterator, Sequence

from msgspec import convert

from sandlog.events.games.virtual_illusions import Maneuver
from sandlog.kit import Action, Choice, Controls, Pick, Zone, spaced
from sandlog.projections.games.virtual_illusions.state import Fight, State
from .areas import Move
from .attacks import Attack, best_weapon
from .resolution import BEATS, EARNS
from .turns import Next, Pass, may_act
from .value_types import vocabulary


def _against(fight: Fight, who: str, target: str) -> Iterator[Action[State]]:
    state = fight.game
    fighter, there = state.fighters[who], state.fighters[target].area
    best = best_weapon(state, who, ignoring=fighter.denied).tool
    if tags := tuple(each.name for each in state.tags_on(target, who)):
        yield Attack(who, target, best, tag=tags)
    yield Attack(who, target, best)
    if there != fighter.area:
        yield Move(who, there)
    for name, held in fighter.tools.items():
        if name != best and not held.tool.denies:
            yield Attack(who, target, name)
        yield from (Attack(who, target, name, deny=tool) for tool in held.tool.denies)


def _places(fight: Fight, who: str, zones: Sequence[Zone]) -> Iterator[tuple[Zone, Action[State]]]:
    drawn = {zone.name.casefold(): zone for zone in zones}
    for area in dict.fromkeys(vocabulary(fight.game, "area")):
        zone = drawn.get(spaced(area).casefold())
        if zone and who not in zone.members:
            yield zone, Move(who, area)


def _meaning(fight: Fight, ask: Choice | Pick, option: str) -> str:
    house, maneuver = fight.game.house, convert(option, Maneuver)
    now = "this attack" if ask.slot.purpose == "attack-maneuver" else "this defense"
    return (
        f"Beats {BEATS[maneuver].capitalize()}. A win adds {house.win_bonus} to {now}, "
        f"and earns +{getattr(house, maneuver)} Advantage to {EARNS[maneuver]}."
    )


CONTROLS = Controls[State](
    to_act=lambda fight: (who for who in fight.game.fighters if not any(may_act(fight.game, who))),
    against=_against,
    places=_places,
    idle=Pass,
    clock=lambda _: [Next()],
    meaning=_meaning,
)
