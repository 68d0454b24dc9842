"""Raising a block, and extending it."""

from collections.abc import Iterator

from sandlog import kit
from sandlog.events.games import virtual_illusions as e
from sandlog.projections.games.virtual_illusions.state import Fight, State
from . import rules
from .areas import in_range
from .checks import check, check_roll
from .consequences import end_block
from .turns import may_act, spend_action
from .value_types import CLOSE_COMBAT, BlockName, SkillName

TOO_BROAD = ("all", "any", "anything", "everything")


class Block(kit.CombatantAction[State], frozen=True, tag="block"):
    """Make one named action harder and, with guard=, attacks on one combatant too."""

    words = ("who", "name")
    rolls = has_odds = True
    labels = {"name": "Action to block", "resist": "Resisted with"}
    usual = ("guard",)

    name: BlockName
    skill: SkillName = CLOSE_COMBAT
    resist: SkillName | None = None
    guard: kit.Who | None = None

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_act(fight, self.who)
        if kit.folded(self.name) in TOO_BROAD:
            hint = kit.Remedy("Name what is stopped.", f"block {self.who} door", ("name",))
            yield rules.BLOCK_TOO_BROAD.broken(f"{self.who} cannot block “{self.name}”.", hint)
        if self.guard:
            yield from in_range(fight.game, self.who, self.guard, self.skill)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        resist = self.resist or self.skill
        yield from spend_action(fight, self.who)
        yield e.BlockDeclared(self.who, self.name, self.skill, resist, self.guard)


class Extend(kit.CombatantAction[State], frozen=True, tag="extend"):
    """Trade strength of the block just made for further exchanges. It costs no action."""

    words = ("who", "exchanges")

    exchanges: int

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state, refuse = fight.game, rules.CANNOT_EXTEND.broken
        if not state.fresh or state.fresh[0] != self.who:
            yield self._too_late(state)
            return
        strength = state.blocks[state.fresh].strength.total
        cost = state.house.extension_cost
        most = (strength - state.house.least_strength) // cost
        if most < 1:
            hint = kit.Remedy("Play on", "next")
            yield refuse(f"{self.who}'s block has no strength to spare.", hint)
        elif not 1 <= self.exchanges <= most:
            pay = f"from 1 to {most}"
            if cost > 1:
                pay = f"for {kit.counted(most, 'exchange')} at most, at {cost} each"
            yield refuse(
                f"{self.who}'s block has strength {strength}, and so can pay {pay}.",
                kit.Remedy("Try", f"extend {self.who} {min(max(self.exchanges, 1), most)}"),
            )

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        state, term = fight.game, rules.EXTENSION.term
        assert state.fresh, "cannot-extend cannot be waived"
        block = state.blocks[state.fresh]
        cost, set_in = state.house.extension_cost, state.house.source("extension-cost")
        paid = term(-self.exchanges * cost, "extension", fight.head, *set_in)
        strength = kit.tally(*block.strength.terms, paid)
        last = kit.tally(
            term(state.exchange, "this exchange", *block.entries),
            term(self.exchanges, "extension", fight.head),
        )
        yield e.BlockExtended(self.who, block.name, strength, last)

    def _too_late(self, state: State) -> kit.Breach:
        blocks = state.blocks_of(self.who)
        if not blocks:
            message, name = f"{self.who} has no block.", "door"
        elif blocks[-1].last_exchange:
            message, name = f"{self.who}'s block is extended already.", blocks[-1].name
        else:
            message, name = f"Play has gone on since {self.who}'s block.", blocks[-1].name
        when = "Make" if state.has_action(self.who) else "In the next exchange, make"
        hint = kit.Remedy(f"{when} a new one, and extend that at once.", f"block {self.who} {name}")
        return rules.CANNOT_EXTEND.broken(message, hint)


def block_steps(fight: Fight, action: int, block: e.BlockDeclared) -> Iterator[kit.Step]:
    roll = check_roll(fight.game, kit.Slot(block.who, action, "block"))
    thrown = fight.thrown(roll)
    yield list(_resolve(fight, action, block, thrown)) if thrown else roll


def _resolve(
    fight: Fight, action: int, block: e.BlockDeclared, thrown: kit.Thrown
) -> Iterator[kit.Event]:
    who, name, house, term = block.who, block.name, fight.game.house, rules.BLOCK.term
    total = check(fight.game, kit.bonuses(fight, action, who), who, block.skill, thrown)
    set_in = house.source("block-difficulty")
    strength = kit.tally(
        term(total.total, f"{who}'s block", fight.head),
        term(-house.block_difficulty, "difficulty", fight.head, *set_in),
    )
    result: e.Verdict = "success" if strength.total >= house.least_strength else "failure"
    cause = rules.BLOCK.cause(action, *house.source("least-strength"))
    difficulty = None
    if house.block_difficulty:
        difficulty = kit.tally(term(house.block_difficulty, "for any block", *set_in))
    yield e.BlockResolved(action, who, name, block.skill, result, total, cause, difficulty)
    if result == "failure":
        return
    if old := fight.game.blocks.get((who, name)):
        yield end_block(old, "replaced", fight.head)
    yield e.BlockRaised(who, name, block.skill, block.resist, block.guard, strength)
