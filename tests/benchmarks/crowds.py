"""Many combatants, and large dice: whether cost grows no faster than the job. In CPU time."""

import time
from contextlib import closing, suppress
from functools import partial

import msgspec

from benchmarks.harness import heading, interleaved, milliseconds, ratio, row
from sandlog import InputError
from sandlog.cli.web.page import replay_page
from sandlog.commands.analysis.explain import explain
from sandlog.commands.analysis.odds import odds
from sandlog.commands.assist.completion import suggestions
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.seats.table import Table
from sandlog.commands.services import transfer
from support import play
from support.crowds import crowd

SIZES = 10, 50, 100, 500
DICE = "1d6-1d6", "30d20", "100d100", "200d1000"


def crowds(folder, plan):
    times = [f"{size}" for size in SIZES if size != 50]
    growth = "100 against 10", "500 against 50", "Its size, 500 against 50"
    heading("Ten times the combatants", "Work", "Game", *times, *growth)
    for game in plan.games:
        for size in SIZES:
            with closing(FightRepository(folder / f"{game}-{size}.db")) as repo:
                transfer.store(repo, SourceFile("crowd", crowd(game, size)))
    for name, work in (
        ("completion", _completion),
        ("a player's scene", _scene),
        ("replay", _page),
    ):
        for game in plan.games:
            made = {}
            cases = {n: partial(_run, work, folder / f"{game}-{n}.db", made, n) for n in SIZES}
            taken = interleaved(cases, plan.rounds)
            cells = (milliseconds(taken[size]) for size in SIZES if size != 50)
            ratios = ratio(taken, 100, 10), ratio(taken, 500, 50), f"{made[500] / made[50]:.0f}×"
            row(name, game, *cells, *ratios)


def dice(_folder, plan):
    heading("Large dice", "`check=`", "`odds` of an attack", "`why` of a try")
    for check in DICE:
        table = play(f"""
            fight Dice rules=virtual-illusions check={check} seed=s
            join A,B side=a dodge=1
            try B door difficulty=1
        """)
        works = {
            "odds": partial(odds, table.engine, "attack A B"),
            "why": lambda engine=table.engine: explain(engine, "3").chance,
        }
        answered = set()
        cases = {name: partial(_answer, work, answered, name) for name, work in works.items()}
        taken = interleaved(cases, plan.rounds)
        refusals = {"odds": ", refused", "why": ", with no chance"}
        row(
            f"`{check}`",
            *(milliseconds(taken[n]) + ("" if n in answered else refusals[n]) for n in works),
        )


def _answer(work, answered, name):
    start = time.process_time()
    with suppress(InputError):
        if work():
            answered.add(name)
    return time.process_time() - start


def _run(work, path, made, size):
    """Each run opens the file afresh, so that it finds nothing left from the one before."""
    with closing(FightRepository(path)) as repo:
        job = work(repo)
        start = time.process_time()
        made[size] = len(job())
        return time.process_time() - start


def _completion(repo):
    engine = repo.head()
    lines = "", "attack ", "attack A0 "
    return lambda: msgspec.json.encode([suggestions(engine, line) for line in lines])


def _scene(repo):
    table = Table(repo)
    table.refresh()
    seat = next(seat for seat in table.seats if seat.name == "A0")
    return lambda: msgspec.json.encode(table.scene(seat))


def _page(repo):
    return partial(replay_page, repo.read())
