"""An attack: its pool, its roll against DV, and its damage."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Annotated

from sandlog import kit
from sandlog.events.games import acme as e
from sandlog.projections.games.acme.settings import HouseRules
from sandlog.projections.games.acme.state import Fight, Fighter, Held, PendingAttack, State
from sandlog.projections.games.acme.stats import titled
from . import effects, pools, rules
from .defense import current_dv, hardness, is_bashing, soak, through_traits
from .health import wound
from .ranges import dice_lost, melee_opponents
from .turn import after_speed, may_act, may_target, on_time, take_turn, what_now

BARE_HANDS = "none"

WeaponName = Annotated[str, kit.word_or_none("weapon")]
CharmName = Annotated[str, kit.word("charm")]
Successes = Annotated[int, kit.integer(0)]


class Attack(kit.AttackAction[State], frozen=True, tag="attack"):
    """Attack with the first weapon, another, or `none`. `mod` is dice, `bonus` successes."""

    labels = {"mod": "Extra dice", "bonus": "Extra successes"}

    with_: WeaponName | None = None
    charm: CharmName | None = None
    mod: kit.Mod = 0
    bonus: Successes = 0

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state, who = fight.game, self.who
        early = state.may_attack_early(who) and effects.is_aiming_at(state, who, self.target)
        yield from may_act(fight, who, any_tick=early)
        yield from may_target(fight, self.who, self.target)
        yield from self.reaches(fight)

    def reaches(self, fight: Fight) -> Iterator[kit.Breach]:
        if unknown_gear := list(self._unknown_gear(fight.game.fighters[self.who])):
            yield from unknown_gear
        elif self.who != self.target and self._dice_lost(fight.game) is None:
            yield self._out_of_reach(fight)

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        if self.who != self.target:
            band = titled(fight.game.band(self.who, self.target))
            within, weapon = f"{self.target} is at {band}, within reach", self.weapon_used(fight)
            means = f"the {kit.spaced(weapon)}" if weapon else "an unarmed attack"
            means += f", with {kit.spaced(self.charm)}" if self.charm else ""
            yield rules.RANGE.met(f"{within}.", f"{within} of {means}.")
        yield from on_time(fight.game, self.who)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        declared = self.declared(fight.game)
        yield from self.take_turn(fight, declared, "Attack")
        yield self.pool(fight, declared)

    def declared(self, state: State) -> e.AttackDeclared:
        who, target, held = self.who, self.target, self._held(state)
        weapon, band = held.weapon if held else None, state.band(who, target)
        aimed = effects.is_aiming_at(state, who, target)
        return e.AttackDeclared(who, target, band, weapon, self.charm, aimed, self.bonus)

    def take_turn(
        self, fight: Fight, action: kit.Event, label: str, attacks: int = 1
    ) -> Iterator[kit.Event]:
        """Take the weapon's Speed, and the DV penalty of so many attacks."""
        house, held = fight.game.house_of(self.who, self.weapon_used(fight)), self._held(fight.game)
        speed = (
            kit.Cited(held.weapon.speed, (held.entry,)) if held else house.cited("unarmed-speed")
        )
        penalty = kit.Cited(attacks * house.attack_penalty, house.source("attack-penalty"))
        return take_turn(fight, self.who, action, after_speed(fight, speed), penalty, label)

    def pool(self, fight: Fight, declared: e.AttackDeclared, *others: kit.Term) -> e.PoolGathered:
        who, target, weapon = self.who, self.target, declared.weapon
        slot = kit.Slot(who, declared.action or fight.head, "attack", target, declared.earlier)
        traits = "dexterity", weapon.ability if weapon else "martial-arts"
        bonuses = kit.bonuses(fight, slot.action, who, target, weapon.name if weapon else None)
        terms = *self._modifiers(fight.game, slot.action), *bonuses.of(who, "attack"), *others
        return pools.trait_pool(fight, slot, rules.ATTACK, traits, *terms, bonuses=bonuses)

    def weapon_used(self, fight: Fight) -> str | None:
        return held.weapon.name if (held := self._held(fight.game)) else None

    def caption(self, fight: Fight) -> str | None:
        return f"Attack {self.target}{self.means()}"

    def means(self) -> str:
        means = f" with the {kit.spaced(self.with_)}" if self.with_ else ""
        means = " bare-handed" if self.with_ == BARE_HANDS else means
        return f"{means}, using {kit.spaced(self.charm)}" if self.charm else means

    def _modifiers(self, state: State, action: int) -> Iterator[kit.Term]:
        if held := self._held(state):
            yield rules.ATTACK.term(held.weapon.accuracy, "accuracy", held.entry)
        if effects.is_aiming_at(state, self.who, self.target):
            yield effects.aim_dice(state, self.who)
        yield rules.ATTACK.term(self.plain_mod, "modifier", action)
        gap = state.ranges.gap(self.who, self.target)
        if lost := self._dice_lost(state):
            what = f"{titled(gap.band)} range"
            yield rules.RANGE.term(-lost.amount, what, *gap.entries, *lost.entries)

    def _held(self, state: State) -> Held | None:
        weapons = state.fighters[self.who].weapons
        return weapons.get(self.with_) if self.with_ else next(iter(weapons.values()), None)

    def _dice_lost(self, state: State) -> kit.Cited | None:
        held = self._held(state)
        reach = state.fighters[self.who].charms[self.charm] if self.charm else None
        band = state.band(self.who, self.target)
        house = state.house_of(self.who, held.weapon.name if held else None)
        return dice_lost(house, band, held.weapon if held else None, reach)

    def _unknown_gear(self, fighter: Fighter) -> Iterator[kit.Breach]:
        if self.with_ and self.with_ != BARE_HANDS and self.with_ not in fighter.weapons:
            yield kit.unknown("weapon", self.with_, fighter.weapons, self.who)
        if self.charm and self.charm not in fighter.charms:
            yield kit.unknown("Charm", self.charm, fighter.charms, self.who)

    def _out_of_reach(self, fight: Fight) -> kit.Breach:
        held, band = self._held(fight.game), titled(fight.game.band(self.who, self.target))
        means = f"the {held.weapon.name}" if held else "an unarmed attack"
        means += f", even with {self.charm}" if self.charm else ""
        message = f"{self.target} is at {band} from {self.who}, out of reach of {means}."
        return rules.RANGE.broken(message, lambda: self._reach_hint(fight))

    def _reach_hint(self, fight: Fight) -> kit.Remedy:
        who, target, fighter = self.who, self.target, fight.game.fighters[self.who]
        for charm, weapon in product([None, *fighter.charms], fighter.weapons or [None]):
            if Attack(who, target, weapon, charm)._dice_lost(fight.game) is not None:
                means = f" with={weapon}" if weapon else ""
                means += f" charm={charm}" if charm else ""
                return kit.Remedy("This reaches", f"attack {who} {target}{means}")
        if fight.game.may_attack_early(who) and not fight.game.is_due(who):
            return what_now(fight)
        if foes := melee_opponents(fight, who):
            return kit.Remedy("Someone is within reach", f"attack {who} {foes[0]}")
        return kit.Remedy("Get nearer first.", f"close {who} {target}")


def resolve(fight: Fight, attack: PendingAttack) -> Iterator[kit.Event]:
    """Resolve the attack's latest roll: the one to hit, or the one for damage."""
    state, declared = fight.game, attack.declared
    (count,) = state.counts()
    who, target, weapon = declared.attacker, declared.target, declared.weapon
    bonuses = kit.bonuses(fight, attack.action, who, target, weapon.name if weapon else None)
    if attack.rolled:
        yield from wound(state, attack, count.successes)
        yield from bonuses.on_hit(target)
        return
    dv = current_dv(state, target, bonuses, *_onslaught(state, attack, bonuses))
    yield (rolled := _against_dv(state, attack, count.successes, dv))
    if rolled.result == "hit":
        yield from _hit(state, attack, rolled.margin, bonuses)


def _onslaught(state: State, attack: PendingAttack, bonuses: kit.Bonuses) -> Iterator[kit.Term]:
    if flurry := state.flurry:
        each = bonuses.house_of(attack.declared.attacker, state.house).cited("onslaught")
        earlier = flurry.declared.targets[: attack.declared.earlier].count(attack.declared.target)
        yield rules.ONSLAUGHT.term(
            -each.amount * earlier, "for onslaught", attack.action, *each.entries
        )


def _hit(
    state: State, attack: PendingAttack, margin: kit.Tally, bonuses: kit.Bonuses
) -> Iterator[kit.Event]:
    """Gather the dice of damage, unless Hardness stops the blow."""
    declared, action = attack.declared, attack.action
    attacker, target = state.fighters[declared.attacker], state.fighters[declared.target]
    house = bonuses.house_of(attacker.who, state.house)
    bashing, raw = is_bashing(house, declared.weapon), [*_raw_damage(attacker, declared, margin)]
    added = *bonuses.of(attacker.who, "strength"), *bonuses.of(attacker.who, "damage")
    if target.sheet.hardness or bonuses.counting:
        force, held = kit.tally(*raw, *added), hardness(target, bonuses, bashing=bashing)
        if force.total <= held.total > 0:
            yield e.HardnessHeld(action, attacker.who, target.who, force, held)
            yield from wound(state, attack, kit.tally(rules.HARDNESS.term(0, "stopped", action)))
            return
    soaks = partial(soak, bashing=bashing)
    dice = kit.tally(*raw, soaks(state.house, target), *added, *bonuses.of(target.who, "soak", -1))
    if bonuses.counting:
        dice = kit.tally(*dice.terms, *through_traits(soaks, state.house, target, bonuses))
    slot = kit.Slot(attacker.who, action, "damage", target.who, declared.earlier)
    yield pools.within_limit(pools.gather(slot, *_with_least_damage(house, attacker, dice).terms))


def _against_dv(
    state: State, attack: PendingAttack, rolled: kit.Tally, dv: kit.Tally
) -> e.AttackRolled:
    attacker, target = attack.declared.attacker, attack.declared.target
    margin = kit.tally(
        rules.ATTACK.term(rolled.total, "rolled", *rolled.entries),
        rules.ATTACK.term(attack.declared.bonus, "bonus", attack.action),
        *effects.hindrance_penalty(state, attacker, target),
        rules.DV.term(-dv.total, "DV", *dv.entries),
    )
    result: e.AttackResult = "hit" if margin.total > 0 else "miss"
    return e.AttackRolled(attack.action, attacker, target, dv, margin, result)


def _raw_damage(
    attacker: Fighter, attack: e.AttackDeclared, margin: kit.Tally
) -> Iterator[kit.Term]:
    yield pools.dots(attacker, "strength", rules.DAMAGE)
    if weapon := attack.weapon:
        yield rules.DAMAGE.term(weapon.damage, "weapon", attacker.weapons[weapon.name].entry)
    yield rules.DAMAGE.term(margin.total, "margin", *margin.entries)


def _with_least_damage(house: HouseRules, attacker: Fighter, dice: kit.Tally) -> kit.Tally:
    if house.least_damage == "one":
        return dice
    essence, cited = attacker.sheet.essence, house.source("least-damage")
    what = f"to make it Essence {essence}"
    return rules.LEAST_DAMAGE.at_least(essence, dice, what, attacker.source("essence"), *cited)
