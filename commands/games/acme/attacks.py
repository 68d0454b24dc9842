"""An attack: its pool, its roll against DV, and its damage."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated

from sandlog import kit
from sandlog.events.games import acme as e
from sandlog.projections.games.acme.settings import HouseRules
from sandlog.projections.games.acme.state import Fight, Fighter, Held, PendingAttack, State
from sandlog.projections.games.acme.stats import titled
from . import effects, pools, rules
from .defense import current_dv, soak, through_traits
from .health import wound
from .ranges import dice_lost, melee_opponents
from .turn import after_speed, may_act, may_target, on_time, take_turn, what_now

BARE_HANDS = "none"


class Attack(kit.AttackAction[State], frozen=True, tag="attack"):
    """Attack with the first weapon, another, or `none`. `mod` is dice, `bonus` successes."""

    labels = {"mod": "Extra dice", "bonus": "Extra successes"}

    with_: Annotated[str, kit.word_or_none("weapon")] | None = None
    charm: Annotated[str, kit.word("charm")] | None = None
    mod: kit.Mod = 0
    bonus: Annotated[int, kit.integer(0)] = 0

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state, who = fight.game, self.who
        early = state.may_attack_early(who) and effects.is_aiming_at(state, who, self.target)
        yield from may_act(fight, who, any_tick=early)
        yield from may_target(fight, self.who, self.target)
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
        state, who, target = fight.game, self.who, self.target
        house, held = state.house_of(who, self.weapon_used(fight)), self._held(state)
        weapon, band = held.weapon if held else None, state.band(who, target)
        aimed = effects.is_aiming_at(state, who, target)
        declared = e.AttackDeclared(who, target, band, weapon, self.charm, aimed, self.bonus)
        speed = (
            kit.Cited(held.weapon.speed, (held.entry,)) if held else house.cited("unarmed-speed")
        )
        next_tick, penalty = after_speed(fight, speed), house.cited("attack-penalty")
        yield from take_turn(fight, who, declared, next_tick, penalty, "Attack")
        slot = kit.Slot(who, fight.head, "attack", target)
        traits = "dexterity", weapon.ability if weapon else "martial-arts"
        bonuses = kit.bonuses(fight, fight.head, who, target, weapon.name if weapon else None)
        terms = *self._modifiers(fight), *bonuses.of(who, "attack")
        yield pools.trait_pool(fight, slot, rules.ATTACK, traits, *terms, bonuses=bonuses)

    def weapon_used(self, fight: Fight) -> str | None:
        return held.weapon.name if (held := self._held(fight.game)) else None

    def caption(self, fight: Fight) -> str | None:
        means = f" with the {kit.spaced(self.with_)}" if self.with_ else ""
        means = " bare-handed" if self.with_ == BARE_HANDS else means
        charm = f", using {kit.spaced(self.charm)}" if self.charm else ""
        return f"Attack {self.target}{means}{charm}"

    def _modifiers(self, fight: Fight) -> Iterator[kit.Term]:
        state = fight.game
        if held := self._held(state):
            yield rules.ATTACK.term(held.weapon.accuracy, "accuracy", held.entry)
        if effects.is_aiming_at(state, self.who, self.target):
            yield effects.aim_dice(state, self.who)
        yield rules.ATTACK.term(self.plain_mod, "modifier", fight.head)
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

    def _reach_hint(self, fight: Fight) -> str:
        who, target, fighter = self.who, self.target, fight.game.fighters[self.who]
        for charm, weapon in product([None, *fighter.charms], fighter.weapons or [None]):
            if Attack(who, target, weapon, charm)._dice_lost(fight.game) is not None:
                means = f" with={weapon}" if weapon else ""
                means += f" charm={charm}" if charm else ""
                return f"This reaches: attack {who} {target}{means}"
        if fight.game.may_attack_early(who) and not fight.game.is_due(who):
            return what_now(fight)
        if foes := melee_opponents(fight, who):
            return f"Someone is within reach: attack {who} {foes[0]}"
        return f"Get nearer first: close {who} {target}"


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
    rolled = _against_dv(state, attack, count.successes, current_dv(state, target, bonuses))
    yield rolled
    if rolled.result == "hit":
        dice = kit.tally(*_damage_dice(state, declared, rolled.margin, bonuses))
        dice = _with_least_damage(bonuses.house_of(who, state.house), state.fighters[who], dice)
        slot = kit.Slot(who, attack.action, "damage", target)
        yield pools.within_limit(pools.gather(slot, *dice.terms))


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


def _damage_dice(
    state: State, attack: e.AttackDeclared, margin: kit.Tally, bonuses: kit.Bonuses
) -> Iterator[kit.Term]:
    attacker, target = state.fighters[attack.attacker], state.fighters[attack.target]
    yield pools.dots(attacker, "strength", rules.DAMAGE)
    if weapon := attack.weapon:
        yield rules.DAMAGE.term(weapon.damage, "weapon", attacker.weapons[weapon.name].entry)
    yield rules.DAMAGE.term(margin.total, "margin", *margin.entries)
    yield soak(state.house, target)
    if bonuses.counting:
        yield from (*bonuses.of(attacker.who, "strength"), *bonuses.of(attacker.who, "damage"))
        yield from bonuses.of(target.who, "soak", -1)
        yield from through_traits(soak, state.house, target, bonuses)


def _with_least_damage(house: HouseRules, attacker: Fighter, dice: kit.Tally) -> kit.Tally:
    if house.least_damage == "one":
        return dice
    essence, cited = attacker.sheet.essence, house.source("least-damage")
    what = f"to make it Essence {essence}"
    return rules.LEAST_DAMAGE.at_least(essence, dice, what, attacker.source("essence"), *cited)
