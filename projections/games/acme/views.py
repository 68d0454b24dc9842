"""A fight's state as it is shown: cards, table rows, the picture and the write-up's summaries."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec.structs import asdict, astuple, replace

from sandlog import kit
from sandlog.events.games.acme import AttackResult, Band, MoveKind, MoveResult, Status
from . import stats
from .settings import USUAL_TRACK
from .state import BANDS, NEAR, Fight
from .stats import STATS, doing, levels, named, titled

TICKS_A_CHAPTER = 10
_TICKS_AHEAD = 6


class Clock(kit.Data, frozen=True):
    tick: int | None


class Card(kit.Data, frozen=True):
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


class LastAction(kit.Data, frozen=True):
    action: str | None = None
    who: str | None = None
    target: str | None = None
    result: AttackResult | MoveResult | None = None
    margin: int | None = None
    damage: int | None = None


def clock(fight: Fight) -> Clock:
    return Clock(fight.game.clock.number if fight.game.clock else None)


def when(fight: Fight) -> kit.When:
    state = fight.game
    if state.clock is None:
        return kit.Instant("Before the first tick", "Join Battle" if state.battle else "")
    tick = state.clock.number
    first = tick - tick % TICKS_A_CHAPTER
    return kit.Instant(f"Ticks {first}–{first + TICKS_A_CHAPTER - 1}", f"Tick {tick}")


def card(fight: Fight, who: str, viewer: kit.Viewer) -> Card:
    sheet = fight.game.fighters[who].sheet
    fields = zip(sheet.__struct_encode_fields__, astuple(sheet), strict=True)
    traits = {trait: dots for trait, dots in fields if isinstance(dots, int)}
    for key, pair in ("soak", sheet.soak), ("hardness", sheet.hardness):
        by_type = zip((key, f"bashing-{key}"), pair, strict=True) if isinstance(pair, tuple) else ()
        traits |= {name: dots for name, dots in by_type if dots is not None}
    own = replace(picture_card(fight, who, viewer), range=fight.game.around(who), traits=traits)
    return STATS.card(Card, fight, who, viewer, **asdict(own))


def picture_card(fight: Fight, who: str, viewer: kit.Viewer) -> Card:
    """Leave out the traits, and the ranges, of which there is one for every other combatant.

    A player's replay makes every card for every frame, so `STATS.card` is used only for conditions.
    """
    state, fighter, known = fight.game, fight.game.fighters[who], viewer.knows(fight, who)
    move = moves[0].declared if (moves := state.moves_of(who)) else None
    tick, now = state.next_tick(who), None if fight.ended else state.clock
    card = Card(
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
    has_more = STATS.conditions(fighter)
    return STATS.card(Card, fight, who, viewer, **asdict(card)) if has_more else card


def last(fight: Fight, viewer: kit.Viewer) -> LastAction:
    if (it := fight.game.last) is None:
        return LastAction()
    known = [viewer.knows(fight, who) for who in (it.who, *it.opposition)]
    margin, damage = it.margin if all(known) else None, it.damage if any(known) else None
    return LastAction(it.action, it.who, it.target, it.result, margin, damage)


def row(card: Card) -> kit.Row:
    active = card.status == "active"
    penalty = f"\u00a0(−{card.dv_penalty})" if card.dv_penalty else ""
    cells = {
        "Tick": {None: "", 0: "now"}.get(card.acts_in, str(card.next_tick)),
        "DV": f"{card.dv}{penalty}" if active and card.dv is not None else "",
        "Wounds": _wounds(card),
        "State": ", ".join(_notes(card)) if active else card.status,
        "Weapons": ", ".join(card.weapons),
    }
    tone: kit.Tone = "out" if not active else "plain" if card.wounds in (0, "unhurt") else "hurt"
    return kit.Row(cells, tone)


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
    yield from STATS.condition_names(card)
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


def introduce(fight: Fight, who: str) -> str:
    fighter = fight.game.fighters[who]
    held = fighter.weapons.values()
    weapons = (kit.figure(stats.describe_weapon(each.weapon), who, each.entry) for each in held)
    parts = [stats.describe_sheet(fighter), kit.listed(weapons) or "unarmed"]
    parts += [stats.describe_charm(name, reach) for name, reach in fighter.charms.items()]
    if fighter.hurt:
        parts.append(fighter.stated("wounds", f"{levels(fighter.wounds)} lost already"))
    return "; ".join(parts) + "."


def summary(fight: Fight, viewer: kit.Viewer = kit.REFEREE) -> Iterator[str]:
    state = fight.game
    for who in state.fighters:
        clauses = fate(fight, who, viewer), *_under_way(fight, who, viewer)
        if told := kit.listed(filter(None, clauses)):
            yield f"{fight.name(who)} " + told + "."
    if not fight.ended and (turns := list(_turns(fight, viewer))):
        yield "Next: " + "; ".join(turns) + "."
    yield from range_lines({who: state.around(who) for who in state.on_field()}, fight.name)


def fate(fight: Fight, who: str, viewer: kit.Viewer = kit.REFEREE) -> str:
    fighter = fight.game.fighters[who]
    if fighter.down:
        return "is incapacitated"
    lost = kit.figure(levels(fighter.wounds), who, "wounds")
    known = fighter.hurt and viewer.knows(fight, who)
    if fighter.status == "withdrawn":
        return "has withdrawn, with " + lost + " lost" if known else "has withdrawn"
    harm = "has lost " + lost if known else "is wounded" if fighter.hurt else ""
    conditions = kit.listed(STATS.condition_names(fighter))
    return ", and ".join(filter(None, [harm, conditions and f"is {conditions}"]))


def _under_way(fight: Fight, who: str, viewer: kit.Viewer) -> Iterator[str]:
    state, fighter = fight.game, fight.game.fighters[who]
    if fight.ended or not fighter.active:
        return
    for move in (each.declared for each in state.moves_of(who)):
        yield f"is {doing(move.kind, move.target and fight.name(move.target))}"
    if fighter.aim:
        yield f"is aiming at {fight.name(fighter.aim.target)}"
    for each in state.hindrances_on(who):
        penalty = kit.figure(f"is at −{each.penalty}", who, f"penalty against {each.holder}")
        known = viewer.knows(fight, who) or viewer.knows(fight, each.holder)
        yield (penalty if known else "is hindered") + f" against {fight.name(each.holder)}"


def _turns(fight: Fight, viewer: kit.Viewer) -> Iterator[str]:
    state, ticks = fight.game, fight.game.next_ticks()
    for who in sorted(ticks, key=ticks.__getitem__):
        turn = f"{fight.name(who)} " + kit.figure(f"on tick {ticks[who]}", who, "tick")
        dv = kit.figure(f"DV {state.fighters[who].dv}", who, "DV")
        yield turn + ", with " + dv if viewer.knows(fight, who) else turn


Field = Mapping[str, Mapping[str, Band]]
"""For each combatant who is on the field, their range to everyone else."""


def range_lines(field: Field, name: Callable[[str], str] = str) -> list[str]:
    """Give every range in as few lines as possible."""

    def names(group: Iterable[str]) -> str:
        return named(map(name, group))

    lines = [f"In Melee: {names(melee)}." for melee in _melees(field)]
    for group, bands in _far_apart(field):
        ranges = "; ".join(f"{titled(band)} from {names(others)}" for band, others in bands.items())
        lines.append(f"{names(group)}: at {ranges}.")
    if any(field[who].get(other) == "close" for who in field for other in field):
        lines.append("Every other range is Close." if lines else "Everyone is at Close.")
    return lines


def _melees(field: Field) -> Iterator[list[str]]:
    met: set[str] = set()
    for who, ranges in field.items():
        if who not in met:
            melee = [who, *(o for o, band in ranges.items() if band == "melee" and o in field)]
            met.update(melee)
            if len(melee) > 1:
                yield melee


def _far_apart(field: Field) -> Iterator[tuple[list[str], dict[Band, list[str]]]]:
    """Group the combatants who have the same far ranges. Give each range once, from the later."""
    groups = defaultdict(list)
    for who, ranges in field.items():
        far = tuple(item for item in ranges.items() if item[1] not in NEAR and item[0] in field)
        groups[far].append(who)
    told: set[str] = set()
    for far, group in groups.items():
        bands = {band: [o for o, at in far if at == band and o in told] for band in BANDS[2:]}
        if any(bands.values()):
            yield group, {band: others for band, others in bands.items() if others}
        told.update(group)
