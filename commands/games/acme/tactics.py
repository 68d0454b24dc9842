"""How simulated combatants fight."""

from collections.abc import Iterator, Sequence

from sandlog.events.games.acme import DamageDealt
from sandlog.kit import Action, Damage, Event, Playout, Tactics, Vitality
from sandlog.projections.games.acme.ranges import rank
from sandlog.projections.games.acme.state import PendingMove, State
from .actions import Aim, Guard
from .blows import best_attack
from .clock import Battle, Next
from .intercepts import Intercept
from .moves import Close, Withdraw

_TICKS_A_ROUND = 5
_WORTH_CLOSING = 2
"""How many times better a blow in Melee must be than one that reaches now."""


def _play_turn(table: Playout[State]) -> None:
    state = table.fight.game
    if state.battle is None:
        table.play(Battle())
    elif _intercept(table):
        return
    elif who := next(filter(state.is_due, state.fighters), None):
        table.play(*_actions(table, who), Guard(who))
    else:
        table.play(Next())


def _actions(table: Playout[State], who: str) -> Iterator[Action[State]]:
    """The first action of a battle must be a Close, so that is always the last to be tried."""
    fight, state = table.fight, table.fight.game
    bands = {f: rank(state.band(who, f)) for f in table.foes(who) if state.fighters[f].active}
    targets, nearest = table.targets(who, bands), min(bands, key=bands.__getitem__)
    cornered = not bands[nearest] and isinstance(table.last(who), Withdraw)
    if table.is_wary(who) and not cornered:
        yield Withdraw(who, nearest, "dexterity")
    for target in targets:
        if blow := best_attack(fight, who, target, state.band(who, target)):
            nearer = best_attack(fight, who, target, "melee") if bands[target] else None
            if nearer and nearer.worth > _WORTH_CLOSING * blow.worth:
                yield Close(who, target)
            if table.tactic(who) == "focus" and blow.chance < 0.5 and not state.fighters[who].aim:
                yield Aim(who, target)
            yield blow.attack
            break
    yield Close(who, targets[0])


def _intercept(table: Playout[State]) -> bool:
    for move in table.fight.game.moves.values():
        if not move.interceptors:
            mover = move.declared.who
            for who in table.foes(mover):
                if _would_stop(table, who, move) and table.play(Intercept(who, (mover,))):
                    return True
    return False


def _would_stop(table: Playout[State], who: str, move: PendingMove) -> bool:
    """A gang lets nobody get away, and the careful keep foes off a wary ally."""
    if (tactic := table.tactic(who)) == "attack":
        return False
    fight, target = table.fight, move.declared.target
    if not fight.game.fighters[who].active or isinstance(table.last(who), Intercept):
        return False
    if move.declared.kind == "withdraw":
        return tactic == "focus"
    if tactic != "careful" or not target or table.is_wary(who):
        return False
    return table.is_wary(target) and not fight.opposed(who, target)


def _vitality(state: State, who: str) -> Vitality:
    levels = state.health_levels(who)
    return Vitality(levels - state.fighters[who].wounds, levels)


def _damage(events: Sequence[Event]) -> Iterator[Damage]:
    for event in events:
        if type(event) is DamageDealt:
            yield Damage(event.attacker, event.target, event.damage.total)


TACTICS = Tactics[State](
    play=_play_turn,
    clock=lambda state: state.clock.number if state.clock else 0,
    unit="tick",
    longest=100 * _TICKS_A_ROUND,
    names=("attack", "focus", "careful"),
    options=lambda _: (),
    vitality=_vitality,
    damage=_damage,
    statuses={"out": "incapacitated", "fled": "withdrawn"},
)
