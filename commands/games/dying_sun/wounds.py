"""Losing hit points, and the rolls that a hit forces on its target."""

from typing import Literal

from sandlog.events.games import dying_sun as e
from sandlog.kit import Event, Fight, Roll, Slot, Step, Tally, Thrown, tally
from sandlog.projections.games.dying_sun.state import State
from . import rules
from .wounds_table import look_up

TO_PASS = 11
PERMANENT = 4


def harm(
    fight: Fight[State], action: int, who: str, damage: Tally
) -> tuple[list[Event], list[Event]]:
    """Give what damage does at once, and then the rolls that it calls for."""
    target, entry = fight.game.fighters[who], fight.head
    hp = tally(
        rules.DAMAGE.term(target.sheet.hp, "hit points", target.source("hp")),
        rules.DAMAGE.term(-damage.total, "damage", entry),
    )
    events: list[Event] = [e.Damaged(who, hp)]
    if hp.total > 0 or target.status == "dead":
        return events, []
    if target.sheet.npc:
        return [*events, e.Fell(who, "dead", rules.DEATH.cause(entry))], []
    cause = rules.DOWN.cause(entry)
    if target.status != "down":
        events.append(e.Fell(who, "down", cause))
    if "bleeding" not in target.conditions:
        events.append(e.ConditionGained(who, "bleeding", cause))
    return events, [
        e.ThrowCalled(action, who, "wound", cause),
        e.ThrowCalled(action, who, "permanence", cause),
    ]


def next_step(fight: Fight[State], called: e.ThrowCalled) -> Step:
    """Say whether a throw still waits for its dice, or what they did."""
    state, action, who, throw = fight.game, called.action, called.who, called.throw
    if state.fighters[who].status == "dead":
        return [
            e.ThrowCancelled(
                action, who, throw, rules.DEATH.cause(state.fighters[who].source("status"))
            )
        ]
    roll = Roll(
        Slot(who, action, throw),
        "1d6" if throw == "permanence" else "2d6",
        needs_faces=throw in ("wound", "special-wound"),
    )
    if not (dice := fight.thrown(roll)):
        return roll
    if throw == "permanence":
        return [
            e.WoundJudged(
                action, who, dice.sum, dice.sum >= PERMANENT, rules.PERMANENCE.cause(dice.entry)
            )
        ]
    if throw == "stun" or throw == "morale":
        return _resist(state, action, who, throw, dice)
    faces = dice.faces[0], dice.faces[1]
    wound, entries = look_up(state, faces)
    return [
        e.Wounded(action, who, throw, faces, wound, rules.WOUNDS_TABLE.cause(dice.entry, *entries))
    ]


def _resist(
    state: State, action: int, who: str, throw: Literal["stun", "morale"], dice: Thrown
) -> list[Event]:
    fighter = state.fighters[who]
    stat, bonus = (
        ("int", fighter.sheet.int_) if throw == "stun" else ("morale", fighter.sheet.morale)
    )
    total = tally(
        rules.THROW.term(dice.sum, "dice", dice.entry),
        rules.THROW.term(bonus, stat, fighter.source(stat)),
    )
    made = e.ThrowMade(action, who, throw, total, passed=total.total >= TO_PASS)
    if made.passed:
        return [made]
    if throw == "stun":
        return [made, e.Stunned(who, state.round + 1, rules.STUN.cause(dice.entry, action))]
    return [made, e.ConditionGained(who, "routed", rules.DISPLAY.cause(dice.entry, action))]
