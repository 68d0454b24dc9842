"""The fights of the file that a seat may know of, and take away."""

from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.seats import permission
from sandlog.commands.seats.permission import Forbidden
from sandlog.commands.seats.table import Table
from sandlog.events.base import Data
from sandlog.events.storage.seats import Seat, Seats


class Listed(Data, frozen=True):
    id: int
    title: str
    rules: str


def fights(table: Table, seat: Seat) -> list[Listed]:
    """A player knows only those that the table has been at: any other may be a bestiary."""
    visited = (*table.notes.earlier, table.fight)
    return [
        Listed(each.id, each.title, each.rules)
        for each in (table.repo.store.fights() if table.fight else ())
        if seat.role == "referee" or each.id in visited
    ]


def go_to(table: Table, seat: Seat, fight: int) -> None:
    permission.check_referee(seat, "take the table to another fight")
    with table.repo.store.writing() as store:
        table.catch_up()
        table.lead_to(store.find(str(fight)))


def repository_of(table: Table, seat: Seat, fight: int | None, *, whole: bool) -> FightRepository:
    """Open a fight for a download. One that is `whole` has every combatant's numbers."""
    fight = fight or table.fight
    if not fight or fight not in {each.id for each in fights(table, seat)}:
        raise Forbidden("This table has not been at such a fight.", permission.ASK)
    notes = Seats(table.repo.store, fight).notes()
    if whole and not permission.may_download(seat, table.repo.engine_of(fight).standing(), notes):
        raise Forbidden(
            "The log holds every foe's numbers, so it is shut until the fight has ended.",
            "The referee can open it sooner.",
        )
    return FightRepository(table.repo.path, str(fight))
