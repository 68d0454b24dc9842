"""Questions put to the table, and their answers."""

from typing import ClassVar, Literal

from .base import Data, Event, Name, events_in


class Slot(Data, frozen=True, omit_defaults=True):
    """Identifies a question: who must answer, for which entry's action, and for what purpose.

    `purpose` is a permanent word that the game defines, and `about` is the combatant concerned.
    Where one action asks the same several times, `repeat` counts the earlier times.
    """

    who: Name
    action: int
    purpose: str
    about: Name | None = None
    repeat: int = 0


class Roll(Event, frozen=True, tag="core.roll-asked"):
    """A request for a roll. Faces may always be typed; the last fields allow shorter answers."""

    verb: ClassVar[str] = "roll"

    slot: Slot
    dice: str
    needs_faces: bool = False
    takes_total: bool = False
    most_successes: int | None = None


class Choice(Event, frozen=True, tag="core.choice-asked"):
    """A question that is answered in the open, with one of its options."""

    verb: ClassVar[str] = "choose"

    slot: Slot
    options: tuple[str, ...]


class Pick(Event, frozen=True, tag="core.pick-asked"):
    """A choice to be made in secret."""

    verb: ClassVar[str] = "pick"

    slot: Slot
    options: tuple[str, ...]


class Phrase(Event, frozen=True, tag="core.phrase-asked"):
    """A request for the phrase behind a pick that its owner sealed, in place of its reveal."""

    verb: ClassVar[str] = "open"

    slot: Slot
    options: tuple[str, ...]
    commitment: str


Ask = Roll | Choice | Pick | Phrase


class Rolled(Event, frozen=True, tag="core.rolled"):
    """The result of a roll: either what was typed, or the engine's roll `number` from `seed`.

    `link` is the roll's proof, if its seed is a hash chain. A chain's last roll also commits to the
    end of the `next_chain`. A `kept` roll was made before, and undone. If the engine only added
    dice to a typed roll, the `typed` faces come first.
    """

    slot: Slot
    dice: str
    source: Literal["typed", "engine"]
    faces: tuple[int, ...] = ()
    sum: int | None = None
    total: int | None = None
    successes: int | None = None
    seed: int | None = None
    number: int | None = None
    link: str | None = None
    next_chain: str | None = None
    salt: str | None = None
    kept: bool = False
    typed: tuple[int, ...] = ()


class Chosen(Event, frozen=True, tag="core.chosen"):
    """The answer to a `Choice`."""

    slot: Slot
    option: str


class Picked(Event, frozen=True, tag="core.picked"):
    """A pick is sealed. A `posted` commitment is its owner's own, and no file has its secret."""

    slot: Slot
    commitment: str
    posted: bool = False


class PhraseGiven(Event, frozen=True, tag="core.phrase-given"):
    """The answer to a `Phrase`. With no phrase, a ruling has settled the option."""

    slot: Slot
    commitment: str
    option: str
    phrase: str = ""


class PickRevealed(Event, frozen=True, tag="core.pick-revealed"):
    """A secret pick is shown, with the salt that proves it. A posted pick has no salt."""

    slot: Slot
    commitment: str
    value: str
    salt: str


class PickLost(Event, frozen=True, tag="core.pick-lost"):
    """The log was imported without this pick's secret, so the pick is owed again."""

    slot: Slot


class PickRestored(Event, frozen=True, tag="core.pick-restored"):
    """A lost pick counts again, because the log is back in a file that holds its secret.

    It replaces any pick that was made in the meantime.
    """

    slot: Slot
    commitment: str


class PickWithdrawn(Event, frozen=True, tag="core.pick-withdrawn"):
    """A pick is withdrawn in order to be made again, because an undone reveal has shown it."""

    slot: Slot


class Dropped(Event, frozen=True, tag="core.dropped"):
    """A question needs no answer any more."""

    slot: Slot


Answer = Rolled | Chosen | Picked | PhraseGiven
ASK_EVENTS = events_in(__name__)
