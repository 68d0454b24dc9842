"""The state of a fight of When Sky and Sea Were Not Named."""

from typing import get_args

from sandlog import kit
from sandlog.events.games import sky_and_sea as e
from sandlog.kit import BaseFighter, BaseState, Data, Footing, Name
from .settings import HouseRules
from .stats import STATS, STATUSES

BANDS: tuple[e.Band, ...] = get_args(e.Band)


class Fighter(BaseFighter[e.Sheet], frozen=True):
    status: e.Status
    band: e.Band | None = None
    restrained: bool = False
    evading: bool = False
    hidden_from: frozenset[Name] = frozenset()
    acted_in: int | None = None
    actions_taken: int = 0
    """How many, in the round `acted_in`."""
    ambush_strikes: int = 0

    @property
    def footing(self) -> Footing:
        return STATUSES[self.status].footing

    @property
    def on_field(self) -> bool:
        return STATUSES[self.status].on_field

    @property
    def withdrawn(self) -> bool:
        """Whether it has quit the fight, so that its Life no longer decides its status."""
        return self.status not in ("active", "out")

    @property
    def is_npc(self) -> bool:
        return not self.sheet.hero

    @property
    def down(self) -> bool:
        return self.sheet.life == 0 if self.withdrawn else not self.active

    @property
    def hurt(self) -> bool:
        return self.sheet.life < self.first_sheet.life


class InitiativeRolls(Data, frozen=True):
    called: e.InitiativeCalled
    rolls: dict[str, e.InitiativeRolled] = {}
    settled: bool = False


class Maneuver(Data, frozen=True):
    declared: e.ManeuverDeclared
    rolled: e.ManeuverRolled | None = None


class OpenSearch(Data, frozen=True):
    began: e.SearchBegan
    rolled: frozenset[Name] = frozenset()


class Opening(Data, frozen=True):
    """A chance for `who` to counter."""

    who: Name
    against: Name
    entry: int


class State(BaseState[Fighter], frozen=True):
    """Nothing is declared while an answer is owed, so one action at most is in flight."""

    stats = STATS

    house: HouseRules = HouseRules()
    round: int = 0
    band: e.Band | None = None
    terrain: dict[int, e.TerrainLaid] = {}
    initiative: InitiativeRolls | None = None
    attack: e.AttackDeclared | None = None
    maneuver: Maneuver | None = None
    search: OpenSearch | None = None
    opening: Opening | None = None
    last_attack: e.AttackResolved | None = None
    last_maneuver: e.Tier | None = None
    """It leaves out the rolls that a search forces, which the searcher must not see."""
    last_rehiding: e.ManeuverRolled | None = None
    """The latest roll that a search forced, if no other maneuver has been rolled since."""

    @property
    def in_combat(self) -> bool:
        return self.round > 0

    @property
    def rolls_initiative(self) -> bool:
        return self.initiative is not None and not self.initiative.settled

    def sheet(self, who: str) -> e.Sheet:
        return self.fighters[who].sheet

    def ground(self, span: int) -> e.TerrainLaid:
        return self.terrain.get(span) or e.TerrainLaid(span)

    def members(self, band: e.Band | None) -> list[str]:
        """List the active combatants of a band."""
        return [who for who, each in self.fighters.items() if each.band == band and each.active]

    def hidden(self, who: str, observer: str) -> bool:
        return observer in self.fighters[who].hidden_from

    def unaware_of(self, who: str) -> list[str]:
        """List those from whom a combatant is hidden, in joining order."""
        unaware = self.fighters[who].hidden_from
        return [observer for observer in self.fighters if observer in unaware] if unaware else []

    def actions_this_round(self, who: str) -> int:
        fighter = self.fighters[who]
        return fighter.actions_taken if fighter.acted_in == self.round else 0


Fight = kit.Fight[State]
Moment = kit.Moment[State]
