"""The route handlers. Each gets the table, the caller's seat and the parsed request."""

import re
import time
from collections.abc import Callable
from contextlib import closing
from urllib.parse import quote

from msgspec.structs import replace
from starlette.responses import Response

from sandlog.commands.amend.amend import preview_amendment
from sandlog.commands.assist.completion import suggestions
from sandlog.commands.assist.forms import form_of_entry
from sandlog.commands.notation.grammar import verb_of
from sandlog.commands.notation.source import decoded
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.rules.value_types import one_of, word
from sandlog.commands.seats import fight_list, queries, scene, seating, writes
from sandlog.commands.seats.permission import ASK, check_referee, line_from, viewer_of
from sandlog.commands.seats.table import Table
from sandlog.commands.services import auditing, reporting, simulating, stats, transfer
from sandlog.commands.services.reporting import ReportOptions
from sandlog.commands.services.transfer import LoadedFight
from sandlog.events import limits
from sandlog.events.errors import CheckFailed, InputError, located
from sandlog.events.storage.seats import Seat
from sandlog.projections.state.fight import REFEREE, Viewer
from . import schemas

_SIMULATION_SECONDS = 30
_SUFFIXES = {"text": "txt", "markdown": "md", "bbcode": "bbcode.txt", "discord": "discord.txt"}
_LONGEST_NAME = 60

# For every seat


def log(table: Table, seat: Seat, request: schemas.LogQuery) -> object:
    view = table.engine.view(viewer_of(seat))
    who = request.who and table.engine.known_to(view.viewer, request.who)
    return table.logs.page(view, request.before, who, request.round, folded=request.folded)


def why(table: Table, seat: Seat, request: schemas.MomentQuery) -> object:
    return queries.why(table, seat, request.subject, request.after)


def moves(table: Table, seat: Seat, request: schemas.SubjectQuery) -> object:
    return queries.moves(table, seat, request.subject)


def do(table: Table, seat: Seat, request: schemas.DoBody) -> object:
    return writes.do(table, seat, request.line, request.sent, request.also, typed=request.typed)


def answer(table: Table, seat: Seat, request: schemas.AnswerBody) -> object:
    return writes.answer(table, seat, request.question, str(request.answer), request.sent)


def done(table: Table, seat: Seat, request: schemas.DoneBody) -> object:
    writes.mark_done(table := table.home, seat, request.who, request.sent, done=request.done)
    return scene.turn_of(table.engine, table.notes, viewer_of(seat))


def sent(table: Table, seat: Seat, request: schemas.KeyedBody) -> object:
    return {"stored": bool(table.fight and table.stored.receipt(seat, request.key))}


def try_line(table: Table, seat: Seat, request: schemas.LineBody) -> object:
    writes.check_legal(table, seat, request.line)
    return {}


def odds(table: Table, seat: Seat, request: schemas.OddsBody) -> object:
    return queries.odds_for(table, seat, request.line, request.house)


# Downloads


def contents(table: Table, seat: Seat, request: schemas.WriteUpQuery) -> object:
    """List a fight's rounds, each with the number that `report` takes, and its sides."""
    with closing(fight_list.repository_of(table, seat, request.fight, whole=False)) as repo:
        replay = fight_list.as_seen(table, seat, repo)[0].replay
        told, states = replay.model.presenter, map(replay.at, replay.history.line)
        rounds = {told.when(each).chapter: told.round(each) for each in states}
        numbered = [(title, n and n * told.chapter_length) for title, n in rounds.items()]
        return {"rounds": numbered, "sides": replay.fight.sides if seat.role == "referee" else []}


def export(table: Table, seat: Seat, request: schemas.ExportQuery) -> Response:
    with closing(fight_list.repository_of(table, seat, request.fight, whole=True)) as repo:
        return _attachment(repo, request.format, transfer.export(repo, request.format))


def replay(table: Table, seat: Seat, request: schemas.ReplayQuery) -> Response:
    if request.chances:
        check_referee(seat, "simulate the fight")
    options = ReportOptions("html", chances=request.chances)
    return _write_up(table, seat, request, options, whole=request.whole)


def report(table: Table, seat: Seat, request: schemas.ReportQuery) -> Response:
    if request.series:
        check_referee(seat, "write up a series")
    options = ReportOptions(request.format, request.only, request.round, series=request.series)
    return _write_up(table, seat, request, options, whole=False)


def _write_up(
    table: Table, seat: Seat, request: schemas.WriteUpQuery, options: ReportOptions, *, whole: bool
) -> Response:
    """Write up the `whole` fight, which needs its log opened, or what this seat saw of it."""
    from sandlog.cli.web.page import replay_page  # The server starts sooner without it.

    if request.force:
        check_referee(seat, "write up a forged log")
    with closing(fight_list.repository_of(table, seat, request.fight, whole=whole)) as repo:
        engine, viewer = (repo.read(), REFEREE) if whole else fight_list.as_seen(table, seat, repo)
        if request.side is not None:
            check_referee(seat, "take another's view")
            fight = engine.replay.fight
            side = request.side and one_of(*fight.sides).read(request.side)
            viewer = Viewer(tuple(who for who, each in fight.roster.items() if each.side == side))
        loaded, options = LoadedFight(engine), options._replace(viewer=viewer, force=request.force)
        try:
            text = reporting.report(repo, loaded, options, replay_page).value
        except CheckFailed:
            if seat.role == "referee":
                raise
            # The reason could quote an entry that the seat has not seen.
            raise CheckFailed("This log fails its audit, so it is not written up.", ASK) from None
        return _attachment(repo, options.format, text.encode())


def _attachment(repo: FightRepository, format_: str, content: bytes) -> Response:
    """Send as an attachment, never as HTML: a replay's script could then read the token."""
    title = repo.store.listing(repo.pin()).title
    stem = re.sub(r"\W+", "-", title.lower())[:_LONGEST_NAME].strip("-") or "fight"
    name = quote(f"{stem}.{_SUFFIXES.get(format_, format_)}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(content, headers=headers, media_type="text/plain")


# For the referee


def complete(table: Table, seat: Seat, request: schemas.TypedBody) -> object:
    check_referee(seat, "use the command line")
    return [each._asdict() for each in suggestions(table.engine, request.typed)]


def games(_table: Table, seat: Seat, _: schemas.NoQuery) -> object:
    check_referee(seat, "open a fight")
    return queries.games()


def forms(table: Table, seat: Seat, request: schemas.MomentQuery) -> object:
    check_referee(seat, "see every form")
    seq = request.after and table.engine.replay.history.node(table.engine.find(request.after))
    return queries.forms(table.repo.engine_of(table.repo.pin(), seq) if seq else table.engine)


def form(table: Table, seat: Seat, request: schemas.SubjectQuery) -> object:
    check_referee(seat, "see every form")
    history, seq = table.engine.replay.history, table.engine.find(request.subject)
    return form_of_entry(table.engine, history[history.live_version(seq) or seq])


def branches(table: Table, seat: Seat, _: schemas.NoQuery) -> object:
    check_referee(seat, "see the branches")
    return queries.branches(table.engine)


def audit(table: Table, seat: Seat, request: schemas.AuditBody) -> object:
    check_referee(seat, "audit the fight here")
    result = auditing.audit(table.repo, LoadedFight(table.read()), request.house).value
    remarks = [each.text for each in (result.after, result.edition) if each]
    return {"text": result.text, "remarks": remarks, "audit": result}


def figures(table: Table, seat: Seat, request: schemas.StatsBody) -> object:
    check_referee(seat, "see the figures")
    found = stats.stats(table.repo, series=request.series, all_=request.all, kinds=request.kinds)
    return {"stats": found.value, "warnings": found.warnings}


def amend(table: Table, seat: Seat, request: schemas.AmendBody) -> object:
    if request.keep:
        return writes.amend(table, seat, request.amendment, request.sent, partial=request.partial)
    check_referee(seat, "correct an entry")
    seen = len((engine := table.read()).links)
    preview, fight = preview_amendment(engine, request.amendment), engine.replay.fight
    asked = fight.owed_by(preview.waits_for.who) if preview.waits_for else ()
    owed = [scene.owed_question(engine, fight, each, foretell=True) for each in asked]
    return {"seen": seen, "amendment": preview, "owed": owed}


def simulate(
    table: Table, seat: Seat, request: schemas.SimulateBody, is_cancelled: Callable[[], bool]
) -> object:
    """Stop early at a time limit, or when the client has disconnected."""
    check_referee(seat, "simulate the fight")
    orders = request.tactics, request.always, request.variants
    simulator = simulating.simulator_for(
        table.read(), request.at, *orders, request.seed, request.even, request.options
    )
    deadline = time.monotonic() + _SIMULATION_SECONDS
    return simulating.simulate(
        simulator,
        request.fights,
        advance=lambda *_: time.monotonic() > deadline or is_cancelled(),
        format_=request.format,
    )._asdict()


def prepare(table: Table, seat: Seat, request: schemas.PrepareBody) -> object:
    check_referee(seat, "open a fight")
    if verb_of(line := line_from(seat, request.line)) != "fight":
        raise InputError("Only a `fight` line opens a fight.", "Send any other to api/do.")
    return writes.open_fight(table, seat, line, request.sent, bring=False)


def bestiary(table: Table, seat: Seat, request: schemas.BestiaryBody) -> object:
    check_referee(seat, "import a bestiary")
    rules = table.engine.game.name
    with located(request.name):
        source = decoded(request.name, request.data)
    return transfer.store_bestiary(table.home.repo, source, rules)


def open_up(table: Table, seat: Seat, request: schemas.OpenBody) -> object:
    def change(home: Table) -> None:
        if request.export is not None:
            fight_list.open_log(home, request.fight, opened=request.export)
        if (odds := request.odds) is not None:
            home.update_notes(lambda notes: replace(notes, odds=odds))

    home = _change_table(table, seat, "open odds or the log to the table", request, change)
    return {"odds": home.notes.odds, "export": (request.fight or home.fight) in home.notes.logs}


def bring(table: Table, seat: Seat, request: schemas.BringBody) -> object:
    def change(home: Table) -> None:
        home.move_links_to(home.repo.store.find(str(request.fight)))

    home = _change_table(table, seat, "bring the table to a fight", request, change)
    return {"fight": home.fight}


def seats(table: Table, seat: Seat, request: schemas.SeatsQuery) -> list[Seat]:
    check_referee(seat, "see the links")
    return table.home.seats if request.absent else table.home.present()


def withdraw(table: Table, seat: Seat, request: schemas.WithdrawBody) -> list[Seat]:
    def change(home: Table) -> None:
        home.update_seats(lambda seats: seating.withdrawn(seats, request.seat))

    return _change_table(table, seat, "withdraw a link", request, change).present()


def assign(table: Table, seat: Seat, request: schemas.AssignBody) -> list[Seat]:
    def change(home: Table) -> None:
        limits.check_text(request.seat)
        limits.DESCRIPTION.check(len(request.seat))
        name = word("seat").read(request.seat.strip())
        # A seat may hold a combatant who is not in this fight.
        seated = {who for each in home.seats for who in each.combatants}
        names = [who if who in seated else home.engine.combatant(who) for who in request.combatants]
        home.update_seats(lambda seats: seating.assigned(seats, name, names))

    return _change_table(table, seat, "give out combatants", request, change).present()


def _change_table(
    table: Table, seat: Seat, action: str, body: schemas.KeyedBody, change: Callable[[Table], None]
) -> Table:
    """Apply a referee's change to the served table, even while previewing another fight."""
    check_referee(seat, action)
    writes.change_once(table.home, seat, repr(body), body.key, lambda: change(table.home))
    return table.home
