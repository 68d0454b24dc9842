"""What a `house` line can change."""

from functools import partial
from typing import Annotated, Literal

from sandlog.kit import Setting, Settings, integer, or_none

_AMOUNT = integer(0, 100)
_AT_LEAST_ONE = integer(1, 100)


_own = partial(Setting, personal=True)


class HouseRules(Settings, frozen=True):
    editions = {
        1: {"fallen-roll": "counted"},
        2: {
            "range-penalty": "none",
            "ranged-block": "anyone",
            "refill": "rested",
            "extra-life": "allowed",
        },
    }

    struggle_cost: Annotated[
        int, Setting("source", "The Awareness that a foe pays to win a struggle.", _AMOUNT)
    ] = 1
    outflank_cost: Annotated[
        int, _own("source", "The Awareness that an outflank costs.", _AMOUNT)
    ] = 1
    unaware_awareness: Annotated[
        int,
        Setting(
            "source", "The most Awareness that an unaware foe has against an outflank.", _AMOUNT
        ),
    ] = 0
    range_penalty: Annotated[
        Literal["none", "spans"],
        Setting("derived", "Whether a ranged attack has a penalty for the spans to its target."),
    ] = "spans"
    span_penalty: Annotated[
        int, _own("derived", "With range-penalty=spans, the penalty for each span.", _AMOUNT)
    ] = 1
    least_range_penalty: Annotated[
        int, _own("derived", "With range-penalty=spans, the smallest penalty.", _AMOUNT)
    ] = 2
    ranged_block: Annotated[
        Literal["anyone", "shield"],
        Setting("derived", "Who can block a shot: anyone, or only someone with a shield."),
    ] = "shield"
    damage_step: Annotated[
        int | None,
        _own(
            "house",
            "A hit costs 1 more Life for each full step of this size by which it beats Guard.",
            or_none(_AT_LEAST_ONE),
        ),
    ] = None
    hit_guard_cost: Annotated[int, _own("house", "The Guard that a hit costs.", _AMOUNT)] = 1
    block_guard_cost: Annotated[int, _own("house", "The Guard that a block costs.", _AMOUNT)] = 1
    recovery: Annotated[
        int, _own("derived", "The Awareness or Guard that recovering restores.", _AT_LEAST_ONE)
    ] = 1
    refill: Annotated[
        Literal["always", "rested"],
        Setting("derived", "When Guard and Awareness refill between fights."),
    ] = "always"
    extra_life: Annotated[
        Literal["refused", "allowed"],
        Setting("house", "Whether `set` can put Life above its starting value."),
    ] = "refused"
    initiative: Annotated[
        Literal["once", "each-round"], Setting("source", "How often the heroes roll initiative.")
    ] = "once"
    fallen_roll: Annotated[
        Literal["dropped", "counted"],
        Setting("house", "The initiative roll of a hero who is not active as the bands are set."),
    ] = "dropped"
    run_spans: Annotated[int, _own("house", "The most spans that a run covers.", _AT_LEAST_ONE)] = 1
    actions: Annotated[
        int, _own("house", "The actions that everyone has in a round.", _AT_LEAST_ONE)
    ] = 1
    ambush_strikes: Annotated[
        int, _own("house", "How often each combatant may strike before initiative.", _AMOUNT)
    ] = 1
