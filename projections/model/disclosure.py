"""How much of a tally `why` shows to a player."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sandlog.events.base import Tally, Term, tidy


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
