"""How much of a tally `why` shows to a player."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sandlog.events.base import Tally, Term, tidy
from sandlog.projections.state.fight import Moment, Owner

_PARTIES: tuple[Owner, Owner] = ("actor", "target")


class Disclosure(NamedTuple):
    """The terms that a viewer is shown, and a sentence on what is `hidden`.

    If it is `complete`, the terms add up to the tally, and the total is shown. A tally leaves out
    a term of 0, so choose among these by whose numbers might count, never by which terms are there.
    """

    terms: Sequence[Term]
    complete: bool = True
    hidden: str | None = None

    @classmethod
    def whole(cls, tally: Tally) -> "Disclosure":
        return cls(tally.terms)

    @classmethod
    def in_part(cls, terms: Iterable[Term], rest: str) -> "Disclosure":
        """Show some terms, or none, and no total. `rest` says what else it depends on."""
        return cls(tuple(terms), False, f"It depends on {rest}, which you may not see.")

    @classmethod
    def by_owner(
        cls,
        moment: Moment,
        tally: Tally,
        actor: str,
        target: str | None,
        what: tuple[str, str] = ("numbers", "numbers"),
    ) -> "Disclosure":
        """Show the public terms, and those of whichever of the two is on the viewer's side.

        `what` names the actor's terms and the target's. A term with no owner is shown to neither.
        """
        owners: list[Owner] = ["public"]
        hidden = []
        for owner, who, numbers in zip(_PARTIES, (actor, target), what, strict=True):
            if who and moment.shows(who):
                owners.append(owner)
            elif who:
                hidden.append(f"{moment.name(who)}'s {numbers}")
        terms = moment.owned(tally, *owners)
        if not hidden and len(terms) == len(tally.terms):
            return cls.whole(tally)
        return cls.in_part(terms, " and ".join(hidden) or "other numbers")

    @classmethod
    def lumped(
        cls,
        tally: Tally,
        what: str,
        seq: int,
        before: Sequence[Term] = (),
        after: Sequence[Term] = (),
    ) -> "Disclosure":
        """Show a total that the viewer knows, with one term, from `seq`, for all that is hidden.

        That term is the total less those `before` and `after` it, so it tells them nothing new.
        """
        amount = tidy(tally.amount - Tally((*before, *after)).amount)
        lump = Term(amount, what, tally.base.rule, (seq,))
        return cls((*before, lump, *after), True, f"How the {what} was reckoned is hidden.")


def by_owner(moment: Moment, event: Any) -> dict[str, Disclosure]:
    """Disclose each tally of an event by its terms' owners, who are its `who` and its `target`."""
    target = getattr(event, "target", None)
    return {f: Disclosure.by_owner(moment, each, event.who, target) for f, each in _tallies(event)}


def to_own_side(moment: Moment, event: Any) -> dict[str, Disclosure]:
    """Disclose each tally of an event whole, to the side of its `who` and to nobody else."""
    tallies = _tallies(event) if moment.shows(event.who) else []
    return {field: Disclosure.whole(tally) for field, tally in tallies}


def _tallies(event: Any) -> list[tuple[str, Tally]]:
    fields = ((field, getattr(event, field)) for field in event.__struct_fields__)
    return [(field, value) for field, value in fields if isinstance(value, Tally)]
