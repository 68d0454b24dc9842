"""The state of a fight in Virtual Illusions."""

from sandlog import kit
from sandlog.events.games import virtual_illusions as e
from sandlog.kit import BaseFighter, BaseState, Cited, Data, Index, Name, Tally
from .settings import HouseRules
from .stats import STATS

Declared = e.AttackDeclared | e.BlockDeclared | e.TryDeclared
Check = e.AttackResolved | e.TryResolved
"""A check against a difficulty that may be someone else's number."""
Resolved = Check | e.BlockResolved | e.TryUnhindered


class Held(Data, frozen=True):
    tool: e.Tool
    entry: int


class Fighter(BaseFighter[e.Sheet], frozen=True):
    status: e.Status
    damage: int = 0
    skills: dict[str, Cited] = {}
    tools: dict[str, Held] = {}
    denied: dict[str, Cited] = {}
    """For each denied tool, the actions still needed to recover it."""
    advantage: dict[e.Edge, Cited] = {}

    @property
    def area(self) -> str:
        return self.sheet.area

    @property
    def hurt(self) -> bool:
        return bool(self.damage)

    @property
    def avs(self) -> dict[str, int]:
        return {skill: av.amount for skill, av in self.skills.items()}


class Block(Data, frozen=True):
    maker: Name
    name: str
    skill: str
    resist: str
    guard: Name | None
    strength: Tally
    entries: tuple[int, ...]
    last_exchange: int | None = None
    """Only an extended block has one."""


class Aspect(Data, frozen=True):
    name: str
    bearer: Name
    maker: Name
    skill: str
    holder: Name
    placed: int
    given: tuple[int, ...] = ()


class Underway(Data, frozen=True):
    """An action that is declared and not yet resolved."""

    action: int
    declared: Declared


_Blocks = dict[tuple[str, str], Block]
_Aspects = dict[int, Aspect]
_BY_MAKER = Index[_Blocks, Block](lambda blocks: ((b.maker, b) for b in blocks.values()))
_BY_BEARER = Index[_Aspects, Aspect](lambda aspects: ((a.bearer, a) for a in aspects.values()))
_BY_HOLDER = Index[_Aspects, Aspect](lambda aspects: ((a.holder, a) for a in aspects.values()))


class State(BaseState[Fighter], frozen=True):
    stats = STATS

    house: HouseRules = HouseRules()
    exchange: int = 1
    order: tuple[Name, ...] = ()
    acted: dict[str, tuple[int, ...]] = {}
    """The entries in which each combatant has acted in this exchange."""
    blocks: _Blocks = {}
    """By maker and name, oldest first."""
    fresh: tuple[Name, str] | None = None
    """The block that can still be extended: the last one raised, until play goes on."""
    aspects: _Aspects = {}
    """By the entry that placed each, oldest first."""
    underway: Underway | None = None
    last: Resolved | None = None

    @property
    def effect_clock(self) -> int:
        return self.exchange

    def blocks_of(self, maker: str) -> list[Block]:
        return _BY_MAKER(self.blocks, maker)

    def aspects_on(self, bearer: str) -> list[Aspect]:
        return _BY_BEARER(self.aspects, bearer)

    def tags_of(self, holder: str) -> list[Aspect]:
        return _BY_HOLDER(self.aspects, holder)

    def tags_on(self, bearer: str, holder: str) -> list[Aspect]:
        return [aspect for aspect in self.tags_of(holder) if aspect.bearer == bearer]

    def has_action(self, who: str) -> bool:
        return len(self.acted.get(who, ())) < self.house_of(who).actions

    def yet_to_act(self, who: str) -> bool:
        return self.fighters[who].active and self.has_action(who)


Fight = kit.Fight[State]
Moment = kit.Moment[State]
