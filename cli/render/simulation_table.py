"""A simulation's figures as one table, with a column for each run."""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate
from math import ceil
from statistics import fmean
from string import ascii_uppercase
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from sandlog.commands.analysis.simulation.results import SimulatedRun, Simulation
from sandlog.projections.model.presenter import Presenter
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.english import percent
from .output import bar_of, say, width, write

_MOST_NAMED, _MOST_BANDS = 16, 8
_WIDEST_LABEL, _NARROWEST_COLUMN, _WIDEST_COLUMN = 28, 16, 40
_SHARE = len("100.0%*")


class _Row(NamedTuple):
    """A table row. `path` is its key in `beyond_chance`. A run without the value has None."""

    label: str
    values: Sequence[float | None] = ()
    path: str = ""
    margins: Sequence[float] = ()
    is_share: bool = True
    full_bar: float = 1


def show_simulation(found: Simulation, presenter: Presenter, start: Fight) -> None:
    runs, fights = found.runs, f"{found.fights:,} fight{'' if found.fights == 1 else 's'}"
    say(f"{start.title}: {fights} from #{found.at} ({presenter.when(start).brief})")
    for option, orders in (("Tactics", found.tactics), ("Always", found.always)):
        if orders:
            say(", ".join(orders), f"{option}: ")
    for letter, run in zip(ascii_uppercase, runs[1:], strict=False):
        say("; ".join((run.variant or "").splitlines()), f"{letter}: ")
    gone = {who for who in start.roster if presenter.footing(start, who) != "active"}
    rows = [*_wins(runs), *_casualties(runs, gone), *_lengths(runs)]
    room = width() or 80
    labels = min(max(cell_len(row.label) for row in rows) + 2, _WIDEST_LABEL, room // 2)
    per_table = max(2, (room - labels) // _NARROWEST_COLUMN)
    column = min((room - labels) // min(per_table, len(runs)), _WIDEST_COLUMN)
    for first in range(1, max(2, len(runs)), per_table - 1):
        some = [0, *range(len(runs))[first : first + per_table - 1]]
        write("".join(f"{line.rstrip()}\n" for line in _lines(rows, runs, some, labels, column)))
    if runs[1:]:
        write("\n")
    if any(run.beyond_chance for run in runs):
        say("* differs from the fight as it is by more than chance would explain.")
    elif runs[1:]:
        say("No difference is beyond chance. More fights would show a smaller one: --fights N")


def _lines(
    rows: Sequence[_Row],
    runs: Sequence[SimulatedRun],
    some: Sequence[int],
    labels: int,
    column: int,
) -> Iterator[str]:
    for row in rows:
        if row.values:
            cells = [_cell(row, at, row.path in runs[at].beyond_chance, column) for at in some]
        else:
            yield ""
            named = row is rows[0] and len(runs) > 1
            cells = [["as it is", *ascii_uppercase][at].center(_SHARE) for at in some if named]
        label = row.label
        if row.values and cell_len(label) >= labels:
            label = f"{set_cell_size(label, labels - 2)}…"
        yield label + " " * (labels - cell_len(label)) + "".join(c.ljust(column) for c in cells)


def _cell(row: _Row, at: int, marked: bool, column: int) -> str:
    if (value := row.values[at]) is None:
        return ""
    cell = f"{percent(value) if row.is_share else f'{value:.1f} ':>6}{'*' if marked else ' '}"
    if row.margins:
        cell += f"±{row.margins[at] * 100:<5.1f}"
    if not row.is_share or (row.margins and column < _WIDEST_COLUMN // 2):
        return cell
    if column >= _WIDEST_COLUMN // 2:
        cell = cell.ljust(_SHARE + len("±10.0 "))
    return cell + bar_of(value / row.full_bar * (column - len(cell) - 2))


def _wins(runs: Sequence[SimulatedRun]) -> Iterator[_Row]:
    yield _Row("Wins")
    for side in dict.fromkeys(side for run in runs for side in run.wins):
        margins = [run.margins.get(side, 0) for run in runs]
        yield _Row(f"  {side}", [run.wins.get(side) for run in runs], f"wins.{side}", margins)
    if any(draws := [run.draws for run in runs]):
        yield _Row("  nobody (a draw)", draws, "draws")
    if any(unfinished := [run.unfinished for run in runs]):
        yield _Row("  unfinished", unfinished, "unfinished")


def _casualties(runs: Sequence[SimulatedRun], gone: Container[str]) -> Iterator[_Row]:
    """Yield the rows for going down, dying and fleeing. `gone` were not active at the start."""
    sides = {who: each.side for run in runs for who, each in run.combatants.items()}

    def rows(figure: str) -> dict[str, _Row]:
        shares = {w: [getattr(run.combatants.get(w), figure, None) for run in runs] for w in sides}
        already = {w: " (already)" if w in gone and shares[w][0] == 1 else "" for w in sides}
        return {w: _Row(f"  {w}{already[w]}", shares[w], f"combatants.{w}.{figure}") for w in sides}

    down, dead, fled = rows("down"), rows("dead"), rows("fled")
    yield _Row("Goes down")
    for side in dict.fromkeys(sides.values()):
        members = [row for who, row in down.items() if sides[who] == side]
        if len(members) > 1:
            yield _Row(f"  any of {side}", [run.losses.get(side) for run in runs], f"losses.{side}")
            members = [row._replace(label=f"  {row.label}") for row in members]
        yield from _likeliest(members)
    # Skip anyone whose chance of dying equals their chance of going down.
    dying = [row for who, row in dead.items() if any(row.values) and row.values != down[who].values]
    for title, some in (("Dies", dying), ("Flees", [r for r in fled.values() if any(r.values)])):
        if some:
            yield _Row(title)
            yield from _likeliest(some)


def _likeliest(rows: Sequence[_Row]) -> Iterator[_Row]:
    if len(rows) <= _MOST_NAMED:
        yield from rows
        return
    ranked = sorted(rows, key=lambda row: -max(value or 0 for value in row.values))
    yield from ranked[: _MOST_NAMED // 2]
    rest = ranked[_MOST_NAMED // 2 :]
    shares = (
        [v for v in run if v is not None] for run in zip(*(r.values for r in rest), strict=True)
    )
    yield _Row(
        f"    each of {len(rest)} others", [fmean(each) if each else None for each in shares]
    )


def _lengths(runs: Sequence[SimulatedRun]) -> Iterator[_Row]:
    """Yield a histogram of fight lengths. The last bin also holds the rare long fights."""
    yield _Row(f"Length in {runs[0].length.unit}s")
    yield _Row("  on average", [run.length.mean for run in runs], "length.mean", is_share=False)
    shares = [run.length.shares for run in runs]
    least, most = min(map(min, shares)), max(map(max, shares))
    size = ceil((max(map(_percentile_95, shares)) - least + 1) / _MOST_BANDS)
    starts = range(least, most + 1, size)[:_MOST_BANDS]
    bands = {}
    for low in starts:
        high = max(most, low + size - 1) if low == starts[-1] else low + size - 1
        label = f"{low}+" if high >= low + size else f"{low}–{high}" if size > 1 else str(low)
        bands[label] = [sum(s for n, s in each.items() if low <= n <= high) for each in shares]
    tallest = max(map(max, bands.values()))
    yield from (_Row(f"  {label}", values, full_bar=tallest) for label, values in bands.items())


def _percentile_95(shares: dict[int, float]) -> int:
    return next(
        n for n, sum_ in zip(shares, accumulate(shares.values()), strict=True) if sum_ > 0.95
    )
