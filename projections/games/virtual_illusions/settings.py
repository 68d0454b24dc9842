"""What a table can change with a `house` line."""

from functools import partial
from typing import Annotated, Literal

from sandlog.kit import DICE, Setting, Settings, integer, or_none

_BONUS = integer(0, 100)
_MODIFIER = integer(-100, 100)


_own = partial(Setting, personal=True)


class HouseRules(Settings, frozen=True):
    editions = {1: {"default-weapon": "none", "out-moves": "allowed"}}

    check: Annotated[str, Setting("house", "The dice that a check adds to the AV.", DICE)] = (
        "1d6-1d6"
    )
    unlisted_av: Annotated[
        int, _own("house", "The AV of a skill that is not listed, or of no skill.", _MODIFIER)
    ] = 0
    actions: Annotated[
        int, _own("house", "The actions that each combatant has in an exchange.", integer(1, 20))
    ] = 1
    out_moves: Annotated[
        Literal["refused", "allowed"],
        Setting("house", "Whether someone who is out can move, and give a tag."),
    ] = "refused"
    default_weapon: Annotated[
        Literal["only", "none"],
        Setting("house", "Whether an attack for damage that names no tool uses the only weapon."),
    ] = "only"
    win_bonus: Annotated[int, _own("source", "The bonus for winning the maneuver.", _BONUS)] = 2
    probe: Annotated[
        int, _own("source", "The Advantage to defense that a winning Probe earns.", _BONUS)
    ] = 1
    feint: Annotated[
        int, _own("source", "The Advantage to hit that a winning Feint earns.", _BONUS)
    ] = 1
    smash: Annotated[
        int, _own("source", "The Advantage to outcome that a winning Smash earns.", _BONUS)
    ] = 2
    advantage_cap: Annotated[
        int | None,
        Setting(
            "source",
            "A win takes no kind of Advantage above this. What is held already stays.",
            or_none(integer(0, 1000)),
        ),
    ] = None
    advantage: Annotated[
        Literal["kept", "spent"],
        Setting("derived", "Whether a bonus from Advantage stays or goes once it has counted."),
    ] = "kept"
    least_damage: Annotated[int, _own("house", "The least damage that a hit does.", _BONUS)] = 0
    block_difficulty: Annotated[
        int,
        Setting("source", "What a block is checked against. The rest is its strength.", _MODIFIER),
    ] = 0
    least_strength: Annotated[
        int, Setting("house", "The least strength that a block can have.", _BONUS)
    ] = 1
    extension_cost: Annotated[
        int,
        Setting("source", "The strength that keeps a block for another exchange.", integer(1, 100)),
    ] = 1
    recover: Annotated[
        int,
        Setting(
            "source",
            "The actions that a denied tool takes to recover, unless the attack says.",
            integer(1, 100),
        ),
    ] = 1
    tag_bonus: Annotated[int, _own("source", "The bonus for each tag.", _BONUS)] = 2
