"""Combatants and their gear: this game's part in `join` and `set`, and `equip`."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, get_args

from msgspec import Meta
from msgspec.structs import asdict, replace

from sandlog.events.games import dying_sun as e
from sandlog.kit import (
    DUPLICATE_NAME,
    Action,
    Breach,
    Changes,
    Command,
    Event,
    Fight,
    Origin,
    Set,
    Sheets,
    Who,
    list_of,
    one_of,
    or_none,
    unknown,
    word,
)
from sandlog.projections.games.dying_sun.state import State
from .advice import maximum_advice, status_advice
from .health import heal, hurt
from .specials import CONDITIONS
from .value_types import POINT, WeaponName
from .wounds import status_at, stun
from .wounds_table import Scar, known_words


class GivenSheet(e.Sheet, frozen=True):
    """A sheet as `join` gives it, where a `move` or a `dodge` that is left out is the house's."""

    move: Annotated[int, Meta(ge=0)] | None = None  # type: ignore[assignment]
    dodge: int | None = None  # type: ignore[assignment]


class Equip(Action[State], frozen=True, tag="equip"):
    """Give a combatant a weapon. It is ready unless it is stowed."""

    words = ("who", "weapon")
    interrupts = True

    who: Who
    weapon: WeaponName
    size: e.Size
    material: e.Material = "metal"
    missile: bool = False
    artifact: bool = False
    stowed: bool = False

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        if self.weapon in fight.game.fighters[self.who].weapons:
            message = f"{self.who} has a weapon called {self.weapon} already."
            yield DUPLICATE_NAME.broken(message, f"Use another name, such as second-{self.weapon}.")

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        weapon = e.Weapon(self.weapon, self.size, self.material, self.missile, self.artifact)
        yield e.Equipped(self.who, weapon, "stowed" if self.stowed else "ready")


def vocabulary(state: State, kind: str) -> Iterable[str]:
    if kind == "weapon":
        return (name for fighter in state.fighters.values() for name in fighter.weapons)
    if kind == "condition":
        return (*CONDITIONS, *state.specials)
    return known_words(state, kind) if kind in ("location", "stat") else ()


def _template(origin: Origin[State]) -> GivenSheet:
    """With rest, lost hit points come back; broken gear and permanent wounds do not."""
    fighter = origin.state.fighters[origin.who]
    if origin.carried:
        hp = fighter.max_hp if origin.rested else fighter.sheet.hp
        sheet = replace(fighter.sheet, hp=hp, max_hp=fighter.max_hp, at=None)
    else:
        fighter = replace(fighter, sheet=fighter.first_sheet, changed={})
        sheet = fighter.sheet
    left_out: dict[str, Any] = {stat: None for stat in e.USUAL if fighter.follows_house(stat)}
    return GivenSheet(**asdict(sheet) | left_out)


def _join(
    fight: Fight[State], who: str, given: GivenSheet, origin: Origin[State] | None
) -> Iterator[Event]:
    house, numbers = fight.game.house, asdict(given)
    sheet = e.Sheet(**{stat: value for stat, value in numbers.items() if value is not None})
    own = [s for s, usual in e.USUAL.items() if numbers[s] == usual != house.default_of(s)]
    status: e.Status = status_at(house, sheet.hp, npc=sheet.npc)
    if origin is None:
        yield e.Entered(who, sheet, status, tuple(own))
        return
    fighter = origin.state.fighters[origin.who]
    if not origin.rested:
        status = "down" if fighter.down else "active"
    yield e.Entered(who, sheet, status, tuple(own))
    for held in fighter.weapons.values():
        carried = "ready" if held.state == "dropped" else held.state
        yield e.Equipped(who, held.weapon, carried if origin.carried else held.first_state)
    for injury in fighter.injuries if origin.carried else ():
        if injury.permanent or not origin.rested:
            yield e.Scarred(who, injury.wound, temporary=not injury.permanent)


def _outfit(state: State, who: str) -> Iterator[Command]:
    fighter = state.fighters[who]
    for name, held in fighter.weapons.items():
        weapon, stowed = held.weapon, held.state == "stowed"
        yield Equip(
            who, name, weapon.size, weapon.material, weapon.missile, weapon.artifact, stowed
        )
        if held.state not in ("ready", "stowed"):
            yield Set(who, {f"weapons.{name}": held.state}, ruling="Carried over like this")
    for injury in fighter.injuries:
        temporary = {} if injury.permanent else {"temporary": True}
        yield Scar(who, injury.wound.location, injury.wound.penalties | temporary)
    if fighter.status != status_at(state.house, fighter.sheet.hp, npc=fighter.sheet.npc):
        yield Set(who, {"status": fighter.status}, ruling="Carried over like this")


def _check(fight: Fight[State], who: str, changes: Changes) -> Iterator[Breach]:
    weapons, conditions = fight.game.fighters[who].weapons, (*CONDITIONS, *fight.game.specials)
    for path in changes:
        if path.startswith("weapons.") and (name := path.removeprefix("weapons.")) not in weapons:
            yield unknown("weapon", name, weapons, who)
    for condition in changes.get("conditions", ()):
        if condition not in conditions:
            yield unknown("condition", condition, conditions)


def _follow(fight: Fight[State], who: str, changes: Changes) -> Iterator[Event]:
    if "stunned" in changes.get("conditions", ()) and not fight.game.fighters[who].lost_rounds:
        yield stun(fight.game, who, fight.head)


def _advise(fight: Fight[State], who: str, changes: Changes) -> Iterator[str]:
    if "hp" in changes and "status" not in changes:
        yield from status_advice(fight.game, who)
    if "hp" in changes or "max-hp" in changes:
        yield from maximum_advice(fight.game, who)


SHEETS = Sheets(
    sheet=GivenSheet,
    forms={"at": or_none(POINT)},
    paths={
        "status": one_of(*get_args(e.Status)),
        "conditions": list_of(word("condition"), empty=True),
        "weapons.WEAPON": one_of(*get_args(e.Readiness)),
    },
    template=_template,
    join=_join,
    outfit=_outfit,
    check=_check,
    follow=_follow,
    advise=_advise,
    places=("at",),
    resources=("hp", "max-hp"),
    hurt=hurt,
    heal=heal,
    is_dead=lambda state, who: state.fighters[who].status == "dead",
)
