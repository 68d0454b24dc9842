"""The fields of `state --json`."""

from msgspec.structs import astuple, replace

from sandlog.events.games.acme import AttackResult, Band, MoveKind, MoveResult, Sheet, Status
from sandlog.kit import Data, Dependence, Fight, Instant, Viewer, When
from .state import State

TICKS_A_CHAPTER = 10


class Clock(Data, frozen=True):
    tick: int | None


class Card(Data, frozen=True):
    """To an opponent, `wounds` is a word and the fields after `charms` are blank."""

    status: Status
    wounds: int | str
    next_tick: int | None
    acts_in: int | None
    """Ticks until the next action, while the fight goes on."""
    range: dict[str, Band]
    moving: MoveKind | None
    move_target: str | None
    landing_tick: int | None
    intercepting: list[str]
    aiming: str | None
    hindered: dict[str, int]
    weapons: list[str]
    charms: list[str]
    dv: int | None = None
    dv_penalty: int | None = None
    traits: dict[str, int] = {}
    health: tuple[int, ...] = ()
    health_levels: int | None = None


class LastAction(Data, frozen=True):
    action: str | None = None
    who: str | None = None
    target: str | None = None
    result: AttackResult | MoveResult | None = None
    margin: int | None = None
    damage: int | None = None


DEPENDENCE = Dependence(
    by_name=("fighters", "moves", "hindrances"),
    never=("ranges", "best_opening", "late_pools", "pools", "attack", "last"),
)


def clock(fight: Fight[State]) -> Clock:
    return Clock(fight.game.clock.number if fight.game.clock else None)


def when(fight: Fight[State]) -> When:
    state = fight.game
    if state.clock is None:
        return Instant("Before the first tick", "Join Battle" if state.battle else "")
    tick = state.clock.number
    first = tick - tick % TICKS_A_CHAPTER
    return Instant(f"Ticks {first}–{first + TICKS_A_CHAPTER - 1}", f"Tick {tick}")


def card(fight: Fight[State], who: str, viewer: Viewer) -> Card:
    drawn, sheet = picture_card(fight, who, viewer), fight.game.fighters[who].sheet
    known = viewer.knows(fight, who)
    return replace(drawn, range=fight.game.around(who), traits=traits(sheet) if known else {})


def picture_card(fight: Fight[State], who: str, viewer: Viewer) -> Card:
    """Leave out the traits and the ranges, of which there is one for every other combatant."""
    state, fighter, known = fight.game, fight.game.fighters[who], viewer.knows(fight, who)
    move = next((each.declared for each in state.moves_of(who)), None)
    tick, now = state.next_tick(who), clock(fight).tick
    seen = Card(
        status=fighter.status,
        wounds=fighter.masked_health,
        next_tick=tick,
        acts_in=None if tick is None or now is None or fight.ended else tick - now,
        range={},
        moving=move.kind if move else None,
        move_target=move.target if move else None,
        landing_tick=move.landing_tick.total if move else None,
        intercepting=[each.declared.who for each in state.intercepted_by(who)],
        aiming=fighter.aim.target if fighter.aim else None,
        hindered={
            each.holder: each.penalty
            for each in state.hindrances_on(who)
            if known or viewer.knows(fight, each.holder)
        },
        weapons=list(fighter.weapons),
        charms=list(fighter.charms),
    )
    if not known:
        return seen
    return replace(
        seen,
        wounds=fighter.wounds,
        dv=fighter.dv,
        dv_penalty=sum(int(penalty.term.amount) for penalty in fighter.penalties.values()),
        health=state.track(who),
        health_levels=state.health_levels(who),
    )


def traits(sheet: Sheet) -> dict[str, int]:
    pairs = zip(Sheet.__struct_encode_fields__, astuple(sheet), strict=True)
    return {trait: dots for trait, dots in pairs if isinstance(dots, int)}


def last(fight: Fight[State], viewer: Viewer) -> LastAction:
    if (it := fight.game.last) is None:
        return LastAction()
    known = [viewer.knows(fight, who) for who in (it.who, *it.opposition)]
    margin, damage = it.margin if all(known) else None, it.damage if any(known) else None
    return LastAction(it.action, it.who, it.target, it.result, margin, damage)
