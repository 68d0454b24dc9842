"""Which weapon an attack is made with."""

from collections.abc import Iterator

from sandlog.events.games.dying_sun import Weapon
from sandlog.kit import Breach, unknown
from sandlog.projections.games.dying_sun.settings import SIZES
from sandlog.projections.games.dying_sun.state import Fighter, State
from . import rules
from .turn import acting
from .value_types import BARE_HANDS

HEFT = {size: rung for rung, size in enumerate(SIZES)}


def at_hand(state: State, who: str, *, missile: bool) -> list[Weapon]:
    """List the ready weapons of a kind that someone began the phase with."""
    weapons = acting(state, who).weapons.values()
    return [h.weapon for h in weapons if h.state == "ready" and h.weapon.missile == missile]


def best_first(fighter: Fighter, *, missile: bool) -> list[Weapon]:
    weapons = [weapon for weapon in fighter.ready() if weapon.missile == missile]
    return sorted(weapons, key=worth, reverse=True)


def worth(weapon: Weapon) -> tuple[int, bool]:
    """Of two of a size, the melee weapon is better, for it can charge."""
    return HEFT[weapon.size], not weapon.missile


def choose_weapon(state: State, who: str, named: str | None, *, missile: bool) -> Weapon | None:
    """Give the named weapon, or else the first with an attack left, or else the first."""
    if named is not None:
        held = acting(state, who).weapons.get(named)
        ready = held and held.state == "ready" and held.weapon.missile == missile
        return held.weapon if held and ready and not _fumbled(state, who, named) else None
    return min(_usable(state, who, missile), key=lambda w: used_up(state, who, w), default=None)


def used_up(state: State, who: str, weapon: Weapon) -> bool:
    used = [attack.weapon for attack in state.fighters[who].deeds.attacks]
    return used.count(weapon) >= state.house.weapon_attacks


def weapon_breaches(
    state: State, who: str, named: str | None, *, missile: bool
) -> Iterator[Breach]:
    unarmed = named == BARE_HANDS or not (named or missile or at_hand(state, who, missile=False))
    if unarmed and missile:
        yield rules.WEAPON.broken("Nobody shoots with bare hands.", "Leave with=none off.")
    if unarmed or choose_weapon(state, who, named, missile=missile):
        return
    weapons, kind = state.fighters[who].weapons, "missile" if missile else "melee"
    if named and named not in weapons:
        yield unknown("weapon", named, weapons, who)
    if named in weapons and weapons[named].weapon.missile == missile:
        message = f"{who}'s {named} is {weapons[named].state}."
    else:
        message = f"{who} has no ready {kind} weapon{f' called {named}' if named else ''}."
    spare = [
        name
        for name, held in weapons.items()
        if held.weapon.missile == missile and held.state in ("stowed", "dropped")
    ]
    if usable := _usable(state, who, missile):
        hint = f"Use with={usable[0].name}"
    elif spare:
        hint = f"In Movement: draw {who} {spare[0]}"
    else:
        flag = " missile" if missile else ""
        hint = f"Give one first: equip {who} WEAPON size=small{flag}"
    yield rules.WEAPON.broken(message, hint)


def _usable(state: State, who: str, missile: bool) -> list[Weapon]:
    return [w for w in at_hand(state, who, missile=missile) if not _fumbled(state, who, w.name)]


def _fumbled(state: State, who: str, weapon: str) -> bool:
    """A weapon that was knocked away still strikes in that phase, but a fumbled one is lost."""
    return state.fighters[who].weapons[weapon].state in ("broken", "drained")
