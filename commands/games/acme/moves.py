"""Close, Withdraw and Reposition: declaring a move, and landing it at the end of its Speed."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from sandlog import kit
from sandlog.events.games import acme as e
from sandlog.projections.games.acme.state import BANDS, NEAR, Fight, PendingMove, State, rank
from sandlog.projections.games.acme.stats import ABILITIES, ATTRIBUTES, named, titled
from . import effects, intercepts, pools, rules
from .ranges import (
    is_engaged,
    melee_opponents,
    nearest_opponent,
    opponents,
    opponents_among,
    place,
    placed,
)
from .turn import after_speed, dv_penalty, may_act, may_target, on_time, take_turn, what_now


class _TargetedMove(kit.TargetedAction[State], frozen=True):
    """What Close and Withdraw share."""

    rolls = has_odds = True
    usual = ("using",)
    kind: ClassVar[e.MoveKind]

    using: Literal["wits", "dexterity"] = "wits"

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_act(fight, self.who, closing=self.kind == "close")
        yield from _obstacles(fight, self.who, self.kind, self.target)

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        if self.who != self.target:
            band = titled(fight.game.band(self.who, self.target))
            yield rules.RANGE.met(f"{self.target} is at {band} from {self.who}.")
        if not is_engaged(fight, self.who):
            yield rules.PINNED.met(f"Nobody holds {self.who} in Melee.")
        yield from on_time(fight.game, self.who)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        return _declare(fight, self.who, self.kind, self.target, (self.using, "athletics"))

    def caption(self, fight: Fight) -> str | None:
        return f"{'Close on' if self.kind == 'close' else 'Withdraw from'} {self.target}"


class Close(_TargetedMove, frozen=True, tag="close"):
    """Try to get one band nearer. Dexterity buys dice with DV."""

    kind = "close"
    hints = {"move": "To change a range: close WHO TARGET, or withdraw WHO TARGET"}


class Withdraw(_TargetedMove, frozen=True, tag="withdraw"):
    """Try to get one band farther, or off the field from Horizon."""

    kind = "withdraw"


def _read_pool(text: str) -> tuple[str, str]:
    attribute, plus, ability = text.partition("+")
    if not plus:
        message = f'"{text}" is not an Attribute and an Ability.'
        raise kit.InputError(message, "Write it like wits+athletics.")
    attributes, abilities = kit.one_of(*ATTRIBUTES), kit.one_of(*ABILITIES)
    return attributes.read(attribute.strip()), abilities.read(ability.strip())


Traits = Annotated[tuple[str, str], kit.ValueType("ATTRIBUTE+ABILITY", _read_pool, "+".join)]


class Reposition(kit.CombatantAction[State], frozen=True, tag="reposition"):
    """Try for a position that hinders the attacks of opponents in Melee."""

    rolls = has_odds = True

    pool: Traits = ("wits", "athletics")

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_act(fight, self.who)
        yield from _obstacles(fight, self.who, "reposition", None)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        return _declare(fight, self.who, "reposition", None, self.pool)


def _obstacles(
    fight: Fight, who: str, kind: e.MoveKind, target: str | None
) -> Iterator[kit.Breach]:
    """Give the breaches that refuse a move when it is declared, or make it moot when it lands."""
    if target is None:
        yield from _may_reposition(fight, who)
        return
    yield from may_target(fight, who, target)
    if who != target:
        yield from (_may_close if kind == "close" else _may_withdraw)(fight, who, target)


def _uses_dexterity(move: e.MoveDeclared) -> bool:
    """Say whether a move trades DV for dice. Dexterity in a Reposition's pool does not."""
    return move.kind != "reposition" and "dexterity" in move.traits


def _may_close(fight: Fight, who: str, target: str) -> Iterator[kit.Breach]:
    def hint() -> kit.Remedy:
        if target in melee_opponents(fight, who):
            return kit.Remedy("Strike instead", f"attack {who} {target}")
        return what_now(fight)

    if fight.game.band(who, target) == "melee":
        yield rules.RANGE.broken(f"{who} is in Melee with {target} already.", hint)
    if is_engaged(fight, who):
        yield _pinned(fight, who)


def _may_withdraw(fight: Fight, who: str, target: str) -> Iterator[kit.Breach]:
    state = fight.game
    band = state.band(who, target)
    nearest = nearest_opponent(fight, who) if band == "horizon" else None
    if nearest and (gap := state.band(who, nearest)) != "horizon":
        yield rules.RANGE.broken(
            f"{who} cannot leave the field with {nearest} at {titled(gap)}.",
            kit.Remedy("Get clear first.", f"withdraw {who} {nearest}"),
        )
    if band != "melee" and is_engaged(fight, who):
        yield _pinned(fight, who)


def _may_reposition(fight: Fight, who: str) -> Iterator[kit.Breach]:
    def hint() -> kit.Remedy:
        foe = nearest_opponent(fight, who)
        return kit.Remedy("Get nearer first.", f"close {who} {foe}") if foe else what_now(fight)

    if not is_engaged(fight, who):
        yield rules.RANGE.broken(f"{who} has no active opponent in Melee.", hint)


def _pinned(fight: Fight, who: str) -> kit.Breach:
    return rules.PINNED.broken(
        lambda: f"{who} is held in Melee by {named(melee_opponents(fight, who))}.",
        lambda: kit.Remedy("Get clear first.", f"withdraw {who} {melee_opponents(fight, who)[0]}"),
    )


def _declare(
    fight: Fight, who: str, kind: e.MoveKind, target: str | None, traits: tuple[str, str]
) -> Iterator[kit.Event]:
    # A move that is declared in spite of an obstacle has had a ruling.
    waived = tuple(breach.rule.id for breach in _obstacles(fight, who, kind, target))
    house, setting = fight.game.house_of(who), "reposition" if kind == "reposition" else "move"
    speed, penalty = house.cited(f"{setting}-speed"), house.cited(f"{setting}-penalty")
    move = e.MoveDeclared(who, kind, target, traits, after_speed(fight, speed), waived)
    yield from take_turn(fight, who, move, move.landing_tick, penalty, titled(kind))
    if _uses_dexterity(move):
        cost = house.cited("dexterity-penalty")
        yield from dv_penalty(fight, who, "dexterity", rules.DEXTERITY, cost, "for using Dexterity")


# Landing a move

_RULES = {"close": rules.CLOSE, "withdraw": rules.WITHDRAW, "reposition": rules.REPOSITION}
_RESISTED_WITH = {"close": ("wits", "athletics"), "withdraw": ("dexterity", "athletics")}


def due(state: State) -> PendingMove | None:
    """Give the move that lands now. They land one at a time, in the order declared."""
    # Speeds can differ, so a later move may be the first to arrive.
    now = state.clock.number if state.clock else -1
    for move in state.moves.values():
        if move.lands <= now:
            return move
    return None


def land(fight: Fight, move: PendingMove) -> Iterator[kit.Event]:
    """Advance a landing move by one step, once the dice that it asked for are rolled."""
    state, who = fight.game, move.declared.who
    if state.pools:
        yield from intercepts.resolve(state, move) if move.interceptors else _resolve(fight, move)
    elif cause := _moot(fight, move):
        yield from intercepts.lapse(move, move.interceptors, *cause.entries)
        yield e.MoveResolved(move.action, who, "moot", cause)
    elif move.interceptors:
        yield from intercepts.begin(fight, move)
    elif resisters := _resisters(fight, move):
        yield from map(pools.within_limit, _gather(fight, move, resisters))
    else:
        unopposed = e.MoveResolved(move.action, who, "success", rules.RESISTANCE.cause(move.action))
        yield from _succeed(fight, move, unopposed)


def _moot(fight: Fight, move: PendingMove) -> kit.Cause | None:
    state, declared = fight.game, move.declared
    who, target = declared.who, declared.target
    if not state.fighters[who].active:
        return rules.UNABLE.cause(move.action, state.fighters[who].source("status"))
    for breach in _obstacles(fight, who, declared.kind, target):
        if breach.rule.id not in declared.waived and not breach.is_excused(fight):
            return breach.rule.cause(move.action, *_changes_since(fight, move))
    return None


def _changes_since(fight: Fight, move: PendingMove) -> list[int]:
    """Find the entries that have changed a mover's situation since the move was declared."""
    state, who = fight.game, move.declared.who
    others = {move.declared.target or who, *(o for o in state.fighters if fight.opposed(who, o))}
    entries = {state.fighters[other].source("status") for other in others}
    entries.update(entry for other in others for entry in state.ranges.gap(who, other).entries)
    return sorted(entry for entry in entries if entry > move.action)


def _resisters(fight: Fight, move: PendingMove) -> list[str]:
    who, target = move.declared.who, move.declared.target
    if target is None:
        return melee_opponents(fight, who)
    if _leaves(fight.game, move, target):
        return list(opponents(fight, who))
    changes = _placement(fight.game, move, target).changes
    affected = {other for group in changes.values() for other in group}
    return list(opponents_among(fight, who, filter(affected.__contains__, fight.game.fighters)))


def _gather(fight: Fight, move: PendingMove, resisters: list[str]) -> Iterator[e.PoolGathered]:
    declared, rule = move.declared, _RULES[move.declared.kind]
    slot = kit.Slot(declared.who, move.action, declared.kind, declared.target)
    house = fight.game.house_of(declared.who)
    dice = house.cited("dexterity-dice") if _uses_dexterity(declared) else kit.Cited(0)
    bonus = rules.DEXTERITY.term(dice.amount, "for using Dexterity", move.action, *dice.entries)
    yield pools.trait_pool(fight, slot, rule, declared.traits, bonus)
    traits = _RESISTED_WITH.get(declared.kind, declared.traits)
    for who in resisters:
        resisting = kit.Slot(who, move.action, "resist", declared.who)
        yield pools.trait_pool(fight, resisting, rule, traits)


def _resolve(fight: Fight, move: PendingMove) -> Iterator[kit.Event]:
    own, *against = fight.game.counts()
    margin = pools.margin(fight.game.house, own, *against)
    opposition = tuple(each.slot.who for each in against)
    cause, who = rules.OPPOSED.cause(move.action, *margin.entries), move.declared.who
    result: e.MoveResult = "success" if pools.wins(fight.game.house, margin) else "failure"
    resolved = e.MoveResolved(move.action, who, result, cause, opposition, margin)
    yield from _succeed(fight, move, resolved) if result == "success" else [resolved]


def _succeed(fight: Fight, move: PendingMove, resolved: e.MoveResolved) -> Iterator[kit.Event]:
    state, who, target = fight.game, move.declared.who, move.declared.target
    yield resolved
    if target is None:
        yield from effects.hinder(state, resolved)
    elif _leaves(state, move, target):
        yield e.Withdrew(who, rules.LEAVING.cause(*resolved.cause.entries))
        if len({fight.roster[each].side for each in state.active() if each != who}) <= 1:
            yield kit.Ended()
    else:
        yield _placement(state, move, target)


def _leaves(state: State, move: PendingMove, target: str) -> bool:
    return move.declared.kind == "withdraw" and state.band(move.declared.who, target) == "horizon"


def _placement(state: State, move: PendingMove, target: str) -> e.Placed:
    who, closing = move.declared.who, move.declared.kind == "close"
    before = state.around(who)
    # A ruling can allow a Close from Melee, and then there is no nearer band.
    band = BANDS[max(0, rank(before[target]) + (-1 if closing else 1))]
    after = place(state.around(target), target, band)
    if band not in NEAR:
        keep = min if closing else max
        after = {each: keep(at, before.get(each, at), key=rank) for each, at in after.items()}
    return placed(who, target, before, after, _RULES[move.declared.kind].cause(move.action))
