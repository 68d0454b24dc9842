"""What can happen in When Sky and Sea Were Not Named.

An `action` is the number of the entry that began an attack, a maneuver or initiative. A free attack
shares it with the outflank that opened it, and a forced Hide roll with its search.
"""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from sandlog.kit import Cause, Data, Event, Name, Tally, events_in

Band = Literal["first", "foes", "last"]
Status = Literal["active", "out", "fled"]
Pool = Literal["awareness", "guard", "life"]
AttackKind = Literal["melee", "ranged", "flanking", "provoked", "counter"]
AttackResult = Literal["hit", "blocked", "miss"]
ManeuverKind = Literal["outflank", "hide", "run-and-hide", "hide-again"]
Outcome = Literal["success", "failure"]
Tier = Literal[Outcome, "struggle"]
FoesChoice = Literal["pay", "decline", "cannot-pay"]
Count = Annotated[int, Meta(ge=0)]


class Sheet(Data, frozen=True):
    awareness: Count
    intellect: int
    agility: int
    guard: Count
    hero: bool = False
    life: Count = 4
    maneuver: str = "d6"
    attack: str = "d6"
    damage: Count = 1
    span: int = 0
    threshold: bool = False
    shield: bool | UnsetType = UNSET
    """Unset, it is left out of the JSON, so a sheet that names no shield keeps its stored form."""

    @property
    def has_shield(self) -> bool:
        return self.shield is True


class Entered(Event, frozen=True, tag="sky-and-sea.entered"):
    """`sheet` has the starting values, and `levels` the current ones that an earlier fight left."""

    who: Name
    sheet: Sheet
    status: Status
    levels: dict[Pool, Count] = {}


class TerrainLaid(Event, frozen=True, tag="sky-and-sea.terrain-laid"):
    span: int
    cover: bool = False
    threshold: bool = False


class InitiativeCalled(Event, frozen=True, tag="sky-and-sea.initiative-called"):
    action: int
    to_beat: Tally


class InitiativeRolled(Event, frozen=True, tag="sky-and-sea.initiative-rolled"):
    action: int
    who: Name
    total: Tally
    to_beat: Tally
    result: Outcome
    cause: Cause


class BandAssigned(Event, frozen=True, tag="sky-and-sea.band-assigned"):
    who: Name
    band: Band
    cause: Cause


class BandBegan(Event, frozen=True, tag="sky-and-sea.band-began"):
    round: int
    band: Band
    cause: Cause


class TurnUsed(Event, frozen=True, tag="sky-and-sea.turn-used"):
    who: Name
    round: int
    cause: Cause


class AmbushUsed(Event, frozen=True, tag="sky-and-sea.ambush-used"):
    """An attack or an outflank that comes before initiative."""

    who: Name
    cause: Cause


class AttackDeclared(Event, frozen=True, tag="sky-and-sea.attack-declared"):
    """`free` is the cause of an attack that costs no action."""

    action: int
    attacker: Name
    target: Name
    kind: AttackKind
    mod: int = 0
    free: Cause | None = None
    advantage: Cause | None = None
    evasion: Cause | None = None


class AttackResolved(Event, frozen=True, tag="sky-and-sea.attack-resolved"):
    """`blocking` is given if the result depended on whether the target had a shield."""

    action: int
    attacker: Name
    target: Name
    total: Tally
    guard_to_beat: Tally
    agility_to_beat: Tally
    result: AttackResult
    cause: Cause
    blocking: Cause | None = None


class CounterOpened(Event, frozen=True, tag="sky-and-sea.counter-opened"):
    who: Name
    against: Name
    cause: Cause


class CounterClosed(Event, frozen=True, tag="sky-and-sea.counter-closed"):
    who: Name
    cause: Cause


class Lost(Event, frozen=True, tag="sky-and-sea.lost"):
    who: Name
    stat: Pool
    left: Tally


class Recovered(Event, frozen=True, tag="sky-and-sea.recovered"):
    who: Name
    stat: Pool
    level: Tally


class WentOut(Event, frozen=True, tag="sky-and-sea.went-out"):
    who: Name
    cause: Cause


class Revived(Event, frozen=True, tag="sky-and-sea.revived"):
    who: Name
    cause: Cause


class Fled(Event, frozen=True, tag="sky-and-sea.fled"):
    """`who` leaves the field, and with it any threshold."""

    who: Name
    cause: Cause


class Returned(Event, frozen=True, tag="sky-and-sea.returned"):
    """`who` had quit the fight, and is active again."""

    who: Name
    cause: Cause


class Abandoned(Event, frozen=True, tag="sky-and-sea.abandoned"):
    """The attack or maneuver that `who` was making comes to nothing."""

    action: int
    who: Name
    cause: Cause


class EvadeBegan(Event, frozen=True, tag="sky-and-sea.evade-began"):
    who: Name
    cause: Cause


class EvadeEnded(Event, frozen=True, tag="sky-and-sea.evade-ended"):
    who: Name
    cause: Cause


class ManeuverDeclared(Event, frozen=True, tag="sky-and-sea.maneuver-declared"):
    """In a Hide roll, `foe` is the sharpest of the `observers`, who opposes it for them all."""

    action: int
    who: Name
    kind: ManeuverKind
    foe: Name
    awareness_to_beat: Tally
    cause: Cause
    observers: tuple[Name, ...] = ()
    mod: int = 0


class ManeuverRolled(Event, frozen=True, tag="sky-and-sea.maneuver-rolled"):
    action: int
    who: Name
    foe: Name
    total: Tally
    awareness_to_beat: Tally
    intellect_to_beat: Tally
    result: Tier
    cause: Cause


class ManeuverSettled(Event, frozen=True, tag="sky-and-sea.maneuver-settled"):
    """The maneuver's final result, after the foe's choice if it was a struggle."""

    action: int
    who: Name
    result: Outcome
    cause: Cause
    foes_choice: FoesChoice | None = None


class Hid(Event, frozen=True, tag="sky-and-sea.hid"):
    who: Name
    hidden_from: tuple[Name, ...]
    cause: Cause


class HidingEnded(Event, frozen=True, tag="sky-and-sea.hiding-ended"):
    who: Name
    cause: Cause


class ObserverLost(Event, frozen=True, tag="sky-and-sea.observer-lost"):
    """`who` was hidden from an observer who is no longer active."""

    who: Name
    observer: Name
    cause: Cause


class Ran(Event, frozen=True, tag="sky-and-sea.ran"):
    who: Name
    span: int
    threshold: bool = False


class SearchBegan(Event, frozen=True, tag="sky-and-sea.search-began"):
    action: int
    who: Name
    hiders: tuple[Name, ...]
    cause: Cause


class SearchEnded(Event, frozen=True, tag="sky-and-sea.search-ended"):
    action: int


EVENTS = events_in(__name__)
