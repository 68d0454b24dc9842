"""A simulation's figures as a table, for the terminal or for a post."""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate
from math import ceil
from statistics import fmean
from string import ascii_uppercase
from typing import NamedTuple

from sandlog.events import limits
from sandlog.projections.model.presenter import Presenter
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.english import listed, percent
from .results import Even, SimulatedRun, Simulation

_MOST_NAMED, _MOST_BANDS = 16, 8


class Cell(NamedTuple):
    figure: str = ""
    marked: bool = False
    margin: str = ""
    bar: float | None = None
    """The length of its bar, from 0 to 1."""


class Section(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: list[tuple[str, Sequence[Cell]]]
    """Each row's label, which may be indented, and its cells."""


class Table(NamedTuple):
    """It holds text, and never markup."""

    title: str
    legend: list[tuple[str, str]]
    sections: list[Section]
    notes: list[str]
    is_curve: bool
    """Whether each run is a row. Otherwise it is a column."""


class _Row(NamedTuple):
    """A table row. `path` is its key in `beyond_chance`. A run without the value has None."""

    label: str
    values: Sequence[float | None] = ()
    path: str = ""
    margins: Sequence[float] = ()
    is_share: bool = True
    full_bar: float = 1


def table_of(found: Simulation, presenter: Presenter, start: Fight) -> Table:
    runs, fights = found.runs, f"{found.fights:,} fight{'' if found.fights == 1 else 's'}"
    title = f"{start.title}: {fights} from #{found.at} ({presenter.when(start).brief})"
    kind = [listed(found.even.kind, most=8)] if found.even else []
    lists = {"Tactics": found.tactics, "Always": found.always, "Options of": found.options}
    legend = [(lead, ", ".join(some)) for lead, some in (lists | {"Kind": kind}).items() if some]
    variants = dict.fromkeys(filter(None, (run.range or run.variant for run in runs)))
    letters = dict(zip(variants, ascii_uppercase, strict=False))
    legend += [(letter, "; ".join(text.splitlines())) for text, letter in letters.items()]
    if found.even:
        runs, notes = sorted(runs, key=lambda run: run.count or 0), [_verdict(found.even, runs)]
    elif any(run.beyond_chance for run in runs):
        notes = ["* differs from the fight as it is by more than chance would explain."]
    else:
        notes = ["No difference is beyond chance. More fights would show a smaller one."]
    names = [_name(run, found, letters) for run in runs]
    gone = {who for who in start.roster if presenter.footing(start, who) != "active"}
    is_curve = bool(found.even or found.options or any(run.range for run in runs))
    rows = [
        *_wins(runs),
        *_first_blows(runs),
        *(_outline(runs) if is_curve else _casualties(runs, gone)),
    ]
    sections: list[Section] = []
    for row in rows if is_curve else [*rows, *_lengths(runs)]:
        if row.values:
            sections[-1].rows.append((row.label, [_cell(row, *each) for each in enumerate(runs)]))
        else:
            sections.append(Section(row.label, names, []))
    sections = [_transposed(section) if is_curve else section for section in sections]
    return Table(title, legend, sections, notes if found.even or runs[1:] else [], is_curve)


def _name(run: SimulatedRun, found: Simulation, letters: dict[str, str]) -> str:
    if run.count:
        return f"{run.count} (as it is)" if run is found.runs[0] else str(run.count)
    if run.range:
        return f"{letters[run.range]}: {run.value}"
    return letters[run.variant] if run.variant else run.option or "as it is"


def _verdict(even: Even, runs: Sequence[SimulatedRun]) -> str:
    if even.count is None:
        return "The search was stopped before it found the count."
    shares = {run.count: percent(run.wins[even.side]) for run in runs}
    nearest = f"With {even.count} of {even.who}'s kind, {even.side} wins {shares[even.count]}"
    beside = [f"with {n}, {shares[n]}" for n in (even.count - 1, even.count + 1) if n in shares]
    swing = "; ".join([nearest, *beside])
    limit = f"The search adds up to {limits.COPIES.most}, and stops if fights do not end."
    return {
        "even": f"{even.count} is nearest to even. {nearest}.",
        "swings": f"No count is even, but {even.count} is nearest. {swing}.",
        "too-many": f"No count is even: one is too many. {nearest}.",
        "too-few": f"No count is even: {even.count} is still too few. {nearest}. {limit}",
    }[even.verdict]


def _cell(row: _Row, at: int, run: SimulatedRun) -> Cell:
    if (value := row.values[at]) is None:
        return Cell()
    marked, margin = row.path in run.beyond_chance, row.margins and f"±{row.margins[at] * 100:.1f}"
    if row.is_share:
        return Cell(percent(value), marked, str(margin or ""), value / row.full_bar)
    return Cell(f"{value:,} " if isinstance(value, int) else f"{value:.1f} ", marked)


def _transposed(section: Section) -> Section:
    labels, rows = zip(*section.rows, strict=True)
    turned = zip((f"  {name}" for name in section.columns), zip(*rows, strict=True), strict=True)
    return Section(section.title, [label.strip() for label in labels], list(turned))


def _outline(runs: Sequence[SimulatedRun]) -> Iterator[_Row]:
    """Yield what a curve shows besides the wins."""
    if not runs[0].count:
        yield _Row("Anyone goes down")
        for side in dict.fromkeys(side for run in runs for side in run.losses):
            yield _Row(side, [run.losses.get(side) for run in runs], f"losses.{side}")
    yield _Row("Length")
    lengths = [run.length.mean for run in runs]
    yield _Row(f"{runs[0].length.unit}s", lengths, "length.mean", is_share=False)
    if runs[0].count:
        yield _Row("fights played", [run.fights for run in runs], is_share=False)


def _wins(runs: Sequence[SimulatedRun]) -> Iterator[_Row]:
    yield _Row("Wins")
    for side in dict.fromkeys(side for run in runs for side in run.wins):
        margins = [run.margins.get(side, 0) for run in runs]
        yield _Row(f"  {side}", [run.wins.get(side) for run in runs], f"wins.{side}", margins)
    if any(draws := [run.draws for run in runs]):
        yield _Row("  nobody (a draw)", draws, "draws")
    if any(unfinished := [run.unfinished for run in runs]):
        yield _Row("  unfinished", unfinished, "unfinished")


def _first_blows(runs: Sequence[SimulatedRun]) -> Iterator[_Row]:
    """Name a side's first striker if it is always the same."""
    sides = {who: run.combatants[who].side for run in runs for who in run.first}
    if sides:
        yield _Row("Strikes first")
    for side in dict.fromkeys(sides.values()):
        own = [who for who in sides if sides[who] == side]
        label = side if own[1:] else f"{side} ({own[0]})"
        shares = [sum(r.first.get(who, 0) for who in own) if r.first else None for r in runs]
        yield _Row(f"  {label}", shares)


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
