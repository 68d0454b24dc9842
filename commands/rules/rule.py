"""Rules as data, and the refusal of a command that breaks them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from sandlog.events.base import Cause, Data, Number, Tally, Term, tally
from sandlog.events.errors import SandlogError
from sandlog.projections.state.fight import Fight

Standing = Literal["source", "derived", "house"]
Words = str | Callable[[], str]
"""Text, or a function that makes it lazily if that is slow."""


def spoken(words: Words) -> str:
    return words if isinstance(words, str) else words()


class Remedy(Data, frozen=True):
    """A line that would mend a breach, after the plain words that `lead` to it.

    A page makes the line a button, or a form with the keys in `blanks` left empty. Where it cannot,
    it shows a lead that ends in a full stop, so end only a whole sentence with one.
    """

    lead: str
    line: str
    blanks: tuple[str, ...] = ()

    @classmethod
    def by_ruling(cls, lead: str, line: str) -> "Remedy":
        return cls(lead, f'{line} ruling="WHY"', ("ruling",))

    def __str__(self) -> str:
        return f"{self.lead.removesuffix('.')}: {self.line}"


Hint = str | Remedy | Sequence[str | Remedy]
"""Advice in whole sentences, a remedy, or several of either."""
LazyHint = Hint | Callable[[], Hint]


class Rule(Data, frozen=True):
    id: str
    standing: Standing
    text: str
    waivable: bool

    def broken(self, message: Words, hint: LazyHint = "", *, firm: bool = False) -> "Breach":
        """Report a breach. No ruling waives a `firm` breach, even of a waivable rule."""
        return Breach(self, message, hint, self.waivable and not firm)

    def refusal(self, message: Words, hint: LazyHint = "", *, firm: bool = False) -> "Refusal":
        """Give the error to raise for one breach of this rule."""
        return Refusal([self.broken(message, hint, firm=firm)])

    def met(self, text: str, own: str = "") -> "Check":
        return Check(self, text, own)

    def term(self, amount: Number, what: str, *entries: int) -> Term:
        return Term(amount, what, self.id, entries if len(entries) < 2 else _distinct(entries))

    def at_least(self, least: int, raw: Tally, what: str = "", *entries: int) -> Tally:
        """Give a tally a floor, by adding a term if it falls short."""
        if (shortfall := least - raw.amount) <= 0:
            return tally(*raw.terms)
        return tally(*raw.terms, self.term(shortfall, what or f"to make it {least}", *entries))

    def at_most(self, most: int, raw: Tally, what: str = "", *entries: int) -> Tally:
        if (excess := raw.amount - most) <= 0:
            return tally(*raw.terms)
        return tally(*raw.terms, self.term(-excess, what or f"to make it {most}", *entries))

    def cause(self, *entries: int) -> Cause:
        return Cause(self.id, entries if len(entries) < 2 else _distinct(entries))


def _distinct(entries: tuple[int, ...]) -> tuple[int, ...]:
    if len(entries) == 2:
        return entries if entries[0] != entries[1] else entries[:1]
    return tuple({}.fromkeys(entries))


class Check(NamedTuple):
    """The figures that a rule looks at. The actor's side is told `own`, which may hold more."""

    rule: Rule
    text: str
    own: str


class Breach(NamedTuple):
    rule: Rule
    message: Words
    help: LazyHint
    waivable: bool

    @property
    def parts(self) -> tuple[str | Remedy, ...]:
        """Its advice and its remedies."""
        hint = self.help() if callable(self.help) else self.help
        return tuple(filter(None, [hint] if isinstance(hint, str | Remedy) else hint))

    @property
    def hint(self) -> str:
        return "\n".join(map(str, self.parts))

    def is_excused(self, fight: Fight) -> bool:
        """Say whether its rule is off. That excuses only a waivable breach."""
        return self.waivable and self.rule.id in fight.off

    def in_words(self) -> "Breach":
        return self._replace(message=spoken(self.message), help=self.parts)


class Refusal(SandlogError):
    """A command breaks rules. `rules` holds the id of each."""

    exit_status = 1

    def __init__(self, breaches: Iterable[Breach], line: str = "") -> None:
        self.breaches = list(dict.fromkeys(breach.in_words() for breach in breaches))
        self.line = line
        self.rules = list(dict.fromkeys(breach.rule.id for breach in self.breaches))
        reasons = [
            f"{breach.message}\n  {breach.rule.id} ({breach.rule.standing}): {breach.rule.text}"
            for breach in self.breaches
        ]
        self.parts = list(dict.fromkeys(part for breach in self.breaches for part in breach.parts))
        if line and all(breach.waivable for breach in self.breaches):
            self.parts.append(Remedy.by_ruling("To allow it by a ruling", line))
        super().__init__("\n".join(reasons), "\n".join(map(str, self.parts)))
