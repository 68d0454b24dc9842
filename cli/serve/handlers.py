"""What each route does for a seat, once its request has been read."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from sandlog.cli.serve import schemas
from sandlog.commands.amend.amend import amend_stored
from sandlog.commands.analysis.simulation.simulator import Simulator
from sandlog.commands.assist.completion import suggestions
from sandlog.commands.assist.forms import form_of_entry
from sandlog.commands.audit.verdict import VERDICTS
from sandlog.commands.notation.grammar import verb_of
from sandlog.commands.rules.value_types import word
from sandlog.commands.seats import fight_list, queries, scene, seating, writes
from sandlog.commands.seats.permission import check_referee, line_from, viewer_of
from sandlog.commands.seats.table import Table
from sandlog.commands.services import auditing, simulating
from sandlog.commands.services.transfer import Subject
from sandlog.events import limits
from sandlog.events.errors import InputError
from sandlog.events.storage.seats import Seat

_SIMULATION_SECONDS = 30

# For every seat


def log(table: Table, seat: Seat, asked: schemas.LogQuery) -> object:
    return table.logs.page(table.engine.view(viewer_of(seat)), asked.before)


def why(table: Table, seat: Seat, asked: schemas.SubjectQuery) -> object:
    return queries.why(table, seat, asked.subject)


def moves(table: Table, seat: Seat, asked: schemas.SubjectQuery) -> object:
    return queries.moves(table, seat, asked.subject)


def rules(table: Table, _seat: Seat, _: schemas.NoQuery) -> object:
    return queries.rules(table.engine)


def fights(table: Table, seat: Seat, _: schemas.NoQuery) -> object:
    return fight_list.fights(table.home, seat)


def do(table: Table, seat: Seat, asked: schemas.DoBody) -> object:
    return writes.do(table, seat, asked.line, asked.sent, typed=asked.typed)


def answer(table: Table, seat: Seat, asked: schemas.AnswerBody) -> object:
    return writes.answer(table, seat, asked.question, str(asked.answer), asked.sent)


def done(table: Table, seat: Seat, asked: schemas.DoneBody) -> object:
    writes.mark_done(table := table.home, seat, asked.who, asked.sent, done=asked.done)
    return scene.turn_of(table.engine, table.notes)


def sent(table: Table, seat: Seat, asked: schemas.KeyedBody) -> object:
    return {"stored": bool(table.fight and table.stored.receipt(seat, asked.key))}


def try_line(table: Table, seat: Seat, asked: schemas.LineBody) -> object:
    writes.check_legal(table, seat, asked.line)
    return {}


def odds(table: Table, seat: Seat, asked: schemas.OddsBody) -> object:
    return queries.chances(table, seat, asked.line, asked.house)


# For the referee


def complete(table: Table, seat: Seat, asked: schemas.TypedBody) -> object:
    check_referee(seat, "use the command line")
    return [each._asdict() for each in suggestions(table.engine, asked.typed)]


def games(_table: Table, seat: Seat, _: schemas.NoQuery) -> object:
    check_referee(seat, "open a fight")
    return queries.games()


def forms(table: Table, seat: Seat, _: schemas.NoQuery) -> object:
    check_referee(seat, "see every form")
    return queries.forms(table.engine)


def form(table: Table, seat: Seat, asked: schemas.SubjectQuery) -> object:
    check_referee(seat, "see every form")
    engine = table.engine
    return form_of_entry(engine, engine.replay.history[engine.find(asked.subject)])


def branches(table: Table, seat: Seat, _: schemas.NoQuery) -> object:
    check_referee(seat, "see the branches")
    return queries.branches(table.engine)


def audit(table: Table, seat: Seat, asked: schemas.AuditBody) -> object:
    check_referee(seat, "audit the fight here")
    page = auditing.audit(table.repo, Subject(table.read()), asked.house).value
    edition = page.edition.text if page.edition else None
    return {"text": VERDICTS[page.verdict], "edition": edition, "audit": page}


def amend(table: Table, seat: Seat, asked: schemas.AmendBody) -> object:
    if asked.keep:
        return writes.amend(table, seat, asked.correction, asked.sent, partial=asked.partial)
    check_referee(seat, "correct an entry")
    seen = len(table.engine.links)
    preview = amend_stored(table.repo, asked.correction, keep=False, partial=False)
    return {"seen": seen, "amendment": preview}


def simulate(
    table: Table, seat: Seat, asked: schemas.SimulateBody, is_unwanted: Callable[[], bool]
) -> object:
    """Stop early at a time limit, or when the client has disconnected."""
    check_referee(seat, "simulate the fight")
    orders = asked.tactics, asked.always, asked.variants
    simulator = Simulator(table.read(), asked.at, *orders, asked.seed)
    deadline = time.monotonic() + _SIMULATION_SECONDS
    played, warnings = simulating.simulate(
        simulator, asked.fights, advance=lambda *_: time.monotonic() > deadline or is_unwanted()
    )
    return {"result": played.result, "warnings": warnings}


def prepare(table: Table, seat: Seat, asked: schemas.PrepareBody) -> object:
    check_referee(seat, "open a fight")
    if verb_of(line := line_from(seat, asked.line)) != "fight":
        raise InputError("Only a `fight` line opens a fight.", "Send any other to api/do.")
    return writes.open_fight(table, seat, line, asked.sent, bring=False)


def open_up(table: Table, seat: Seat, asked: schemas.OpenBody) -> object:
    def change(home: Table) -> None:
        if asked.export is not None:
            fight_list.open_log(home, asked.fight, opened=asked.export)
        if (odds := asked.odds) is not None:
            home.note(lambda notes: replace(notes, odds=odds))

    home = _change(table, seat, "open odds or the log to the table", asked, change)
    return {"odds": home.notes.odds, "export": (asked.fight or home.fight) in home.notes.logs}


def bring(table: Table, seat: Seat, asked: schemas.BringBody) -> object:
    def change(home: Table) -> None:
        home.lead_to(home.repo.store.find(str(asked.fight)))

    return {"fight": _change(table, seat, "bring the table to a fight", asked, change).fight}


def seats(table: Table, seat: Seat, asked: schemas.SeatsQuery) -> list[Seat]:
    check_referee(seat, "see the links")
    return table.home.seats if asked.absent else table.home.present()


def withdraw(table: Table, seat: Seat, asked: schemas.WithdrawBody) -> list[Seat]:
    def change(home: Table) -> None:
        home.arrange(lambda seats: seating.withdrawn(seats, asked.seat))

    return _change(table, seat, "withdraw a link", asked, change).present()


def assign(table: Table, seat: Seat, asked: schemas.AssignBody) -> list[Seat]:
    def change(home: Table) -> None:
        limits.check_text(asked.seat)
        limits.DESCRIPTION.check(len(asked.seat))
        name = word("seat").read(asked.seat.strip())
        # A seat may be waiting for someone who is not in this fight.
        seated = {who for each in home.seats for who in each.combatants}
        names = [who if who in seated else home.engine.combatant(who) for who in asked.combatants]
        home.arrange(lambda seats: seating.assigned(seats, name, names))

    return _change(table, seat, "give out combatants", asked, change).present()


def _change(
    table: Table, seat: Seat, deed: str, asked: schemas.KeyedBody, change: Callable[[Table], None]
) -> Table:
    """Change the table itself, whichever fight the referee is looking at."""
    check_referee(seat, deed)
    writes.change_once(table.home, seat, repr(asked), asked.key, lambda: change(table.home))
    return table.home
