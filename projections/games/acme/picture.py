"""The picture of a fight: its zones, tokens, links and track of ticks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations

from sandlog import kit
from sandlog.events.games.acme import Band
from .state import BANDS, NEAR, Fight, Pairs, Ranges, rank
from .stats import STATS, doing, titled
from .views import Card, by_tick, clock

_TICKS_ON_TRACK = 7
_MOST_LANDINGS = 2
_LARGE_MELEE = 4

DEPENDENCE = kit.Dependence(
    by_name=("fighters", "moves", "hindrances"),
    never=("ranges", "best_opening", "late_pools", "pools", "attack", "flurry", "last"),
)


def picture(fight: Fight, cards: Mapping[str, Card]) -> kit.Picture:
    present = {who: card for who, card in cards.items() if card.status != "withdrawn"}
    ranges, now = fight.game.ranges, clock(fight).tick
    groups = _groups(ranges, list(present), cards.keys() - present.keys())
    return kit.Picture(
        _tokens(fight, cards),
        zones=[kit.Zone(_title(ranges, group), group) for group in groups],
        gaps=[_gap(ranges, groups, *pair) for pair in combinations(range(len(groups)), 2)],
        links=list(_links(ranges, present)),
        track=[] if now is None or fight.ended else list(_track(now, cards)),
    )


@kit.Index
def _first_with_same_ranges(far: Pairs) -> Iterator[tuple[str, str]]:
    """Pair each combatant who has far ranges with the first combatant who has the same ones."""
    firsts: dict[object, str] = {}
    for who, ranges in far.items():
        yield who, firsts.setdefault(frozenset(ranges.items()), who)


def _groups(ranges: Ranges, present: list[str], gone: set[str]) -> list[list[str]]:
    """Group the combatants who have the same far ranges, and so are near to one another."""

    @cache
    def far_of(who: str) -> frozenset[tuple[str, Band]]:
        return frozenset(each for each in ranges.far.get(who, {}).items() if each[0] not in gone)

    groups = defaultdict(list)
    for who in present:
        (like,) = _first_with_same_ranges(ranges.far, who) or [who]
        groups[far_of(like)].append(who)
    return [_melees_together(ranges, group) for group in groups.values()]


def _melees_together(ranges: Ranges, group: list[str]) -> list[str]:
    """Order a group so that the members of a Melee are adjacent, and their links are short."""
    places = {who: place for place, who in enumerate(group)}

    def first(who: str) -> int:
        return min(places[each] for each in (who, *ranges.melee.get(who, ())) if each in places)

    return sorted(group, key=first)


def _title(ranges: Ranges, group: list[str]) -> str:
    if len(group) == 1:
        return ""
    members = set(group)
    bonds = {len(members.intersection(ranges.melee.get(who, ()))) for who in group}
    if bonds == {0}:
        return "At Close"
    return "In Melee" if bonds == {len(group) - 1} else "At Close, with some in Melee"


def _gap(ranges: Ranges, groups: list[list[str]], first: int, second: int) -> kit.Gap:
    """Two near groups can have pairs in Melee too. Links show those, so prefer any other band."""
    bands = (ranges.gap(who, other).band for who in groups[first] for other in groups[second])
    band: Band = next((each for each in bands if each != "melee"), "melee")
    return kit.Gap(first, second, titled(band), max(0, rank(band) - 1) / (len(BANDS) - len(NEAR)))


@kit.Tokens
def _tokens(card: Card) -> kit.Looks:
    return {
        "health": _health(card),
        "badges": list(_badges(card)),
        "out": card.status != "active",
        "due": card.acts_in == 0,
        "facts": {} if card.next_tick is None else {"tick": str(card.next_tick)},
    }


def _health(card: Card) -> kit.Health:
    lost, levels = card.wounds, card.health_levels
    if isinstance(lost, str) or levels is None:
        return kit.Health(str(lost), "wounds")
    # A house rule can shorten a track to less than has been lost.
    return kit.Health(f"{lost}/{levels} lost", "wounds", min(lost, levels), levels)


def _badges(card: Card) -> Iterator[kit.Badge]:
    if card.status != "active":
        yield kit.Badge(card.status, "bane", "status")
        return
    yield from kit.condition_badges(STATS, card)
    if card.dv is not None:
        lowered = f" (−{card.dv_penalty})" if card.dv_penalty else ""
        yield kit.Badge(f"DV {card.dv}{lowered}", topic="DV")
    if card.moving:
        yield kit.Badge(doing(card.moving, card.move_target), "plain", "move", titled(card.moving))
    if card.aiming:
        yield kit.Badge(f"aiming at {card.aiming}", "boon", "aim", "aiming")
    for holder, penalty in card.hindered.items():
        yield kit.Badge(f"−{penalty} against {holder}", "bane", f"penalty against {holder}")


def _links(ranges: Ranges, cards: Mapping[str, Card]) -> Iterator[kit.MapLink]:
    places = {who: place for place, who in enumerate(cards)}
    for who, card in cards.items():
        bonded = [other for other in ranges.melee.get(who, ()) if other in cards]
        later = [each for each in bonded if places[each] > places[who]]
        later.sort(key=places.__getitem__)
        # Melee is transitive, so a chain shows a large one as well as a bond for every pair would.
        for other in later if len(bonded) < _LARGE_MELEE - 1 else later[:1]:
            yield kit.MapLink(who, other, "bond", "in Melee")
        if card.moving == "close" and card.move_target:
            yield kit.MapLink(who, card.move_target, "arrow", "closing")
        yield from (kit.MapLink(who, mover, "ward", "intercepting") for mover in card.intercepting)


def _track(now: int, cards: Mapping[str, Card]) -> Iterator[kit.TrackStop]:
    actors, moves = by_tick(cards)
    for tick in sorted({*range(now, now + _TICKS_ON_TRACK), *actors, *moves}):
        notes = [f"{move} lands" for move in moves[tick]]
        if len(notes) > _MOST_LANDINGS:
            notes = [f"{len(notes)} moves land"]
        name = f"Tick {tick}" if tick == now else str(tick)
        yield kit.TrackStop(name, actors[tick], notes, tick == now)
