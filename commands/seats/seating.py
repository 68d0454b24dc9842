"""Assigning combatants and links to seats. Each function returns the whole new list."""

from collections.abc import Iterable, Sequence
from itertools import count

from sandlog.events.entry import REFEREE_NAME
from sandlog.events.errors import InputError
from sandlog.events.storage.seats import Seat
from sandlog.projections.text.spelling import folded, match, suggestion

SPECTATORS = "spectators"


def with_missing_seats(seats: Sequence[Seat], roster: Iterable[str]) -> list[Seat]:
    """Add the referee's link, the spectators', and a seat for each combatant who has none."""
    seats = list(seats) or [Seat.new("referee", REFEREE_NAME), Seat.new("spectator", SPECTATORS)]
    seated = {who for seat in seats for who in seat.combatants}
    for who in roster:
        if who not in seated:
            seats.append(Seat.new("player", _free_name(who, seats), [who]))
    return seats


def assigned(seats: Sequence[Seat], name: str, combatants: Sequence[str]) -> list[Seat]:
    """Assign exactly these combatants to a seat, which keeps its link. Drop any emptied seat."""
    own = next((seat for seat in seats if folded(seat.name) == folded(name)), None)
    if own and own.role != "player":
        raise InputError(f"A seat cannot be called {name}.", "Give it a player's name.")
    if own is None:
        seats = [*seats, own := Seat.new("player", name)]

    def keeps(seat: Seat) -> tuple[str, ...]:
        others = (who for who in seat.combatants if who not in combatants)
        return tuple(dict.fromkeys(combatants if seat is own else others))

    changed = (seat._replace(combatants=keeps(seat)) for seat in seats)
    return [seat for seat in changed if seat.combatants or seat.role != "player"]


def withdrawn(seats: Sequence[Seat], name: str) -> list[Seat]:
    """Replace a seat's link, so that the old one stops working."""
    names = [seat.name for seat in seats]
    if not (found := match(name, names)):
        raise InputError(f"There is no seat {name}.", suggestion(name, names, "seats"))
    return [Seat.new(s.role, s.name, s.combatants) if s.name == found else s for s in seats]


def _free_name(who: str, seats: Sequence[Seat]) -> str:
    taken = {folded(seat.name) for seat in seats}
    names = (who if number == 1 else f"{who}-{number}" for number in count(1))
    return next(name for name in names if folded(name) not in taken)
