"""Base classes for a game's state and its combatants."""

from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, get_args

from msgspec.structs import force_setattr, replace

from sandlog.events.base import Data, Name
from sandlog.events.core import Adjusted, HealthRolled
from sandlog.projections.text.english import figure
from .effects import WithEffects
from .records import patched
from .stats import Stats, attribute

H = TypeVar("H", bound=Data)

Footing = Literal["active", "down", "out", "dead", "fled"]
"""Someone whom a blow puts `down` is bleeding, and someone `out` is only beaten."""

_FOOTINGS: dict[str, Footing] = {each: each for each in get_args(Footing)}


class BaseFighter(Data, Generic[H], frozen=True):
    """A combatant: a sheet, a status, and the entry that each field's value comes from."""

    who: str
    sheet: H
    first_sheet: H
    status: str
    joined: int
    """The entry in which it joined."""
    changed: dict[str, int] = {}
    """For each field that is no longer as it joined, the entry that changed it last."""

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def footing(self) -> Footing:
        """Any status that is no `Footing` counts as `out`."""
        return _FOOTINGS.get(self.status, "out")

    @property
    def is_npc(self) -> bool:
        """Whether the referee plays this one, so that no player is shown the link to its seat."""
        return False

    @property
    def down(self) -> bool:
        return self.footing not in ("active", "fled")

    @property
    def hurt(self) -> bool:
        raise NotImplementedError

    @property
    def masked_health(self) -> str:
        """All that an opponent is told of this one's health."""
        if self.down:
            return "down"
        return "wounded" if self.hurt else "unhurt"

    def source(self, field: str) -> int:
        return self.changed.get(attribute(field) if "-" in field else field, self.joined)

    def stated(self, field: str, text: str) -> str:
        """Link some text to the entry that set a field last, for the replay page."""
        return figure(text, self.who, self.source(field))

    def revised(self, seq: int, **changes: Any) -> Self:
        """Change fields of the fighter or of its sheet, with that entry as their source."""
        # Nobody else holds these copies yet, and `replace` is slow with keys that vary.
        fighter = replace(self, changed=self.changed.copy())
        for field in changes:
            fighter.changed[field] = seq
            if field in self.sheet.__struct_fields__:
                force_setattr(fighter, "sheet", replace(fighter.sheet))
                force_setattr(fighter.sheet, field, changes[field])
            else:
                force_setattr(fighter, field, changes[field])
        return fighter

    def adjusted(self, event: Adjusted, seq: int, **own: Any) -> Self:
        """Apply a `set`. `own` gives the fields that the game stores in another form."""
        plain = {path: value for path, value in event.changes.items() if path not in own}
        changed = self.changed | dict.fromkeys(map(attribute, event.changes), seq)
        sheet = patched(self.sheet, plain)
        return replace(patched(self, plain), sheet=sheet, changed=changed, **own)

    def with_rolled(self, event: HealthRolled, seq: int) -> Self:
        rolled = {attribute(event.key): event.amount}
        return replace(self.revised(seq, **rolled), first_sheet=replace(self.first_sheet, **rolled))


F = TypeVar("F", bound=BaseFighter[Any])


class BaseState(WithEffects, Generic[F], frozen=True):
    """What every game's state holds: its fighters, by name, in the order in which they joined."""

    stats: ClassVar[Stats] = Stats()

    fighters: dict[Name, F] = {}

    def active(self) -> list[str]:
        return [who for who, fighter in self.fighters.items() if fighter.active]

    def put(self, fighter: F) -> Self:
        fighters = self.fighters.copy()
        fighters[fighter.who] = fighter
        return replace(self, fighters=fighters)

    def change(self, who: str, **changes: Any) -> Self:
        return self.put(replace(self.fighters[who], **changes))

    def revise(self, who: str, seq: int, **changes: Any) -> Self:
        return self.put(self.fighters[who].revised(seq, **changes))
