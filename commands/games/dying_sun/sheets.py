"""Combatants' sheets: this game's part in `join` and `set`."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, get_args

from msgspec.structs import asdict, astuple, replace

from sandlog import kit
from sandlog.events.games import dying_sun as e
from sandlog.projections.games.dying_sun.settings import HouseRules
from sandlog.projections.games.dying_sun.state import Fight, State
from sandlog.projections.games.dying_sun.stats import hit_points
from .specials import SPECIALS, known_conditions, name_taken
from .weapons import Equip
from .wounds import heal, hurt, status_at, stun
from .wounds_table import Scar, known_words

_OWN = {"move": f"{e.USUAL['move']}ft", "dodge": f"{e.USUAL['dodge']:+d}"}
"""How a line pins a stat that equals the usual number, so that it ignores the house's default.

In a stored line, a plain `move=40` that was also the default follows the house.
"""
_STATS = {"move": kit.integer(0), "dodge": kit.INTEGER}


def _number_or_house(stat: str) -> kit.ValueType:
    def read(text: str) -> Any:
        if kit.folded(text) in (_OWN[stat], "house"):
            return kit.match(text, [_OWN[stat]])
        return _STATS[stat].read(text.removesuffix("ft") if stat == "move" else text)

    return dataclasses.replace(
        _STATS[stat], read=read, write=lambda n: "house" if n is None else str(n)
    )


class GivenSheet(e.Sheet, frozen=True):
    """A sheet as `join` gives it, where a `move` or a `dodge` that is left out is the house's."""

    max_hp: Annotated[int | None, kit.or_none(kit.integer(1))] = None
    move: Annotated[int | str | None, _number_or_house("move")] = None  # type: ignore[assignment]
    dodge: Annotated[int | str | None, _number_or_house("dodge")] = None  # type: ignore[assignment]


def clarify(fight: Fight, command: kit.Command) -> kit.Command:
    if isinstance(command, kit.Define | kit.GiveEffect) and not command.ruling:
        built_in = (*known_conditions(replace(fight.game, specials={})), *SPECIALS)
        if command.name not in fight.game.specials and kit.match(command.name, built_in):
            raise kit.Refusal([name_taken(command.name)])
    if isinstance(command, kit.Set):
        fighter = fight.game.fighters[command.who]
        hp, most = command.number("hp", fighter.sheet.hp), command.number("max-hp", fighter.max_hp)
        # Without a stated maximum, a decree may lift someone above the hit points they began with.
        if (
            most != fighter.max_hp
            or "max-hp" in command.values
            or (hp > fighter.sheet.hp and fighter.sheet.max_hp)
        ):
            _check_maximum(hp, most)
    if not isinstance(command, kit.Join):
        return command
    values, house = command.values, fight.game.house
    if "hp" in values and not command.ruling:
        _check_maximum(values["hp"], values.get("max-hp"))
    own = {s: _OWN[s] for s in _OWN if values.get(s) == e.USUAL[s] == house.default_of(s)}
    return replace(command, values=values | own)


def _check_maximum(hp: int, most: int | None) -> None:
    if most is not None and hp > most:
        message = f"{hit_points(hp)} would be more than the maximum of {most}."
        raise kit.InputError(message, f"Give hp={most} or less, or max-hp={hp} or more.")


def vocabulary(state: State, kind: str) -> Iterable[str]:
    if kind == "weapon":
        return (name for fighter in state.fighters.values() for name in fighter.weapons)
    if kind == "effect":
        return state.specials
    if kind == "condition":
        return known_conditions(state)
    return known_words(state, kind) if kind in ("location", "stat") else ()


def _template(origin: kit.Origin[State]) -> GivenSheet:
    """With rest, lost hit points come back; broken gear and permanent wounds do not."""
    fighter = origin.state.fighters[origin.who]
    if origin.carried:
        hp = fighter.max_hp if origin.rested else fighter.sheet.hp
        sheet = replace(fighter.sheet, hp=hp, max_hp=fighter.max_hp, at=None)
    else:
        fighter = replace(fighter, sheet=fighter.first_sheet, changed={})
        sheet = fighter.sheet
    given: dict[str, Any] = {stat: None for stat in e.USUAL if fighter.follows_house(stat)}
    if origin.fresh:
        given |= {stat: _OWN[stat] for stat in fighter.own}
        if origin.who in origin.state.carried:
            given |= {"hp": sheet.max_hp or sheet.hp, "max_hp": None}
            given |= {gear: n for gear, n in fighter.whole.items() if not getattr(sheet, gear)}
    return GivenSheet(**asdict(sheet) | given)


def _join(
    fight: Fight, who: str, given: GivenSheet, origin: kit.Origin[State] | None
) -> Iterator[kit.Event]:
    house, numbers = fight.game.house, asdict(given)
    own = tuple(stat for stat in e.USUAL if _is_own(house, stat, numbers[stat], origin))
    numbers |= {stat: e.USUAL[stat] for stat in own}
    sheet = e.Sheet(**{stat: value for stat, value in numbers.items() if value is not None})
    status: e.Status = status_at(house, sheet.hp, npc=sheet.npc)
    if origin is None:
        yield e.Entered(who, sheet, status, own)
        return
    fighter = origin.state.fighters[origin.who]
    if not origin.rested:
        status = "down" if fighter.down else "active"
    broken = {gear: n for gear, n in fighter.whole.items() if origin.carried and not numbers[gear]}
    yield e.Entered(who, sheet, status, own, broken)
    for held in fighter.weapons.values():
        state = held.state if origin.carried else held.first_state
        if state == "dropped" or (origin.fresh and state != "stowed"):
            state = "ready"
        yield e.Equipped(who, held.weapon, state)
    for injury in fighter.injuries if origin.carried else ():
        if injury.permanent or not origin.rested:
            yield e.Scarred(who, injury.wound, temporary=not injury.permanent)


def _is_own(house: HouseRules, stat: str, given: object, origin: kit.Origin[State] | None) -> bool:
    if given != e.USUAL[stat]:
        return given == _OWN[stat]
    if origin and origin.carried and not origin.state.fighters[origin.who].follows_house(stat):
        return True
    return given != house.default_of(stat)


def _outfit(state: State, who: str) -> Iterator[kit.Command]:
    fighter = state.fighters[who]
    for name, held in fighter.weapons.items():
        yield replace(Equip(who, *astuple(held.weapon)), stowed=held.state == "stowed")
        if held.state not in ("ready", "stowed"):
            yield kit.Set(who, {f"weapons.{name}": held.state}, ruling="Carried over like this")
    for injury in fighter.injuries:
        temporary = {} if injury.permanent else {"temporary": True}
        yield Scar(who, injury.wound.location, injury.wound.penalties | temporary)
    if fighter.status != status_at(state.house, fighter.sheet.hp, npc=fighter.sheet.npc):
        yield kit.Set(who, {"status": fighter.status}, ruling="Carried over like this")


def _check(fight: Fight, who: str, changes: kit.Changes) -> Iterator[kit.Breach]:
    fighter, conditions = fight.game.fighters[who], known_conditions(fight.game)
    weapons = fighter.weapons
    for path in changes:
        if path.startswith("weapons.") and (name := path.removeprefix("weapons.")) not in weapons:
            yield kit.unknown("weapon", name, weapons, who)
    for condition in changes.get("conditions", ()):
        if condition not in conditions and condition not in fighter.conditions:
            yield kit.unknown("condition", condition, conditions)


def _follow(fight: Fight, who: str, changes: kit.Changes) -> Iterator[kit.Event]:
    if "stunned" in changes.get("conditions", ()) and not fight.game.fighters[who].lost_rounds:
        yield stun(fight.game, who, fight.head)


def _status(fight: Fight, who: str, changes: kit.Changes) -> e.Status | None:
    """Give the status after a `set`. Losing hit points never improves it."""
    if not changes.keys() & {"hp", "npc"}:
        return None
    fighter = fight.game.fighters[who]
    hp, npc = changes.get("hp", fighter.sheet.hp), changes.get("npc", fighter.sheet.npc)
    status = status_at(fight.game.house_of(who), hp, npc=npc)
    if fighter.status == "fled":
        return "fled" if status == "active" else status
    if hp < fighter.sheet.hp or "hp" not in changes:
        return max(status, fighter.status, key=get_args(e.Status).index)
    return status


SHEETS = kit.Sheets(
    sheet=GivenSheet,
    template=_template,
    join=_join,
    outfit=_outfit,
    check=_check,
    follow=_follow,
    status=_status,
    hurt=hurt,
    heal=heal,
)
