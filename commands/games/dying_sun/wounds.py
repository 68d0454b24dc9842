"""Losing and regaining hit points, and the rolls that a hit or the referee calls for."""

from collections.abc import Iterator
from typing import Literal

from sandlog import kit
from sandlog.events.games import dying_sun as e
from sandlog.projections.games.dying_sun.settings import HouseRules
from sandlog.projections.games.dying_sun.state import Fight, State
from . import rules
from .specials import SPECIALS
from .turn import STATUS_WORDS, WHO_IS_LEFT
from .wounds_table import look_up, wound_terms


def status_at(house: HouseRules, hp: int, *, npc: bool) -> Literal["active", "down", "dead"]:
    dies_at = house.npc_dead_at if npc else house.dead_at
    if dies_at is not None and hp <= dies_at:
        return "dead"
    return "down" if hp <= house.falls_at(npc=npc) else "active"


def harm(
    fight: Fight, action: int, who: str, loss: kit.Term
) -> tuple[list[kit.Event], list[kit.Event]]:
    """Give what damage does at once, and then the rolls that it calls for."""
    target, house, entry = fight.game.fighters[who], fight.game.house_of(who), fight.head
    hp = kit.tally(rules.DAMAGE.term(target.sheet.hp, "hit points", target.source("hp")), loss)
    events: list[kit.Event] = [e.Damaged(who, hp)]
    status = status_at(house, hp.total, npc=target.sheet.npc)
    if status == "active" or target.status == "dead":
        return events, []
    cause = _cause_of_fall(house, status, entry, npc=target.sheet.npc)
    if status == "dead":
        return [*events, e.Fell(who, "dead", cause)], []
    if target.status != "down":
        events.append(e.Fell(who, "down", cause))
    if "bleeding" not in target.conditions:
        events.append(e.ConditionGained(who, "bleeding", cause))
    return events, [
        e.ThrowCalled(action, who, "wound", cause),
        e.ThrowCalled(action, who, "permanence", cause),
    ]


def bleed(fight: Fight) -> Iterator[kit.Event]:
    """End a round for the bleeding. No blow is struck, so nobody rolls for a wound."""
    for who, fighter in fight.game.fighters.items():
        began, npc = fighter.conditions.get("bleeding"), fighter.sheet.npc
        if not began or fighter.gone or not (house := fight.game.house_of(who)).bleed:
            continue
        hp = kit.tally(
            rules.BLEEDING.term(fighter.sheet.hp, "hit points", fighter.source("hp")),
            rules.BLEEDING.term(-house.bleed, "bleeding", began, *house.source("bleed")),
        )
        yield e.Bled(who, hp)
        status = status_at(house, hp.total, npc=npc)
        if status != "active" and status != fighter.status:
            yield e.Fell(who, status, _cause_of_fall(house, status, fight.head, npc=npc))


def stun(state: State, who: str, *entries: int) -> e.Stunned:
    cause = SPECIALS["stun"].rule.cause(*entries, *state.house.source("stun-rounds"))
    return e.Stunned(who, state.round + 1, cause, state.house.stun_rounds)


def _cause_of_fall(house: HouseRules, status: e.Status, entry: int, *, npc: bool) -> kit.Cause:
    if status == "down":
        return rules.DOWN.cause(entry, *house.source("down-at"))
    return rules.DEATH.cause(entry, *house.source("npc-dead-at" if npc else "dead-at"))


def next_step(fight: Fight, called: e.ThrowCalled) -> kit.Step:
    """Say whether a throw still waits for its dice, or what they did."""
    state, action, who, throw = fight.game, called.action, called.who, called.throw
    if state.fighters[who].status == "dead":
        cause = rules.DEATH.cause(state.fighters[who].source("status"))
        return [e.ThrowCancelled(action, who, throw, cause)]
    roll = kit.Roll(
        kit.Slot(who, action, throw),
        "1d6" if throw == "permanence" else "2d6",
        needs_faces=throw in ("wound", "special-wound"),
    )
    if not (dice := fight.thrown(roll)):
        return roll
    if throw == "permanence":
        least = state.house_of(who).cited("permanent")
        cause = rules.PERMANENCE.cause(dice.entry, *least.entries)
        return [e.WoundJudged(action, who, dice.sum, dice.sum >= least.amount, cause)]
    if throw == "stun" or throw == "morale":
        return _resist(state, called, throw, dice)
    faces = dice.faces[0], dice.faces[1]
    wound, entries = look_up(state, faces)
    cause = rules.WOUNDS_TABLE.cause(dice.entry, *entries)
    wounded = e.Wounded(action, who, throw, faces, wound, cause)
    return [wounded, e.Fell(who, "dead", cause)] if wound.deadly else [wounded]


def _resist(
    state: State, called: e.ThrowCalled, throw: Literal["stun", "morale"], dice: kit.Thrown
) -> list[kit.Event]:
    action, who = called.action, called.who
    fighter = state.fighters[who]
    stat = "int" if throw == "stun" else "morale"
    bonus = fighter.sheet.int_ if throw == "stun" else fighter.sheet.morale
    total = kit.tally(
        rules.THROW.term(dice.sum, "dice", dice.entry),
        rules.THROW.term(bonus, stat, fighter.source(stat)),
        *wound_terms(state, who, stat, stat),
        *kit.own_bonuses(state, who).of(who, stat),
    )
    made = e.ThrowMade(action, who, throw, total, passed=total.total >= state.house_of(who).throw)
    if made.passed:
        return [made]
    if throw == "stun":
        return [made, stun(state, who, dice.entry, action)]
    entries = dict.fromkeys((dice.entry, action))
    return [made, e.ConditionGained(who, "routed", kit.Cause(called.cause.rule, (*entries,)))]


def hurt(fight: Fight, who: str, amount: int) -> list[kit.Event]:
    at_once, rolls = harm(fight, fight.head, who, kit.HURT.term(-amount, "harm", fight.head))
    return [*at_once, *rolls]


def heal(fight: Fight, who: str, amount: int) -> Iterator[kit.Event]:
    """Healing mends no wound, and gets someone up only if it leaves enough hit points."""
    fighter, house, seq = fight.game.fighters[who], fight.game.house_of(who), fight.head
    hp = kit.tally(kit.HEAL.term(fighter.sheet.hp, "hit points", fighter.source("hp")))
    if fighter.hurt:
        hp = kit.HEAL.at_most(
            fighter.max_hp, kit.tally(hp.base, kit.HEAL.term(amount, "healing", seq))
        )
        yield e.Mended(who, hp)
    if "bleeding" in fighter.conditions:
        yield e.ConditionEnded(who, "bleeding", kit.HEAL.cause(seq))
    status = status_at(house, hp.total, npc=fighter.sheet.npc)
    if fighter.down and status != "dead" and status != fighter.status:
        yield e.Revived(who, status, kit.HEAL.cause(seq))


class Morale(kit.CombatantAction[State], frozen=True, tag="morale"):
    """Have an NPC make a Morale throw, in any phase. One who fails is routed."""

    referee_only = spares_the_gone = True
    rolls = True
    interrupts = True
    yields_prefix = True

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        fighter = fight.game.fighters[self.who]
        if not fighter.active:
            message = f"{self.who} {STATUS_WORDS[fighter.status]}."
            yield rules.MORALE.broken(message, WHO_IS_LEFT, firm=True)
        elif not fighter.sheet.npc:
            line = f'throw {self.who} 2d6 "WHY"'
            hint = kit.Remedy("For a roll that changes nothing", line, ("why",))
            yield rules.MORALE.broken(f"{self.who} is a player character.", hint)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield e.ThrowCalled(fight.head, self.who, "morale", rules.MORALE.cause(fight.head))
