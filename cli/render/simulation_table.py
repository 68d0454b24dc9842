"""Fitting a simulation's table to the terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from sandlog.commands.analysis.simulation.results import Simulation
from sandlog.commands.analysis.simulation.table import Cell, Section, table_of
from sandlog.projections.model.presenter import Presenter
from sandlog.projections.state.fight import Fight
from .output import bar_of, say, width, write

_WIDEST_LABEL, _NARROWEST_COLUMN, _WIDEST_COLUMN = 28, 16, 40
_SHARE = len("100.0%*")


def show_simulation(found: Simulation, presenter: Presenter, start: Fight) -> None:
    title, legend, sections, notes, is_curve = table_of(found, presenter, start)
    say(title)
    for lead, text in legend:
        say(text, f"{lead}: ")
    room, columns = width() or 80, max(len(section.columns) for section in sections)
    texts = (text for each in sections for text in (each.title, *dict(each.rows)))
    labels = min(max(map(cell_len, texts)) + 2, _WIDEST_LABEL, room // 2)
    per_table = max(2, (room - labels) // (_WIDEST_COLUMN // 2 if is_curve else _NARROWEST_COLUMN))
    column = min((room - labels) // min(per_table, columns), _WIDEST_COLUMN)
    repeated = [] if is_curve else [0]  # The plain run is beside each of the others.
    step = per_table - len(repeated)
    for first in range(len(repeated), max(len(repeated) + 1, columns), step):
        for section in sections:
            named = is_curve or (section is sections[0] and columns > 1)
            if some := [*repeated, *range(len(section.columns))[first : first + step]]:
                lines = _lines(section, some, named, labels, column)
                write("".join(f"{line.rstrip()}\n" for line in lines))
    for note in notes:
        write("\n")
        say(note)


def _lines(
    section: Section, some: Sequence[int], named: bool, labels: int, column: int
) -> Iterator[str]:
    yield ""
    names = (_fitted(section.columns[at].center(_SHARE), column) for at in some if named)
    yield set_cell_size(section.title, max(labels, cell_len(section.title))) + "".join(names)
    for label, cells in section.rows:
        texts = (_text(cells[at], column).ljust(column) for at in some)
        yield _fitted(label, labels) + "".join(texts)


def _fitted(text: str, room: int) -> str:
    cut = f"{set_cell_size(text, room - 2)}…" if cell_len(text) >= room else text
    return set_cell_size(cut, room)


def _text(cell: Cell, column: int) -> str:
    text = f"{cell.figure:>6}{'*' if cell.marked else ' '}{cell.margin}"
    if cell.bar is None or (cell.margin and column < _WIDEST_COLUMN // 2):
        return text
    if column >= _WIDEST_COLUMN // 2:
        text = text.ljust(_SHARE + len("±10.0 "))
    return text + bar_of(cell.bar * (column - len(text) - 2))
