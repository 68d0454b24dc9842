"""The events that fights of every game share."""

from typing import Any, Literal

from sandlog.events.base import Cause, Data, Event, Name, events_in

DiceMode = Literal["engine", "table"]
THROW = "core.throw"
"""The purpose of the one question that is no game's."""

Pronouns = Literal["he", "she", "they", "it"]


class Description(Data, frozen=True, omit_defaults=True):
    """How the story may refer to someone."""

    pronouns: Pronouns | None = None
    short: str | None = None
    epithets: tuple[str, ...] = ()


class Opened(Event, frozen=True, tag="core.opened"):
    title: str
    rules: str
    dice: DiceMode


class Reopened(Event, frozen=True, tag="core.reopened"):
    """An amendment corrected the first entry's title or kind of dice."""

    title: str
    dice: DiceMode


class Followed(Event, frozen=True, tag="core.followed"):
    """The fight comes after another, which then had so many `entries` and stood at `head`."""

    title: str
    entries: int
    head: int
    fingerprint: str


class Joined(Event, frozen=True, tag="core.joined"):
    """A combatant entered, perhaps `like` one here, or out of the fight titled `carried_from`.

    `description` is the one that they, or their model, had in that fight.
    """

    who: Name
    side: str
    name: str
    like: Name | None = None
    carried_from: str | None = None
    description: Description | None = None


class Adjusted(Event, frozen=True, tag="core.adjusted"):
    """The referee set fields, each keyed by its path as the notation spells it."""

    who: Name
    changes: dict[str, Any]


class Hurt(Event, frozen=True, tag="core.hurt"):
    """Harm that comes of no attack. The game's own events follow, and say what it did."""

    who: Name
    amount: int
    reason: str | None = None


class Healed(Event, frozen=True, tag="core.healed"):
    """`amount` is what was offered. The game's own events follow, and say what it did."""

    who: Name
    amount: int
    reason: str | None = None


class ThrowDeclared(Event, frozen=True, tag="core.throw-declared"):
    """A roll for the record, on which no rule hangs. A `pool` is counted, and not added up."""

    who: Name
    dice: str
    reason: str | None = None
    pool: bool = False


class ThrowSettled(Event, frozen=True, tag="core.throw-settled"):
    """Of a pool, it is the `successes` that matter. If only they were typed, `sum` is 0."""

    action: int
    who: Name
    sum: int
    successes: int | None = None
    botch: bool = False


class Ruled(Event, frozen=True, tag="core.ruled"):
    reason: str
    waived: tuple[str, ...] = ()


class HouseRuled(Event, frozen=True, tag="core.house-ruled"):
    """Settings took these values, and rules were switched off or on.

    It holds in full whatever came from a `preset`, or from the fight titled `carried_from`.
    """

    values: dict[str, Any] = {}
    off: tuple[str, ...] = ()
    on: tuple[str, ...] = ()
    preset: str | None = None
    carried_from: str | None = None


class Excused(Event, frozen=True, tag="core.excused"):
    """The command breaks rules that are off. Each cause names one, and the entry that did that."""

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
    """It counts as a note on the first entry, so no undo and no amendment disturbs it."""

    who: Name
    description: Description


class Narrated(Event, frozen=True, tag="core.narrated"):
    """The referee's words for an `action`. They are a note `on` the last entry that it then had."""

    on: int
    action: int
    text: str


class Retracted(Event, frozen=True, tag="core.retracted"):
    """The note `on` is withdrawn. It stays in the log, and is left out of all that tells of it."""

    on: int


class SeedCommitted(Event, frozen=True, tag="core.seed-committed"):
    """With a `chain`, which is the end of a hash chain, each roll is proved as it is made."""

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
"""The events that are on another entry, and that an amendment copies with it."""

CORE_EVENTS = events_in(__name__)
