"""What `odds` reads from an attack, a move or an Intercept."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from sandlog.events.games import acme as e
from sandlog.kit import Chances, Event, Outcome
from sandlog.projections.games.acme.state import Fight, State, Tick
from .pools import worth


def _outcome(events: Sequence[Event], action: int, over: bool) -> Outcome | None:
    """A flurry is a hit if any of its attacks is. A hit has no damage until that is rolled."""
    outcome, dealt = None, list[int]()
    for event in events:
        match event:
            case e.AttackRolled(result="hit") if event.action == action:
                outcome = None if over else Outcome("hit")
            case e.AttackRolled() | e.DamageDealt() if event.action == action:
                dealt += [event.damage.total] if isinstance(event, e.DamageDealt) else []
                outcome = Outcome("hit" if dealt else "miss", sum(dealt))
            case e.MoveResolved() if event.action == action:
                return Outcome(event.result)
            case e.InterceptRolled() if event.action == action:
                return Outcome("intercepted" if event.result == "success" else "failure")
    return outcome


def _remainder(state: State) -> Hashable:
    """Of a target's wounds, a later attack feels the penalty and how near they are to falling."""
    if not (flurry := state.flurry):
        return None
    left = (state.fighters[who] for who in flurry.declared.targets[flurry.begun - 1 :])
    borne = state.effect_table.on
    return flurry.begun, *((each.wounds, each.status, *borne(each.who)) for each in left)


def _hasten(fight: Fight) -> Fight:
    """Land the new move now, or the first that the new Intercept answers, and nothing else."""
    state = fight.game
    for move in state.moves.values():
        mine = {who: entry for who, entry in move.interceptors.items() if entry == fight.head}
        if move.action == fight.head or mine:
            clock = Tick(move.declared.landing_tick.total, fight.head)
            moves = {move.action: replace(move, interceptors=mine)}
            state = replace(state, clock=clock, moves=moves)
            break
    # Skip recording DVs and scheduling ticks, which every outcome would repeat for nothing.
    fighters = {
        who: replace(fighter, touched=None, next_tick=state.clock)
        for who, fighter in state.fighters.items()
    }
    # Effects that are over by then no longer count, but none does harm on the way.
    effects = replace(state.effect_table, clock=None)
    return replace(fight, game=replace(state, fighters=fighters, effect_table=effects))


CHANCES = Chances[State](
    results=("hit", "miss", "success", "intercepted", "failure", "moot"),
    outcome=_outcome,
    hasten=_hasten,
    worth_in=lambda state, face, purpose: worth(state.house, face, purpose),
    best_of=("resist",),
    settling=("damage",),
    opposing=("resist", "evade"),
    remainder=_remainder,
)
