"""Coloured output. Rich does the printing, because old Windows consoles ignore escape codes."""

import os
import shutil

from rich.console import Console, Group, RenderableType
from rich.segment import Segment, SegmentLines

from sandlog.projections.writeup.document import in_order
from .output import writing


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Re-raise, where Rich would exit with status 1."""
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
    """Strip trailing padding and bidirectional override characters from a line."""
    padded = "".join(segment.text for segment in line)
    padding = len(padded) - len(padded.rstrip(" "))
    line = Segment.adjust_line_length(line, Segment.get_line_length(line) - padding)
    return [segment._replace(text=in_order(segment.text)) for segment in line]
