"""A simulation's table as Markdown or BBCode."""

from typing import Literal

from sandlog.projections.writeup.document import (
    Block,
    Caption,
    Heading,
    Paragraph,
    as_bbcode,
    as_markdown,
)
from .table import Cell, Table

PostFormat = Literal["markdown", "bbcode"]
_FULL_BAR = 10


def as_post(table: Table, format_: str) -> str:
    render = as_markdown if format_ == "markdown" else as_bbcode

    def escaped(text: str) -> str:
        return render([Paragraph(text)]).strip()

    opening: list[Block] = [Heading(2, table.title), *(Caption(*each) for each in table.legend)]
    parts = [render(opening)]
    for title, columns, rows in table.sections:
        head = [escaped(text) for text in (title, *columns)]
        body = [[escaped(label), *map(_text, cells)] for label, cells in rows]
        if format_ == "markdown":
            lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body)]
        else:
            bold = [f"[b]{text}[/b]" for text in head]
            lines = [f"[tr][td]{'[/td][td]'.join(row)}[/td][/tr]" for row in (bold, *body)]
            lines = ["[table]", *lines, "[/table]"]
        parts.append("".join(f"{line}\n" for line in lines))
    return "\n".join([*parts, *(render([Paragraph(note)]) for note in table.notes)])


def _text(cell: Cell) -> str:
    bar = "█" * round((cell.bar or 0) * _FULL_BAR) if cell.margin else ""
    return f"{cell.figure.strip()}{'*' if cell.marked else ''} {cell.margin} {bar}".strip()
