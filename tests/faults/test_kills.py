"""SIGKILL at any moment leaves the file as it was before the command, or as it is after it."""

import json
import shutil
import signal
from collections import Counter

import pytest
from faults.logs import OPENING, contents, rounds, sql

from support.counts import times

# Entry 128 also writes the first snapshots, in the same transaction.
BEFORE = OPENING + rounds(31)
CASES = {
    "do": (["do", "attack Ana Bo"], {}),
    "do-sealed": (["do", 'note "Kept back" sealed'], {}),
    "run": (["run", "../more.fight"], {}),
    "run-append": (["run", "--append", "../rounds.fight"], {}),
    "import": (["import", "../longer.jsonl", "--force"], {}),
    "amend": (["amend", "100", "attack Ana Bo mod=-1", "--keep"], {}),
    "first-migration": (["new", "First", "--rules", "dying-sun", "--db", "new.db"], {}),
    "later-migration": (["do", "attack Ana Bo"], {"next_format": []}),
}


@pytest.fixture
def start(forked):
    forked.script(BEFORE)
    shutil.copy(forked.db, forked.folder / "start.db")
    (forked.folder / "more.fight").write_text(OPENING + rounds(8))
    (forked.folder / "rounds.fight").write_text(rounds(8))
    forked("run", "--append", "rounds.fight")
    forked("export", "--secrets", "-o", "longer.jsonl")
    return forked.folder / "start.db"


def shape(rows):
    """Leave out what differs from run to run: times, salts and dice."""
    lines = [(fight, seq, json.loads(body)["line"]) for fight, seq, body, _ in rows["entries"]]
    return lines, len(rows["secrets"]), rows["fights"], rows["settings"]


def layout(path):
    sql_of = "SELECT name FROM sqlite_master WHERE tbl_name != 'snapshots' ORDER BY name"
    return sql(path, "PRAGMA user_version"), sql(path, sql_of)


@pytest.mark.parametrize("case", CASES)
def test_a_killed_command_is_all_there_or_not_at_all(forked, start, case, rng):
    arguments, release = CASES[case]
    name = "new.db" if "new.db" in arguments else "sandlog.db"

    def fresh(folder):
        victim = forked.elsewhere(folder)
        shutil.copy(start, victim.db)
        return victim, victim.folder / name

    _, path = fresh("before")
    before, layouts = contents(path), [layout(path)]
    spared, path = fresh("after")
    spared(*arguments, die_at_statement=[0, "tally"], **release)
    after, statements = shape(contents(path)), int((spared.folder / "tally").read_text())
    layouts.append(layout(path))
    assert after != shape(before)

    seen, seconds, wanted = Counter(), spared.seconds, times(2, 125)
    while (kills := seen["nothing"] + seen["all"]) < wanted:
        victim, path = fresh("victim")
        if kills % 2:
            moment = {"kill_after": seconds * rng.uniform(0.3, 1.05)}
        else:
            # The first is sure to meet the worst moment: everything written, nothing committed.
            fatal = rng.randint(1, statements) if kills else statements
            moment = {"die_at_statement": [fatal, "tally"]}
        done = victim.run(*arguments, **moment, **release)
        assert done.returncode in (0, -signal.SIGKILL), done.stderr

        # sandlog is the first to meet what was left, so the recovery is its own.
        left = shutil.copytree(victim.folder, forked.folder / "left") / name
        verified = victim.run("verify", "--db", name, **release)
        rows = contents(path)
        stored = rows != before
        assert stored or not (done.stdout or done.returncode == 0), "acknowledged, and then lost"
        assert not stored or shape(rows) == after
        assert all(set(before[table]) <= set(rows[table]) for table in ("entries", "secrets"))
        assert layout(left) in layouts, "half migrated"
        assert verified.returncode == (0 if rows["entries"] else 2), verified.stderr
        if not stored:
            victim(*arguments, **release)
            assert shape(contents(path)) == after
        # The end reveals the seed, so that every roll is checked against the stored secret.
        victim("do", "end", "--db", name, **release)
        assert victim.run("verify", "--db", name, **release).returncode == 0

        if done.returncode == 0:
            seen["too late"] += 1
            seconds *= 0.8
        else:
            seen["all" if stored else "nothing"] += 1
            seconds *= 1.03
        shutil.rmtree(victim.folder)
        shutil.rmtree(left.parent)
    assert seen["nothing"]
    print(f"{case}: {kills} kills, which left {dict(seen)}")
