"""Which fights a seat may list and download."""

from collections import Counter
from itertools import takewhile

from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.commands.repository.fights import FightRepository
from sandlog.events.base import Data
from sandlog.events.errors import InputError
from sandlog.events.storage.seats import Seat, Seats, Visit
from sandlog.projections.state.fight import Viewer
from .permission import ASK, Forbidden, viewer_of
from .table import Table


class FightSummary(Data, frozen=True):
    id: int
    title: str
    label: str
    """Its title, numbered if an earlier fight that this seat may list has that too."""
    rules: str
    own_links: bool
    """Whether it has links of its own, which would stop working if the table moved there."""


def fights(table: Table, seat: Seat) -> list[FightSummary]:
    """List the fights. A player sees only those that were served: others may hold secrets."""
    table, referees = table.home, seat.role == "referee"
    visited, store = (*table.notes.earlier, table.fight), table.repo.store
    found, namesakes = dict[str, FightSummary](), Counter[str]()
    for n, title, rules, _ in store.fights() if table.fight else ():
        if referees or n in visited:
            label = title
            while label in found:
                namesakes[title] += 1
                label = f"{title} ({namesakes[title] + 1})"
            has_links = referees and n != table.fight and bool(Seats(store, n).all())
            found[label] = FightSummary(n, title, label, rules, has_links)
    return list(found.values())


def open_log(table: Table, fight: int | None, *, opened: bool) -> None:
    """Allow or forbid players to download the log of this fight, or of one served earlier."""
    fight = table.fight if fight is None else fight
    if fight is None or fight not in (*table.notes.earlier, table.fight):
        raise InputError("The table has not been at such a fight.", "Bring the table there first.")
    logs = {*table.notes.logs, fight} if opened else {*table.notes.logs} - {fight}
    table.update_notes(lambda notes: replace(notes, logs=tuple(sorted(logs))))


def repository_of(table: Table, seat: Seat, fight: int | None, *, whole: bool) -> FightRepository:
    """Open a fight for a download. A `whole` download includes every combatant's numbers."""
    fight, table = fight or table.fight, table.home
    if not fight or fight not in {each.id for each in fights(table, seat)}:
        raise Forbidden("This table has not been at such a fight.", ASK)
    if whole and seat.role != "referee" and fight not in table.notes.logs:
        raise Forbidden(
            "The log holds every foe's numbers, so it is shut until the referee opens it.",
            "The write-up and the replay of what you saw are open.",
        )
    return FightRepository(table.repo.path, str(fight))


def as_seen(table: Table, seat: Seat, repo: FightRepository) -> tuple[Engine, Viewer]:
    """Give a fight up to where the table left it, and the seat's viewer at that time."""
    engine, fight = repo.read(), repo.pin()
    if seat.role == "referee" or fight == table.fight:
        return engine, viewer_of(seat)
    visit = table.notes.visits.get(fight, Visit({seat.name: seat.combatants}))
    if visit.entries and fight not in table.notes.logs:
        # Later entries may be secret preparation. Include only undos and retractions.
        later = engine.replay.history.entries[visit.entries :]
        taking_back = list(takewhile(lambda entry: entry.verb in ("retract", "undo"), later))
        whole, engine = engine, Engine(engine.game)
        engine.secrets = whole.secrets
        for link in whole.links[: visit.entries + len(taking_back)]:
            engine.take(link)
    return engine, Viewer(visit.played.get(seat.name, ()))
