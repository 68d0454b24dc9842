"""The state of a fight Under the Dying Sun."""

from typing import get_args

from sandlog.events.base import Data
from sandlog.events.games.dying_sun import (
    AttackDeclared,
    AttackResolved,
    AttackRolled,
    KnockedBack,
    Phase,
    Point,
    Readiness,
    RetreatBegan,
    Sheet,
    Status,
    ThrowCalled,
    Weapon,
    Wound,
)
from sandlog.projections.indexes import Index

PHASES: tuple[Phase, ...] = get_args(Phase)


class Held(Data, frozen=True):
    weapon: Weapon
    state: Readiness
    first_state: Readiness
    entry: int


class Injury(Data, frozen=True):
    """`action` is the attack whose permanence roll is this wound's, if it has one."""

    wound: Wound
    permanent: bool
    action: int | None = None


class Deeds(Data, frozen=True):
    """What a combatant has done this round. Parting shots cost nothing, and are not among them."""

    attacks: tuple[AttackDeclared, ...] = ()
    dodge: int | None = None
    half_moves: int = 0
    retreated: bool = False

    @property
    def charged(self) -> bool:
        return any(attack.kind == "charge" for attack in self.attacks)


class Fighter(Data, frozen=True):
    sheet: Sheet
    first_sheet: Sheet
    status: Status
    joined: int
    changed: dict[str, int] = {}
    """For each field that is no longer as it joined, the entry that changed it last."""
    conditions: dict[str, int] = {}
    lost_rounds: tuple[int, ...] = ()
    weapons: dict[str, Held] = {}
    injuries: tuple[Injury, ...] = ()
    deeds: Deeds = Deeds()

    @property
    def max_hp(self) -> int:
        return self.sheet.max_hp or max(self.first_sheet.hp, 1)

    def source(self, field: str) -> int:
        return self.changed.get(field, self.joined)

    def ready(self) -> list[Weapon]:
        return [held.weapon for held in self.weapons.values() if held.state == "ready"]


class PendingAttack(Data, frozen=True):
    declared: AttackDeclared
    rolled: AttackRolled | None = None


class Charge(Data, frozen=True):
    target: str
    entry: int


class Retreat(Data, frozen=True):
    began: RetreatBegan
    action: int
    struck: tuple[str, ...] = ()


class Last(Data, frozen=True):
    rolled: AttackRolled
    resolved: AttackResolved


class ReplacedRow(Data, frozen=True):
    wound: Wound
    entry: int


_PARTNERS = Index[dict[tuple[str, str], int], str](
    lambda pairs: (way for a, b in pairs for way in ((a, b), (b, a)))
)


class State(Data, frozen=True):
    round: int = 1
    phase: Phase = "melee"
    fighters: dict[str, Fighter] = {}
    opening: dict[str, Fighter] = {}
    """Everyone as the phase found them, for a phase is simultaneous."""
    pairs: dict[tuple[str, str], int] = {}
    attacks: dict[int, PendingAttack] = {}
    throws: tuple[ThrowCalled, ...] = ()
    retreat: Retreat | None = None
    charges: dict[str, Charge] = {}
    knock_backs: tuple[KnockedBack, ...] = ()
    rolled_against: frozenset[str] = frozenset()
    specials: dict[str, str] = {}
    wound_rows: dict[tuple[int, int], ReplacedRow] = {}
    last: Last | None = None

    def acting(self, who: str) -> Fighter:
        """Give a combatant with the status and gear that count now: in Movement, as they are."""
        return self.fighters[who] if self.phase == "movement" else self.opening[who]

    def can_act(self, who: str) -> bool:
        fighter = self.acting(who)
        return fighter.status == "active" and self.round not in fighter.lost_rounds

    def engaged_with(self, who: str) -> list[str]:
        return _PARTNERS(self.pairs, who)

    def unspent(self, who: str) -> int:
        """Count the half-moves left to someone who is able and has not charged."""
        deeds = self.fighters[who].deeds
        return max(0, (1 if deeds.attacks or deeds.dodge else 2) - deeds.half_moves)

    def half_moves(self, who: str) -> int:
        return (
            self.unspent(who) if self.can_act(who) and not self.fighters[who].deeds.charged else 0
        )

    def place(self, who: str) -> Point | None:
        return self.fighters[who].sheet.at
