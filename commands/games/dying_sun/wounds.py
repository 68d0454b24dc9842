"""Losing hit points, and the rolls that a hit forces on its target."""

from typing import Literal

from sandlog.commands.games.dying_sun import rules
from sandlog.commands.games.dying_sun.wounds_table import look_up
from sandlog.commands.rules.game import Step
from sandlog.events.asks import Roll, Slot
from sandlog.events.base import Event, Tally, tally
from sandlog.events.games.dying_sun import (
    ConditionGained,
    Damaged,
    Fell,
    Stunned,
    ThrowCalled,
    ThrowCancelled,
    ThrowMade,
    Wounded,
    WoundJudged,
)
from sandlog.projections.fight import Fight, Thrown
from sandlog.projections.games.dying_sun.state import State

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
    events: list[Event] = [Damaged(who, hp)]
    if hp.total > 0 or target.status == "dead":
        return events, []
    if target.sheet.npc:
        return [*events, Fell(who, "dead", rules.DEATH.cause(entry))], []
    cause = rules.DOWN.cause(entry)
    if target.status != "down":
        events.append(Fell(who, "down", cause))
    if "bleeding" not in target.conditions:
        events.append(ConditionGained(who, "bleeding", cause))
    return events, [
        ThrowCalled(action, who, "wound", cause),
        ThrowCalled(action, who, "permanence", cause),
    ]


def next_step(fight: Fight[State], called: ThrowCalled) -> Step:
    """Say whether a throw still waits for its dice, or what they did."""
    state, action, who, throw = fight.game, called.action, called.who, called.throw
    if state.fighters[who].status == "dead":
        return [
            ThrowCancelled(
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
            WoundJudged(
                action, who, dice.sum, dice.sum >= PERMANENT, rules.PERMANENCE.cause(dice.entry)
            )
        ]
    if throw == "stun" or throw == "morale":
        return _resist(state, action, who, throw, dice)
    faces = dice.faces[0], dice.faces[1]
    wound, entries = look_up(state, faces)
    return [
        Wounded(action, who, throw, faces, wound, rules.WOUNDS_TABLE.cause(dice.entry, *entries))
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
    made = ThrowMade(action, who, throw, total, passed=total.total >= TO_PASS)
    if made.passed:
        return [made]
    if throw == "stun":
        return [made, Stunned(who, state.round + 1, rules.STUN.cause(dice.entry, action))]
    return [made, ConditionGained(who, "routed", rules.DISPLAY.cause(dice.entry, action))]
