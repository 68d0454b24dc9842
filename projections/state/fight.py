"""The state that all games share, who is looking at it, and one event in its context."""

from collections.abc import Callable, Container, Iterator
from typing import Any, ClassVar, Generic, Literal

from typing_extensions import TypeVar

from sandlog.events.asks import Ask, Choice, Phrase, Pick, Roll, Slot
from sandlog.events.base import Data, Event, Name, Tally, Term
from sandlog.events.core import HEALTH, AmountCalled, DiceMode, ThrowDeclared
from sandlog.events.effects import Modified
from sandlog.events.entry import Entry
from sandlog.events.errors import GameError
from sandlog.projections.text.spelling import folded, match, unaccented
from .settings import Settings, settings_of

S = TypeVar("S", default=Any)
"""A game's own state. Shared code leaves it out, and writes just `Fight` or `Game`."""


class Member(Data, frozen=True):
    name: str
    side: str
    first_name: str
    first_side: str
    entry: int


class Question(Data, frozen=True):
    ask: Ask
    entry: int


class Thrown(Data, frozen=True, tag="thrown"):
    """The answer to a roll. After a typed `total` or `successes` there are no faces and no sum."""

    faces: tuple[int, ...]
    sum: int
    total: int | None
    successes: int | None
    entry: int
    dice: str = ""


class LostPick(Data, frozen=True):
    """A pick whose secret was not in some copy of the log. Another copy may yet restore it."""

    commitment: str
    entry: int


class OwedAgain(Data, frozen=True, tag="lost"):
    """What a slot holds while its pick is owed again: the picks that it has lost, oldest first."""

    lost: tuple[LostPick, ...]


class Decided(Data, frozen=True, tag="decided"):
    """The answer to a choice or a pick. Until a pick is revealed, its option is empty."""

    option: str
    entry: int
    question: Question
    commitment: str = ""
    lost: tuple[LostPick, ...] = ()
    """The picks that the slot lost before this one was made."""
    posted: bool = False

    @property
    def sealed(self) -> bool:
        return not self.option


class Fight(Data, Generic[S], frozen=True):
    """While a command is judged, `head` is already the number that its entry will have.

    `questions` are the empty slots of the actions in flight, oldest first, and `answers` are the
    filled ones. Answers are forgotten once an entry leaves nothing owed.
    """

    is_plain_simulation: ClassVar[bool] = False
    """Whether it is simulated, with no effects. No view will read it, and no referee step in."""

    game: S
    title: str = ""
    rules: str = ""
    dice: DiceMode = "engine"
    edition: int = 0
    head: int = 0
    ended: bool = False
    roster: dict[Name, Member] = {}
    questions: tuple[Question, ...] = ()
    answers: dict[Slot, Thrown | Decided | OwedAgain] = {}
    bearers: dict[str, int] = {}
    """How many combatants have each full name, to tell namesakes apart."""
    off: dict[str, int] = {}
    """The rules that are switched off, each with the entry that did that."""
    throws: dict[Slot, ThrowDeclared | AmountCalled] = {}
    """The core's own rolls and amounts that are not settled yet."""
    modified: dict[int, Modified] = {}
    """The named modifiers of the latest actions, by entry."""
    unseen: frozenset[Name] = frozenset()
    is_new: bool = False
    """Whether play goes on from here, as it does not while a stored line is judged again."""

    @property
    def settings(self) -> Settings:
        return settings_of(self.game)

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(member.side for member in self.roster.values()))

    def thrown(self, ask: Roll) -> Thrown | None:
        if not isinstance(answer := self.answers.get(ask.slot), Thrown):
            return None
        if answer.dice != ask.dice:
            self._check_reuse(ask.slot)
        return answer

    def decided(self, ask: Choice | Pick | Phrase) -> Decided | None:
        if not isinstance(answer := self.answers.get(ask.slot), Decided):
            return None
        if answer.question.ask != ask:
            self._check_reuse(ask.slot)
        return answer

    def _check_reuse(self, slot: Slot) -> None:
        """Refuse a second question in a slot, unless a later line may have changed the first."""
        answers = (a for s, a in self.answers.items() if s.action == slot.action)
        own = {slot.action, *(a.entry for a in answers if not isinstance(a, OwedAgain))}
        if self.is_new and len(own) > self.head - slot.action:
            message = f"Two different questions to {slot.who} have the purpose {slot.purpose}."
            raise GameError(message, "Give each a purpose of its own.")

    def owed_by(self, who: str) -> Iterator[Question]:
        return (question for question in self.questions if question.ask.slot.who == who)

    def rolls_owed(self) -> Iterator[Roll]:
        return (each.ask for each in self.questions if isinstance(each.ask, Roll))

    def sealed_picks(self) -> Iterator[tuple[Slot, Decided]]:
        for slot, answer in self.answers.items():
            if isinstance(answer, Decided) and answer.sealed:
                yield slot, answer

    def shown_picks(self, revealed: Container[str]) -> Iterator[Question]:
        """Give the questions of the picks that wait for a reveal, but that the table has seen."""
        return (pick.question for _, pick in self.sealed_picks() if pick.commitment in revealed)

    def answerable(self, revealed: Container[str]) -> tuple[Question, ...]:
        """Give what is owed, and then the picks that may be made again."""
        return (*self.questions, *self.shown_picks(revealed))

    def lost_picks(self, slot: Slot) -> tuple[LostPick, ...]:
        answer = self.answers.get(slot)
        return answer.lost if isinstance(answer, Decided | OwedAgain) else ()

    def name(self, who: str) -> str:
        """Give a combatant's full name, with the short one if another bears it too."""
        name = self.roster[who].name
        return f"{name} ({who})" if name != who and self.bearers.get(name, 0) > 1 else name

    def called(self, word: str) -> list[str]:
        """Give the one whose short name that is or, failing that, all whose full name it is.

        Where it is nobody's name and no side's, accents do not count.
        """
        if who := match(word, self.roster):
            return [who]
        members, typed = self.roster.items(), folded(word)
        if found := [who for who, each in members if folded(each.name) == typed]:
            return found
        typed = "" if match(word, self.sides) else unaccented(word)
        found = [who for who in self.roster if unaccented(who) == typed]
        return found or [who for who, each in members if unaccented(each.name) == typed]

    def opposed(self, who: str, other: str) -> bool:
        return self.roster[who].side != self.roster[other].side

    def unrolled(self) -> list[str]:
        """List those whose health is still to be rolled."""
        return [slot.who for slot in self.throws if slot.purpose == HEALTH]


class Viewer(Data, frozen=True):
    """`eyes` are the combatants that the viewer plays: () for a spectator, None for the referee."""

    eyes: tuple[str, ...] | None = None
    latest: Fight | None = None
    """The latest state, which a card or a summary of an earlier one must not give away."""

    def knows(self, fight: Fight, *others: str) -> bool:
        """Say whether the viewer may see the numbers of all these combatants."""
        if self.eyes is None:
            return True
        sides = {fight.roster[who].side for who in self.eyes if who in fight.roster}
        return bool(sides) and all(fight.roster[other].side in sides for other in others)

    def plays(self, who: str) -> bool:
        return who in (self.eyes or ())


REFEREE = Viewer()


Owner = Literal["actor", "target", "public"]


class Moment(Data, Generic[S], frozen=True):
    """One event, with the fight just before it and just after."""

    entry: Entry
    event: Event
    before: Fight[S]
    after: Fight[S]
    viewer: Viewer = REFEREE
    owner_of: Callable[[Term], Owner | None] = lambda _: None
    """Whose number a term is, as its rule declares. It is known only while `why` discloses."""

    def name(self, who: str) -> str:
        return self.after.name(who)

    def shows(self, *who: str) -> bool:
        return self.viewer.knows(self.after, *who)

    def owned(self, tally: Tally, *owners: Owner) -> list[Term]:
        """Give the terms that have one of these owners, and those of the viewer's effects."""
        return [
            t for t in tally.terms if (self.shows(t.who) if t.who else self.owner_of(t) in owners)
        ]
