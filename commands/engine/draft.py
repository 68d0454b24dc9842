"""A draft: an entry that is being built. Nothing is stored until the engine appends it."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any, Generic, NamedTuple, Self

from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import UNKNOWN_NAME, unknown
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Breach, Refusal
from sandlog.commands.rules.typed_rolls import TypedRoll
from sandlog.events.base import Event
from sandlog.events.core import Description
from sandlog.events.entry import FORMAT, REFEREE_NAME, Entry
from sandlog.events.errors import InputError
from sandlog.projections.history.replay import Replay
from sandlog.projections.history.tree import History
from sandlog.projections.state.fight import Fight, S
from sandlog.projections.state.fold import apply
from sandlog.projections.state.unseen import reveals
from .sources import AnswerSource


class OtherFight(NamedTuple):
    """Another fight, as `from=` and `after=` read it, when it had this many `entries`."""

    state: Fight
    entries: int = 0
    fingerprint: str = ""
    opening: str = ""
    """Its `fight` line."""
    stand_in: str | None = None
    """In a fight rebuilt from a stored `join`: the combatant to copy in place of `like=`."""
    descriptions: Mapping[str, Description] = {}
    thrown_away: int = 0


OtherFights = Callable[[str], OtherFight]
"""Gives another fight, by its id or its title."""


class Paste(NamedTuple):
    """A dice bot's line as it was read, and the number of events that came before its roll."""

    text: str
    typed: TypedRoll
    modifier: int
    at: int


class Draft(Generic[S]):
    def __init__(
        self,
        game: Game[S],
        replay: Replay[S],
        fight: Fight[S],
        source: AnswerSource,
        others: OtherFights,
    ) -> None:
        """`fight` is the state to judge against, with the new entry's number as its head."""
        self.game = game
        self.replay = replay
        self.history = replay.history
        self.fight = fight
        self.source = source
        self.others = others
        self.seq = fight.head
        self.edition = fight.edition
        self.events: list[Event] = []
        self.warnings: list[str] = []
        self.pastes: tuple[Paste, ...] = ()
        self.scanned = 0
        """How many of the events have been searched for uses of effects."""

    def emit(self, *events: Event) -> None:
        if self.fight.unseen:
            events = (*reveals(self.fight, events), *events)
        self.fight = apply(self.game.model.fold, self.fight, *events)
        self.events += events

    def entry(self, line: str, at: str = "", by: str = REFEREE_NAME, **marks: Any) -> Entry:
        """Build the entry from the events so far. `marks` are the entry's optional fields."""
        return Entry(
            format=FORMAT,
            seq=self.seq,
            parent=self.history.head if len(self.history) else None,
            at=at,
            by=by,
            line=line,
            edition=self.edition,
            events=tuple(self.events),
            **marks,
        )

    def fork(self) -> Self:
        """Give a copy whose events can diverge from this draft's. The two share their source."""
        other = copy(self)
        other.events = list(self.events)
        return other


class CoreVerb(Command, frozen=True):
    """A verb that every game has. Unlike an `Action`, it can use the history, secrets and seeds."""

    def clarified(self, draft: Draft) -> Command:
        return self

    def check(self, draft: Draft) -> Iterable[Breach]:
        return ()

    def apply(self, draft: Draft) -> None:
        raise NotImplementedError


def fight_of_the_same_game(game: Game, others: OtherFights, wanted: str) -> OtherFight:
    other = others(wanted)
    if other.state.rules != game.name:
        raise InputError(
            f"{other.state.title} is a fight of {other.state.rules}, not of {game.name}.",
            "Name a fight of the same game: `sandlog fights` lists them.",
        )
    return other


def find_entry(history: History, reference: str) -> int:
    """Resolve an entry's number or label to its number."""
    reference = reference.removeprefix("#")
    if reference.isascii() and reference.isdigit():
        if len(reference) < 10 and 0 < int(reference) <= len(history):
            return int(reference)
        hint = f"The entries run from 1 to {len(history)}.\n`sandlog log` lists the live ones."
        raise UNKNOWN_NAME.refusal(f"There is no entry #{reference}.", hint)
    if seq := history.labelled(reference):
        return seq
    raise Refusal([unknown("label", reference, history.labels())])
