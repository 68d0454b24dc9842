"""Any other action, and what a block of its name does to it."""

from collections.abc import Iterator

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import (
    Action,
    Breach,
    Event,
    Fight,
    InputError,
    Slot,
    Step,
    Tally,
    Thrown,
    Who,
    tally,
)
from sandlog.projections.games.virtual_illusions.state import Block, State
from . import rules
from .checks import check, check_roll, margin, raises, strongest
from .turns import may_act, may_face, spend_action
from .value_types import BlockName, SkillName


class Try(Action[State], frozen=True, tag="try"):
    """Attempt something: freely, against a difficulty or an opposer, and past any block on it."""

    words = ("who", "name")
    rolls = has_odds = True
    labels = {"name": "What to try"}
    usual = ("skill", "difficulty", "against")

    who: Who
    name: BlockName
    skill: SkillName | None = None
    difficulty: int | None = None
    against: Who | None = None

    def __post_init__(self) -> None:
        if self.difficulty is not None and self.against:
            raise InputError("try takes difficulty= or against=, not both.", "Keep one of them.")

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from may_act(fight.game, self.who)
        if self.against:
            line = f"try {self.who} {self.name} against="
            yield from may_face(fight, self.who, self.against, line)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        block = _block_on(fight.game, self.who, self.name)
        own_check = self.difficulty is not None or self.against
        skill = block.resist if block and not own_check else self.skill
        yield from spend_action(fight, self.who)
        yield e.TryDeclared(self.who, self.name, skill, self.difficulty, self.against)


def try_steps(fight: Fight[State], action: int, tried: e.TryDeclared) -> Iterator[Step]:
    state = fight.game
    block = _block_on(state, tried.who, tried.name)
    if tried.difficulty is None and not tried.against and not block:
        yield [e.TryUnhindered(action, tried.who, tried.name, rules.TRY.cause(action))]
        return
    rolls = [check_roll(state, Slot(tried.who, action, "try"))]
    if tried.against:
        rolls.append(check_roll(state, Slot(tried.against, action, "opposition", tried.who)))
    if owed := [roll for roll in rolls if not fight.thrown(roll)]:
        yield from owed
    else:
        yield [_resolve(state, action, tried, block, *filter(None, map(fight.thrown, rolls)))]


def _block_on(state: State, who: str, name: str) -> Block | None:
    return strongest((block for block in state.blocks.values() if block.name == name), against=who)


def _resolve(
    state: State,
    action: int,
    tried: e.TryDeclared,
    block: Block | None,
    thrown: Thrown,
    opposing: Thrown | None = None,
) -> e.TryResolved:
    total, own = check(state, tried.who, tried.skill, thrown), None
    if tried.against and opposing:
        own = check(state, tried.against, tried.skill, opposing)
    elif tried.difficulty is not None:
        own = tally(rules.TRY.term(tried.difficulty, "set difficulty", action))
    blocked = raises(block, own)
    difficulty = block.strength if block and blocked else own
    assert difficulty, "a try with nothing against it is not rolled"
    outcome = Tally(margin(total, difficulty, rules.BLOCKED if blocked else rules.TRY))
    return e.TryResolved(
        action=action,
        who=tried.who,
        name=tried.name,
        skill=tried.skill,
        against=tried.against,
        result="success" if outcome.total >= 0 else "failure",
        total=total,
        own_difficulty=own,
        block=block.strength if block else None,
        blocker=block.maker if block else None,
        counted="block" if blocked else "own-difficulty",
        outcome=outcome,
    )
