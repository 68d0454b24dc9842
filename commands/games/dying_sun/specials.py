"""Special Maneuvers: which are offered, what each does, and the referee's own."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from sandlog.events.games import dying_sun as e
from sandlog.kit import (
    DUPLICATE_NAME,
    Action,
    Breach,
    Decided,
    Event,
    Fight,
    Refusal,
    Text,
    match,
    word,
)
from sandlog.projections.games.dying_sun.state import State
from . import rules

SPECIALS = (
    "extra-damage",
    "break",
    "wound",
    "knock-down",
    "knock-back",
    "disarm",
    "stun",
    "display",
)
CONDITIONS = ("prone", "stunned", "bleeding", "routed")
_ANSWERS = ("strike", "pass", "drain")


class AddSpecial(Action[State], frozen=True, tag="add-special"):
    """Add a Special Maneuver, which gives its target a condition of that name."""

    words = ("name", "text")
    setup = True
    interrupts = True

    name: Annotated[str, word("condition")]
    text: Text
    replace: bool = False
    """It may take the place of an added one of the same name."""

    def clarified(self, fight: Fight[State]) -> "AddSpecial":
        if taken := match(self.name, (*get_args(e.Status), *_ANSWERS)):
            message = f"{taken} is {'an answer' if taken in _ANSWERS else 'a status'} already."
            hint = f"Use another name, such as {taken}-2."
            raise Refusal([DUPLICATE_NAME.broken(message, hint)])
        return self

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        added = () if self.replace else fight.game.specials
        if match(self.name, (*SPECIALS, *CONDITIONS, *added)):
            message = f"{self.name} is a Special Maneuver or a condition already."
            yield DUPLICATE_NAME.broken(message, f"Use another name, such as {self.name}-2.")

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield e.SpecialAdded(match(self.name, fight.game.specials) or self.name, self.text)


def specials_against(state: State, who: str) -> tuple[str, ...]:
    target = state.fighters[who]
    offered = {
        "break": _breakable(target.sheet),
        "disarm": target.ready(),
        "display": target.sheet.npc,
    }
    return (*(name for name in SPECIALS if offered.get(name, True)), *state.specials, "none")


def special_effects(
    state: State, action: int, attack: e.AttackDeclared, special: Decided
) -> Iterator[Event]:
    """Another blow may have taken the gear since it was offered, and then nothing more happens."""
    who, entry = attack.target, special.entry
    target = state.fighters[who]
    match special.option:
        case "break" if gear := _breakable(target.sheet):
            yield e.GearBroken(who, gear, rules.BREAK.cause(entry))
        case "wound":
            yield e.ThrowCalled(action, who, "special-wound", rules.WOUND.cause(entry))
        case "knock-down":
            yield e.ConditionGained(who, "prone", rules.KNOCK_DOWN.cause(entry))
        case "knock-back":
            yield e.KnockedBack(who, attack.attacker, rules.KNOCK_BACK.cause(entry))
        case "disarm" if ready := target.ready():
            yield e.WeaponLost(who, ready[0].name, "dropped", rules.DISARM.cause(entry))
        case "stun":
            yield e.ThrowCalled(action, who, "stun", rules.STUN.cause(entry))
        case "display":
            yield e.ThrowCalled(action, who, "morale", rules.DISPLAY.cause(entry))
        case added if added in state.specials:
            yield e.ConditionGained(who, added, rules.ADDED_SPECIAL.cause(entry))


def _breakable(sheet: e.Sheet) -> Literal["shield", "armor"] | None:
    if sheet.shield > 0 and sheet.shield_material in get_args(e.Natural):
        return "shield"
    return "armor" if sheet.armor > 0 and sheet.armor_material in get_args(e.Natural) else None
