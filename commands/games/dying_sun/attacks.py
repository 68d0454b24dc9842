"""Declaring an attack in each of the three attack phases, or a dodge."""

from collections.abc import Iterator

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games.dying_sun import AttackDeclared, Dodged, Kind, Size
from sandlog.projections.games.dying_sun.state import Fight, State
from sandlog.projections.games.dying_sun.stats import feet
from . import rules, weapons
from .engagement import engage
from .positions import after_charges, distance
from .rules import spelled
from .turn import NEXT_ROUND, WHO_IS_LEFT, feet_left, full_move, in_phase, may_act, must_stand
from .weapons import WeaponOrNone

_DONE = {"melee": "attacked", "charge": "charged", "shot": "shot", "spell": "cast a spell"}


class Attack(kit.AttackAction[State], frozen=True, tag="attack"):
    """Strike in Melee, with the first ready weapon with an attack left, another, or none."""

    usual = ("charge",)

    with_: WeaponOrNone | None = None
    mod: kit.Mod = 0
    charge: bool = False

    def counts_as(self) -> list[str]:
        return ["move"] if self.charge else []

    def clarified(self, fight: Fight) -> "Attack":
        return replace(self, with_=weapons.namesake(fight.game, self.who, self.with_))

    def weapon_used(self, fight: Fight) -> str | None:
        return weapons.name_of(weapons.choose(fight.game, self.who, self.with_, missile=False))

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state = fight.game
        yield from may_act(state, self.who, "melee", firm=self.charge)
        yield from _may_target(state, self.who, self.target)
        yield from weapons.breaches(state, self.who, self.with_, missile=False)
        if self.charge:
            yield from _needs_whole_round(state, self.who)
            yield from self._may_charge(state)
        else:
            yield from self._needs_an_attack(state)
            yield from self._within_reach(state)

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        state, gap = fight.game, self._gap(fight.game)
        apart, reach = f"{self.target} is {feet(gap or 0)} away", self._reach(state)
        if gap is None:
            yield rules.REACH.met("One of the two has no place, so any distance will do.")
        elif self.charge:
            within = f"{apart}, out of reach but within a move"
            move = full_move(state, self.who).total
            yield rules.CHARGE_DISTANCE.met(f"{within}.", f"{within} of {kit.number(move)}.")
        else:
            yield rules.REACH.met(f"{apart}, within reach.", f"{apart}, within a reach of {reach}.")
        yield from _has_the_time(state, self.who, self.weapon_used(fight))

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        weapon = weapons.choose(fight.game, self.who, self.with_, missile=False)
        kind: Kind = "charge" if self.charge else "melee"
        yield AttackDeclared(
            self.who, self.target, kind, weapons.size_of(weapon), weapon, self.plain_mod
        )
        yield from engage(fight, self.who, self.target)

    def caption(self, fight: Fight) -> str | None:
        weapon = weapons.choose(fight.game, self.who, self.with_, missile=False)
        means = f"with the {kit.spaced(weapon.name)}" if weapon else "bare-handed"
        return f"{'Charge' if self.charge else 'Attack'} {self.target} {means}"

    def _needs_an_attack(self, state: State) -> Iterator[kit.Breach]:
        deeds = state.fighters[self.who].deeds
        if not (deeds.dodge or deeds.attacks):
            return
        if deeds.dodge or any(attack.kind != "melee" for attack in deeds.attacks):
            yield from _needs_whole_round(state, self.who)
            return
        weapon = weapons.choose(state, self.who, self.with_, missile=False)
        house = state.house_of(self.who, weapons.name_of(weapon))
        blows = weapons.blows(state, self.who, weapons.at_hand(state, self.who, missile=False))
        allowed = len(blows) or house.unarmed_attacks
        if self.with_ == weapons.BARE_HANDS:
            punches = sum(attack.weapon is None for attack in deeds.attacks)
            allowed = max(allowed, house.unarmed_attacks) if punches < house.unarmed_attacks else 0
        if len(deeds.attacks) >= allowed:
            yield rules.ACTED.broken(f"{self.who} has no attack left this round.", NEXT_ROUND)
        elif weapon and weapons.used_up(state, self.who, weapon):
            times = f" {spelled(house.weapon_attacks)} times" if house.weapon_attacks > 1 else ""
            yield rules.ACTED.broken(
                f"{self.who} has attacked with the {weapon.name}{times} this round.",
                kit.Remedy("Use another weapon.", f"attack {self.who} {self.target}"),
            )

    def _within_reach(self, state: State) -> Iterator[kit.Breach]:
        if (gap := self._gap(state)) is not None and gap > self._reach(state):
            yield rules.REACH.broken(
                lambda: f"{self.target} is {feet(gap)} from {self.who}.",
                lambda: self._hint_to_reach(state),
            )

    def _hint_to_reach(self, state: State) -> kit.Remedy:
        charge = Attack(self.who, self.target, self.with_, self.mod, charge=True)
        if not any(charge._may_charge(state)) and has_done_nothing(state, self.who):
            return kit.Remedy("Charge instead", f"attack {self.who} {self.target} charge")
        return self._hint_to_approach(state)

    def _gap(self, state: State) -> float | None:
        """A charge starts as the phase does, and a blow lands where all its charges end."""
        if self.charge:
            return distance(state.opening[self.who].sheet.at, state.opening[self.target].sheet.at)
        return distance(after_charges(state, self.who), after_charges(state, self.target))

    def _reach(self, state: State) -> int:
        weapon = state.effect_table.gear and weapons.choose(
            state, self.who, self.with_, missile=False
        )
        return state.house_of(self.who, weapon.name if weapon else None).reach

    def _hint_to_approach(self, state: State) -> kit.Remedy:
        gap = distance(state.place(self.who), state.place(self.target)) or 0
        most = feet_left(state, self.who) or full_move(state, self.who).total / 2
        if gap - self._reach(state) <= most:
            return kit.Remedy("Close the gap in Movement.", f"move {self.who} to={self.target}")
        line = f"move {self.who} toward={self.target} by={kit.number(most)}"
        return kit.Remedy("Get nearer in Movement.", line)

    def _may_charge(self, state: State) -> Iterator[kit.Breach]:
        charger, gap = state.opening[self.who], self._gap(state)
        reach, move = self._reach(state), full_move(state, self.who).total
        if gap is not None and not reach < gap <= move:
            yield rules.CHARGE_DISTANCE.broken(
                lambda: f"{self.target} is {feet(gap)} from {self.who}, whose move is {move}.",
                kit.Remedy("Attack without charging.", f"attack {self.who} {self.target}")
                if gap <= reach
                else lambda: self._hint_to_approach(state),
            )
        if charger.prone:
            yield must_stand(self.who)


class Dodge(kit.CombatantAction[State], frozen=True, tag="dodge"):
    """Give up attacking, for more Defense all round and a way out of the melee."""

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_act(fight.game, self.who, "melee")
        yield from _needs_whole_round(fight.game, self.who)
        if self.who in fight.game.rolled_against:
            message = f"An attack on {self.who} has been rolled in this phase."
            hint = "If the dodge was called in time, the referee can undo that attack first."
            yield rules.DODGE_TOO_LATE.broken(message, hint)

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        yield from _has_the_time(fight.game, self.who)
        yield rules.DODGE_TOO_LATE.met(f"No attack on {self.who} has been rolled in this phase.")

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield Dodged(self.who)


class Shoot(kit.AttackAction[State], frozen=True, tag="shoot"):
    """Attack with a missile weapon, in Missile."""

    with_: WeaponOrNone | None = None
    mod: kit.Mod = 0

    def clarified(self, fight: Fight) -> "Shoot":
        return replace(self, with_=weapons.namesake(fight.game, self.who, self.with_))

    def weapon_used(self, fight: Fight) -> str | None:
        return weapons.name_of(weapons.choose(fight.game, self.who, self.with_, missile=True))

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_act(fight.game, self.who, "missile")
        yield from _may_target(fight.game, self.who, self.target)
        yield from weapons.breaches(fight.game, self.who, self.with_, missile=True)
        yield from _needs_whole_round(fight.game, self.who)

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        return _has_the_time(fight.game, self.who, self.weapon_used(fight))

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        weapon = weapons.choose(fight.game, self.who, self.with_, missile=True)
        assert weapon, "the weapon rule cannot be waived"
        yield AttackDeclared(self.who, self.target, "shot", weapon.size, weapon, self.plain_mod)

    def caption(self, fight: Fight) -> str | None:
        means = f" with the {kit.spaced(self.with_)}" if self.with_ else ""
        return f"Shoot {self.target}{means}"


class Cast(kit.AttackAction[State], frozen=True, tag="cast"):
    """Attack with a spell, in Sorcery. Its size gives its multiplier."""

    usual = ("size",)

    size: Size = "small"
    mod: kit.Mod = 0

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_act(fight.game, self.who, "sorcery")
        yield from _may_target(fight.game, self.who, self.target)
        yield from _needs_whole_round(fight.game, self.who)

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        return _has_the_time(fight.game, self.who)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield AttackDeclared(self.who, self.target, "spell", self.size, mod=self.plain_mod)

    def caption(self, fight: Fight) -> str | None:
        return f"Cast a {self.size} spell at {self.target}"


def has_an_attack_left(state: State, who: str) -> bool:
    return not any(Attack(who, who)._needs_an_attack(state))


def has_done_nothing(state: State, who: str) -> bool:
    return not any(_needs_whole_round(state, who))


def _has_the_time(state: State, who: str, weapon: str | None = None) -> Iterator[kit.Check]:
    yield in_phase(state)
    made = len(state.fighters[who].deeds.attacks)
    so_far = (
        f"made {spelled(made, 'attack')}, and has one left" if made else "not attacked or dodged"
    )
    yield rules.ACTED.met(f"This round, {who} has {so_far}.")
    if weapon:
        yield rules.WEAPON.met("", f"The {kit.spaced(weapon)} is ready.")


def _may_target(state: State, who: str, target: str) -> Iterator[kit.Breach]:
    if who == target:
        yield rules.NO_TARGET.broken(f"{who} is both attacker and target.", WHO_IS_LEFT)
    elif (status := state.opening[target].status) in ("dead", "fled"):
        gone = "was dead" if status == "dead" else "had fled"
        yield rules.NO_TARGET.broken(f"{target} {gone} when the phase began.", WHO_IS_LEFT)


def _needs_whole_round(state: State, who: str) -> Iterator[kit.Breach]:
    deeds = state.fighters[who].deeds
    if deeds.attacks or deeds.dodge:
        done = _DONE[deeds.attacks[-1].kind] if deeds.attacks else "dodged"
        yield rules.ACTED.broken(f"{who} has {done} this round.", NEXT_ROUND)
