"""Coloured output. Rich prints it itself, for an old Windows console obeys no escape codes."""

import os
import shutil

from rich.console import Console, Group, RenderableType
from rich.segment import Segment, SegmentLines

from sandlog.cli.render.output import writing
from sandlog.projections.writeup.document import in_order


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would end the program, with status 1."""
        raise


def draw(*parts: RenderableType, width: int | None = None) -> None:
    """Print each part on lines of its own, fitted to the terminal unless a width is given."""
    console = _Console(
        # In a pipe this is $COLUMNS or 80; Rich would take the width of another stream's terminal.
        width=width or shutil.get_terminal_size().columns,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
    )
    lines = console.render_lines(Group(*parts), pad=False)
    with writing():
        console.print(SegmentLines(map(_tidied, lines), new_lines=True))


def _tidied(line: list[Segment]) -> list[Segment]:
    """Drop a table's padding from the end of a line, and any override of direction."""
    padded = "".join(segment.text for segment in line)
    padding = len(padded) - len(padded.rstrip(" "))
    line = Segment.adjust_line_length(line, Segment.get_line_length(line) - padding)
    return [segment._replace(text=in_order(segment.text)) for segment in line]
