"""Raising a block, and paying to make it last."""

from collections.abc import Iterator

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Action, Breach, Event, Fight, Slot, Step, Thrown, Who, folded, tally
from sandlog.projections.games.virtual_illusions.state import State
from . import rules
from .areas import in_range
from .checks import check, check_roll
from .endings import end_block
from .turns import may_act, spend_action
from .value_types import CLOSE_COMBAT, BlockName, SkillName

LEAST_STRENGTH = 1
TOO_BROAD = ("all", "any", "anything", "everything")


class RaiseBlock(Action[State], frozen=True, tag="block"):
    """Make one named action harder and, with guard=, attacks on one combatant too."""

    words = ("who", "name")

    who: Who
    name: BlockName
    skill: SkillName = CLOSE_COMBAT
    resist: SkillName | None = None
    guard: Who | None = None

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from may_act(fight.game, self.who)
        if folded(self.name) in TOO_BROAD:
            yield rules.BLOCK_TOO_BROAD.broken(
                f"{self.who} cannot block “{self.name}”.",
                f"Name what is stopped, like this: block {self.who} door",
            )
        if self.guard:
            yield from in_range(fight.game, self.who, self.guard, self.skill)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        resist = self.resist or self.skill
        yield from spend_action(fight, self.who)
        yield e.BlockDeclared(self.who, self.name, self.skill, resist, self.guard)


class Extend(Action[State], frozen=True, tag="extend"):
    """Trade strength of the block just made for as many further exchanges. It costs no action."""

    words = ("who", "exchanges")

    who: Who
    exchanges: int

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        state, refuse = fight.game, rules.CANNOT_EXTEND.broken
        if not state.fresh or state.fresh[0] != self.who:
            yield self._too_late(state)
            return
        strength = state.blocks[state.fresh].strength.total
        most = strength - LEAST_STRENGTH
        if not most:
            yield refuse(f"{self.who}'s block has no strength to spare.", "Play on: next")
        elif not 1 <= self.exchanges <= most:
            yield refuse(
                f"{self.who}'s block has strength {strength}, and so can pay from 1 to {most}.",
                f"Try: extend {self.who} {min(max(self.exchanges, 1), most)}",
            )

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        state, term = fight.game, rules.EXTENSION.term
        assert state.fresh, "cannot-extend cannot be waived"
        block = state.blocks[state.fresh]
        strength = tally(*block.strength.terms, term(-self.exchanges, "extension", fight.head))
        last = tally(
            term(state.exchange, "this exchange", *block.entries),
            term(self.exchanges, "extension", fight.head),
        )
        yield e.BlockExtended(self.who, block.name, strength, last)

    def _too_late(self, state: State) -> Breach:
        blocks = state.blocks_of(self.who)
        if not blocks:
            message, name = f"{self.who} has no block.", "door"
        elif blocks[-1].last_exchange:
            message, name = f"{self.who}'s block is extended already.", blocks[-1].name
        else:
            message, name = f"Play has gone on since {self.who}'s block.", blocks[-1].name
        when = "After `next`, make" if self.who in state.acted else "Make"
        hint = f"{when} a new one, and extend that at once: block {self.who} {name}"
        return rules.CANNOT_EXTEND.broken(message, hint)


def block_steps(fight: Fight[State], action: int, block: e.BlockDeclared) -> Iterator[Step]:
    roll = check_roll(fight.game, Slot(block.who, action, "block"))
    thrown = fight.thrown(roll)
    yield list(_resolve(fight, action, block, thrown)) if thrown else roll


def _resolve(
    fight: Fight[State], action: int, block: e.BlockDeclared, thrown: Thrown
) -> Iterator[Event]:
    who, name = block.who, block.name
    total = check(fight.game.fighters[who], block.skill, thrown)
    result: e.Verdict = "success" if total.total >= LEAST_STRENGTH else "failure"
    yield e.BlockResolved(action, who, name, block.skill, result, total, rules.BLOCK.cause(action))
    if result == "failure":
        return
    if old := fight.game.blocks.get((who, name)):
        yield end_block(old, "replaced", fight.head)
    strength = tally(rules.BLOCK.term(total.total, f"{who}'s block", fight.head))
    yield e.BlockRaised(who, name, block.skill, block.resist, block.guard, strength)
