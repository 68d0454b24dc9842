"""An entry, which is one command with the events that it caused, and its JSON."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar, Union, cast

import msgspec
from msgspec.structs import replace

from .asks import ASK_EVENTS, Answer
from .base import Data, Event, tag_of
from .core import CORE_EVENTS, HouseRuled, Opened, Reopened, Ruled
from .effects import EFFECT_EVENTS
from .errors import InputError

FORMAT = 3
"""The version of a new entry. One fight may hold entries of several versions."""
REFEREE_NAME = "referee"

E = TypeVar("E", covariant=True)
T = TypeVar("T")


class Envelope(Data, Generic[E], frozen=True, kw_only=True, omit_defaults=True):
    """One entry of the log. `parent` is the head that its command was judged against.

    An `aside` (a note, or a move of the head) is hashed like any entry, but is not in the tree of
    play. In an amendment, the corrected line `amends` an entry, each replayed line `copies` one,
    and a new line is `added` by the amendment's first aside.

    `edition` is the edition of the game's rules that judged the line.
    """

    format: int
    seq: int
    parent: int | None
    at: str
    by: str
    line: str
    label: str | None = None
    aside: bool = False
    amends: int | None = None
    copies: int | None = None
    added: int | None = None
    edition: int = 1
    events: tuple[E, ...]

    @property
    def verb(self) -> str:
        return self.line.partition(" ")[0]

    @property
    def original(self) -> int | None:
        """The number that it had before the amendment that made it."""
        return self.copies or self.amends

    @property
    def by_amendment(self) -> bool:
        """Whether it claims that an amendment made it."""
        return (self.amends, self.copies, self.added) != (None, None, None)

    @property
    def is_opening(self) -> bool:
        """Whether it opens the fight, or corrects the entry that did."""
        return any(isinstance(event, Opened | Reopened) for event in self.events)

    @property
    def answers(self) -> list[Answer]:
        return [event for event in self.events if isinstance(event, Answer)]

    @property
    def actions(self) -> set[int]:
        """Its own action, and those that it answers for."""
        return {self.seq, *(answer.slot.action for answer in self.answers)}

    @property
    def house_rule(self) -> HouseRuled | None:
        return self.first(HouseRuled)

    @property
    def ruling(self) -> str | None:
        return ruled.reason if (ruled := self.first(Ruled)) else None

    def first(self, kind: type[T]) -> T | None:
        return next((event for event in self.events if isinstance(event, kind)), None)

    def every(self, kind: type[T]) -> list[T]:
        return [event for event in self.events if isinstance(event, kind)]


Entry = Envelope[Event]

SHARED_EVENTS = (*CORE_EVENTS, *ASK_EVENTS, *EFFECT_EVENTS)
_SHARED = {tag_of(kind): kind for kind in SHARED_EVENTS}

encode = msgspec.json.Encoder().encode


def as_stored(values: dict[str, Any]) -> dict[str, Any]:
    """Give values as they will be read back from the log, where every sequence is a list."""
    return msgspec.json.decode(encode(values), type=dict[str, Any])


class Codec:
    """Reads the entries of one game's fights."""

    def __init__(self, events: Iterable[type[Event]] = ()) -> None:
        kinds = (*_SHARED.values(), *events)
        self._tags = {tag_of(kind) for kind in kinds}
        union: Any = Union[kinds]  # noqa: UP007
        self.decoder: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Envelope[union])

    def decode(self, body: bytes) -> Entry:
        try:
            entry = self.decoder.decode(body)
        except (ValueError, RecursionError) as error:
            for tag in (event.get("type") for event in decode_untyped(body).events):
                if isinstance(tag, str) and tag not in self._tags:
                    raise InputError(
                        f"The entry holds an event of unknown type {tag}.",
                        "Upgrade sandlog, or the package of the fight's game.",
                    ) from None
            raise _malformed(error) from None
        check_version(entry.format, FORMAT, "The entry")
        return entry

    def decode_all(self, bodies: Sequence[bytes]) -> Iterable[Entry]:
        """Decode a batch. If an entry is malformed, the earlier ones come before the error."""
        with suppress(ValueError, RecursionError):
            entries = list(map(self.decoder.decode, bodies))
            if {entry.format for entry in entries}.issubset(range(1, FORMAT + 1)):
                return entries
        return map(self.decode, bodies)


def opening(body: bytes) -> Opened:
    """Read a fight's title and game from its first entry, before the game is known."""
    if opened := decode_core(body).first(Opened):
        return opened
    raise InputError("The first entry does not open a fight.", "Export the whole fight again.")


def decode_core(body: bytes) -> Entry:
    """Decode an entry with only its core events, which needs no game."""
    outline = decode_untyped(body)
    try:
        events: Any = tuple(
            msgspec.convert(event, _SHARED[tag])
            for event in outline.events
            if (tag := str(event.get("type"))) in _SHARED
        )
    except ValueError as error:
        raise _malformed(error) from None
    return cast(Entry, replace(outline, events=events))


class NewerFormat(InputError):
    """An entry or a file was written by a newer sandlog."""


def check_version(version: int, newest: int, what: str) -> None:
    if not 1 <= version <= newest:
        raise NewerFormat(
            f"{what} has format version {version}, and this sandlog reads versions up to {newest}.",
            "Upgrade sandlog: a newer one wrote it.",
        )


class _Versioned(Data, frozen=True):
    format: int


def decode_untyped(body: bytes) -> Envelope[dict[str, Any]]:
    try:
        check_version(msgspec.json.decode(body, type=_Versioned).format, FORMAT, "The entry")
        return msgspec.json.decode(body, type=Envelope[dict[str, Any]])
    except (ValueError, RecursionError) as error:
        raise _malformed(error) from None


def _malformed(error: Exception) -> InputError:
    return InputError(f"This is not a sandlog entry: {error}.", "Export the fight again.")
