"""`simulate --options`: a run for each option that someone's choices and picks offer."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing

from msgspec.structs import replace

from sandlog.events import limits
from sandlog.events.errors import InputError, SandlogError, located, option
from sandlog.projections.text.english import counted, listed
from .jobs import totals
from .results import RunCount, Simulation
from .simulator import Change, Simulator
from .start import Orders, orders_for, read_orders

_MOST_SURVEYED = 1_000


class EachOption(Simulator):
    """It first plays the plain run alone, to see what is offered."""

    def prepare(self, word: str) -> None:
        if self._tactics.options and not list(self._tactics.options(self.fight.game)):
            raise InputError(f"{self._game.model.title} has no choices and no picks.", _hint())
        order = f"{word}={self._tactics.names[0]}"
        try:
            self._whose = read_orders(self._game, [self.fight], [order], ()).tactics
        except SandlogError as error:
            error.place = option("options")
            raise
        self._without_terms: list[str] = []

    def _totals(self, fights: int, jobs: int | None) -> Generator[list[RunCount]]:
        survey = self.workload._replace(starts=self.workload.starts[:1])
        with closing(totals(survey, min(fights, _MOST_SURVEYED), jobs)) as so_far:
            for counts in so_far:
                yield counts
        names = [who for who in self.fight.roster if orders_for(self._whose, self.fight, who)]
        offers = (m[2] for m in counts[0].sums if m[0] == "offered" and m[1] in names)
        offered = dict.fromkeys(name for options in offers for name in options)
        self._without_terms = [n for n in self._tactics.labels(self.fight.game) if n in offered]
        with located(option("options")):
            if not offered:
                who, played = listed(names, most=5), counted(counts[0].fights, "fight")
                raise InputError(f"{who} had no choice and no pick in {played}.", _hint())
            added = [name for name in offered if name not in self._without_terms]
            limits.VARIANTS.check(len(self._changes[1:]) + len(added))
        starts, orders = self.workload.starts, self.workload.orders
        own = [[order._replace(what=name) for order in self._whose] for name in added]
        self._changes += [Change(option=name) for name in added]
        self.workload = self.workload._replace(
            starts=[*starts, *[starts[0]] * len(added)],
            own_orders={
                at: Orders(orders.tactics, [*always, *orders.always])
                for at, always in enumerate(own, len(starts))
            },
        )
        yield from super()._totals(fights, jobs)

    def result(self, counts: Sequence[RunCount]) -> Simulation:
        return replace(super().result(counts), options=[order.who for order in self._whose])

    def warnings(self, counts: Sequence[RunCount]) -> Iterator[str]:
        if self._without_terms:
            yield f"An option with no terms gets no run: {listed(self._without_terms, most=5)}."
        yield from super().warnings(counts)


def _hint() -> str:
    return f"There are no options to compare. {option('tactic')} changes what a combatant does."
