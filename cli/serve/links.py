"""The links that let people in, and their QR codes."""

import io
from collections.abc import Iterable
from functools import lru_cache

import segno
from rich.text import Text

from sandlog.cli.console import draw
from sandlog.cli.output import say, write
from sandlog.events.base import Data
from sandlog.events.storage.seats import Role, Seat


class Invitation(Data, frozen=True):
    role: Role
    name: str
    combatants: tuple[str, ...]
    link: str
    code: str
    """The QR code, as a `data:` address."""


def invitations(address: str, seats: Iterable[Seat]) -> list[Invitation]:
    return [
        Invitation(seat.role, seat.name, seat.combatants, link := _link(address, seat), _code(link))
        for seat in seats
    ]


def show_links(address: str, seats: Iterable[Seat]) -> None:
    """The referee's own link comes last, so that it is on the screen when the codes scroll by."""
    for seat in sorted(seats, key=lambda seat: ("player", "spectator", "referee").index(seat.role)):
        plays = f" ({', '.join(seat.combatants)})" if seat.combatants != (seat.name,) else ""
        title = f"Seat {seat.name}{plays}" if seat.role == "player" else seat.name.capitalize()
        # A link that is wrapped cannot be clicked or copied.
        write(f"{title}: {_link(address, seat)}\n")
        if seat.role == "player":
            _draw(_link(address, seat))
            say("")


def _link(address: str, seat: Seat) -> str:
    return f"{address}/{seat.token}/"


@lru_cache(maxsize=1024)
def _code(link: str) -> str:
    return str(segno.make_qr(link).svg_data_uri(light="white", omitsize=True))


def _draw(link: str) -> None:
    segno.make_qr(link).terminal(drawing := io.StringIO(), border=2, compact=True)
    rows = drawing.getvalue().splitlines()
    # Left to a light terminal's own colours, the code would be a negative, which few phones read.
    draw(*(Text(row, "bright_white on black") for row in rows), width=len(rows[0]))
