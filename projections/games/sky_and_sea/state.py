"""The state of a fight of When Sky and Sea Were Not Named."""

from typing import get_args

from sandlog.events.base import Data
from sandlog.events.games.sky_and_sea import (
    AttackDeclared,
    AttackResolved,
    Band,
    InitiativeCalled,
    InitiativeRolled,
    ManeuverDeclared,
    ManeuverRolled,
    SearchBegan,
    Sheet,
    Status,
    TerrainLaid,
    Tier,
)
from sandlog.projections.fighters import BaseFighter, BaseState

BANDS: tuple[Band, ...] = get_args(Band)


class Fighter(BaseFighter[Sheet], frozen=True):
    status: Status
    band: Band | None = None
    restrained: bool = False
    evading: bool = False
    hidden_from: frozenset[str] = frozenset()
    acted_in: int | None = None
    ambushed: bool = False

    @property
    def hurt(self) -> bool:
        return self.sheet.life < self.first_sheet.life


class Initiative(Data, frozen=True):
    called: InitiativeCalled
    rolls: dict[str, InitiativeRolled] = {}


class Maneuver(Data, frozen=True):
    declared: ManeuverDeclared
    rolled: ManeuverRolled | None = None


class Search(Data, frozen=True):
    began: SearchBegan
    rolled: frozenset[str] = frozenset()


class Opening(Data, frozen=True):
    """A chance for `who` to counter."""

    who: str
    against: str
    entry: int


class State(BaseState[Fighter], frozen=True):
    """Nothing is declared while an answer is owed, so one action at most is in flight."""

    round: int = 0
    band: Band | None = None
    terrain: dict[int, TerrainLaid] = {}
    initiative: Initiative | None = None
    attack: AttackDeclared | None = None
    maneuver: Maneuver | None = None
    search: Search | None = None
    opening: Opening | None = None
    last_attack: AttackResolved | None = None
    last_maneuver: Tier | None = None

    @property
    def in_combat(self) -> bool:
        return self.round > 0

    def sheet(self, who: str) -> Sheet:
        return self.fighters[who].sheet

    def ground(self, span: int) -> TerrainLaid:
        return self.terrain.get(span) or TerrainLaid(span)

    def hidden(self, who: str, observer: str) -> bool:
        return observer in self.fighters[who].hidden_from

    def unaware_of(self, who: str) -> list[str]:
        """List those from whom a combatant is hidden, in joining order."""
        unaware = self.fighters[who].hidden_from
        return [observer for observer in self.fighters if observer in unaware] if unaware else []

    def has_acted(self, who: str) -> bool:
        return self.fighters[who].acted_in == self.round
