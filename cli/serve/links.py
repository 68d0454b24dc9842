"""The seats' links and QR codes, for the terminal and the referee's page."""

import io
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from threading import Thread

import segno
from rich.console import Console
from rich.text import Text

from sandlog.cli.render.console import draw
from sandlog.cli.render.output import say, write
from sandlog.events.base import Data
from sandlog.events.storage.seats import Role, Seat


class Invitation(Data, frozen=True):
    role: Role
    name: str
    combatants: tuple[str, ...]
    link: str
    code: str
    """The QR code, as a `data:` URL."""


def invitations(address: str, seats: Iterable[Seat]) -> list[Invitation]:
    return [
        Invitation(seat.role, seat.name, seat.combatants, link := _link(address, seat), _code(link))
        for seat in seats
    ]


class LinkScreen:
    """Shows the links. Players scan codes from this screen, so the referee's is kept apart.

    Enter shows it on the alternate screen, which has no scrollback. Output that cannot switch
    screens, such as a pipe, gets every link and no codes.
    """

    def __init__(
        self, address: str, seats: Callable[[], list[Seat]], has_only_npcs: Callable[[Seat], bool]
    ) -> None:
        self._address, self._seats, self._has_only_npcs = address, seats, has_only_npcs
        self._console = Console()
        self._is_private = False
        can_hide = not (self._console.is_dumb_terminal or self._console.legacy_windows)
        self.switches = can_hide and self._console.is_terminal and _has_keyboard()

    def show(self) -> None:
        roles = ("player", "spectator") if self.switches else ("player", "spectator", "referee")
        for seat in (seat for role in roles for seat in self._seats() if seat.role == role):
            code = self.switches and seat.role == "player"
            if not (code and self._has_only_npcs(seat)):  # Its link shows a foe's numbers.
                self._show(seat, code=code)
        if self.switches:
            say("Referee: press Enter for your own link, when no player is looking.")

    def switch(self) -> None:
        if self._is_private:
            self.close()
            self.show()
            return
        self._is_private = self._console.set_alt_screen(True)
        self._console.clear()
        self._show(next(seat for seat in self._seats() if seat.role == "referee"), code=True)
        say("Show this to nobody. Press Enter to hide it, and show the players' codes.")

    def close(self) -> None:
        if self._is_private:
            self._is_private = False
            with suppress(OSError):  # The terminal may have been closed.
                self._console.clear()  # Some terminals have only one screen.
                self._console.set_alt_screen(False)

    def _show(self, seat: Seat, *, code: bool) -> None:
        plays = f" ({', '.join(seat.combatants)})" if seat.combatants != (seat.name,) else ""
        title = f"Seat {seat.name}{plays}" if seat.role == "player" else seat.name.capitalize()
        # A link that is wrapped cannot be clicked or copied.
        write(f"{title}: {_link(self._address, seat)}\n")
        if code:
            _draw(_link(self._address, seat))
            say("")


def on_enter(respond: Callable[[], object]) -> None:
    """Call a function, on a thread of its own, whenever Enter is pressed."""

    def listen() -> None:
        while True:
            with suppress(OSError, RuntimeError):
                # Python cannot exit while a thread is reading `sys.stdin` itself.
                if os.read(sys.stdin.fileno(), 4096):
                    respond()
            time.sleep(0.2)

    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # Or reading would suspend a background job.
    Thread(target=listen, daemon=True).start()


def _has_keyboard() -> bool:
    with suppress(OSError):
        if sys.stdin.isatty() and sys.stdout.isatty():
            return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return False


def _link(address: str, seat: Seat) -> str:
    return f"{address}/{seat.token}/"


@lru_cache(maxsize=1024)
def _code(link: str) -> str:
    return str(segno.make_qr(link).svg_data_uri(light="white", omitsize=True))


def _draw(link: str) -> None:
    segno.make_qr(link).terminal(drawing := io.StringIO(), border=2, compact=True)
    rows = drawing.getvalue().splitlines()
    # Force the colours: a light theme would invert the code, and few phones can read that.
    draw(*(Text(row, "bright_white on black") for row in rows), width=len(rows[0]))
