"""Eight processes at one file."""

import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Barrier

import pytest
from faults.forked import Forked, nursery
from faults.logs import OPENING, contents

from support.counts import times

WRITERS = 8


@pytest.fixture(scope="module")
def parents():
    with ExitStack() as stack:
        yield [stack.enter_context(nursery()) for _ in range(WRITERS)]


def together(folder, parents, turns, arguments_of):
    """Have every writer start each turn's command at the same moment, and give all the results."""
    line_up = Barrier(WRITERS, timeout=600)

    def write(writer):
        sandlog, results = Forked(folder, parents[writer]), []
        for turn in range(turns):
            line_up.wait()
            results.append(sandlog.run(*arguments_of(writer, turn)))
        return results

    with ThreadPoolExecutor(WRITERS) as pool:
        return [done for results in pool.map(write, range(WRITERS)) for done in results]


def contested(writer, turn):
    """Of each round's eight attacks by one fighter, and of eight joins, only one can be legal."""
    lines = [
        f'note "Writer {writer} in turn {turn}"',
        f"attack Ana Bo label=w{writer}t{turn}",
        f'join Prize{turn} like=Bo name="Won by {writer}"',
        "next round" if writer == turn % WRITERS else f'set Bo hp={99 + writer} ruling="{turn}"',
    ]
    return "do", lines[turn % len(lines)]


def test_eight_writers_lose_nothing_double_nothing_and_meet_the_true_head(forked, parents):
    forked.script(OPENING)
    laps = times(2, 125)
    results = together(forked.folder, parents, 4 * laps, contested)
    log = forked.json("log", "--all")

    refused = [done for done in results if done.returncode]
    assert {done.returncode for done in refused} == {1}
    assert all("dying-sun.acted" in d.stderr or "duplicate-name" in d.stderr for d in refused)
    acknowledged = [done.stdout.split("\n")[0].split(None, 1) for done in results if done.stdout]
    assert sorted(acknowledged) == sorted([f"#{e['seq']}", e["line"]] for e in log[3:])
    verbs = Counter(entry["line"].split()[0] for entry in log[3:])
    assert verbs == {"note": 8 * laps, "attack": laps, "join": laps, "set": 7 * laps, "next": laps}

    head = None
    for entry in log:
        assert entry["parent"] == head
        head = head if entry["line"].startswith("note") else entry["seq"]
    assert forked.json("audit")["differences"] == []
    forked("do", "end")
    assert forked.json("verify")["rolls-checked"] == laps
    print(f"{len(results)} commands, of which {len(refused)} were rightly refused")


def test_eight_writers_make_one_new_file_between_them(forked, parents):
    def opening(writer, turn):
        return "new", f"Fight {writer}", "--rules", "dying-sun", "--db", f"{turn}.db"

    turns = times(2, 50)
    results = together(forked.folder, parents, turns, opening)
    assert [done.stderr for done in results if done.returncode] == []
    for turn in range(turns):
        titles = [title for _, title, _ in contents(forked.folder / f"{turn}.db")["fights"]]
        assert sorted(titles) == [f"Fight {writer}" for writer in range(WRITERS)]
    print(f"{turns} new files")


def test_a_lock_that_is_never_given_up_stops_writers_plainly_and_readers_not_at_all(forked):
    forked.script(OPENING)
    with closing(sqlite3.connect(forked.db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        error = forked.fails(3, "do", "attack Ana Bo", impatience=[0.1])
        assert "still busy" in error and "locked" not in error
        assert forked.json("state")["head"] == 3
    assert forked("do", "attack Ana Bo").startswith("#4 ")
