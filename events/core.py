"""The events that fights of every game share."""

from typing import Any, Literal

from .asks import Slot
from .base import Cause, Data, Event, Name, Tally, events_in

DiceMode = Literal["engine", "table"]
THROW, HEALTH, HURT, HEAL = "core.throw", "core.health", "core.hurt", "core.heal"
"""The purposes of the rolls that no game defines. For an effect, a dot and its name follow."""
OPEN = "core.open"
"""The purpose of a posted pick's phrase. A dot and the start of its commitment follow."""
Pronouns = Literal["he", "she", "they", "it"]


def is_core(slot: Slot) -> bool:
    return slot.purpose.startswith("core.")


class Description(Data, frozen=True, omit_defaults=True):
    """How the story may refer to someone."""

    pronouns: Pronouns | None = None
    short: str | None = None
    epithets: tuple[str, ...] = ()
    plural: str | None = None


class Opened(Event, frozen=True, tag="core.opened"):
    title: str
    rules: str
    dice: DiceMode


class Reopened(Event, frozen=True, tag="core.reopened"):
    """An amendment corrected the first entry's title or kind of dice."""

    title: str
    dice: DiceMode


class Followed(Event, frozen=True, tag="core.followed"):
    """The fight is a sequel. `entries` and `head` are the earlier fight's, when this one opened.

    `thrown_away` counts the engine rolls that it had then taken back for good, with no ruling.
    """

    since_format_3 = ("thrown_away",)

    title: str
    entries: int
    head: int
    fingerprint: str
    thrown_away: int = 0


class Joined(Event, frozen=True, tag="core.joined"):
    """A combatant entered: new, as a copy of `like`, or from the fight titled `carried_from`.

    `description` is the one that they, or the combatant copied, had in that fight.
    """

    who: Name
    side: str
    name: str
    like: Name | None = None
    carried_from: str | None = None
    description: Description | None = None
    unseen: bool = False


class Revealed(Event, frozen=True, tag="core.revealed"):
    """Someone who joined unseen is now known to all."""

    who: Name


class Grouped(Event, frozen=True, tag="core.grouped"):
    """The line named a list, a range or a side. It applies to each of these in turn."""

    names: tuple[Name, ...]


class Adjusted(Event, frozen=True, tag="core.adjusted"):
    """The referee set fields, each keyed by its path as the notation spells it."""

    who: Name
    changes: dict[str, Any]


class Hurt(Event, frozen=True, tag="core.hurt"):
    """Harm from something other than an attack. The game's events follow with its effects."""

    who: Name
    amount: int
    reason: str | None = None
    effect: str | None = None


class Healed(Event, frozen=True, tag="core.healed"):
    """`amount` is before any cap. The game's events follow with its effects."""

    who: Name
    amount: int
    reason: str | None = None
    effect: str | None = None


class AmountCalled(Event, frozen=True, tag="core.amount-called"):
    """Health, harm or healing is due: a number, or dice. `effect` is the entry that gave one."""

    slot: Slot
    amount: int | str
    reason: str | None = None
    effect: int | None = None

    @property
    def effect_name(self) -> str:
        return "".join(self.slot.purpose.split(".")[2:])


class AmountSettled(Event, frozen=True, tag="core.amount-settled"):
    slot: Slot
    amount: Tally | None = None


class HealthRolled(Event, frozen=True, tag="core.health-rolled"):
    """The sheet's field `key` counts as having been `amount` since its owner joined."""

    who: Name
    key: str
    amount: int


class ThrowDeclared(Event, frozen=True, tag="core.throw-declared"):
    """A roll that is recorded, but affects no rule. A `pool` counts successes, not a sum."""

    who: Name
    dice: str
    reason: str | None = None
    pool: bool = False


class ThrowSettled(Event, frozen=True, tag="core.throw-settled"):
    """The result of a `throw`. If only a pool's `successes` were typed, `sum` is 0."""

    action: int
    who: Name
    sum: int
    successes: int | None = None
    botch: bool = False


class Ruled(Event, frozen=True, tag="core.ruled"):
    reason: str
    waived: tuple[str, ...] = ()


class Justified(Event, frozen=True, tag="core.justified"):
    """The entry's ruling gives the reason for what an earlier one did with the dice."""

    on: int


class HouseRuled(Event, frozen=True, tag="core.house-ruled"):
    """Settings were changed, and rules were switched off or on.

    Values that came from a `preset`, or from the fight titled `carried_from`, are written out.
    """

    values: dict[str, Any] = {}
    off: tuple[str, ...] = ()
    on: tuple[str, ...] = ()
    preset: str | None = None
    carried_from: str | None = None


class Excused(Event, frozen=True, tag="core.excused"):
    """The command breaks disabled rules. Each cause names one, and the entry that disabled it."""

    causes: tuple[Cause, ...]


class Ended(Event, frozen=True, tag="core.ended"):
    """The fight is over."""


class HeadMoved(Event, frozen=True, tag="core.head-moved"):
    to: int


class Noted(Event, frozen=True, tag="core.noted"):
    on: int
    text: str


class NoteSealed(Event, frozen=True, tag="core.note-sealed"):
    on: int
    commitment: str


class NoteUnsealed(Event, frozen=True, tag="core.note-unsealed"):
    on: int
    commitment: str
    value: str
    salt: str


class Described(Event, frozen=True, tag="core.described"):
    """A description counts as a note on the first entry, so undo and amend never affect it."""

    who: Name
    description: Description


class Narrated(Event, frozen=True, tag="core.narrated"):
    """The referee's narration of an `action`, stored as a note `on` its latest entry."""

    on: int
    action: int
    text: str


class Retracted(Event, frozen=True, tag="core.retracted"):
    """The note `on` is withdrawn. It stays in the log, but write-ups and scripts omit it."""

    on: int


class SeedCommitted(Event, frozen=True, tag="core.seed-committed"):
    """A commitment to a secret seed. With the end of a hash `chain`, each roll has its proof."""

    seed: int
    commitment: str
    chain: str | None = None


class SeedPublished(Event, frozen=True, tag="core.seed-published"):
    """A seed that was never a secret: the fight's `seed=`."""

    seed: int
    value: str


class SeedRevealed(Event, frozen=True, tag="core.seed-revealed"):
    seed: int
    commitment: str
    value: str
    salt: str


Annotation = Noted | NoteSealed | NoteUnsealed | Narrated
"""The events that annotate another entry. An amendment copies them with that entry."""

CORE_EVENTS = events_in(__name__)
