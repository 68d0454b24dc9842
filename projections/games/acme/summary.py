"""Combatants in words: who they are, where things stand, and how each came out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec import to_builtins

from sandlog.events.games.acme import Band, Weapon
from sandlog.kit import (
    REFEREE,
    Fight,
    Viewer,
    article,
    figure,
    joined,
    listed,
    number,
    signed,
    spaced,
)
from .state import BANDS, NEAR, Fighter, State, levels_of
from .terms import doing, levels, named, titled

_LABELS = {"dv": "DV", "soak": "soak"}


def introduce(fight: Fight[State], who: str) -> str:
    fighter = fight.game.fighters[who]
    weapons = (figure(equipment(held.weapon), who, held.entry) for held in fighter.weapons.values())
    parts = [stats(fighter), listed(weapons) or "unarmed"]
    parts += [charm(name, known.reach) for name, known in fighter.charms.items()]
    if fighter.hurt:
        parts.append(fighter.stated("wounds", f"{levels(fighter.wounds)} lost already"))
    return joined("; ", parts) + "."


def summary(fight: Fight[State], viewer: Viewer = REFEREE) -> Iterator[str]:
    state = fight.game
    for who in state.fighters:
        if told := listed(
            filter(None, [fate(fight, who, viewer), *_prospects(fight, who, viewer)])
        ):
            yield f"{fight.name(who)} " + told + "."
    if not fight.ended and (turns := list(_turns(fight, viewer))):
        yield "Next: " + joined("; ", turns) + "."
    present = (who for who, fighter in state.fighters.items() if fighter.status != "withdrawn")
    yield from layout({who: state.around(who) for who in present}, fight.name)


def fate(fight: Fight[State], who: str, viewer: Viewer = REFEREE) -> str:
    fighter = fight.game.fighters[who]
    if fighter.down:
        return "is incapacitated"
    lost = figure(levels(fighter.wounds), who, "wounds")
    known = fighter.hurt and viewer.knows(fight, who)
    if fighter.status == "withdrawn":
        return "has withdrawn, with " + lost + " lost" if known else "has withdrawn"
    return "has lost " + lost if known else "is wounded" if fighter.hurt else ""


def stats(fighter: Fighter) -> str:
    """List what differs from an ordinary sheet."""
    given = (
        fighter.stated(trait, _track(dots) if trait == "health" else _trait(trait, dots))
        for trait, dots in to_builtins(fighter.sheet).items()
    )
    return joined(", ", given) or "ordinary traits"


def _trait(trait: str, dots: int) -> str:
    return f"{_LABELS.get(trait) or titled(trait)} {dots}"


def _track(track: tuple[int, ...]) -> str:
    penalties = ", ".join(f"−{penalty}" for penalty in track)
    return f"{levels(levels_of(track))} ({penalties}, incapacitated)"


def equipment(weapon: Weapon, with_numbers: bool = True) -> str:
    marks = [titled(weapon.ability)]
    if with_numbers:
        bonuses = {"accuracy": weapon.accuracy, "damage": weapon.damage, "defense": weapon.defense}
        marks.append(f"Speed {number(weapon.speed)}")
        marks += [f"{bonus} {signed(amount)}" for bonus, amount in bonuses.items() if amount]
    if weapon.reach != "melee":
        marks.append(f"reaching {titled(weapon.reach)}")
    return f"{article(spaced(weapon.name))} ({', '.join(marks)})"


def charm(name: str, reach: Band) -> str:
    return f"the Charm {titled(name)} (reaching {titled(reach)})"


def _prospects(fight: Fight[State], who: str, viewer: Viewer) -> Iterator[str]:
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


def _turns(fight: Fight[State], viewer: Viewer) -> Iterator[str]:
    state = fight.game
    ticks = {who: at for who in state.fighters if (at := state.next_tick(who)) is not None}
    for who in sorted(ticks, key=ticks.__getitem__):
        turn = f"{fight.name(who)} " + figure(f"on tick {ticks[who]}", who, "tick")
        dv = figure(f"DV {state.fighters[who].dv}", who, "DV")
        yield turn + ", with " + dv if viewer.knows(fight, who) else turn


Field = Mapping[str, Mapping[str, Band]]
"""For each combatant who is on the field, their range to everyone else."""


def layout(field: Field, name: Callable[[str], str] = str) -> list[str]:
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
    """Group those whose far ranges are all alike, and tell each range from the later group."""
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
