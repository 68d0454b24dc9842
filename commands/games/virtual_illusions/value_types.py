"""The types of name in this game's commands, and the names that a fight already uses."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from sandlog.kit import word, word_or_none
from sandlog.projections.games.virtual_illusions.state import State

CLOSE_COMBAT = "close-combat"
BARE_HANDS = "none"

SkillName = Annotated[str, word("skill")]
ToolName = Annotated[str, word("tool")]
ToolOrNone = Annotated[str, word_or_none("tool")]
AspectName = Annotated[str, word("aspect")]
BlockName = Annotated[str, replace(word("block"), shape="NAME")]


def vocabulary(state: State, kind: str) -> Iterator[str]:
    fighters, blocks = state.fighters.values(), state.blocks.values()
    tools = (held.tool for fighter in fighters for held in fighter.tools.values())
    match kind:
        case "skill":
            yield CLOSE_COMBAT
            yield from (skill for fighter in fighters for skill in fighter.skills)
            yield from (tool.skill for tool in tools)
            yield from (skill for block in blocks for skill in (block.skill, block.resist))
        case "tool":
            yield from (name for tool in tools for name in (tool.name, *tool.denies))
        case "area":
            yield "here"
            yield from (sheet.area for each in fighters for sheet in (each.sheet, each.first_sheet))
        case "block":
            yield from (block.name for block in blocks)
        case "aspect":
            yield from (aspect.name for aspect in state.aspects.values())
