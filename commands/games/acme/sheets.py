"""Setting up: this game's part in `join` and `set`, and weapons, Charms and first ranges."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from sandlog import kit
from sandlog.events.games import acme as e
from sandlog.projections.games.acme.notation import DAMAGE, Damage, against, levels_of
from sandlog.projections.games.acme.state import NEAR, Fight, State
from . import clock, defense, health, rules
from .ranges import place, placed
from .turn import may_target, what_now


class Equip(kit.Equipment[State], frozen=True, tag="equip"):
    """Give a combatant a weapon. The first is the one that attacks by default."""

    words = ("who", "weapon")
    usual = ("speed", "accuracy", "damage")

    weapon: Annotated[str, kit.word("weapon")]
    ability: e.CombatAbility
    speed: int = 5
    accuracy: kit.Signed = 0
    damage: Annotated[Damage, DAMAGE] = Damage()
    defense: kit.Signed = 0
    reach: e.Reach = "melee"
    rate: Annotated[int, kit.integer(1)] | None = None

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        numbers = self.speed, self.accuracy, self.damage.dice, self.defense
        name = kit.unused_name(self.weapon, fight.game.fighters[self.who].weapons)
        weapon = e.Weapon(name, self.ability, *numbers, self.reach, self.damage.bashing, self.rate)
        yield e.Equipped(self.who, weapon)
        yield from self.fitted(name)


class Learn(kit.CombatantAction[State], frozen=True, tag="learn"):
    """Give a combatant a Charm that carries an attack out to a band."""

    words = ("who", "charm")
    setup = introduced = True

    charm: Annotated[str, kit.word("charm")]
    reach: e.Band

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        if self.charm in fight.game.fighters[self.who].charms:
            message = f"{self.who} knows a Charm called {self.charm} already."
            hint = f"Use another name, such as greater-{self.charm}."
            yield kit.DUPLICATE_NAME.broken(message, hint)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield e.Learned(self.who, self.charm, self.reach)


class Range(kit.CombatantAction[State], frozen=True, tag="range"):
    """Place a combatant at a band from another. Once battle is joined, it needs a ruling."""

    words = ("who", "other", "band")
    setup = True

    other: kit.Who
    band: e.Band

    def for_member(self, who: str, first: str) -> "Range":
        """A group that is sent far away stays together."""
        follows = who != first and self.band not in NEAR
        return Range(who, first, "close") if follows else Range(who, self.other, self.band)

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_target(fight, self.who, self.other)
        if (state := fight.game).battle:
            message = f"Battle was joined in #{state.battle}, so {self.who} has to move."
            yield rules.IN_BATTLE.broken(message, lambda: what_now(fight) if state.clock else "")

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        before = fight.game.around(self.who)
        after = place(fight.game.around(self.other), self.other, self.band)
        yield placed(self.who, self.other, before, after, rules.PLACEMENT.cause(fight.head))


def vocabulary(state: State, kind: str) -> Iterable[str]:
    for fighter in state.fighters.values():
        yield from fighter.weapons if kind == "weapon" else ()
        yield from fighter.charms if kind == "charm" else ()


def _template(origin: kit.Origin[State]) -> e.Sheet:
    fighter = origin.state.fighters[origin.who]
    return fighter.sheet if origin.carried else fighter.first_sheet


def _join(
    fight: Fight, who: str, sheet: e.Sheet, origin: kit.Origin[State] | None
) -> Iterator[kit.Event]:
    model = origin.state.fighters[origin.who] if origin else None
    most = levels_of(sheet.health or fight.game.house.health)
    wounds = min(model.wounds, most) if model and origin and origin.carried else 0
    status = health.status_for(wounds, most)
    if model and origin and not origin.rested:
        status = "incapacitated" if model.down else "active"
    yield e.Entered(who, sheet, status, wounds)
    if model:
        yield from (e.Equipped(who, held.weapon) for held in model.weapons.values())
        yield from (e.Learned(who, name, reach) for name, reach in model.charms.items())
    yield from _arrive(fight, who)


def _arrive(fight: Fight, who: str) -> Iterator[kit.Event]:
    state = fight.game
    # If all have withdrawn, placing by one of them keeps Close transitive should they return.
    if first := next(state.on_field(), None) or next(iter(state.fighters), None):
        before: dict[str, e.Band] = dict.fromkeys(state.fighters, "close")
        after = place(state.around(first), first, "close")
        placement = placed(who, first, before, after, rules.PLACEMENT.cause(fight.head))
        if placement.changes:
            yield placement


def _outfit(state: State, who: str) -> Iterator[kit.Command]:
    fighter = state.fighters[who]
    for it in (held.weapon for held in fighter.weapons.values()):
        numbers = it.speed, it.accuracy, Damage(it.damage, it.bashing), it.defense
        yield Equip(who, it.name, it.ability, *numbers, it.reach, it.rate)
    yield from (Learn(who, name, reach) for name, reach in fighter.charms.items())
    if fighter.wounds or not fighter.active:
        harm = {"wounds": fighter.wounds, "status": fighter.status}
        yield kit.Set(who, harm, ruling="Carried over like this")


def _current(fight: Fight, who: str, key: str) -> int | tuple[int, ...] | None:
    """`dv=` is the DV before its penalties, unlike the card's."""
    state, fighter, house = fight.game, fight.game.fighters[who], fight.game.house
    match key:
        case "wounds":
            return fighter.wounds
        case "next-tick":
            return fighter.next_tick.number if fighter.next_tick else None
        case "dv":
            return int(defense.base_dv(house, fighter).amount)
        case "dodge-dv" | "parry-dv":
            return int(defense.dodge_and_parry(house, fighter)[key == "parry-dv"].amount)
        case "soak":
            soaks = (defense.soak(house, fighter, bashing=each) for each in (False, True))
            both = tuple(-int(term.amount) for term in soaks)
            return both if isinstance(fighter.sheet.soak, tuple) or _has_bashing(state) else both[0]
        case "hardness":
            return tuple(against(fighter.sheet.hardness, bashing=b) or 0 for b in (False, True))
    return fighter.dots(key)


def _has_bashing(state: State) -> bool:
    weapons = (held.weapon for each in state.fighters.values() for held in each.weapons.values())
    return any(defense.is_bashing(state.house, weapon) for weapon in (None, *weapons))


def _check_set(fight: Fight, who: str, changes: kit.Changes) -> Iterator[kit.Breach]:
    yield from health.check_set(fight, who, changes)
    yield from clock.check_next_tick(fight, who, changes)


SHEETS = kit.Sheets(
    sheet=e.Sheet,
    template=_template,
    join=_join,
    outfit=_outfit,
    check=_check_set,
    follow=clock.end_penalties,
    status=health.status_after_set,
    current=_current,
    hurt=health.hurt,
    heal=health.heal,
)
