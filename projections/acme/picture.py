"""The field: groups with the ranges between them, and the ticks to come."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations

from sandlog.events.acme import Band
from sandlog.projections.acme.cards import Card, clock
from sandlog.projections.acme.ranges import BANDS, NEAR, rank
from sandlog.projections.acme.state import State
from sandlog.projections.acme.words import doing, titled
from sandlog.projections.fight import Fight
from sandlog.projections.picture import Badge, Gap, Health, Link, Picture, Stop, Zone, token

HEALTH_LEVELS = 7
_TICKS_AHEAD = 7
_MOST_LANDINGS = 2


def picture(fight: Fight[State], cards: Mapping[str, Card]) -> Picture:
    tokens = [
        token(
            fight,
            who,
            health=_health(card),
            badges=list(_badges(card)),
            out=card.status != "active",
            due=card.acts_in == 0,
            facts={} if card.next_tick is None else {"tick": str(card.next_tick)},
        )
        for who, card in cards.items()
    ]
    present = {who: card for who, card in cards.items() if card.status != "withdrawn"}
    groups, now = _groups(present), clock(fight).tick
    return Picture(
        tokens,
        zones=[Zone("At Close" if len(group) > 1 else "", group) for group in groups],
        gaps=[
            _gap(first, second, [cards[a].range[b] for a in groups[first] for b in groups[second]])
            for first, second in combinations(range(len(groups)), 2)
        ],
        links=list(_links(present)),
        track=[] if now is None or fight.ended else _track(now, cards),
    )


def _groups(cards: Mapping[str, Card]) -> list[list[str]]:
    """Gather those whose far ranges are all alike, which makes them near to one another."""
    groups = defaultdict(list)
    for who, card in cards.items():
        far = tuple((o, band) for o, band in card.range.items() if band not in NEAR and o in cards)
        groups[far].append(who)
    return [_melees_together(group, cards) for group in groups.values()]


def _melees_together(group: list[str], cards: Mapping[str, Card]) -> list[str]:
    """Put each one after the first with whom they are in Melee, so that the bonds are short."""

    def first(who: str) -> int:
        near = (n for n, o in enumerate(group) if o == who or cards[who].range[o] == "melee")
        return next(near)

    return sorted(group, key=first)


def _gap(first: int, second: int, bands: list[Band]) -> Gap:
    """The bands differ only between groups that are near, where a bond shows each Melee."""
    band = max(bands, key=rank)
    return Gap(first, second, titled(band), max(0, rank(band) - 1) / (len(BANDS) - len(NEAR)))


def _health(card: Card) -> Health:
    if isinstance(card.wounds, str):
        return Health(card.wounds, "wounds")
    return Health(f"{card.wounds}/{HEALTH_LEVELS} lost", "wounds", card.wounds, HEALTH_LEVELS)


def _badges(card: Card) -> Iterator[Badge]:
    if card.status != "active":
        yield Badge(card.status, "bane", "status")
        return
    if card.dv is not None:
        lowered = f" (−{card.dv_penalty})" if card.dv_penalty else ""
        yield Badge(f"DV {card.dv}{lowered}", topic="DV")
    if card.moving:
        yield Badge(doing(card.moving, card.move_target), "plain", "move", titled(card.moving))
    if card.aiming:
        yield Badge(f"aiming at {card.aiming}", "boon", "aim", "aiming")
    for holder, penalty in card.hindered.items():
        yield Badge(f"−{penalty} against {holder}", "bane", f"penalty against {holder}")


def _links(cards: Mapping[str, Card]) -> Iterator[Link]:
    for who, card in cards.items():
        for other, band in card.range.items():
            if band == "melee" and who < other and other in cards:
                yield Link(who, other, "bond", "in Melee")
        if card.moving == "close" and card.move_target:
            yield Link(who, card.move_target, "arrow", "closing")
        yield from (Link(who, mover, "ward", "intercepting") for mover in card.intercepting)


def _track(now: int, cards: Mapping[str, Card]) -> list[Stop]:
    actors, landings = defaultdict(list), defaultdict(list)
    for who, card in cards.items():
        if card.next_tick is not None:
            actors[card.next_tick].append(who)
        if card.moving and card.landing_tick is not None:
            landings[card.landing_tick].append(f"{who}'s {titled(card.moving)} lands")
    for tick, moves in landings.items():
        if len(moves) > _MOST_LANDINGS:
            landings[tick] = [f"{len(moves)} moves land"]
    return [
        Stop(
            f"Tick {tick}" if tick == now else str(tick), actors[tick], landings[tick], tick == now
        )
        for tick in sorted({*range(now, now + _TICKS_AHEAD), *actors, *landings})
    ]
