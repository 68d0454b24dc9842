"""`simulate --even`: searching for the number of one kind that makes a fight nearest to even."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import sqrt

from msgspec.structs import replace

from sandlog.events import limits
from sandlog.projections.text.english import percent
from .jobs import CHECKPOINTS, totals
from .kind import Kind
from .results import UNFINISHED, Even, RunCount, Simulation, Verdict, run_of
from .simulator import Simulator
from .start import Order, Orders

_EVEN_WITHIN = 0.1
_SETTLING_DEVIATIONS = 3
"""More than a margin's two, because a run is tested at every checkpoint."""


class EvenSearch(Simulator):
    """It doubles the count until that is too many, and then bisects."""

    def prepare(self, word: str) -> None:
        self._kind = Kind(self.engine, self.at, start := self.workload.starts[0], word)
        self._plain = len(self._kind.members)
        room = limits.COMBATANTS.most - len(start.fight.roster)
        self._most = self._plain + min(limits.COPIES.most, room)
        self._starts = {self._plain: start}
        self._counts: dict[int, RunCount] = {}
        self._complete: set[int] = set()
        self._answer: tuple[int | None, Verdict] = None, "stopped"

    def _totals(self, fights: int, jobs: int | None) -> Generator[list[RunCount]]:
        yield from self._run(self._plain, fights, jobs, in_full=True)
        while True:
            high = min((n for n in self._counts if self._share(n) >= 0.5), default=self._most + 1)
            low = max((n for n in self._counts if n < high), default=0)
            if high - low > 1:
                number = min(2 * low, self._most) if high > self._most else (low + high) // 2
                yield from self._run(number, fights, jobs, in_full=False)
                continue
            near = (n for n in sorted(self._counts) if n in (low, high) or self._is_even(n))
            best = min(near, key=lambda n: abs(self._share(n) - 0.5))
            verdict: Verdict = "too-few" if high > self._most else "swings" if low else "too-many"
            verdict = "even" if self._is_even(best) else verdict
            around = {best - 1, best, best + 1} - {0, self._most + 1} - self._complete
            if not around or verdict == "too-few":  # Full runs of a crowd would add only time.
                self._answer = best, verdict
                return
            yield from self._run(min(around), fights, jobs, in_full=True)

    def _run(
        self, number: int, fights: int, jobs: int | None, *, in_full: bool
    ) -> Generator[list[RunCount]]:
        """Play on with one count. The run in play is the last of those that are yielded."""
        if number not in self._starts:
            self._starts[number] = self._kind.start_with(number)
        start = self._starts[number]
        copies = [who for who in start.fight.roster if who not in self.fight.roster]
        orders = Orders(*(self._with_copies(some, copies) for some in self.workload.orders))
        workload = self.workload._replace(starts=[start], orders=orders)
        so_far = [self._counts[number]] if number in self._counts else []
        with closing(totals(workload, fights, jobs, so_far)) as counts:
            for (count,) in counts:
                self._counts[number] = count
                yield [*(each for n, each in self._counts.items() if n != number), count]
                won, lost = self._score(number)
                is_settled = abs(won - lost) > _SETTLING_DEVIATIONS * sqrt(won + lost)
                if is_settled and not in_full and count.fights in CHECKPOINTS:
                    return
        self._complete.add(number)
        if self._counts[number].is_stalemate:  # Larger crowds would be slower still.
            self._most = min(self._most, max(self._counts))

    def _with_copies(self, orders: Sequence[Order], copies: Sequence[str]) -> list[Order]:
        models = [each for each in orders if each.who == self._kind.who and not each.is_side]
        return [*orders, *(order._replace(who=who) for order in models for who in copies)]

    def _score(self, number: int) -> tuple[int, int]:
        """Give the wins of the kind's side, and those of its strongest rival."""
        wins = {side: self._counts[number].sums["wins", side] for side in self.fight.sides}
        return wins.pop(self._kind.side), max(wins.values())

    def _share(self, number: int) -> float:
        won, lost = self._score(number)
        return won / (won + lost or 1)

    def _is_even(self, number: int) -> bool:
        return abs(self._share(number) - 0.5) <= _EVEN_WITHIN

    def result(self, counts: Sequence[RunCount]) -> Simulation:
        kind, (best, verdict) = self._kind, self._answer
        runs = []
        for number in sorted(self._counts, key=lambda n: (n != self._plain, n)):
            fight, absent = self._starts[number].fight, kind.left_out(number)
            roster = {who: each for who, each in fight.roster.items() if who not in absent}
            run = run_of(self._tactics, replace(fight, roster=roster), self._counts[number])
            runs.append(replace(run, count=number))
        even = Even(kind.who, kind.side, kind.members, best, verdict)
        return replace(self._simulation(runs), even=even)

    def warnings(self, counts: Sequence[RunCount]) -> Iterator[str]:
        if self._kind.is_altered and max(self._counts) > self._plain:
            yield f"Copies are as {self._kind.who} joined, without what a later `set` changed."
        if (best := self._answer[0]) and (share := self._counts[best].mean(*UNFINISHED)) > 0.1:
            yield f"With {best}, {percent(share)} of fights are unfinished, and count for no side."
        yield from super().warnings(counts)
