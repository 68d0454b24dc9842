"""Choosing actions: the best attack, how simulated combatants fight, and what taps suggest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import erfc, sqrt
from typing import NamedTuple

from sandlog.events.games.acme import Band
from sandlog.kit import Action, Controls, Playout, Tactics, Vitality, Zone, counted, own_bonuses
from sandlog.projections.games.acme.notation import against
from sandlog.projections.games.acme.state import BANDS, Fight, Fighter, PendingMove, State, rank
from . import rules
from .actions import Aim, Guard
from .attacks import BARE_HANDS, Attack
from .clock import Battle, Next
from .defense import current_dv, is_bashing, soak
from .flurries import Flurry
from .intercepts import Intercept
from .moves import Close, Withdraw
from .ranges import dice_lost

_TICKS_A_ROUND = 5
_WORTH_CLOSING = 2
"""How many times better an attack in Melee must be than one that reaches now."""
_WORTH_A_DV = 0.85
"""What is left of a flurry's worth for each further point of DV that it costs."""
_MOST_WEIGHED = 5
_THRONG = 3
_DIE_MEAN, _DIE_DEVIATION = 0.5, 0.67
"""The successes of one die, by the published rules."""


class Estimate(NamedTuple):
    """An attack's rough damage per tick, as `worth`, and its chance to hit."""

    worth: float
    chance: float
    attack: Attack | Flurry


def best_attack(
    fight: Fight, who: str, target: str, band: Band, like: str | None = None
) -> Estimate | None:
    """A Charm is used only for its reach, so of two equal attacks the one without comes first.

    A flurry is weighed only for a weapon that has a rate. With `like`, none is, and the target is
    taken to be as hard to hurt as that combatant.
    """
    fighter = fight.game.fighters[who]
    weapons = (name for name in fighter.weapons if fight.game.can_pay_for(who, name))
    means = product([None, *fighter.charms], [*weapons, BARE_HANDS] if fighter.weapons else [None])
    estimates = (
        _estimate(fight, Attack(who, target, weapon, charm), band, like or target, attacks)
        for charm, weapon in means
        for attacks in _counts(fighter, weapon, unrated=1)[: 1 if like else None]
    )
    return max(filter(None, estimates), key=lambda each: each.worth, default=None)


def _counts(fighter: Fighter, weapon: str | None, unrated: int) -> range:
    """Give the numbers of attacks to consider, from 1 up to the weapon's rate."""
    rate = held.weapon.rate if (held := fighter.weapons.get(weapon or "")) else None
    return range(1, 1 + min(rate or unrated, _MOST_WEIGHED))


def _flurry(attack: Attack | Flurry, target: str, attacks: int) -> Flurry:
    return Flurry(attack.who, (target,) * attacks, attack.with_, attack.charm)


def _estimate(
    fight: Fight, attack: Attack, band: Band, defender: str, attacks: int
) -> Estimate | None:
    """Give None if the attack does not reach. Successes are approximated as normal."""
    fighters, house = fight.game.fighters, fight.game.house_of(attack.who, attack.with_)
    fighter, target = fighters[attack.who], fighters[defender]
    weapon = held.weapon if (held := fighter.weapons.get(attack.with_ or "")) else None
    reach = fighter.charms[attack.charm] if attack.charm else None
    lost = dice_lost(house, band, weapon, reach)
    if lost is None and rules.RANGE.id not in fight.off:
        return None
    dice = fighter.sheet.dexterity + fighter.dots(weapon.ability if weapon else "martial-arts")
    dice += (weapon.accuracy if weapon else 0) - (lost.amount if lost else 0)
    dice -= house.flurry_dice * attacks if attacks > 1 else 0
    bashing, worth, best = is_bashing(house, weapon), 0.0, 0.0
    soaked = soak(house, target, bashing=bashing)
    hardness = against(target.sheet.hardness, bashing=bashing)
    force = fighter.sheet.strength + (weapon.damage if weapon else 0)
    whole_dv = current_dv(fight.game, defender, own_bonuses(fight.game, defender)).total
    for earlier in range(attacks):
        pool = max(1, dice - earlier * house.flurry_step)
        dv = max(0, whole_dv - earlier * house.onslaught)
        margin, needed = pool * _DIE_MEAN - dv, max(0, (hardness or force) - force) + 0.5
        chance = erfc((needed - margin) / (sqrt(2 * pool) * _DIE_DEVIATION)) / 2
        worth += chance * max(1, force + max(1, margin) + soaked.amount)
        best = max(best, chance)
    worth *= _WORTH_A_DV ** (attacks - 1) / max(1, weapon.speed if weapon else house.unarmed_speed)
    return Estimate(worth, best, _flurry(attack, attack.target, attacks) if attacks > 1 else attack)


def _play_tick(table: Playout[State]) -> None:
    state = table.fight.game
    if state.battle is None:
        table.play(Battle())
        return
    # A move is answered as it is declared, unless that was before the simulation began.
    if any(_intercept(table, m) for m in state.moves.values() if not table.last(m.declared.who)):
        return
    if not (due := state.due()):
        table.play(Next())
    for who in sorted(due, key=table.order.index):
        if table.fight.game.is_due(who) and (bands := _bands(table, who)):
            acted = table.play(*_actions(table, who, bands), Guard(who))
            if acted and isinstance(table.last(who), Close | Withdraw):
                _intercept(table, next(reversed(table.fight.game.moves.values())))


def _bands(table: Playout[State], who: str) -> dict[str, int]:
    """Give the rank of the range to each active opponent."""
    fighters, around = table.fight.game.fighters, table.fight.game.around(who)
    return {foe: rank(around[foe]) for foe in table.foes(who) if fighters[foe].status == "active"}


def _actions(table: Playout[State], who: str, bands: dict[str, int]) -> Iterator[Action[State]]:
    """The first action of a battle must be a Close, so that is always the last to be tried."""
    targets = table.targets(who, bands)
    if table.is_wary(who):
        nearest = min(bands, key=bands.__getitem__)
        if bands[nearest] or not isinstance(table.last(who), Withdraw):
            yield Withdraw(who, nearest, "dexterity")
    too_far = len(BANDS)
    for target in targets:
        if bands[target] >= too_far:
            continue
        if best := _best(table, who, target, BANDS[bands[target]]):
            nearer = _best(table, who, target, "melee") if bands[target] else None
            if nearer and nearer.worth > _WORTH_CLOSING * best.worth:
                yield Close(who, target)
            aims = table.tactic(who) == "focus" and best.chance < 0.5
            if aims and not table.fight.game.fighters[who].aim:
                yield Aim(who, target)
            yield best.attack
            yield Attack(who, target, best.attack.with_, best.attack.charm)  # If it costs less.
            break
        too_far = bands[target]
    yield Close(who, _least_crowded(table.fight.game, targets))


def _least_crowded(state: State, targets: Sequence[str]) -> str:
    """Give the first target with few about them or on the way. A Close on a throng mostly fails."""
    crowds = Counter([move.declared.target or "" for move in state.moves.values()])
    for target in targets:
        beside = state.ranges.melee.get(target, ())
        crowds[target] += len([who for who in beside if state.fighters[who].status == "active"])
        if crowds[target] < _THRONG:
            return target
    return min(targets, key=crowds.__getitem__)


def _best(table: Playout[State], who: str, target: str, band: Band) -> Estimate | None:
    defender = table.fight.game.fighters[target]
    key = who, target, band, defender.dv_penalty, defender.wounds
    if key not in table.memo:
        table.memo[key] = best_attack(table.fight, who, target, band)
    best: Estimate | None = table.memo[key]
    return best


def _intercept(table: Playout[State], move: PendingMove) -> bool:
    """`focus` stops any Withdraw, and `careful` stops a foe's move on a wary ally."""
    fight, mover, target = table.fight, move.declared.who, move.declared.target
    tactic = "focus" if move.declared.kind == "withdraw" else "careful"
    if move.interceptors or not target or not (tactic == "focus" or table.is_wary(target)):
        return False
    for who in table.foes(mover):
        if fight.game.fighters[who].status != "active" or isinstance(table.last(who), Intercept):
            continue
        if table.tactic(who) != tactic:
            continue
        is_willing = tactic == "focus" or not (table.is_wary(who) or fight.opposed(who, target))
        if is_willing and table.play(Intercept(who, (mover,))):
            return True
    return False


def _vitality(state: State, who: str) -> Vitality:
    levels = state.health_levels(who)
    return Vitality(levels - state.fighters[who].wounds, levels)


TACTICS = Tactics[State](
    play=_play_tick,
    clock=lambda state: state.clock.number if state.clock else 0,
    has_begun=lambda state: state.clock is not None,
    unit="tick",
    longest=100 * _TICKS_A_ROUND,
    names=("attack", "focus", "careful"),
    options=lambda _: (),
    vitality=_vitality,
    answers_at_once=True,
    statuses={"out": "incapacitated", "fled": "withdrawn"},
)


def _against(fight: Fight, who: str, target: str) -> Iterator[Action[State]]:
    # Weighed against the foe's own DV and soak, the choice of weapon would hint at them.
    best = best_attack(fight, who, target, fight.game.band(who, target), like=who)
    yield (attack := best.attack if best else Attack(who, target))
    counts = _counts(fight.game.fighters[who], attack.with_, unrated=2)
    yield from (_flurry(attack, target, attacks) for attacks in counts[1:])
    yield Close(who, target)
    yield Intercept(who, (target,))
    yield Aim(who, target)
    yield Withdraw(who, target)


def _places(fight: Fight, who: str, zones: Sequence[Zone]) -> Iterator[tuple[Zone, Action[State]]]:
    """A zone is only a group of combatants, so a move is towards one of them, or away."""
    for zone in zones:
        others = [each for each in zone.members if each != who and fight.game.fighters[each].active]
        if other := max(others, key=lambda each: fight.opposed(who, each), default=None):
            yield zone, Close(who, other)
            yield zone, Withdraw(who, other)


def _cautions(fight: Fight, who: str) -> dict[str, str]:
    delay = fight.game.house_of(who).off_tick_delay
    caution = (
        f"It is not {who}'s tick, so this puts off the next action by {counted(delay, 'tick')}."
    )
    return {"intercept": caution} if delay and not fight.game.is_due(who) else {}


CONTROLS = Controls[State](
    to_act=lambda fight: [*fight.game.due(), *fight.game.early_aimers()],
    against=_against,
    places=_places,
    cautions=_cautions,
    anytime=("act", "move"),
    may_wait=lambda fight, who: who in fight.game.early_aimers(),
    idle=Guard,
    clock=lambda fight: [Next() if fight.game.battle else Battle()],
)
