"""What can happen in ACME. An `action` is the entry that declared an attack, move or Intercept."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from sandlog.kit import Cause, Data, Event, Name, Slot, Tally, events_in

Band = Literal["melee", "close", "moderate", "distant", "horizon"]
Status = Literal["active", "incapacitated", "withdrawn"]
CombatAbility = Literal["melee", "martial-arts", "archery", "thrown"]
Reach = Literal["melee", "close"]
MoveKind = Literal["close", "withdraw", "reposition"]
MoveResult = Literal["success", "failure", "intercepted", "moot"]
InterceptResult = Literal["success", "failure"]
AttackResult = Literal["hit", "miss"]
PenaltyKind = Literal["action", "dexterity"]
Dots = Annotated[int, Meta(ge=0)]
Protection = int | tuple[int | None, int | None]
"""One number against all damage, or one against lethal and one against bashing."""


class Sheet(Data, frozen=True, omit_defaults=True):
    """The nine Attributes, the twenty-five Abilities, Essence, and optional overrides."""

    strength: Dots = 2
    dexterity: Dots = 2
    stamina: Dots = 2
    charisma: Dots = 2
    manipulation: Dots = 2
    appearance: Dots = 2
    perception: Dots = 2
    intelligence: Dots = 2
    wits: Dots = 2

    archery: Dots = 0
    martial_arts: Dots = 0
    melee: Dots = 0
    thrown: Dots = 0
    war: Dots = 0
    integrity: Dots = 0
    performance: Dots = 0
    presence: Dots = 0
    resistance: Dots = 0
    survival: Dots = 0
    craft: Dots = 0
    investigation: Dots = 0
    lore: Dots = 0
    medicine: Dots = 0
    occult: Dots = 0
    athletics: Dots = 0
    awareness: Dots = 0
    dodge: Dots = 0
    larceny: Dots = 0
    stealth: Dots = 0
    bureaucracy: Dots = 0
    linguistics: Dots = 0
    ride: Dots = 0
    sail: Dots = 0
    socialize: Dots = 0

    essence: Dots = 1
    dv: Dots | None = None
    dodge_dv: Dots | None = None
    parry_dv: Dots | None = None
    soak: Protection | None = None
    hardness: Protection | None = None
    health: tuple[int, ...] | None = None
    """The wound penalty after each level lost. One more level incapacitates."""


class Weapon(Data, frozen=True, omit_defaults=True):
    name: str
    ability: CombatAbility
    speed: int
    accuracy: int
    damage: int
    defense: int
    reach: Reach
    bashing: bool = False
    rate: int | None = None


class Entered(Event, frozen=True, tag="acme.entered"):
    """`wounds` are the health levels that were lost in an earlier fight."""

    who: Name
    sheet: Sheet
    status: Status = "active"
    wounds: int = 0


class Equipped(Event, frozen=True, tag="acme.equipped"):
    who: Name
    weapon: Weapon


class Learned(Event, frozen=True, tag="acme.learned"):
    who: Name
    charm: str
    reach: Band


class Placed(Event, frozen=True, tag="acme.placed"):
    """Someone is put at a band from another. `changes` holds every range that is now different."""

    in_passing: ClassVar[bool] = True

    who: Name
    other: Name
    band: Band
    changes: dict[Band, tuple[Name, ...]]
    cause: Cause


class PoolGathered(Event, frozen=True, tag="acme.pool-gathered"):
    """The size of a roll is fixed, just before it is asked for."""

    slot: Slot
    pool: Tally


class SuccessesCounted(Event, frozen=True, tag="acme.successes-counted"):
    slot: Slot
    successes: Tally
    faces: tuple[int, ...] = ()
    botch: bool = False


class BattleCalled(Event, frozen=True, tag="acme.battle-called"):
    pass


class OpeningDropped(Event, frozen=True, tag="acme.opening-dropped"):
    """Someone stopped being active during Join Battle. Their roll, made or not, does not count."""

    slot: Slot
    cause: Cause


class BattleJoined(Event, frozen=True, tag="acme.battle-joined"):
    """Join Battle is fully rolled, and the clock starts."""

    tick: Tally


class ClockMoved(Event, frozen=True, tag="acme.clock-moved"):
    tick: Tally


class Scheduled(Event, frozen=True, tag="acme.scheduled"):
    """Someone's next tick is set by something other than taking a turn."""

    who: Name
    next_tick: Tally


class TurnTaken(Event, frozen=True, tag="acme.turn-taken"):
    who: Name
    next_tick: Tally


class PenaltyTaken(Event, frozen=True, tag="acme.penalty-taken"):
    who: Name
    kind: PenaltyKind
    dv_penalty: Tally


class PenaltyTimed(Event, frozen=True, tag="acme.penalty-timed"):
    """The DV penalty for using Dexterity in that action will end on `until_tick`."""

    in_passing: ClassVar[bool] = True
    who: Name
    action: int
    until_tick: Tally


class PenaltyEnded(Event, frozen=True, tag="acme.penalty-ended"):
    """`kind` says which penalty ends, if that action has one of each kind in force."""

    in_passing: ClassVar[bool] = True
    who: Name
    action: int
    cause: Cause
    kind: PenaltyKind | None = None


class DvChanged(Event, frozen=True, tag="acme.dv-changed"):
    in_passing: ClassVar[bool] = True

    who: Name
    dv: Tally


class Guarded(Event, frozen=True, tag="acme.guarded"):
    who: Name


class Aimed(Event, frozen=True, tag="acme.aimed"):
    """With no `AimEnded` before it, it continues an earlier Aim at the same target."""

    who: Name
    target: Name


class AimEnded(Event, frozen=True, tag="acme.aim-ended"):
    who: Name
    cause: Cause


class Acted(Event, frozen=True, tag="acme.acted"):
    """A Charm, a Combo or any other action that the table describes."""

    who: Name
    text: str
    reflexive: bool = False


class Roamed(Event, frozen=True, tag="acme.roamed"):
    """Movement with no tactical effect."""

    who: Name
    text: str


class AttackDeclared(Event, frozen=True, tag="acme.attack-declared"):
    """With no weapon, it is made unarmed. `bonus` is the successes that are added to its roll.

    In a flurry, `action` declared that, and so many `earlier` attacks come before this one.
    """

    attacker: Name
    target: Name
    band: Band
    weapon: Weapon | None = None
    charm: str | None = None
    aimed: bool = False
    bonus: int = 0
    action: int | None = None
    earlier: int = 0


class FlurryDeclared(Event, frozen=True, tag="acme.flurry-declared"):
    """An attack on each of the `targets` in turn. `mod` and `bonus` count in every one."""

    attacker: Name
    targets: tuple[Name, ...]
    weapon: Weapon | None = None
    charm: str | None = None
    aimed: bool = False
    bonus: int = 0
    mod: int = 0


class AttackDropped(Event, frozen=True, tag="acme.attack-dropped"):
    """An attack of a flurry is not made, because its target or the attacker has fallen."""

    action: int
    attacker: Name
    target: Name
    cause: Cause


class AttackRolled(Event, frozen=True, tag="acme.attack-rolled"):
    action: int
    attacker: Name
    target: Name
    dv: Tally
    margin: Tally
    result: AttackResult


class HardnessHeld(Event, frozen=True, tag="acme.hardness-held"):
    """A hit rolls no damage, because its `raw` damage is no more than the target's `hardness`."""

    action: int
    attacker: Name
    target: Name
    raw: Tally
    hardness: Tally


class DamageDealt(Event, frozen=True, tag="acme.damage-dealt"):
    """`damage` is the levels rolled, and `wounds` all that the target has now lost."""

    action: int
    attacker: Name
    target: Name
    damage: Tally
    wounds: Tally


class WoundsChanged(Event, frozen=True, tag="acme.wounds-changed"):
    """Health levels were lost through `hurt`, or healed. `wounds` is the total now lost."""

    who: Name
    wounds: Tally


class Revived(Event, frozen=True, tag="acme.revived"):
    who: Name
    cause: Cause


class Incapacitated(Event, frozen=True, tag="acme.incapacitated"):
    who: Name
    cause: Cause


class MoveDeclared(Event, frozen=True, tag="acme.move-declared"):
    """The mover will roll `traits`. The rules in `waived` cannot make the move moot."""

    who: Name
    kind: MoveKind
    target: Name | None
    traits: tuple[str, str]
    landing_tick: Tally
    waived: tuple[str, ...] = ()


class MoveResolved(Event, frozen=True, tag="acme.move-resolved"):
    """`opposition` lists who rolled against the mover. If nobody did, there is no margin."""

    action: int
    who: Name
    result: MoveResult
    cause: Cause
    opposition: tuple[Name, ...] = ()
    margin: Tally | None = None


class InterceptDeclared(Event, frozen=True, tag="acme.intercept-declared"):
    """`moves` gives, for each mover, the entry that declared the move."""

    who: Name
    moves: dict[Name, int]
    off_tick: bool = False


class InterceptRolled(Event, frozen=True, tag="acme.intercept-rolled"):
    action: int
    who: Name
    mover: Name
    move: int
    margin: Tally
    result: InterceptResult


class InterceptLapsed(Event, frozen=True, tag="acme.intercept-lapsed"):
    action: int
    who: Name
    mover: Name
    move: int
    cause: Cause


class Withdrew(Event, frozen=True, tag="acme.withdrew"):
    """Someone has left the field."""

    who: Name
    cause: Cause


class Hindered(Event, frozen=True, tag="acme.hindered"):
    """A Reposition puts a penalty on these opponents' attacks against its `holder`."""

    holder: Name
    opponents: tuple[Name, ...]
    penalty: Tally
    actions: Tally


class HindranceWorn(Event, frozen=True, tag="acme.hindrance-worn"):
    who: Name
    holder: Name
    actions_left: Tally


class HindranceEnded(Event, frozen=True, tag="acme.hindrance-ended"):
    who: Name
    holder: Name
    cause: Cause


EVENTS = events_in(__name__)
