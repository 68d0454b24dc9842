"""The ways in which a block or an aspect ends, each under its rule."""

from collections.abc import Iterator

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Fight, Rule
from sandlog.projections.games.virtual_illusions.state import Aspect, Block, State
from . import rules

_BLOCK_RULES: dict[e.BlockEnding, Rule] = {
    "acted": rules.BLOCK_LAPSES,
    "expired": rules.EXTENSION,
    "replaced": rules.BLOCK_REPLACED,
    "moved": rules.BLOCK_LEFT,
    "out": rules.UNABLE,
    "lifted": rules.LIFT,
}
_ASPECT_RULES: dict[e.AspectEnding, Rule] = {
    "tagged": rules.TAG,
    "shaken": rules.ASPECT,
    "parted": rules.ASPECT_LEFT,
    "lifted": rules.LIFT,
}


def end_block(block: Block, ending: e.BlockEnding, seq: int) -> e.BlockEnded:
    cause = _BLOCK_RULES[ending].cause(*block.entries, seq)
    return e.BlockEnded(block.maker, block.name, ending, cause)


def end_aspect(aspect: Aspect, ending: e.AspectEnding, seq: int) -> e.AspectEnded:
    cause = _ASPECT_RULES[ending].cause(aspect.placed, seq)
    return e.AspectEnded(aspect.bearer, aspect.name, aspect.placed, ending, cause)


def going_out(fight: Fight[State], who: str) -> Iterator[e.BlockEnded]:
    """Only blocks end. Aspects, tags and Advantage stay."""
    return (end_block(block, "out", fight.head) for block in fight.game.blocks_of(who))
