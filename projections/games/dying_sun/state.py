"""The state of a fight Under the Dying Sun."""

from typing import get_args

from sandlog import kit
from sandlog.events.games import dying_sun as e
from sandlog.kit import BaseFighter, BaseState, Data, Index, Name
from .settings import HouseRules
from .stats import STATS

PHASES: tuple[e.Phase, ...] = get_args(e.Phase)


class Held(Data, frozen=True):
    """A combatant's weapon, with its state now and as it was equipped."""

    weapon: e.Weapon
    state: e.Readiness
    first_state: e.Readiness
    entry: int


class Injury(Data, frozen=True):
    """A wound that someone has. `action` is the attack that rolls for its permanence, if any."""

    wound: e.Wound
    permanent: bool
    entry: int
    action: int | None = None


class Deeds(Data, frozen=True):
    """What a combatant has done this round. Parting shots cost nothing, and are not among them."""

    attacks: tuple[e.AttackDeclared, ...] = ()
    dodge: int | None = None
    half_moves: int = 0
    retreated: bool = False

    @property
    def charged(self) -> bool:
        return any(attack.kind == "charge" for attack in self.attacks)


class Fighter(BaseFighter[e.Sheet], frozen=True):
    status: e.Status
    conditions: dict[str, int] = {}
    lost_rounds: tuple[int, ...] = ()
    weapons: dict[str, Held] = {}
    injuries: tuple[Injury, ...] = ()
    deeds: Deeds = Deeds()
    own: tuple[str, ...] = ()
    whole: dict[str, int] = {}
    """For a shield or armour that has broken, its number before that."""

    @property
    def max_hp(self) -> int:
        return self.sheet.max_hp or max(self.first_sheet.hp, 1)

    @property
    def is_npc(self) -> bool:
        return self.sheet.npc

    @property
    def gone(self) -> bool:
        return self.status in ("dead", "fled")

    @property
    def prone(self) -> bool:
        return "prone" in self.conditions

    @property
    def hurt(self) -> bool:
        return self.sheet.hp < self.max_hp

    def follows_house(self, stat: str) -> bool:
        """Say whether `move` or `dodge` is the house's default, because no line gave another."""
        usual = getattr(self.sheet, stat) == e.USUAL[stat]
        return usual and stat not in self.own and stat not in self.changed

    def ready(self) -> list[e.Weapon]:
        return [held.weapon for held in self.weapons.values() if held.state == "ready"]

    def drawable(self) -> list[e.Weapon]:
        return [h.weapon for h in self.weapons.values() if h.state in ("stowed", "dropped")]


class PendingAttack(Data, frozen=True):
    declared: e.AttackDeclared
    rolled: e.AttackRolled | None = None


class Charge(Data, frozen=True):
    target: Name
    entry: int


class Retreat(Data, frozen=True):
    began: e.RetreatBegan
    action: int
    struck: tuple[Name, ...] = ()


class ReplacedRow(Data, frozen=True):
    wound: e.Wound
    entry: int


_PARTNERS = Index[dict[tuple[str, str], int], str](
    lambda pairs: (way for a, b in pairs for way in ((a, b), (b, a)))
)


class State(BaseState[Fighter], frozen=True):
    stats = STATS

    round: int = 1
    phase: e.Phase = "melee"
    opening: dict[str, Fighter] = {}
    """Everyone as they were when the phase began, since its attacks are simultaneous."""
    pairs: dict[tuple[Name, Name], int] = {}
    attacks: dict[int, PendingAttack] = {}
    throws: tuple[e.ThrowCalled, ...] = ()
    retreat: Retreat | None = None
    charges: dict[str, Charge] = {}
    knock_backs: tuple[e.KnockedBack, ...] = ()
    rolled_against: frozenset[Name] = frozenset()
    carried: frozenset[Name] = frozenset()
    """The combatants who came from another fight."""
    specials: dict[str, str] = {}
    wound_rows: dict[tuple[int, int], ReplacedRow] = {}
    last: e.AttackResolved | None = None
    last_roll: e.AttackRolled | None = None
    house: HouseRules = HouseRules()

    def acting(self, who: str) -> Fighter:
        """Give a combatant as the phase began or, in Movement, as they are now."""
        return self.fighters[who] if self.phase == "movement" else self.opening[who]

    def engaged_with(self, who: str) -> list[str]:
        return _PARTNERS(self.pairs, who)

    def place(self, who: str) -> e.Point | None:
        return self.fighters[who].sheet.at


Fight = kit.Fight[State]
Moment = kit.Moment[State]
