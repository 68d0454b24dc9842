"""A check, and the blocks that can make one harder."""

from collections.abc import Iterable

from sandlog.kit import Roll, Rule, Slot, Tally, Term, Thrown, spaced
from sandlog.projections.games.virtual_illusions.state import Block, Fighter, Sourced, State
from . import rules

DEFAULT_DICE = "1d6-1d6"


def check_roll(state: State, slot: Slot) -> Roll:
    return Roll(slot, state.check, takes_total=True)


def check(fighter: Fighter, skill: str | None, thrown: Thrown, *bonuses: Term) -> Tally:
    """Add up a check. A typed total already holds the skill, but none of the bonuses."""
    if thrown.total is not None:
        terms = [rules.CHECK.term(thrown.total, "check", thrown.entry)]
    else:
        terms = [skill_term(rules.CHECK, fighter, skill)] if skill else []
        terms.append(rules.CHECK.term(thrown.sum, "dice", thrown.entry))
    return Tally((*terms, *(bonus for bonus in bonuses if bonus.amount)))


def skill_term(rule: Rule, fighter: Fighter, skill: str) -> Term:
    av = fighter.skills.get(skill, Sourced(0, (fighter.joined,)))
    return rule.term(av.amount, spaced(skill), *av.entries)


def strongest(blocks: Iterable[Block], against: str) -> Block | None:
    """Find the block that counts: never the actor's own, and of equals the oldest."""
    others = (block for block in blocks if block.maker != against)
    return max(others, key=lambda block: block.strength.total, default=None)


def raises(block: Block | None, difficulty: Tally | None) -> bool:
    """A block is a floor: it never lowers a difficulty, and never adds to one."""
    return block is not None and (difficulty is None or block.strength.total > difficulty.total)


def margin(total: Tally, difficulty: Tally, rule: Rule) -> tuple[Term, Term]:
    """Give the terms of an outcome. `rule` is the one that set the difficulty."""
    return (
        rules.CHECK.term(total.total, "total", *sorted(total.entries)),
        rule.term(-difficulty.total, "difficulty", *sorted(difficulty.entries)),
    )
