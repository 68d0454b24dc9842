"""What each route does for a seat, once its request has been read."""

from collections.abc import Callable

from msgspec.structs import replace

from sandlog.cli.serve import bodies
from sandlog.commands.analysis.simulation.simulator import Simulator
from sandlog.commands.assist.completion import suggestions
from sandlog.commands.assist.forms import form_of_entry
from sandlog.commands.repository.series import predecessor
from sandlog.commands.review.amend import amend_stored
from sandlog.commands.review.audit import audit as audited
from sandlog.commands.review.verdict import VERDICTS
from sandlog.commands.rules.value_types import word
from sandlog.commands.seats import evening, looking, seating, sending, turns
from sandlog.commands.seats.permission import check_may_write, check_plays, check_referee, viewer_of
from sandlog.commands.seats.table import Table
from sandlog.events import limits
from sandlog.events.storage.seats import Seat

# For every seat


def log(table: Table, seat: Seat, asked: bodies.LogQuery) -> object:
    return table.logs.page(table.engine.view(viewer_of(seat)), asked.before)


def why(table: Table, seat: Seat, asked: bodies.SubjectQuery) -> object:
    return looking.why(table, seat, asked.subject)


def moves(table: Table, seat: Seat, asked: bodies.SubjectQuery) -> object:
    return looking.moves(table, seat, asked.subject)


def rules(table: Table, _seat: Seat, _: bodies.NoQuery) -> object:
    return looking.rules(table.engine)


def fights(table: Table, seat: Seat, _: bodies.NoQuery) -> object:
    return evening.fights(table, seat)


def do(table: Table, seat: Seat, asked: bodies.DoBody) -> object:
    return sending.do(table, seat, asked.line, asked.sent, typed=asked.typed)


def answer(table: Table, seat: Seat, asked: bodies.AnswerBody) -> object:
    return sending.answer(table, seat, asked.question, str(asked.answer), asked.sent)


def done(table: Table, seat: Seat, asked: bodies.DoneBody) -> object:
    check_may_write(seat)
    names = list(seat.combatants) if asked.who is None else [table.engine.combatant(asked.who)]
    for who in names:
        check_plays(seat, who)
    table.note(lambda notes: turns.marked(table.engine, notes, names, done=asked.done))
    return turns.turn_of(table.engine, table.notes)


def try_line(table: Table, seat: Seat, asked: bodies.LineBody) -> object:
    sending.check_legal(table, seat, asked.line)
    return {}


def odds(table: Table, seat: Seat, asked: bodies.OddsBody) -> object:
    return looking.chances(table, seat, asked.line, asked.house)


# For the referee


def complete(table: Table, seat: Seat, asked: bodies.TypedBody) -> object:
    check_referee(seat, "use the command line")
    return [each._asdict() for each in suggestions(table.engine, asked.typed)]


def games(_table: Table, seat: Seat, _: bodies.NoQuery) -> object:
    check_referee(seat, "open a fight")
    return looking.games()


def forms(table: Table, seat: Seat, _: bodies.NoQuery) -> object:
    check_referee(seat, "see every form")
    return looking.forms(table.engine)


def form(table: Table, seat: Seat, asked: bodies.SubjectQuery) -> object:
    check_referee(seat, "see every form")
    engine = table.engine
    return form_of_entry(engine, engine.replay.history[engine.find(asked.subject)])


def branches(table: Table, seat: Seat, _: bodies.NoQuery) -> object:
    check_referee(seat, "see the branches")
    return looking.branches(table.engine)


def audit(table: Table, seat: Seat, asked: bodies.AuditBody) -> object:
    check_referee(seat, "audit the fight here")
    engine = table.read()
    page = audited(engine, asked.house, predecessor(table.repo, engine))
    return {"text": VERDICTS[page.verdict], "audit": page}


def amend(table: Table, seat: Seat, asked: bodies.AmendBody) -> object:
    if asked.keep:
        return sending.amend(table, seat, asked.correction, asked.sent, partial=asked.partial)
    check_referee(seat, "correct an entry")
    seen = len(table.engine.links)
    preview = amend_stored(table.repo, asked.correction, keep=False, partial=False)
    return {"seen": seen, "amendment": preview}


def simulate(
    table: Table, seat: Seat, asked: bodies.SimulateBody, is_unwanted: Callable[[], bool]
) -> object:
    check_referee(seat, "simulate the fight")
    orders = asked.tactics, asked.always, asked.variants
    simulator = Simulator(table.read(), asked.at, *orders, asked.seed)
    return looking.simulate(simulator, asked.fights, is_unwanted)


def open_up(table: Table, seat: Seat, asked: bodies.OpenBody) -> object:
    check_referee(seat, "open odds or the log to the table")
    given = {"odds": asked.odds, "export": asked.export}
    table.note(lambda notes: replace(notes, **{k: v for k, v in given.items() if v is not None}))
    return {"odds": table.notes.odds, "export": table.notes.export}


def use(table: Table, seat: Seat, asked: bodies.UseBody) -> object:
    evening.go_to(table, seat, asked.fight)
    return {}


def seats(table: Table, seat: Seat, asked: bodies.SeatsQuery) -> list[Seat]:
    check_referee(seat, "see the links")
    return table.seats if asked.absent else table.present()


def withdraw(table: Table, seat: Seat, asked: bodies.WithdrawBody) -> list[Seat]:
    check_referee(seat, "withdraw a link")
    table.arrange(lambda seats: seating.withdrawn(seats, asked.seat))
    return table.present()


def assign(table: Table, seat: Seat, asked: bodies.AssignBody) -> list[Seat]:
    check_referee(seat, "give out combatants")
    limits.check_text(asked.seat)
    limits.DESCRIPTION.check(len(asked.seat))
    name = word("seat").read(asked.seat.strip())
    combatants = [table.engine.combatant(who) for who in asked.combatants]
    table.arrange(lambda seats: seating.assigned(seats, name, combatants))
    return table.present()
