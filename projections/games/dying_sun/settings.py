"""The numbers and readings that a `house` line can change."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, get_args

from sandlog import kit
from sandlog.events.games.dying_sun import USUAL, Size
from sandlog.kit import Setting, integer, or_none

SIZES: tuple[Size, ...] = get_args(Size)

_TRIGGERS = {"natural": integer(2, 12), "total": integer(1, 100)}
_FRACTIONS = {"¼": ".25", "½": ".5", "¾": ".75", "1/4": ".25", "1/2": ".5", "3/4": ".75"}
_RUNGS = kit.list_of(kit.NUMBER)
_MOST_RUNGS, _HIGHEST_RUNG = 20, 100


class Triggers(NamedTuple):
    """What a hit's dice, or its total, must reach for it to be critical."""

    natural: int | None = None
    total: int | None = None

    def by_dice(self, dice: int) -> bool:
        return self.natural is not None and dice >= self.natural

    def by_total(self, total: int) -> bool:
        return self.total is not None and total >= self.total


@cache
def _triggers(text: str) -> Triggers:
    found: dict[str, int] = {}
    for part in text.split(","):
        if not (trigger := re.fullmatch(r"(natural|total)-([0-9]+)", kit.folded(part.strip()))):
            raise kit.InputError(f'"{part}" is not a trigger.')
        kind, least = trigger.groups()
        if kind in found:
            raise kit.InputError(f"{kind}-N is given twice.")
        found[kind] = _TRIGGERS[kind].read(least)
    return Triggers(**found)


def _read_critical(text: str) -> str:
    """Normalise the spelling: `Total-15,natural-11` is `natural-11,total-15`."""
    triggers = _triggers(text)._asdict()
    return ",".join(f"{kind}-{least}" for kind, least in triggers.items() if least is not None)


def _read_ladder(text: str) -> tuple[kit.Number, ...]:
    rungs: tuple[kit.Number, ...] = _RUNGS.read(
        re.sub(r"[¼½¾]|\b(1/4|1/2|3/4)\b", lambda found: _FRACTIONS[found[0]], text)
    )
    if len(rungs) < len(SIZES):
        raise kit.InputError(f"A ladder needs a rung for each of the {len(SIZES)} sizes.")
    if len(rungs) > _MOST_RUNGS:
        raise kit.InputError(f"A ladder has at most {_MOST_RUNGS} rungs.")
    for rung in rungs:
        # A float holds quarters exactly, so no error in a product is rounded up to a hit point.
        if not 0 < rung <= _HIGHEST_RUNG or rung % 0.25:
            raise kit.InputError(f"{kit.NUMBER.write(rung)} cannot be a multiplier.")
    if any(upper < lower for lower, upper in pairwise(rungs)):
        raise kit.InputError("That ladder goes down, so a step up it would do less damage.")
    return rungs


_CRITICAL = kit.ValueType(
    "natural-N,total-N",
    _read_critical,
    allowed=" or ".join(f"{kind}-N ({each.range})" for kind, each in _TRIGGERS.items())
    + ", or both with a comma",
)
_LADDER = kit.ValueType(
    "N,…",
    _read_ladder,
    _RUNGS.write,
    allowed=f"{len(SIZES)} to {_MOST_RUNGS} rungs, lowest first, "
    f"each a multiple of 0.25 from 0.25 to {_HIGHEST_RUNG}",
)
_STEPS = integer(0, _MOST_RUNGS)
_ATTACKS = integer(1, 20)
_FEET = integer(0, 1000)
_HIT_POINTS = integer(-1000, 0)
_POSITIVE = integer(1, 100)


def _half_moves(standing: kit.Standing, when: str) -> Setting:
    return _own(standing, f"The half-moves {when}.", integer(0, 10))


_own = partial(Setting, personal=True)


class HouseRules(kit.Settings, frozen=True):
    to_hit: Annotated[
        int, Setting("source", "The lowest total that hits. It has degree 1.", _POSITIVE)
    ] = 11
    critical: Annotated[
        str | None,
        _own("source", "A hit is critical if its dice, or its total, reach N.", or_none(_CRITICAL)),
    ] = "natural-12"
    fumble: Annotated[
        int | None,
        _own("source", "The highest natural roll that is a fumble.", or_none(integer(2, 11))),
    ] = 2
    automatic_hit: Annotated[
        int | None,
        _own("source", "The lowest natural roll that always hits.", or_none(integer(3, 12))),
    ] = 12
    automatic_degree: Annotated[
        int, _own("source", "The degree of an automatic hit.", _POSITIVE)
    ] = 2
    ladder: Annotated[
        tuple[kit.Number, ...],
        Setting("derived", "The multipliers, from a tiny weapon's upwards.", _LADDER),
    ] = (0.5, 1, 2, 3, 4, 5, 6)
    charge_steps: Annotated[
        int, _own("derived", "The steps up the ladder for a charge.", _STEPS)
    ] = 1
    extra_damage_steps: Annotated[
        int, _own("source", "The steps up the ladder for Extra Damage.", _STEPS)
    ] = 1

    most_attacks: Annotated[
        int, _own("derived", "The most attacks with melee weapons in a round.", _ATTACKS)
    ] = 2
    weapon_attacks: Annotated[
        int, _own("derived", "How many of those each weapon may make.", _ATTACKS)
    ] = 1
    unarmed_attacks: Annotated[
        int, _own("derived", "The attacks in a round of someone unarmed.", _ATTACKS)
    ] = 1
    reach: Annotated[
        int, _own("house", "The feet that a melee attack reaches without a charge.", _FEET)
    ] = 5
    default_dodge: Annotated[
        int, Setting("house", "The dodge bonus of anyone who was given none.", integer(0, 100))
    ] = USUAL["dodge"]

    knock_back: Annotated[
        int, Setting("house", "The feet that a knock-back moves its target.", _FEET)
    ] = 5
    stun_rounds: Annotated[int, Setting("source", "The rounds that a stun costs.", _POSITIVE)] = 1
    throw: Annotated[int, _own("house", "What an INT or Morale throw must reach.", _POSITIVE)] = 11

    down_at: Annotated[
        int, _own("source", "A player character at or below this is down.", _HIT_POINTS)
    ] = 0
    dead_at: Annotated[
        int | None,
        _own("house", "A player character at or below this is dead.", or_none(_HIT_POINTS)),
    ] = None
    npc_dead_at: Annotated[
        int, _own("derived", "An NPC at or below this is dead.", _HIT_POINTS)
    ] = 0
    bleed: Annotated[
        int,
        _own(
            "house", "The hit points that the bleeding lose as each round ends.", integer(0, 1000)
        ),
    ] = 0
    permanent: Annotated[
        int, _own("house", "The lowest roll that makes a wound permanent.", integer(1, 7))
    ] = 4
    wound_penalties: Annotated[
        Literal["noted", "applied"],
        Setting("house", "Whether a penalty to a number of the sheet counts in rolls and moves."),
    ] = "noted"

    engagement: Annotated[
        Literal["hold", "parting-shot", "none"],
        Setting("source", "Whether a pair holds an attacker, costs a parting shot, or is free."),
    ] = "hold"
    default_move: Annotated[
        int, Setting("house", "The move, in feet, of anyone who was given none.", _FEET)
    ] = USUAL["move"]
    half_moves: Annotated[
        int, _own("derived", "The half-moves of someone who has done nothing.", integer(1, 10))
    ] = 2
    half_moves_after_acting: Annotated[
        int,
        _half_moves("derived", "after an attack, shot, spell or dodge"),
    ] = 1
    half_moves_after_charge: Annotated[int, _half_moves("derived", "after a charge")] = 0
    stand_cost: Annotated[int, _half_moves("source", "that standing up costs")] = 1
    draw_cost: Annotated[int, _half_moves("source", "that drawing a weapon costs")] = 1
    flee_cost: Annotated[int, _half_moves("derived", "that fleeing needs. It uses all")] = 1

    @property
    def triggers(self) -> Triggers:
        return _triggers(self.critical) if self.critical else Triggers()

    def default_of(self, stat: str) -> int:
        """Give the `move` or the `dodge` of anyone who was given none."""
        return {"move": self.default_move, "dodge": self.default_dodge}[stat]

    def falls_at(self, *, npc: bool) -> int:
        """Give the most hit points at which someone is down or dead."""
        return self.npc_dead_at if npc else self.down_at


def conflicts(house: HouseRules) -> Iterator[kit.Conflict]:
    """Find settings that make no sense together."""
    if house.fumble and house.automatic_hit and house.fumble >= house.automatic_hit:
        yield kit.Conflict(
            f"A natural {house.fumble} would be both a fumble and an automatic hit.",
            "Keep fumble below automatic-hit, or set one of them to none.",
        )
    if house.dead_at is not None and house.down_at < house.dead_at:
        yield kit.Conflict(
            f"With dead-at={house.dead_at}, nobody would live to reach down-at={house.down_at}.",
            "Keep dead-at at or below down-at.",
        )
    values, most = house.by_key(), kit.counted(house.half_moves, "half-move")
    for key in ("half-moves-after-acting", "half-moves-after-charge"):
        if values[key] > house.half_moves:
            yield kit.Conflict(
                f"{key}={values[key]} is more than the {most} of someone who does nothing.",
                f"Lower it, or add half-moves={values[key]}.",
            )
    for key in ("stand-cost", "draw-cost", "flee-cost"):
        if values[key] > house.half_moves:
            yield kit.Conflict(
                f"Nobody could pay {key}={values[key]}, with {most} a round.",
                f"Lower it, or add half-moves={values[key]}.",
            )
