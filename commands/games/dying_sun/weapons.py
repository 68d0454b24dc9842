"""Weapons: `equip`, and which one an attack is made with."""

from collections.abc import Iterator
from typing import Annotated

from sandlog import kit
from sandlog.events.games.dying_sun import Equipped, Material, Size, Weapon
from sandlog.projections.games.dying_sun.settings import SIZES
from sandlog.projections.games.dying_sun.state import Fight, Fighter, State
from . import rules

BARE_HANDS = "none"
WeaponName = Annotated[str, kit.word("weapon")]
WeaponOrNone = Annotated[str, kit.word_or_none("weapon")]


class Equip(kit.Equipment[State], frozen=True, tag="equip"):
    """Give a combatant a weapon. It is ready unless it is stowed."""

    words = ("who", "weapon")
    interrupts = True
    usual = ("material", "missile")

    weapon: WeaponName
    size: Size
    material: Material = "metal"
    missile: bool = False
    artifact: bool = False
    stowed: bool = False

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        name = kit.unused_name(self.weapon, fight.game.fighters[self.who].weapons)
        weapon = Weapon(name, self.size, self.material, self.missile, self.artifact)
        yield Equipped(self.who, weapon, "stowed" if self.stowed else "ready")
        yield from self.fitted(name)


def at_hand(state: State, who: str, *, missile: bool) -> list[Weapon]:
    """List the ready weapons of a kind that someone began the phase with."""
    weapons = state.acting(who).weapons.values()
    return [h.weapon for h in weapons if h.state == "ready" and h.weapon.missile == missile]


def best_first(fighter: Fighter, *, missile: bool) -> list[Weapon]:
    weapons = [weapon for weapon in fighter.ready() if weapon.missile == missile]
    return sorted(weapons, key=weapon_rank, reverse=True)


def weapon_rank(weapon: Weapon) -> tuple[int, bool]:
    """Rank by size. On a tie the melee weapon is better, since it can charge."""
    return SIZES.index(weapon.size), not weapon.missile


def choose(state: State, who: str, named: str | None, *, missile: bool) -> Weapon | None:
    """Give the named weapon, or else the first with an attack left, or else the first."""
    if named is not None:
        held = state.acting(who).weapons.get(named)
        ready = held and held.state == "ready" and held.weapon.missile == missile
        return held.weapon if held and ready and not _fumbled(state, who, named) else None

    usable = _usable(state, who, missile)
    if usable[1:]:
        usable.sort(key=lambda w: (used_up(state, who, w), not state.can_pay_for(who, w.name)))
    return usable[0] if usable else None


def namesake(state: State, who: str, named: str | None) -> str | None:
    """Of several weapons that share a name, give the first that can strike now."""
    held = (each for missile in (False, True) for each in _usable(state, who, missile))
    fresh = [weapon.name for weapon in held if not used_up(state, who, weapon)]
    return named and next((name for name in kit.namesakes(named) if name in fresh), named)


def blows(state: State, who: str, weapons: list[Weapon]) -> list[str]:
    """List a round's attacks. An effect's `weapon-attacks` lifts a cap that is only the table's."""
    names, most, table = list[str](), 0, state.house
    for weapon in weapons:
        house = state.house_of(who, weapon.name)
        names += [weapon.name] * house.weapon_attacks
        lifts = house is not table and house.source("most-attacks") == table.source("most-attacks")
        own = house.weapon_attacks if lifts and house.weapon_attacks != table.weapon_attacks else 0
        most = max(most, house.most_attacks, own)
    return names[:most]


def name_of(weapon: Weapon | None) -> str | None:
    return weapon.name if weapon else None


def size_of(weapon: Weapon | None) -> Size:
    return weapon.size if weapon else "tiny"


def used_up(state: State, who: str, weapon: Weapon) -> bool:
    used = [attack.weapon for attack in state.fighters[who].deeds.attacks]
    return used.count(weapon) >= state.house_of(who, weapon.name).weapon_attacks


def breaches(state: State, who: str, named: str | None, *, missile: bool) -> Iterator[kit.Breach]:
    unarmed = named == BARE_HANDS or not (named or missile or at_hand(state, who, missile=False))
    if unarmed and missile:
        yield rules.WEAPON.broken("Nobody shoots with bare hands.", "Name a missile weapon.")
    if unarmed or choose(state, who, named, missile=missile):
        return
    weapons, kind = state.fighters[who].weapons, "missile" if missile else "melee"
    if named and named not in weapons:
        yield kit.unknown("weapon", named, weapons, who)
    if named in weapons and weapons[named].weapon.missile == missile:
        message = f"{who}'s {named} is {weapons[named].state}."
    else:
        message = f"{who} has no ready {kind} weapon{f' called {named}' if named else ''}."
    spare = [each.name for each in state.fighters[who].drawable() if each.missile == missile]
    if usable := _usable(state, who, missile):
        hint: kit.Hint = f"Use the {usable[0].name}.\nTo name it, write with={usable[0].name}"
    elif spare:
        hint = kit.Remedy(f"Draw the {spare[0]} in Movement.", f"draw {who} {spare[0]}")
    else:
        flag = " missile" if missile else ""
        hint = kit.Remedy("Give one first", f"equip {who} WEAPON size=small{flag}", ("weapon",))
    yield rules.WEAPON.broken(message, hint)


def _usable(state: State, who: str, missile: bool) -> list[Weapon]:
    return [w for w in at_hand(state, who, missile=missile) if not _fumbled(state, who, w.name)]


def _fumbled(state: State, who: str, weapon: str) -> bool:
    """A weapon that was knocked away still strikes in that phase, but a fumbled one is lost."""
    return state.fighters[who].weapons[weapon].state in ("broken", "drained")
