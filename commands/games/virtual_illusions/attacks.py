"""Declaring an attack, for damage or for effect, and choosing the weapon for it."""

from collections.abc import Container, Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta

from sandlog import kit
from sandlog.events.games.virtual_illusions import AttackDeclared, Tag, Tool
from sandlog.projections.games.virtual_illusions.state import Fight, State
from . import rules
from .areas import in_range
from .effects import holds_tags, oldest_tags
from .turns import in_turn, may_act, may_face, spend_action
from .value_types import BARE_HANDS, CLOSE_COMBAT, AspectName, SkillName, ToolName, ToolOrNone


class Attack(kit.AttackAction[State], frozen=True, tag="attack"):
    """Attack for damage or, with deny= or aspect=, for effect. Both then pick a maneuver."""

    labels = {
        "with": "Tool",
        "resist": "Resisted with",
        "deny": "Deny a tool",
        "recover": "Actions to recover it",
        "aspect": "Place an aspect",
    }

    with_: ToolOrNone | None = None
    skill: SkillName | None = None
    resist: SkillName | None = None
    mod: kit.Mod = 0
    tag: tuple[AspectName, ...] = ()
    deny: ToolName | None = None
    recover: Annotated[int, Meta(ge=1)] | None = None
    aspect: AspectName | None = None

    def caption(self, fight: Fight) -> str | None:
        means = f" with the {kit.spaced(self.with_)}" if self.with_ else ""
        means = " bare-handed" if self.with_ == BARE_HANDS else means
        tagging = f", tagging {kit.listed(map(kit.spaced, self.tag))}" if self.tag else ""
        denying = f", to deny the {kit.spaced(self.deny)}" if self.deny else ""
        return f"Attack {self.target}{means}{tagging}{denying}"

    def __post_init__(self) -> None:
        if self.deny is not None and self.aspect is not None:
            raise kit.InputError("attack takes deny= or aspect=, not both.", "Keep one of them.")
        if self.recover and not self.deny:
            raise kit.InputError(
                "recover= goes only with deny=.", "Name a tool to deny, or leave it off."
            )

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state = fight.game
        yield from may_act(fight, self.who)
        yield from may_face(fight, self.who, self.target, f"attack {self.who} ")
        yield from self._has_the_tool(state)
        yield from in_range(state, self.who, self.target, self._skill(self._tool(state)))
        if self.deny:
            yield from self._can_deny(state, self.deny)
        if self.tag:
            yield from holds_tags(fight, self.who, self.target, self.tag)

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        state = fight.game
        here, there = (state.fighters[who].area for who in (self.who, self.target))
        if here == there:
            yield rules.OUT_OF_RANGE.met(
                f"{self.who} and {self.target} are both in the area {here}."
            )
        else:
            yield rules.OUT_OF_RANGE.met(
                f"It is no close combat, so it reaches from {here} to {there}."
            )
        yield from in_turn(state, self.who)
        if tool := self.weapon_used(fight):
            yield rules.TOOL_DENIED.met("", f"The {kit.spaced(tool)} is at hand.")

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        state, tool = fight.game, self._tool(fight.game)
        tagged = oldest_tags(state, self.who, self.target, self.tag) if self.tag else ()
        house, as_usual = state.house, self.deny and not self.recover
        yield from spend_action(fight, self.who)
        yield AttackDeclared(
            attacker=self.who,
            target=self.target,
            skill=self._skill(tool),
            tool=tool.name if tool else None,
            resist=self.resist,
            mod=self.plain_mod,
            tags=tuple(Tag(aspect.name, aspect.placed) for aspect in tagged),
            deny=self.deny,
            recover=house.recover if as_usual else self.recover or 1,
            aspect=self.aspect,
            recover_set_in=house.source("recover") if as_usual else (),
        )

    def weapon_used(self, fight: Fight) -> str | None:
        return tool.name if (tool := self._tool(fight.game)) else None

    def _tool(self, state: State) -> Tool | None:
        if not (self.with_ or self.deny or self.aspect):
            return only_weapon(state, self.who, self.skill)
        held = state.fighters[self.who].tools.get(self.with_ or "")
        return held.tool if held else None

    def _skill(self, tool: Tool | None) -> str:
        return self.skill or (tool.skill if tool else CLOSE_COMBAT)

    def _has_the_tool(self, state: State) -> Iterator[kit.Breach]:
        fighter = state.fighters[self.who]
        if self.with_ and self.with_ != BARE_HANDS and self.with_ not in fighter.tools:
            yield kit.unknown("tool", self.with_, fighter.tools, self.who)
        elif self.with_ in fighter.denied:
            actions = kit.counted(fighter.denied[self.with_].amount, "action")
            yield rules.TOOL_DENIED.broken(
                f"{self.who} is denied {self.with_}, and needs {actions} to recover.",
                kit.Remedy("Spend this action on that", f"recover {self.who} {self.with_}"),
            )

    def _can_deny(self, state: State, deny: str) -> Iterator[kit.Breach]:
        tool, theirs = self._tool(state), state.fighters[self.target].tools
        if deny not in theirs:
            yield kit.unknown("tool", deny, theirs, self.target)
        if tool and tool.denies and deny not in tool.denies:
            line = f"attack {self.who} {self.target} with={tool.name}"
            fitting = next((name for name in tool.denies if name in theirs), None)
            lead, end = ("Try", f" deny={fitting}") if fitting else ("Attack for damage", "")
            can = kit.listed(tool.denies, "or")
            message = f"{self.who}'s {tool.name} can deny {can}, but not {deny}."
            yield rules.WRONG_TOOL.broken(message, kit.Remedy(lead, line + end))


class Weapon(NamedTuple):
    """A tool or bare hands. Its `rating` is its skill's AV plus its damage."""

    rating: int
    tool: str | None
    skill: str


def best_weapon(state: State, who: str, ignoring: Container[str]) -> Weapon:
    hands = BARE_HANDS if only_weapon(state, who) else None
    best = Weapon(av_of(state, who, CLOSE_COMBAT), hands, CLOSE_COMBAT)
    for name, held in state.fighters[who].tools.items():
        tool = held.tool
        # A tool that only denies others is a technique, and no weapon.
        is_weapon = tool.damage > 0 or not tool.denies
        if is_weapon and name not in ignoring and state.can_pay_for(who, name):
            rating = av_of(state, who, tool.skill) + tool.damage
            if rating > best.rating:
                best = Weapon(rating, name, tool.skill)
    return best


def only_weapon(state: State, who: str, skill: str | None = None) -> Tool | None:
    """Give the tool that an attack for damage uses if it names none.

    The weapons are the tools that add damage or, for someone with none, those that deny nothing.
    """
    fighter = state.fighters[who]
    if not fighter.tools or state.house.default_weapon == "none":
        return None
    tools = [held.tool for held in fighter.tools.values()]
    weapons = [tool for tool in tools if tool.damage > 0] or [t for t in tools if not t.denies]
    at_hand = [t for t in weapons if t.name not in fighter.denied and skill in (None, t.skill)]
    return at_hand[0] if len(at_hand) == 1 else None


def av_of(state: State, who: str, skill: str) -> int:
    listed = state.fighters[who].skills.get(skill)
    return listed.amount if listed else state.house_of(who).unlisted_av
