"""Attacks and counters: declaring one, asking for its dice, and the harm that it does."""

from collections.abc import Iterator

from sandlog import kit
from sandlog.events.games import sky_and_sea as e
from sandlog.projections.games.sky_and_sea.settings import HouseRules
from sandlog.projections.games.sky_and_sea.state import Fight, State
from . import rules, turn
from .stats import lose, maneuver_roll, pay, stat
from .status import take_out


class Attack(kit.AttackAction[State], frozen=True, tag="attack"):
    """Attack in melee or at range."""

    usual = ("ranged",)

    ranged: bool = False
    mod: kit.Mod = 0

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from turn.may_strike(fight.game, self.who, self.target)
        if not self.ranged:
            instead = kit.Remedy("Or attack from there", f"attack {self.who} {self.target} ranged")
            yield from turn.within_reach(fight.game, self.who, self.target, instead)

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        if not self.ranged:
            yield turn.in_reach(fight.game, self.who, self.target)
        yield from turn.in_turn(fight.game, self.who)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        kind: e.AttackKind = "ranged" if self.ranged else "melee"
        yield from turn.take_action(fight, self.who, strike=True)
        yield from declare(fight, fight.head, self.who, self.target, kind, mod=self.plain_mod)

    def caption(self, fight: Fight) -> str | None:
        return f"Attack {self.target} {'at range' if self.ranged else 'in melee'}"


class Counter(kit.CombatantAction[State], frozen=True, tag="counter"):
    """Answer a melee attack that did not hit with a free one."""

    rolls = has_odds = True

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state, opening = fight.game, fight.game.opening
        yield from _is_ready_to_counter(state, self.who)
        if opening and opening.who == self.who:
            yield from turn.may_target(state, self.who, opening.against)
            yield from turn.within_reach(state, self.who, opening.against)
        else:
            yield rules.NO_OPENING.broken(
                f"{self.who} has no failed melee attack to answer.",
                kit.Remedy(f"The opening is {opening.who}'s", f"counter {opening.who}")
                if opening
                else kit.Remedy("If play went on too soon, take it back", "undo"),
            )

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        if opening := fight.game.opening:
            yield rules.NO_OPENING.met(f"{opening.against}'s attack failed in #{opening.entry}.")

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        opening = fight.game.opening
        assert opening, "no-opening cannot be waived"
        free = rules.NO_OPENING.cause(opening.entry)
        yield from turn.close_opening(fight)
        yield from declare(fight, fight.head, self.who, opening.against, "counter", free=free)

    def counts_as(self) -> list[str]:
        return ["attack"]

    def caption(self, fight: Fight) -> str | None:
        return "Counter, with a free attack"


def may_counter(state: State, who: str) -> str | None:
    """Name the attacker whom a combatant may counter now, if there is one."""
    opening = state.opening
    if not opening or opening.who != who or not state.fighters[opening.against].active:
        return None
    is_barred = state.is_barred(who, "counter") or state.is_barred(who, "attack")
    return None if is_barred or any(_is_ready_to_counter(state, who)) else opening.against


def _is_ready_to_counter(state: State, who: str) -> Iterator[kit.Breach]:
    yield from turn.is_able(state, who)
    yield from turn.combat_is_on(state, "Nobody counters before combat.")
    if state.fighters[who].evading:
        hint = kit.Remedy.by_ruling("If that is over", f"set {who} evading=no")
        yield rules.EVADING.broken(f"{who} is evading.", hint)


def declare(
    fight: Fight,
    action: int,
    who: str,
    target: str,
    kind: e.AttackKind,
    *,
    mod: int = 0,
    free: kit.Cause | None = None,
) -> Iterator[kit.Event]:
    attacker, defender = fight.game.fighters[who], fight.game.fighters[target]
    advantage = evasion = None
    if target in attacker.hidden_from:
        advantage = rules.ADVANTAGE.cause(attacker.source("hidden_from"))
    if defender.evading:
        evasion = rules.EVADE.cause(defender.source("evading"))
    yield e.AttackDeclared(action, who, target, kind, mod, free, advantage, evasion)
    yield from turn.end_hiding(fight, who)


def steps(fight: Fight, attack: e.AttackDeclared) -> Iterator[kit.Step]:
    """Ask for the attacker's roll and an evader's at the same time, or say how the attack ends."""
    state = fight.game
    asks = [_attack_roll(state, attack)]
    if attack.evasion:
        slot = kit.Slot(attack.target, attack.action, "evade", attack.attacker)
        asks.append(maneuver_roll(state, slot))
    thrown = []
    for ask in asks:
        if answer := fight.thrown(ask):
            thrown.append(answer)
        else:
            yield ask
    if len(thrown) == len(asks):
        bonuses = kit.bonuses(fight, attack.action, attack.attacker, attack.target)
        yield list(_resolve(fight, attack, _total(state, attack, bonuses, *thrown), bonuses))


def _attack_roll(state: State, attack: e.AttackDeclared) -> kit.Roll:
    sheet, purpose = state.sheet(attack.attacker), "free-attack" if attack.free else "attack"
    slot = kit.Slot(attack.attacker, attack.action, purpose, attack.target)
    if attack.advantage:
        return kit.Roll(slot, f"1{sheet.attack},1{sheet.maneuver}", needs_faces=True)
    return kit.Roll(slot, f"1{sheet.attack}")


def _total(
    state: State,
    attack: e.AttackDeclared,
    bonuses: kit.Bonuses,
    dice: kit.Thrown,
    evade: kit.Thrown | None = None,
) -> kit.Tally:
    terms = [_die(attack, dice), rules.ROLL.term(attack.mod, "modifier", attack.action)]
    if attack.kind == "flanking":
        terms.append(stat(state, attack.attacker, "agility", rules.OUTFLANK))
    if attack.kind == "ranged" and state.house.range_penalty == "spans":
        terms.append(_range_penalty(state, attack, bonuses.house_of(attack.attacker, state.house)))
    if attack.evasion and evade:
        what = f"{attack.target}'s Evade"
        terms.append(rules.EVADE.term(-evade.sum, what, *attack.evasion.entries, evade.entry))
        terms += bonuses.of(attack.target, "maneuver", -1)
    return kit.tally(*terms, *bonuses.of(attack.attacker, "attack"))


def _die(attack: e.AttackDeclared, dice: kit.Thrown) -> kit.Term:
    if not attack.advantage:
        return rules.ROLL.term(dice.sum, "attack die", dice.entry)
    what = "the higher of {} and {}".format(*dice.faces)
    return rules.ADVANTAGE.term(max(dice.faces), what, *attack.advantage.entries, dice.entry)


def _range_penalty(state: State, attack: e.AttackDeclared, house: HouseRules) -> kit.Term:
    shooter, target = state.fighters[attack.attacker], state.fighters[attack.target]
    spans = abs(shooter.sheet.span - target.sheet.span)
    return rules.RANGE_PENALTY.term(
        -max(house.least_range_penalty, spans * house.span_penalty),
        f"range of {kit.counted(spans, 'span')}" if spans else "range within the span",
        shooter.source("span"),
        target.source("span"),
        *house.source("range-penalty", "span-penalty", "least-range-penalty"),
    )


def _resolve(
    fight: Fight, attack: e.AttackDeclared, total: kit.Tally, bonuses: kit.Bonuses
) -> Iterator[kit.Event]:
    state, seq, attacker, target = fight.game, fight.head, attack.attacker, attack.target
    defense = bonuses.of(target, "defense")
    guard = kit.tally(stat(state, target, "guard", rules.ATTACK), *defense)
    agility = kit.tally(stat(state, target, "agility", rules.ATTACK), *defense)
    margin = (rolled := total.total) - guard.total
    result: e.AttackResult = (
        "hit" if margin > 0 else "blocked" if rolled > agility.total else "miss"
    )
    cause = rules.ATTACK.cause(attack.action, seq)
    blocking = _needs_a_shield(state, attack) if result == "blocked" else None
    if blocking and not state.sheet(target).has_shield:
        result, cause = "hit", rules.UNBLOCKED.cause(attack.action, seq)
    yield e.AttackResolved(
        attack.action, attacker, target, total, guard, agility, result, cause, blocking
    )

    if result == "blocked":
        yield from pay(state, target, "guard", "block-guard-cost", rules.HARM, result, seq)
    if result == "hit":
        yield from pay(state, target, "guard", "hit-guard-cost", rules.HARM, result, seq)
        yield from _wound(state, attacker, target, margin, seq, bonuses)
        yield from bonuses.on_hit(target)
    elif attack.kind not in ("ranged", "counter"):
        yield e.CounterOpened(target, attacker, rules.NO_OPENING.cause(attack.action, seq))


def _needs_a_shield(state: State, attack: e.AttackDeclared) -> kit.Cause | None:
    if attack.kind != "ranged" or state.house.ranged_block == "anyone":
        return None
    shield = state.fighters[attack.target].source("shield")
    return rules.RANGED_BLOCK.cause(shield, *state.house.source("ranged-block"))


def _wound(
    state: State, attacker: str, target: str, margin: int, seq: int, bonuses: kit.Bonuses
) -> Iterator[kit.Event]:
    house, striker = bonuses.house_of(attacker, state.house), state.fighters[attacker]
    why = f"{attacker}'s damage"
    losses = [rules.HARM.term(-striker.sheet.damage, why, striker.source("damage"), seq)]
    # A shot can hit for want of a shield, without beating Guard.
    if house.damage_step and margin > 0:
        extra, why = margin // house.damage_step, f"beating Guard by {margin}"
        losses.append(rules.MARGIN.term(-extra, why, seq, *house.source("damage-step")))
    if effects := bonuses.of(attacker, "damage", -1):
        capped = rules.HARM.at_most(0, kit.tally(*losses, *effects), "since no blow heals")
        losses = list(capped.terms)
    yield (lost := lose(state, target, "life", rules.HARM, *losses))
    if lost.left.total == 0:
        yield from take_out(state, target, "out", seq)
