"""The base classes of events, and the tallies and causes in their fields."""

from operator import attrgetter
from typing import Annotated, ClassVar

from msgspec import Struct

Number = int | float
Name = Annotated[str, "combatant"]
"""A combatant's short name. The annotation tells it from a side or weapon of the same name."""

_AMOUNT = attrgetter("amount")


class Data(Struct, frozen=True, gc=False, rename="kebab"):
    """An immutable record, whose JSON keys are spelled as the notation spells them.

    It cannot be part of a reference cycle, so the garbage collector does not track it.
    """


class Event(Data, frozen=True, tag_field="type", omit_defaults=True):
    """Something that happened.

    A subclass gives its own `tag=`. The tag, the field names and the defaults (which are left out
    of the JSON) are all part of the stored format, and so are permanent.
    """

    since_format_3: ClassVar[tuple[str, ...]] = ()
    """The fields that an earlier sandlog left out, whatever the fight."""


class Term(Data, frozen=True, omit_defaults=True):
    """One part of a sum, with the rule that counts it and the entries that it comes from."""

    amount: Number
    what: str
    rule: str
    entries: tuple[int, ...]
    who: Name | None = None
    """The bearer, if it is an effect's term."""


class Tally(Data, frozen=True):
    """A number stored as the terms of its sum, so that it can be explained."""

    terms: tuple[Term, ...]
    """A modifier of 0 is left out, so find one by its rule and never by its place."""

    @property
    def base(self) -> Term:
        """What the sum starts from, such as the dice. It is kept even if it is 0."""
        return self.terms[0]

    @property
    def modifiers(self) -> tuple[Term, ...]:
        return self.terms[1:]

    @property
    def entries(self) -> tuple[int, ...]:
        entries: tuple[int, ...] = ()
        for term in self.terms:
            entries += term.entries
        return entries

    def under(self, rule: str) -> "Tally":
        """Give the part of the sum that one rule counts, which may be nothing."""
        return Tally(tuple(term for term in self.terms if term.rule == rule))

    def without(self, rule: str) -> "Tally":
        return Tally(tuple(term for term in self.terms if term.rule != rule))

    @property
    def amount(self) -> Number:
        amount: Number = 0
        for term in self.terms:
            amount += term.amount
        return amount if type(amount) is int else tidy(amount)

    @property
    def total(self) -> int:
        """The amount, of a tally that holds no fractions."""
        amount: Number = 0
        for term in self.terms:  # This is quicker than `sum`, and the commonest call in a fight.
            amount += term.amount
        return int(amount)


class Cause(Data, frozen=True):
    """The reason for an outcome that is not a number."""

    rule: str
    entries: tuple[int, ...]


def tally(first: Term, *others: Term) -> Tally:
    """Add up terms. After the first, those that add nothing are left out."""
    return Tally((first, *filter(_AMOUNT, others)) if others else (first,))


def tidy(number: Number) -> Number:
    """Make a whole number an int, so that it is stored and shown without a decimal point."""
    return int(number) if number == int(number) else number


def tag_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


def events_in(module: str) -> tuple[type[Event], ...]:
    """List the events that a module has declared so far."""
    return tuple(kind for kind in Event.__subclasses__() if kind.__module__ == module)
