"""The fields of `state --json`, and the state table with its lines on ranges and ticks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import asdict, astuple, replace

from sandlog.events.games.acme import AttackResult, Band, MoveKind, MoveResult, Status
from sandlog.kit import Data, Instant, Row, Tone, Viewer, When
from .settings import USUAL_TRACK
from .state import Fight
from .stats import STATS
from .summary import range_lines
from .terms import doing, named, titled

TICKS_A_CHAPTER = 10
_TICKS_AHEAD = 6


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


def clock(fight: Fight) -> Clock:
    return Clock(fight.game.clock.number if fight.game.clock else None)


def when(fight: Fight) -> When:
    state = fight.game
    if state.clock is None:
        return Instant("Before the first tick", "Join Battle" if state.battle else "")
    tick = state.clock.number
    first = tick - tick % TICKS_A_CHAPTER
    return Instant(f"Ticks {first}–{first + TICKS_A_CHAPTER - 1}", f"Tick {tick}")


def card(fight: Fight, who: str, viewer: Viewer) -> Card:
    sheet = fight.game.fighters[who].sheet
    fields = zip(sheet.__struct_encode_fields__, astuple(sheet), strict=True)
    traits = {trait: dots for trait, dots in fields if isinstance(dots, int)}
    own = replace(picture_card(fight, who, viewer), range=fight.game.around(who), traits=traits)
    return STATS.card(Card, fight, who, viewer, **asdict(own))


def picture_card(fight: Fight, who: str, viewer: Viewer) -> Card:
    """Leave out the traits, and the ranges, of which there is one for every other combatant.

    A player's replay makes every card for every frame, so this skips the slower `STATS.card`.
    """
    state, fighter, known = fight.game, fight.game.fighters[who], viewer.knows(fight, who)
    move = moves[0].declared if (moves := state.moves_of(who)) else None
    tick, now = state.next_tick(who), None if fight.ended else state.clock
    return Card(
        status=fighter.status,
        wounds=fighter.wounds if known else fighter.masked_health,
        next_tick=tick,
        acts_in=tick - now.number if now and tick is not None else None,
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
        dv=fighter.dv if known else None,
        dv_penalty=fighter.dv_penalty if known else None,
        health=state.track(who) if known else (),
        health_levels=state.health_levels(who) if known else None,
    )


def last(fight: Fight, viewer: Viewer) -> LastAction:
    if (it := fight.game.last) is None:
        return LastAction()
    known = [viewer.knows(fight, who) for who in (it.who, *it.opposition)]
    margin, damage = it.margin if all(known) else None, it.damage if any(known) else None
    return LastAction(it.action, it.who, it.target, it.result, margin, damage)


def row(card: Card) -> Row:
    active = card.status == "active"
    penalty = f"\u00a0(−{card.dv_penalty})" if card.dv_penalty else ""
    cells = {
        "Tick": {None: "", 0: "now"}.get(card.acts_in, str(card.next_tick)),
        "DV": f"{card.dv}{penalty}" if active and card.dv is not None else "",
        "Wounds": _wounds(card),
        "State": ", ".join(_notes(card)) if active else card.status,
        "Weapons": ", ".join(card.weapons),
    }
    tone: Tone = "out" if not active else "plain" if card.wounds in (0, "unhurt") else "hurt"
    return Row(cells, tone)


def remarks(cards: Mapping[str, Card]) -> Iterator[str]:
    field = {who: card.range for who, card in cards.items() if card.status != "withdrawn"}
    going_on = any(card.acts_in is not None for card in cards.values())
    for paragraph in range_lines(field), list(_schedule(cards)) if going_on else []:
        if paragraph:
            yield ""
            yield from paragraph


def _wounds(card: Card) -> str:
    if card.health in ((), USUAL_TRACK):
        return str(card.wounds)
    return f"{card.wounds}/{card.health_levels}"


def _notes(card: Card) -> Iterator[str]:
    if card.moving:
        yield doing(card.moving, card.move_target)
    if card.intercepting:
        yield f"intercepting {named(card.intercepting)}"
    if card.aiming:
        yield f"aiming at {card.aiming}"
    yield from (f"−{penalty}\u00a0against {holder}" for holder, penalty in card.hindered.items())


def by_tick(cards: Mapping[str, Card]) -> tuple[dict[int, list[str]], dict[int, list[str]]]:
    """Give who acts on each tick, and the moves that land on it. Any other tick has empty lists."""
    actors, moves = defaultdict(list), defaultdict(list)
    for who, card in cards.items():
        if card.next_tick is not None:
            actors[card.next_tick].append(who)
        if card.moving and card.landing_tick is not None:
            moves[card.landing_tick].append(f"{who}'s {titled(card.moving)}")
    return actors, moves


def _schedule(cards: Mapping[str, Card]) -> Iterator[str]:
    actors, moves = by_tick(cards)
    for tick in sorted({*actors, *moves})[:_TICKS_AHEAD]:
        parts = [_clause(moves[tick], "land"), _clause(actors[tick], "act")]
        now = " (now)" if any(cards[who].acts_in == 0 for who in actors[tick]) else ""
        yield f"Tick {tick}{now}: {', then '.join(filter(None, parts))}."


def _clause(subjects: list[str], verb: str) -> str:
    agreeing = f"{verb}s" if len(subjects) == 1 else verb
    return f"{named(subjects)} {agreeing}" if subjects else ""
