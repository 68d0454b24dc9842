"""The state of a fight of When Sky and Sea Were Not Named."""

from typing import get_args

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import BaseFighter, BaseState, Data
from .settings import HouseRules
from .stats import STATS

BANDS: tuple[e.Band, ...] = get_args(e.Band)
STARTING: dict[str, str] = {f"starting-{pool}": pool for pool in get_args(e.Pool)}
"""The keys of `set` that change a starting value, each with its stat."""


class Fighter(BaseFighter[e.Sheet], frozen=True):
    status: e.Status
    band: e.Band | None = None
    restrained: bool = False
    evading: bool = False
    hidden_from: frozenset[str] = frozenset()
    acted_in: int | None = None
    actions_taken: int = 0
    """How many, in the round `acted_in`."""
    ambush_strikes: int = 0

    @property
    def fled(self) -> bool:
        return self.status == "fled"

    @property
    def is_npc(self) -> bool:
        return not self.sheet.hero

    @property
    def down(self) -> bool:
        return self.sheet.life == 0 if self.fled else not self.active

    @property
    def hurt(self) -> bool:
        return self.sheet.life < self.first_sheet.life


class Initiative(Data, frozen=True):
    called: e.InitiativeCalled
    rolls: dict[str, e.InitiativeRolled] = {}


class Maneuver(Data, frozen=True):
    declared: e.ManeuverDeclared
    rolled: e.ManeuverRolled | None = None


class Search(Data, frozen=True):
    began: e.SearchBegan
    rolled: frozenset[str] = frozenset()


class Opening(Data, frozen=True):
    """A chance for `who` to counter."""

    who: str
    against: str
    entry: int


class State(BaseState[Fighter], frozen=True):
    """Nothing is declared while an answer is owed, so one action at most is in flight."""

    stats = STATS

    house: HouseRules = HouseRules()
    round: int = 0
    band: e.Band | None = None
    terrain: dict[int, e.TerrainLaid] = {}
    initiative: Initiative | None = None
    attack: e.AttackDeclared | None = None
    maneuver: Maneuver | None = None
    search: Search | None = None
    opening: Opening | None = None
    last_attack: e.AttackResolved | None = None
    last_maneuver: e.Tier | None = None
    """The latest, but for the rolls that a search forces, which the searcher must not see."""
    last_rehiding: e.ManeuverRolled | None = None
    """Such a roll, if no maneuver has been rolled since."""

    @property
    def in_combat(self) -> bool:
        return self.round > 0

    def sheet(self, who: str) -> e.Sheet:
        return self.fighters[who].sheet

    def ground(self, span: int) -> e.TerrainLaid:
        return self.terrain.get(span) or e.TerrainLaid(span)

    def hidden(self, who: str, observer: str) -> bool:
        return observer in self.fighters[who].hidden_from

    def unaware_of(self, who: str) -> list[str]:
        """List those from whom a combatant is hidden, in joining order."""
        unaware = self.fighters[who].hidden_from
        return [observer for observer in self.fighters if observer in unaware] if unaware else []

    def actions_this_round(self, who: str) -> int:
        fighter = self.fighters[who]
        return fighter.actions_taken if fighter.acted_in == self.round else 0
