"""The write-up's lines on each combatant, and the ranges in words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from sandlog.events.games.acme import Band
from sandlog.kit import REFEREE, Viewer, figure, joined, listed
from . import terms
from .state import BANDS, NEAR, Fight
from .terms import doing, levels, named, titled


def introduce(fight: Fight, who: str) -> str:
    fighter = fight.game.fighters[who]
    held = fighter.weapons.values()
    weapons = (figure(terms.describe_weapon(each.weapon), who, each.entry) for each in held)
    parts = [terms.describe_sheet(fighter), listed(weapons) or "unarmed"]
    parts += [terms.describe_charm(name, known.reach) for name, known in fighter.charms.items()]
    if fighter.hurt:
        parts.append(fighter.stated("wounds", f"{levels(fighter.wounds)} lost already"))
    return joined("; ", parts) + "."


def summary(fight: Fight, viewer: Viewer = REFEREE) -> Iterator[str]:
    state = fight.game
    for who in state.fighters:
        clauses = fate(fight, who, viewer), *_under_way(fight, who, viewer)
        if told := listed(filter(None, clauses)):
            yield f"{fight.name(who)} " + told + "."
    if not fight.ended and (turns := list(_turns(fight, viewer))):
        yield "Next: " + joined("; ", turns) + "."
    yield from range_lines({who: state.around(who) for who in state.on_field()}, fight.name)


def fate(fight: Fight, who: str, viewer: Viewer = REFEREE) -> str:
    fighter = fight.game.fighters[who]
    if fighter.down:
        return "is incapacitated"
    lost = figure(levels(fighter.wounds), who, "wounds")
    known = fighter.hurt and viewer.knows(fight, who)
    if fighter.status == "withdrawn":
        return "has withdrawn, with " + lost + " lost" if known else "has withdrawn"
    return "has lost " + lost if known else "is wounded" if fighter.hurt else ""


def _under_way(fight: Fight, who: str, viewer: Viewer) -> Iterator[str]:
    state, fighter = fight.game, fight.game.fighters[who]
    if fight.ended or not fighter.active:
        return
    for move in (each.declared for each in state.moves_of(who)):
        yield f"is {doing(move.kind, move.target and fight.name(move.target))}"
    if fighter.aim:
        yield f"is aiming at {fight.name(fighter.aim.target)}"
    for each in state.hindrances_on(who):
        penalty = figure(f"is at −{each.penalty}", who, f"penalty against {each.holder}")
        known = viewer.knows(fight, who) or viewer.knows(fight, each.holder)
        yield (penalty if known else "is hindered") + f" against {fight.name(each.holder)}"


def _turns(fight: Fight, viewer: Viewer) -> Iterator[str]:
    state, ticks = fight.game, fight.game.next_ticks()
    for who in sorted(ticks, key=ticks.__getitem__):
        turn = f"{fight.name(who)} " + figure(f"on tick {ticks[who]}", who, "tick")
        dv = figure(f"DV {state.fighters[who].dv}", who, "DV")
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
