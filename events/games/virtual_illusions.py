"""The events of Virtual Illusions.

An `action` is the entry that declared an attack, a block or a try. An aspect is identified by the
entry that `placed` it, since one bearer may have several of the same name.
"""

from typing import Annotated, Literal

from msgspec import Meta

from sandlog.kit import Cause, Data, Event, Name, Tally, events_in

Status = Literal["active", "out"]
Maneuver = Literal["probe", "feint", "smash"]
Edge = Literal["defense", "hit", "outcome"]
Verdict = Literal["success", "failure"]
BlockEnding = Literal["acted", "expired", "replaced", "moved", "out", "lifted"]
AspectEnding = Literal["tagged", "shaken", "parted", "lifted"]


class Sheet(Data, frozen=True):
    dodge: int
    health: Annotated[int, Meta(ge=1)] | None = None
    area: str = "here"


class Tool(Data, frozen=True):
    name: str
    skill: str
    damage: int
    denies: tuple[str, ...]


class Tag(Data, frozen=True):
    aspect: str
    placed: int


class CheckChosen(Event, frozen=True, tag="virtual-illusions.check-chosen"):
    dice: str


class Entered(Event, frozen=True, tag="virtual-illusions.entered"):
    """`damage` is carried over from an earlier fight."""

    who: Name
    sheet: Sheet
    damage: int = 0
    status: Status = "active"


class Trained(Event, frozen=True, tag="virtual-illusions.trained"):
    who: Name
    skills: dict[str, int]


class Equipped(Event, frozen=True, tag="virtual-illusions.equipped"):
    who: Name
    tool: Tool


class InitiativeSet(Event, frozen=True, tag="virtual-illusions.initiative-set"):
    order: tuple[Name, ...]


class ExchangeBegan(Event, frozen=True, tag="virtual-illusions.exchange-began"):
    exchange: int


class ActionSpent(Event, frozen=True, tag="virtual-illusions.action-spent"):
    who: Name


class Passed(Event, frozen=True, tag="virtual-illusions.passed"):
    who: Name


class Moved(Event, frozen=True, tag="virtual-illusions.moved"):
    who: Name
    to: str


class AttackDeclared(Event, frozen=True, tag="virtual-illusions.attack-declared"):
    """With a tool to `deny` or an `aspect` to place, it is an attack for effect.

    `recover_set_in` is the `house` entry that gave `recover`, if one did.
    """

    attacker: Name
    target: Name
    skill: str
    tool: str | None = None
    resist: str | None = None
    mod: int = 0
    tags: tuple[Tag, ...] = ()
    deny: str | None = None
    recover: int = 1
    aspect: str | None = None
    recover_set_in: tuple[int, ...] = ()


class ManeuversCompared(Event, frozen=True, tag="virtual-illusions.maneuvers-compared"):
    action: int
    attacker: Name
    target: Name
    attack: Maneuver
    defense: Maneuver
    winner: Name | None
    cause: Cause


class AttackResolved(Event, frozen=True, tag="virtual-illusions.attack-resolved"):
    """`block` is the strongest that guarded the target, whether or not it `counted`."""

    action: int
    attacker: Name
    target: Name
    skill: str
    winner: Name | None
    result: Literal["hit", "miss"]
    total: Tally
    defense: Tally
    block: Tally | None
    blocker: Name | None
    counted: Literal["defense", "block"]
    outcome: Tally
    damage: Tally | None

    @property
    def difficulty(self) -> Tally:
        return self.block if self.block and self.counted == "block" else self.defense


class Damaged(Event, frozen=True, tag="virtual-illusions.damaged"):
    who: Name
    damage_taken: Tally


class Mended(Event, frozen=True, tag="virtual-illusions.mended"):
    who: Name
    damage_taken: Tally


class StatusChanged(Event, frozen=True, tag="virtual-illusions.status-changed"):
    who: Name
    status: Status
    cause: Cause


class AdvantageGained(Event, frozen=True, tag="virtual-illusions.advantage-gained"):
    """Under house rules the gain may come to 0, and its terms then say why."""

    who: Name
    edge: Edge
    advantage: Tally


class AdvantageSpent(Event, frozen=True, tag="virtual-illusions.advantage-spent"):
    who: Name
    edge: Edge
    cause: Cause


class AdvantageLost(Event, frozen=True, tag="virtual-illusions.advantage-lost"):
    who: Name
    cause: Cause


class ToolDenied(Event, frozen=True, tag="virtual-illusions.tool-denied"):
    who: Name
    tool: str
    actions_to_recover: Tally
    cause: Cause


class RecoveryAdvanced(Event, frozen=True, tag="virtual-illusions.recovery-advanced"):
    who: Name
    tool: str
    actions_to_recover: Tally


class ToolRecovered(Event, frozen=True, tag="virtual-illusions.tool-recovered"):
    who: Name
    tool: str
    cause: Cause


class AspectPlaced(Event, frozen=True, tag="virtual-illusions.aspect-placed"):
    """The aspect's maker holds its free tag."""

    bearer: Name
    aspect: str
    maker: Name
    skill: str
    cause: Cause


class TagGiven(Event, frozen=True, tag="virtual-illusions.tag-given"):
    who: Name
    to: Name
    bearer: Name
    aspect: str
    placed: int


class AspectEnded(Event, frozen=True, tag="virtual-illusions.aspect-ended"):
    bearer: Name
    aspect: str
    placed: int
    ending: AspectEnding
    cause: Cause


class BlockDeclared(Event, frozen=True, tag="virtual-illusions.block-declared"):
    who: Name
    name: str
    skill: str
    resist: str
    guard: Name | None = None


class BlockResolved(Event, frozen=True, tag="virtual-illusions.block-resolved"):
    """A `difficulty` of 0 is left out."""

    action: int
    who: Name
    name: str
    skill: str
    result: Verdict
    total: Tally
    cause: Cause
    difficulty: Tally | None = None

    @property
    def outcome(self) -> int:
        return self.total.total - (self.difficulty.total if self.difficulty else 0)


class BlockRaised(Event, frozen=True, tag="virtual-illusions.block-raised"):
    who: Name
    name: str
    skill: str
    resist: str
    guard: Name | None
    strength: Tally


class BlockExtended(Event, frozen=True, tag="virtual-illusions.block-extended"):
    who: Name
    name: str
    strength: Tally
    last_exchange: Tally


class BlockEnded(Event, frozen=True, tag="virtual-illusions.block-ended"):
    who: Name
    name: str
    ending: BlockEnding
    cause: Cause


class TryDeclared(Event, frozen=True, tag="virtual-illusions.try-declared"):
    """`skill` is the one to be rolled, which a block may have chosen."""

    who: Name
    name: str
    skill: str | None = None
    difficulty: int | None = None
    against: Name | None = None


class TryUnhindered(Event, frozen=True, tag="virtual-illusions.try-unhindered"):
    """Nothing called for a check, so the try succeeded."""

    action: int
    who: Name
    name: str
    cause: Cause


class TryResolved(Event, frozen=True, tag="virtual-illusions.try-resolved"):
    """`own_difficulty` is the one that was set or the opposer's total, if there was either."""

    action: int
    who: Name
    name: str
    skill: str | None
    against: Name | None
    result: Verdict
    total: Tally
    own_difficulty: Tally | None
    block: Tally | None
    blocker: Name | None
    counted: Literal["own-difficulty", "block"]
    outcome: Tally

    @property
    def difficulty(self) -> Tally:
        return (self.block if self.counted == "block" else self.own_difficulty) or Tally(())


EVENTS = events_in(__name__)
