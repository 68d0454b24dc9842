"""A combatant's stats as terms of a tally, and losing and regaining Life, Guard and Awareness."""

from collections.abc import Iterator
from typing import Literal

from sandlog import kit
from sandlog.events.games import sky_and_sea as e
from sandlog.projections.games.sky_and_sea.state import Fight, State
from . import rules, turn
from .status import change_status

Stat = Literal[e.Pool, "intellect", "agility"]


def stat(state: State, who: str, name: Stat, rule: kit.Rule) -> kit.Term:
    fighter = state.fighters[who]
    what = f"{who}'s {name.capitalize()}"
    return rule.term(getattr(fighter.sheet, name), what, fighter.source(name))


def maneuver_roll(state: State, slot: kit.Slot) -> kit.Roll:
    return kit.Roll(slot, f"1{state.sheet(slot.who).maneuver}")


def maneuver_die(thrown: kit.Thrown) -> kit.Term:
    return rules.ROLL.term(thrown.sum, "Maneuver die", thrown.entry)


def lose(state: State, who: str, pool: e.Pool, rule: kit.Rule, *losses: kit.Term) -> e.Lost:
    had = stat(state, who, pool, rule)
    left = kit.tally(had, *losses)
    return e.Lost(who, pool, rules.FLOOR.at_least(0, left, "never below 0", *had.entries))


def pay(
    state: State, who: str, pool: e.Pool, key: str, rule: kit.Rule, why: str, entry: int
) -> Iterator[e.Lost]:
    """Take the cost that the setting `key` gives, if there is any."""
    if (cost := state.house_of(who).cited(key)).amount:
        yield lose(state, who, pool, rule, rule.term(-cost.amount, why, entry, *cost.entries))


def hurt(fight: Fight, who: str, amount: int) -> Iterator[kit.Event]:
    state, seq = fight.game, fight.head
    yield (lost := lose(state, who, "life", kit.HURT, kit.HURT.term(-amount, "harm", seq)))
    if lost.left.total == 0 and state.fighters[who].active:
        yield from change_status(state, state.fighters[who], "out", seq)


def heal(fight: Fight, who: str, amount: int) -> Iterator[kit.Event]:
    fighter, seq = fight.game.fighters[who], fight.head
    life = kit.tally(stat(fight.game, who, "life", kit.HEAL))
    if fighter.hurt:
        raised = kit.tally(life.base, kit.HEAL.term(amount, "healing", seq))
        life = kit.HEAL.at_most(fighter.first_sheet.life, raised)
        yield e.Recovered(who, "life", life)
    if fighter.status == "out" and life.total:
        yield e.Revived(who, kit.HEAL.cause(seq))


class Recover(kit.CombatantAction[State], frozen=True, tag="recover"):
    """Get back some Awareness or some Guard."""

    words = ("who", "stat")
    labels = {"stat": "What"}

    stat: Literal["awareness", "guard"]

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        return turn.may_act(fight.game, self.who)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        fighter, house = fight.game.fighters[self.who], fight.game.house_of(self.who)
        rule = rules.RECOVER
        had = stat(fight.game, self.who, self.stat, rule)
        gain = rule.term(house.recovery, "recovered", fight.head, *house.source("recovery"))
        most = max(getattr(fighter.first_sheet, self.stat), int(had.amount))
        start = fighter.source(f"starting-{self.stat}")
        level = rule.at_most(most, kit.tally(had, gain), "not past the starting value", start)
        yield from turn.take_action(fight, self.who)
        yield e.Recovered(self.who, self.stat, level)
        yield from turn.end_hiding(fight, self.who)
