"""Each side's chance of winning at points through a recorded fight, and its turning point."""

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from sandlog.commands.engine.engine import Engine
from sandlog.events.errors import InputError, option
from sandlog.projections.writeup.compose import setting_up
from .jobs import SEED, Workload, totals
from .results import UNFINISHED, RunCount, margin_of
from .start import Orders, active_sides, check_can_end, start_at, tactics_of

_FEWEST_POINTS, _MOST_FALLS, _MOST_CLOSER_POINTS = 12, 60, 20
_MOST_FIGHTS, _FEWEST_FIGHTS, _COMBATANTS_PER_POINT = 320, 50, 4_000
_STAGES = 8


class TurningPoint(NamedTuple):
    seq: int
    side: str
    before: float
    after: float
    since: int
    """The entry at which `before` was measured."""


class WinChances(NamedTuple):
    fights: int
    """The most that were played from an entry. A sure thing takes fewer for the same margin."""
    margin: float
    chances: dict[int, dict[str, float]]
    """Each side's chance after each sampled live entry, in order. A stalemate's map is empty."""
    turning_point: TurningPoint | None


def estimate_win_chances(engine: Engine, watch: Callable[[int, int], None]) -> WinChances:
    """`watch` is called with the number of fights done, and the total."""
    return _Estimator(engine, watch).estimate()


class _Estimator:
    def __init__(self, engine: Engine, watch: Callable[[int, int], None]) -> None:
        self._engine, self._watch, self._counts = engine, watch, dict[int, RunCount]()
        last, self._tactics = engine.replay.fight, tactics_of(engine.game)
        fights = _COMBATANTS_PER_POINT // max(1, len(last.roster))
        self._fights = min(max(fights, _FEWEST_FIGHTS), _MOST_FIGHTS)
        left = active_sides(engine.game, last)
        self._gainers = left if len(left) == 1 else last.sides

    def estimate(self) -> WinChances:
        line = self._line()
        self._simulate_from(self._points(line))
        if not any(map(self._tends_to_end, self._counts)):
            longest = f"{self._tactics.longest} {self._tactics.unit}s"
            message = (
                f"This fight cannot end: most of its simulations are undecided after {longest}."
            )
            raise InputError(message, f"Leave out {option('chances')}.")
        for _ in range(_MOST_CLOSER_POINTS):
            if not (step := self._steepest()):
                break
            between = line[line.index(step[0]) + 1 : line.index(step[1])]
            if not (unknown := [seq for seq in between if seq not in self._counts]):
                break
            self._simulate_from([unknown[len(unknown) // 2]])
        chances = {
            seq: {side: count.mean("wins", side) for side in self._sides(seq)}
            for seq, count in sorted(self._counts.items())
        }
        fights = max(count.fights for count in self._counts.values())
        turn = None
        if step := self._steepest():
            before, after, side = step
            was, now = chances[before].get(side, 0), chances[after][side]
            turn = TurningPoint(after, side, was, now, before)
        return WinChances(fights, max(map(self._margin, chances)), chances, turn)

    def _tends_to_end(self, seq: int) -> bool:
        return self._counts[seq].mean(*UNFINISHED) < 0.5

    def _sides(self, seq: int) -> list[str]:
        return self._engine.replay.at(seq).sides if self._tends_to_end(seq) else []

    def _margin(self, seq: int) -> float:
        return max((self._counts[seq].margin("wins", s) for s in self._sides(seq)), default=0)

    def _points(self, line: Sequence[int]) -> list[int]:
        """Take each entry in which someone falls, and some more if those are few."""
        is_active, at = self._engine.game.model.presenter.is_active, self._engine.replay.at
        active = ({who for who in fight.roster if is_active(fight, who)} for fight in map(at, line))
        falls = [
            seq for seq, (was, now) in zip(line[1:], pairwise(active), strict=True) if was - now
        ]
        others = _evenly_spaced(line, max(2, _FEWEST_POINTS - len(falls)))
        return sorted({*_evenly_spaced(falls, _MOST_FALLS), *others})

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
        """Play from each point until its margin is as narrow as a full run's of an even fight."""
        starts = {seq: start_at(self._engine, seq) for seq in points}
        widest = margin_of(0.5, self._fights)
        for fights in (self._fights * stage // _STAGES for stage in range(2, _STAGES + 1)):
            workload = Workload(self._engine.game.name, list(starts.values()), Orders(), SEED)
            earlier = [self._counts[seq] for seq in starts if seq in self._counts]
            with closing(totals(workload, fights, None, earlier)) as so_far:
                for counts in so_far:
                    self._counts.update(zip(starts, counts, strict=True))
                    self._watch(counts[0].fights, self._fights)
            starts = {seq: start for seq, start in starts.items() if self._margin(seq) > widest}
            if not starts:
                return

    def _steepest(self) -> tuple[int, int, str] | None:
        """Find the winner's greatest gain, or else any side's, that the margins do not explain."""
        points = filter(self._tends_to_end, sorted(self._counts))
        gains = {}
        for before, after in pairwise(points):
            was, now = self._counts[before], self._counts[after]
            for side in self._gainers:
                gain = now.mean("wins", side) - was.mean("wins", side)
                if gain > hypot(was.margin("wins", side), now.margin("wins", side)):
                    gains[before, after, side] = gain
        return max(gains, key=gains.__getitem__, default=None)


def _evenly_spaced(line: Sequence[int], most: int) -> Sequence[int]:
    """Take at most `most` evenly spaced entries, including the first and the last."""
    if len(line) <= most:
        return line
    return [line[at * (len(line) - 1) // (most - 1)] for at in range(most)]
