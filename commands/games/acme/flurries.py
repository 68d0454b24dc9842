"""A flurry: several attacks as one action, each made when the last is settled."""

from collections.abc import Iterable, Iterator
from dataclasses import replace as with_fields
from typing import Annotated

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games import acme as e
from sandlog.projections.games.acme.state import Fight, PendingFlurry, State
from sandlog.projections.games.acme.stats import named
from . import pools, rules
from .attacks import BARE_HANDS, Attack, CharmName, Successes, WeaponName
from .turn import may_target

_TARGETS = with_fields(kit.list_of(kit.WHO), shape="TARGET,…", fewest=2)


class Flurry(kit.Attacking[State], frozen=True, tag="flurry"):
    """Make several attacks as one action, in order. Name a target once for each attack on them."""

    words = ("who", "targets")
    labels = {**Attack.labels, "targets": "Whom"}
    yields_prefix = True

    targets: Annotated[tuple[str, ...], _TARGETS]
    with_: WeaponName | None = None
    charm: CharmName | None = None
    mod: kit.Mod = 0
    bonus: Successes = 0

    @property
    def attacks(self) -> int:
        return len(self.targets)

    def counts_as(self) -> Iterable[str]:
        return (Attack.verb(),)

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        first, *others = dict.fromkeys(self.targets)
        yield from self._on(first).breaches(fight)
        for target in others:
            yield from may_target(fight, self.who, target)
            yield from self._on(target).reaches(fight)
        weapon = self._on(first).declared(fight.game).weapon if first != self.who else None
        if not _TARGETS.fewest <= self.attacks <= rules.MOST_ATTACKS:
            message = f"A flurry has 2 to {rules.MOST_ATTACKS} attacks, and not {self.attacks}."
            yield rules.FLURRY.broken(message, self._hint(2), firm=True)
        elif weapon and weapon.rate and self.attacks > weapon.rate:
            message = (
                f"That is {self.attacks} attacks, and the {weapon.name} has rate {weapon.rate}."
            )
            yield rules.RATE.broken(message, self._hint(weapon.rate))

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        for target in dict.fromkeys(self.targets):
            yield from self._on(target).checks(fight)
        held = fight.game.fighters[self.who].weapons.get(self.weapon_used(fight) or "")
        if held and (rate := held.weapon.rate):
            attacks = f"It has {self.attacks} attacks"
            yield rules.RATE.met(f"{attacks}.", f"{attacks}, and the weapon has rate {rate}.")

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        first = self._on(self.targets[0])
        own = first.declared(fight.game)
        declared = e.FlurryDeclared(
            self.who, self.targets, own.weapon, self.charm, own.aimed, self.bonus, self.plain_mod
        )
        yield from first.take_turn(fight, declared, "flurry", self.attacks)
        yield from _attack(fight, PendingFlurry(fight.head, declared))

    def weapon_used(self, fight: Fight) -> str | None:
        return self._on(self.targets[0]).weapon_used(fight)

    def caption(self, fight: Fight) -> str | None:
        targets, means = named(dict.fromkeys(self.targets)), self._on(self.who).means()
        return f"Flurry of {self.attacks} on {targets}{means}"

    def _on(self, target: str) -> Attack:
        return Attack(self.who, target, self.with_, self.charm)

    def _hint(self, attacks: int) -> kit.Remedy:
        verb, targets = "flurry" if attacks > 1 else "attack", (self.targets * 2)[:attacks]
        line = f"{verb} {self.who} {','.join(targets)}{f' with={self.with_}' if self.with_ else ''}"
        return kit.Remedy(f"For {kit.counted(attacks, 'attack')}", line)


def go_on(fight: Fight, flurry: PendingFlurry) -> Iterator[kit.Event]:
    """Begin a flurry's next attack, or drop it."""
    who, target = flurry.declared.attacker, flurry.declared.targets[flurry.begun]
    for fighter in fight.game.fighters[who], fight.game.fighters[target]:
        if not fighter.active and (fell := fighter.source("status")) >= flurry.action:
            yield e.AttackDropped(flurry.action, who, target, rules.FLURRY.cause(fell))
            return
    yield from _attack(fight, flurry)


def _attack(fight: Fight, flurry: PendingFlurry) -> Iterator[kit.Event]:
    whole, action, earlier = flurry.declared, flurry.action, flurry.begun
    who, target = whole.attacker, whole.targets[earlier]
    weapon = whole.weapon.name if whole.weapon else None
    house = kit.bonuses(fight, action, who, target, weapon).house_of(who, fight.game.house)
    attack = Attack(who, target, weapon or BARE_HANDS, whole.charm, whole.mod, whole.bonus)
    declared = replace(attack.declared(fight.game), action=action, earlier=earlier)
    lost = house.flurry_dice * len(whole.targets) + house.flurry_step * earlier
    cited = house.source("flurry-dice", "flurry-step")
    pool = attack.pool(fight, declared, rules.FLURRY.term(-lost, "for the flurry", action, *cited))
    yield from (declared, pools.within_limit(pool) if earlier else pool)
