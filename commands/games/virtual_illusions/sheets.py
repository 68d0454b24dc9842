"""Combatants, their skills and their tools: `skill`, `equip`, and our part in `join` and `set`."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games import virtual_illusions as e
from sandlog.projections.games.virtual_illusions.state import Fight, State
from . import rules
from .areas import ended_by_move
from .consequences import ended_by_going_out, heal, hurt, status_for
from .value_types import CLOSE_COMBAT, SkillName, ToolName, vocabulary


class Skill(kit.CombatantAction[State], frozen=True, tag="skill"):
    """Give a combatant's skills their AVs."""

    setup = introduced = True
    pairs = {"SKILL": kit.INTEGER}

    values: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if not self.values:
            raise kit.InputError("skill names no skill.", f"Try: skill {self.who} {CLOSE_COMBAT}=8")

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield e.Trained(self.who, self.values)


class Equip(kit.Equipment[State], frozen=True, tag="equip"):
    """Give a combatant a tool or a technique."""

    words = ("who", "tool")
    usual = ("skill", "damage")

    tool: ToolName
    skill: SkillName = CLOSE_COMBAT
    damage: int = 0
    denies: tuple[ToolName, ...] = ()

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        name = kit.unused_name(self.tool, fight.game.fighters[self.who].tools)
        yield e.Equipped(self.who, e.Tool(name, self.skill, self.damage, self.denies))
        yield from self.fitted(name)


def _template(origin: kit.Origin[State]) -> e.Sheet:
    """A combatant who is carried from another fight leaves their area behind."""
    fighter = origin.state.fighters[origin.who]
    return replace(fighter.sheet, area="here") if origin.carried else fighter.first_sheet


def _join(
    fight: Fight, who: str, sheet: e.Sheet, origin: kit.Origin[State] | None
) -> Iterator[kit.Event]:
    def local(kind: str, name: str) -> str:
        """Another fight may have spelled the same word in another way."""
        return kit.match(name, vocabulary(fight.game, kind)) or name

    if origin is None:
        yield e.Entered(who, sheet)
        return
    fighter = origin.state.fighters[origin.who]
    harm = () if origin.rested else (fighter.damage, fighter.status)
    yield e.Entered(who, sheet, *harm)
    if skills := {local("skill", skill): av for skill, av in fighter.avs.items()}:
        yield e.Trained(who, skills)
    for tool in (held.tool for held in fighter.tools.values()):
        name, skill = local("tool", tool.name), local("skill", tool.skill)
        denies = tuple(local("tool", each) for each in tool.denies)
        yield e.Equipped(who, e.Tool(name, skill, tool.damage, denies))


def _outfit(state: State, who: str) -> Iterator[kit.Command]:
    fighter = state.fighters[who]
    if fighter.skills:
        yield Skill(who, fighter.avs)
    for tool in (held.tool for held in fighter.tools.values()):
        yield Equip(who, tool.name, tool.skill, tool.damage, tool.denies)
    if fighter.hurt or fighter.down:
        harm = {"damage": fighter.damage, "status": fighter.status}
        yield kit.Set(who, harm, ruling="Carried over like this")


def _check_set(fight: Fight, who: str, changes: kit.Changes) -> Iterator[kit.Breach]:
    tools = fight.game.fighters[who].tools
    for tool in changes.get("denied", ()):
        if tool not in tools:
            yield kit.unknown("tool", tool, tools, who)


def _follow_set(fight: Fight, who: str, changes: kit.Changes) -> Iterator[kit.Event]:
    """Status follows a change of damage or health, unless the same line gives it outright."""
    fighter = fight.game.fighters[who]
    status = changes.get("status", fighter.status)
    if "status" not in changes and changes.keys() & {"damage", "health"}:
        damage = changes.get("damage", fighter.damage)
        status = status_for(damage, changes.get("health", fighter.sheet.health))
        if status != fighter.status:
            yield e.StatusChanged(who, status, rules.UNABLE.cause(fight.head))

    yield from _denials(fight, who, changes)
    ended = list(ended_by_move(fight, who, changes.get("area", fighter.area)))
    yield from ended
    if fighter.active and status == "out":
        gone = {(each.who, each.name) for each in ended if isinstance(each, e.BlockEnded)}
        yield from (each for each in ended_by_going_out(fight, who) if (who, each.name) not in gone)


def _denials(fight: Fight, who: str, changes: kit.Changes) -> Iterator[kit.Event]:
    """Apply the setting `recover` to `set denied=`, whose own event always counts one action."""
    house, already = fight.game.house, fight.game.fighters[who].denied
    if house.recover == 1:
        return
    usual = rules.TOOL_DENIED.term(house.recover, "as usual", fight.head, *house.source("recover"))
    for tool in dict.fromkeys(changes.get("denied", ())):
        if tool not in already:
            yield e.ToolDenied(who, tool, kit.tally(usual), rules.TOOL_DENIED.cause(fight.head))


def _advise_on_set(fight: Fight, who: str, changes: kit.Changes) -> Iterator[str]:
    fighter = fight.game.fighters[who]
    spent = status_for(fighter.damage, fighter.sheet.health) == "out"
    if changes.get("status") == "active" and spent:
        yield (
            f"{who} has {fighter.damage} damage against health {fighter.sheet.health}, and so "
            f"goes out again at the next wound. To heal it all: heal {who} {fighter.damage}"
        )
    elif spent and "health" in changes and "damage" not in changes:
        yield (
            f"{who} has taken {fighter.damage} damage, which reaches the new health of "
            f"{fighter.sheet.health}. To take some off: heal {who} N"
        )


SHEETS = kit.Sheets(
    sheet=e.Sheet,
    template=_template,
    join=_join,
    outfit=_outfit,
    check=_check_set,
    follow=_follow_set,
    advise=_advise_on_set,
    hurt=hurt,
    heal=heal,
)
