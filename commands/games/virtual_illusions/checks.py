"""Adding up a check, the blocks that make one harder, and `try`, which is a plain check."""

from collections.abc import Iterable, Iterator, Sequence

from sandlog import kit
from sandlog.events.games import virtual_illusions as e
from sandlog.projections.games.virtual_illusions.state import Block, Fight, State
from . import rules
from .turns import may_act, may_face, spend_action
from .value_types import BlockName, SkillName

NUMBERS = ("attack", "defense", "damage")
"""What an effect can reach besides skills."""
_FIGHT_LINE = 1


def check_roll(state: State, slot: kit.Slot) -> kit.Roll:
    return kit.Roll(slot, state.house.check, takes_total=True)


def check(
    state: State,
    effects: kit.Bonuses,
    who: str,
    skill: str | None,
    thrown: kit.Thrown,
    *bonuses: kit.Term,
) -> kit.Tally:
    """Add up a check. A typed total already holds the skill, but none of the bonuses."""
    if thrown.total is not None:
        terms = [rules.CHECK.term(thrown.total, "check", thrown.entry)]
    else:
        av = skill_term(rules.CHECK, state, who, skill)
        # Stored logs with `check=` on the fight line do not cite it, and must come out the same.
        set_in = (seq for seq in state.house.source("check") if seq != _FIGHT_LINE)
        dice = rules.CHECK.term(thrown.sum, "dice", thrown.entry, *set_in)
        terms = [av, dice] if skill or av.amount else [dice]
    terms += skill_bonuses(effects, who, skill)
    return kit.Tally((*terms, *(bonus for bonus in bonuses if bonus.amount)))


def skill_bonuses(effects: kit.Bonuses, who: str, skill: str | None) -> Sequence[kit.Term]:
    return effects.of(who, skill) if effects.counting and skill and skill not in NUMBERS else ()


def skill_term(rule: kit.Rule, state: State, who: str, skill: str | None) -> kit.Term:
    fighter, what = state.fighters[who], kit.spaced(skill) if skill else "no skill"
    if skill and (av := fighter.skills.get(skill)):
        return rule.term(av.amount, what, *av.entries)
    unlisted = state.house_of(who).cited("unlisted-av")
    # Only the rule of checks states the AV of an unlisted skill.
    cited = rules.CHECK if unlisted.entries else rule
    return cited.term(unlisted.amount, what, fighter.joined, *unlisted.entries)


def strongest(blocks: Iterable[Block], against: str) -> Block | None:
    """Find the strongest block that is not the actor's own. In a tie, the oldest counts."""
    others = (block for block in blocks if block.maker != against)
    return max(others, key=lambda block: block.strength.total, default=None)


def raises(block: Block | None, difficulty: kit.Tally | None) -> bool:
    """Whether a block replaces the difficulty. It never lowers one, and never adds to one."""
    return block is not None and (difficulty is None or block.strength.total > difficulty.total)


def outcome_of(total: kit.Tally, difficulty: kit.Tally, rule: kit.Rule) -> kit.Tally:
    """Take a difficulty from a total. `rule` is the one that set the difficulty."""
    rolled = rules.CHECK.term(total.total, "total", *sorted(total.entries))
    needed = rule.term(-difficulty.total, "difficulty", *sorted(difficulty.entries))
    return kit.Tally((rolled, needed))


class Try(kit.CombatantAction[State], frozen=True, tag="try"):
    """Attempt something: freely, against a difficulty or an opposer, and past any block on it."""

    words = ("who", "name")
    rolls = has_odds = True
    labels = {"name": "What to try"}
    usual = ("skill", "difficulty", "against")

    name: BlockName
    skill: SkillName | None = None
    difficulty: int | None = None
    against: kit.Who | None = None

    def __post_init__(self) -> None:
        if self.difficulty is not None and self.against:
            raise kit.InputError(
                "try takes difficulty= or against=, not both.", "Keep one of them."
            )

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_act(fight, self.who)
        if self.against:
            line = f"try {self.who} {self.name} against="
            yield from may_face(fight, self.who, self.against, line)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        block = _block_on(fight.game, self.who, self.name)
        own_check = self.difficulty is not None or self.against
        skill = block.resist if block and not own_check else self.skill
        yield from spend_action(fight, self.who)
        yield e.TryDeclared(self.who, self.name, skill, self.difficulty, self.against)


def try_steps(fight: Fight, action: int, tried: e.TryDeclared) -> Iterator[kit.Step]:
    state = fight.game
    block = _block_on(state, tried.who, tried.name)
    if tried.difficulty is None and not tried.against and not block:
        yield [e.TryUnhindered(action, tried.who, tried.name, rules.TRY.cause(action))]
        return
    rolls = [check_roll(state, kit.Slot(tried.who, action, "try"))]
    if tried.against:
        rolls.append(check_roll(state, kit.Slot(tried.against, action, "opposition", tried.who)))
    if owed := [roll for roll in rolls if not fight.thrown(roll)]:
        yield from owed
    else:
        yield [_resolve(fight, action, tried, block, *filter(None, map(fight.thrown, rolls)))]


def _block_on(state: State, who: str, name: str) -> Block | None:
    return strongest((block for block in state.blocks.values() if block.name == name), against=who)


def _resolve(
    fight: Fight,
    action: int,
    tried: e.TryDeclared,
    block: Block | None,
    thrown: kit.Thrown,
    opposing: kit.Thrown | None = None,
) -> e.TryResolved:
    state, effects = fight.game, kit.bonuses(fight, action, tried.who, tried.against)
    total, own = check(state, effects, tried.who, tried.skill, thrown), None
    if tried.against and opposing:
        own = check(state, effects, tried.against, tried.skill, opposing)
    elif tried.difficulty is not None:
        own = kit.tally(rules.TRY.term(tried.difficulty, "set difficulty", action))
    blocked = raises(block, own)
    difficulty = block.strength if block and blocked else own
    assert difficulty, "a try with nothing against it is not rolled"
    outcome = outcome_of(total, difficulty, rules.BLOCKED if blocked else rules.TRY)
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
