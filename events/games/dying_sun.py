"""What can happen in Under the Dying Sun. An `action` is the entry that declared an attack."""

from typing import Annotated, Literal

from msgspec import Meta, field

from sandlog.kit import Cause, Data, Event, Name, Number, Tally, events_in

Phase = Literal["melee", "missile", "sorcery", "movement"]
Status = Literal["active", "down", "dead", "fled"]
Size = Literal["tiny", "small", "medium", "large", "huge"]
Natural = Literal["wood", "bone", "stone", "obsidian", "hide", "leather", "chitin", "natural"]
Material = Literal[Natural, "bronze", "iron", "steel", "metal"]
Readiness = Literal["ready", "stowed", "dropped", "broken", "drained"]
Kind = Literal["melee", "charge", "shot", "spell", "parting-shot"]
Result = Literal["fumble", "miss", "hit", "automatic-hit", "critical"]
Throw = Literal["stun", "morale", "special-wound", "wound", "permanence"]
Point = tuple[Number, Number]

USUAL = {"move": 40, "dodge": 2}
"""The placeholder in a stored sheet where `join` gave no number, meaning the house's default."""


class Sheet(Data, frozen=True):
    hp: int
    max_hp: Annotated[int, Meta(ge=1)] | None = None
    npc: bool = False
    at: Point | None = None
    move: Annotated[int, Meta(ge=0)] = USUAL["move"]
    attack: int = 0
    int_: int = field(default=0, name="int")
    morale: int = 0
    defense: int = 0
    shield: int = 0
    parry: int = 0
    dodge: int = USUAL["dodge"]
    armor: int = 0
    shield_material: Material = "metal"
    armor_material: Material = "metal"


class Weapon(Data, frozen=True):
    name: str
    size: Size
    material: Material
    missile: bool
    artifact: bool


class Wound(Data, frozen=True, omit_defaults=True):
    location: str
    penalties: dict[str, int]
    deadly: bool = False


class Entered(Event, frozen=True, tag="dying-sun.entered"):
    since_format_3 = ("whole",)

    who: Name
    sheet: Sheet
    status: Status
    own: tuple[str, ...] = ()
    """The stats whose value equals `USUAL` but was given, and so ignores the house's default."""
    whole: dict[str, int] = {}
    """For a shield or armour that broke in an earlier fight, its number before that."""


class Equipped(Event, frozen=True, tag="dying-sun.equipped"):
    who: Name
    weapon: Weapon
    state: Readiness


class Scarred(Event, frozen=True, tag="dying-sun.scarred"):
    """A wound from before this fight."""

    who: Name
    wound: Wound
    temporary: bool = False


class SpecialAdded(Event, frozen=True, tag="dying-sun.special-added"):
    name: str
    text: str


class WoundRowReplaced(Event, frozen=True, tag="dying-sun.wound-row-replaced"):
    faces: tuple[int, int]
    wound: Wound


class PhaseBegan(Event, frozen=True, tag="dying-sun.phase-began"):
    round: int
    phase: Phase


class Intended(Event, frozen=True, tag="dying-sun.intended"):
    who: Name
    text: str


class Dodged(Event, frozen=True, tag="dying-sun.dodged"):
    who: Name


class AttackDeclared(Event, frozen=True, tag="dying-sun.attack-declared"):
    """With no weapon, it is a spell or is made unarmed."""

    attacker: Name
    target: Name
    kind: Kind
    size: Size
    weapon: Weapon | None = None
    mod: int = 0


class AttackRolled(Event, frozen=True, tag="dying-sun.attack-rolled"):
    """The total is fixed here, though the attack may yet wait for a choice."""

    action: int
    total: Tally
    result: Result
    cause: Cause


class AttackResolved(Event, frozen=True, tag="dying-sun.attack-resolved"):
    action: int
    attacker: Name
    target: Name
    result: Result
    degree: Tally | None
    multiplier: Tally
    damage: Tally | None = None
    special: str | None = None


class Damaged(Event, frozen=True, tag="dying-sun.damaged"):
    who: Name
    hp: Tally


class Bled(Event, frozen=True, tag="dying-sun.bled"):
    who: Name
    hp: Tally


class Mended(Event, frozen=True, tag="dying-sun.mended"):
    who: Name
    hp: Tally


class Revived(Event, frozen=True, tag="dying-sun.revived"):
    """Healing has made someone's status better."""

    who: Name
    status: Literal["active", "down"]
    cause: Cause


class Fell(Event, frozen=True, tag="dying-sun.fell"):
    who: Name
    status: Literal["down", "dead"]
    cause: Cause


class ConditionGained(Event, frozen=True, tag="dying-sun.condition-gained"):
    who: Name
    condition: str
    cause: Cause


class ConditionEnded(Event, frozen=True, tag="dying-sun.condition-ended"):
    who: Name
    condition: str
    cause: Cause


class Stunned(Event, frozen=True, tag="dying-sun.stunned"):
    who: Name
    loses_round: int
    cause: Cause
    rounds: int = 1
    """How many rounds are lost, starting with `loses_round`."""


class WeaponLost(Event, frozen=True, tag="dying-sun.weapon-lost"):
    who: Name
    weapon: str
    state: Literal["dropped", "broken", "drained"]
    cause: Cause


class GearBroken(Event, frozen=True, tag="dying-sun.gear-broken"):
    who: Name
    gear: Literal["shield", "armor"]
    cause: Cause


class KnockedBack(Event, frozen=True, tag="dying-sun.knocked-back"):
    """A knock-back is pending. `Shifted` moves the target when the phase ends."""

    who: Name
    by: Name
    cause: Cause


class Shifted(Event, frozen=True, tag="dying-sun.shifted"):
    """At a phase's end, charges or knock-backs put these combatants in these places."""

    by: Literal["charge", "knock-back"]
    places: dict[Name, Point]
    cause: Cause


class ThrowCalled(Event, frozen=True, tag="dying-sun.throw-called"):
    """A hit, other harm or the referee makes someone roll."""

    action: int
    who: Name
    throw: Throw
    cause: Cause


class ThrowCancelled(Event, frozen=True, tag="dying-sun.throw-cancelled"):
    action: int
    who: Name
    throw: Throw
    cause: Cause


class ThrowMade(Event, frozen=True, tag="dying-sun.throw-made"):
    action: int
    who: Name
    throw: Literal["stun", "morale"]
    total: Tally
    passed: bool


class Wounded(Event, frozen=True, tag="dying-sun.wounded"):
    action: int
    who: Name
    throw: Literal["special-wound", "wound"]
    faces: tuple[int, int]
    wound: Wound
    cause: Cause


class WoundJudged(Event, frozen=True, tag="dying-sun.wound-judged"):
    action: int
    who: Name
    die: int
    permanent: bool
    cause: Cause


class Engaged(Event, frozen=True, tag="dying-sun.engaged"):
    pair: tuple[Name, Name]
    cause: Cause


class Disengaged(Event, frozen=True, tag="dying-sun.disengaged"):
    pair: tuple[Name, Name]
    cause: Cause


class HalfMovesSpent(Event, frozen=True, tag="dying-sun.half-moves-spent"):
    who: Name
    count: int
    cause: Cause
    move: Tally | None = None
    """The full move in feet, if a house rule changed it."""


class Placed(Event, frozen=True, tag="dying-sun.placed"):
    names: tuple[Name, ...]
    at: Point
    cause: Cause


class Moved(Event, frozen=True, tag="dying-sun.moved"):
    who: Name
    to: Point
    toward: Name | None = None
    away: Name | None = None


class Fled(Event, frozen=True, tag="dying-sun.fled"):
    who: Name


class Drew(Event, frozen=True, tag="dying-sun.drew"):
    who: Name
    weapon: str


class RetreatBegan(Event, frozen=True, tag="dying-sun.retreat-began"):
    """A Full Retreat to a place or, with none, off the field. It waits for the parting shots."""

    who: Name
    opponents: tuple[Name, ...]
    cause: Cause
    to: Point | None = None


class RetreatStopped(Event, frozen=True, tag="dying-sun.retreat-stopped"):
    who: Name
    cause: Cause


EVENTS = events_in(__name__)
