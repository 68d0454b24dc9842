"""Each side's chance of winning at points through a recorded fight, and its turning point."""

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

from sandlog.commands.engine.engine import Engine
from sandlog.events.errors import InputError, option
from sandlog.projections.writeup.compose import setting_up
from .jobs import SEED, Workload, totals
from .results import RunCount
from .start import Orders, active_sides, check_can_end, start_at

_MOST_POINTS, _MOST_CLOSER_POINTS = 40, 8
_MOST_FIGHTS, _FEWEST_FIGHTS, _COMBATANTS_PER_POINT = 400, 50, 4_000


class TurningPoint(NamedTuple):
    seq: int
    side: str
    before: float
    after: float


class WinChances(NamedTuple):
    fights: int
    """How many were played from each entry."""
    margin: float
    chances: dict[int, dict[str, float]]
    """Each side's chance after each sampled live entry, in order."""
    turning_point: TurningPoint | None


def estimate_win_chances(engine: Engine, watch: Callable[[int, int], None]) -> WinChances:
    """`watch` is called with the number of fights done, and the total."""
    return _Estimator(engine, watch).estimate()


class _Estimator:
    def __init__(self, engine: Engine, watch: Callable[[int, int], None]) -> None:
        self._engine, self._watch, self._counts = engine, watch, dict[int, RunCount]()
        last = engine.replay.fight
        fights = _COMBATANTS_PER_POINT // max(1, len(last.roster))
        self._fights = min(max(fights, _FEWEST_FIGHTS), _MOST_FIGHTS)
        left = active_sides(engine.game, last)
        self._gainers = left if len(left) == 1 else last.sides

    def estimate(self) -> WinChances:
        line = self._line()
        self._simulate_from(_evenly_spaced(line, _MOST_POINTS))
        turn = self._steepest(line)
        while turn and len(between := line[line.index(turn[0]) : line.index(turn[1]) + 1]) > 2:
            self._simulate_from(_evenly_spaced(between, _MOST_CLOSER_POINTS))
            turn = self._steepest(between)
        chances = {
            seq: {side: count.mean("wins", side) for side in self._engine.replay.at(seq).sides}
            for seq, count in sorted(self._counts.items())
        }
        margin = max(self._counts[seq].margin("wins", s) for seq in chances for s in chances[seq])
        fights = min(count.fights for count in self._counts.values())
        return WinChances(fights, margin, chances, turn and self._turning_point(*turn))

    def _line(self) -> list[int]:
        """Give the live entries from which the fight could be played to an end."""
        replay, line, fault = self._engine.replay, [], None
        for seq in (each.seq for each in replay.history.live(setting_up(replay)[-1].seq - 1)):
            fight = replay.at(seq)
            try:
                check_can_end(self._engine.game, fight)
            except InputError as error:
                fault = error
            else:
                if len(fight.sides) > 1 and not (fight.ended and len(self._gainers) > 1):
                    line.append(seq)
        if not line:
            hint = f"Leave out {option('chances')}."
            raise fault or InputError("The fight never has two sides to give chances for.", hint)
        return line

    def _simulate_from(self, points: Sequence[int]) -> None:
        new = [seq for seq in points if seq not in self._counts]
        starts = [start_at(self._engine, seq) for seq in new]
        workload = Workload(self._engine.game.name, starts, Orders(), SEED)
        with closing(totals(workload, self._fights, None)) as so_far:
            for counts in so_far:
                self._counts.update(zip(new, counts, strict=True))
                self._watch(counts[0].fights, self._fights)

    def _steepest(self, among: Sequence[int]) -> tuple[int, int, str] | None:
        """Find the greatest gain of the winner or, if there is none, of any side."""
        simulated = [seq for seq in among if seq in self._counts]
        steps = ((*step, side) for step in pairwise(simulated) for side in self._gainers)
        return max(steps, key=lambda step: self._gain(*step), default=None)

    def _gain(self, before: int, after: int, side: str) -> float:
        return self._counts[after].mean("wins", side) - self._counts[before].mean("wins", side)

    def _turning_point(self, before: int, after: int, side: str) -> TurningPoint | None:
        """Give the turning point, unless the gain is within the margins of error."""
        counts = self._counts[before], self._counts[after]
        if self._gain(before, after, side) <= sum(each.margin("wins", side) for each in counts):
            return None
        return TurningPoint(after, side, *(each.mean("wins", side) for each in counts))


def _evenly_spaced(line: Sequence[int], most: int) -> Sequence[int]:
    """Take at most `most` evenly spaced entries, including the first and the last."""
    if len(line) <= most:
        return line
    return [line[at * (len(line) - 1) // (most - 1)] for at in range(most)]
