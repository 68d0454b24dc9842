"""A secret shows to nobody but its owner until it is revealed, and cannot be changed meanwhile."""

import re
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import typer.main

from sandlog import Logbook
from sandlog.cli.main import app
from support.forgery import entries_of, event_in, rehashed
from support.openings import DUEL
from support.process import COMMAND
from support.terminal import CTRL_C, ENTER, Terminal

ATTACKED = f"{DUEL}join Ally side=guards dodge=2\nattack Laran Teldra label=blow\n"
REVEALED = f"{ATTACKED}pick Laran smash\npick Teldra probe\nroll Laran 4,2\n"
QUESTION = "Laran, pick probe, feint or smash (unseen):"

VIEWS = [
    [*command, *viewer, *json]
    for command in (["state"], ["state", "--at", "6"], ["log", "--all"], ["why", "6"])
    for viewer in ([], ["--as", "Teldra"], ["--as", "Ally"])
    for json in ([], ["--json"])
]
LOOKS = [
    *VIEWS,
    *(["why", subject] for subject in ("blow", "7", "Laran.picked", "Laran.advantage", "last")),
    ["stats"],
    ["stats", "--all", "--json"],
    *(["report", "--format", each] for each in ("text", "markdown", "html")),
    *(["export", "--format", each] for each in ("jsonl", "fight")),
    *([command, *json] for command in ("audit", "verify") for json in ([], ["--json"])),
    ["log", "--kind", "picked", "--who", "Laran"],
    ["branches"],
    ["fights"],
    ["diff", "2", "6"],
    ["odds", "attack Laran Teldra"],
    ["odds", "attack Ally Teldra", "--json"],
    *(
        ["simulate", *at, *more]
        for at in ([], ["--at", "7"])
        for more in (["--fights", "9", "--json"], ["--show", "1"])
    ),
    ["amend", "blow", "attack Laran Teldra mod=2"],
    ["amend", "3", "join Teldra side=crooks dodge=5", "--json"],
    ["amend", "6", "pick Laran probe", "--json"],
    ["sql", "select * from entries"],
    ["sql", "select * from events", "--json"],
    ["sql", "select * from secrets"],
    ["sql", "select length(value) from secrets"],
    ["sql", "select * from snapshots"],
    ["completion", "fish", "--line", "sandlog do pick Laran "],
    ["completion", "fish", "--line", "sandlog do "],
    ["do", "expect Laran.picked=probe"],
    ["do", "reject not-asked pick Laran probe"],
    ["do", "reject not-asked roll Laran 6,1"],
    ["do", "pick Laran probe for=2"],
    ["do", "roll Laran 9,9"],
    ["do", "unseal 6"],
]
UNASKED = {"seal", "backup", "demo", "new", "use", "run", "check", "import", "rules", "serve"}
"""Commands that show no stored fight, and the server, which has tests of its own."""


def seen(done):
    """Give all that a command showed, with hashes and times blanked but their lengths kept."""
    text = f"{done.returncode}\n{done.stdout}\n{done.stderr}"
    varying = r"\b[0-9a-f]{16,}\b|\d{4}-\d\d-\d\d[T ][\d:.]+"
    return re.sub(varying, lambda found: "x" * len(found[0]), text)


@pytest.mark.parametrize("then", ["undo", "pick Teldra feint", "end"])
def test_fights_that_differ_only_in_secrets_look_the_same(sandlog, then):
    sights = []
    for pick, note in (("probe", "Yes"), ("smash", "The steward has opened the gate")):
        copy = sandlog.elsewhere(pick)
        copy.script(ATTACKED.replace(" dodge=", " health=6 dodge="))
        steps = [["do", line] for line in (f"pick Laran {pick}", f'note "{note}" sealed', then)]
        steps += [
            *LOOKS,
            ["undo"],
            ["redo"],
            ["retract", "7"],
            ["switch", "6"],
            ["state"],
            ["play"],
        ]
        typed = "state\nstate Teldra\nlog all\nwhy 6\nhelp\n"
        sights.append([(step[0], seen(copy.run(*step, stdin=typed))) for step in steps])
    for first, second in zip(*sights, strict=True):
        assert first == second
    group = typer.main.get_command(app)
    worked = {name for name, text in sights[0] if text.startswith("0\n")}
    # While an answer is owed, or after the end, `odds` can only refuse.
    assert set(group.list_commands(typer.Context(group))) - worked <= {*UNASKED, "odds"}


def test_a_random_pick_looks_like_any_other(sandlog):
    sandlog.script(ATTACKED)
    told = sandlog("do", "pick Laran random")
    assert told.startswith("#6   pick Laran\n     Laran picks in secret.\n")
    assert "random" not in sandlog("export", "--secrets")


def test_only_its_owner_sees_a_pick(sandlog):
    sandlog.script(f"{ATTACKED}pick Laran smash")
    assert sandlog.json("state", "--as", "Laran")["combatants"]["Laran"]["picked"] == "smash"
    assert "Laran picks in secret: smash." in sandlog("log", "--as", "Laran")
    assert sandlog.json("state")["combatants"]["Laran"]["picked"] == "sealed"


@pytest.mark.parametrize(
    "line",
    [
        "pick Laran SMSAH",
        "pick Laran SMASH now",
        "pick Laran probe SMASH",
        "pick Lran SMASH",
        "pick Ally SMASH",
        "pick Laran SMASH roll=3",
        "pick Laran SMASH label=blow",
        "pikc Laran SMASH",
        'pick Laran "SMASH',
        'note "SMASH" sealed on=99',
        "note Go SMASH sealed",
    ],
)
def test_no_error_repeats_a_secret(sandlog, line):
    sandlog.script(ATTACKED)
    for done in (
        sandlog.run("do", line),
        sandlog.run("run", "-", "--append", stdin=line),
        sandlog.run("amend", "blow", line),
        sandlog.run("odds", line),
    ):
        assert "SM" not in done.stdout + done.stderr
    assert sandlog.run("do", line).returncode in (1, 2)


def test_pick_asks_with_hidden_input(sandlog):
    sandlog.script(ATTACKED)
    given_up = Terminal(sandlog, COMMAND, "do", "pick Laran").at(QUESTION).press(f"pr{CTRL_C}")
    assert given_up.finish() != 0 and "Traceback" not in given_up.output
    terminal = Terminal(sandlog, COMMAND, "do", "pick Laran").at(QUESTION)
    sandlog("do", "pick Teldra probe")  # Nobody waits for a player who is still thinking.
    assert terminal.press(f"SMASH{ENTER}").finish() == 0
    assert "SMASH" not in terminal.output and "Laran picks in secret." in terminal.text
    assert sandlog.json("state", "--as", "Laran")["combatants"]["Laran"]["picked"] == "smash"


def test_in_a_pipe_a_pick_is_read_from_standard_input(sandlog):
    sandlog.script(ATTACKED)
    assert "Laran's pick is missing" in sandlog.fails(2, "do", "pick Laran")
    assert "SMASH" not in sandlog("do", "pick Laran", stdin="SMASH\n")
    assert sandlog.json("state", "--as", "Laran")["combatants"]["Laran"]["picked"] == "smash"


@pytest.mark.parametrize("format_", ["jsonl", "fight"])
def test_a_copy_without_the_secrets_asks_for_the_picks_again(sandlog, format_):
    sandlog.script(f"{ATTACKED}pick Laran smash\npick Teldra probe")
    for name, flags, asked in (("without", [], ["pick"] * 2), ("with", ["--secrets"], ["1d6-1d6"])):
        copy = sandlog.elsewhere(name)
        export = sandlog("export", "--format", format_, *flags)
        copy("import" if format_ == "jsonl" else "run", "-", stdin=export)
        assert [each["asked"] for each in copy.json("state")["waiting"]] == asked
        if not flags:
            copy.fails(1, "do", "roll Laran 4,2")
            copy("do", "pick Teldra feint")
            copy("do", "pick Laran smash")
        copy("do", "roll Laran 4,2")
        assert copy.json("state")["last"]["winner"] == ("Laran" if flags else "Teldra")
        assert copy.json("verify")["ok"]


def test_two_picks_land_in_either_order(sandlog):
    picks, states = ["pick Laran smash for=blow", "pick Teldra probe for=blow"], []
    for first, second in (picks, picks[::-1]):
        sandlog.script(f"{ATTACKED}{first}\n{second}\nroll Laran 4,2")
        states.append(sandlog.json("state"))
    assert states[0] == states[1] and states[0]["last"]["winner"] == "Laran"


def test_two_picks_land_at_the_same_moment(sandlog):
    sandlog.script(ATTACKED)
    together = Barrier(2)

    def pick(line):
        with Logbook(sandlog.db) as book:
            book.state()  # Each has read the fight before either writes.
            together.wait()
            book.do(line)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(pick, ["pick Laran smash for=blow", "pick Teldra probe for=blow"]))
    assert "Laran's Smash beats Teldra's Probe" in sandlog("do", "roll Laran 4,2")


def test_two_processes_that_wait_for_the_lock_both_pick(sandlog):
    sandlog.script(ATTACKED)
    lock = sqlite3.connect(sandlog.db, isolation_level=None)
    lock.execute("BEGIN IMMEDIATE")
    players = [
        subprocess.Popen([COMMAND, "do", line], cwd=sandlog.folder, env=sandlog.env)
        for line in ("pick Laran smash", "pick Teldra probe")
    ]
    lock.close()
    assert [each.wait() for each in players] == [0, 0]
    assert "Laran's Smash beats Teldra's Probe" in sandlog("do", "roll Laran 4,2")


@pytest.mark.parametrize("forged", [{"value": "feint"}, {"salt": "00" * 16}])
def test_a_forged_pick_fails_verify(sandlog, forged):
    sandlog.script(REVEALED)
    entries = entries_of(sandlog("export"))
    assert "Error" not in sandlog("verify", "-", stdin=rehashed(entries))
    reveal, seq = event_in(entries, "core.pick-revealed")
    reveal.update(forged)
    done = sandlog.run("verify", "-", stdin=rehashed(entries))
    assert done.returncode == 1 and f"#{seq}" in done.stdout + done.stderr
    assert sandlog.run("import", "-", stdin=rehashed(entries)).returncode == 1


def test_a_forged_secret_is_not_taken_for_the_pick(sandlog):
    sandlog.script(f"{ATTACKED}pick Laran smash\npick Teldra probe")
    export = sandlog("export", "--secrets")
    assert export.count('"value":"smash"') == 1
    copy = sandlog.elsewhere()
    copy.run("import", "-", stdin=export.replace('"value":"smash"', '"value":"feint"'))
    assert copy.run("do", "roll Laran 4,2").returncode != 0


def test_the_audit_shows_an_undone_reveal(sandlog):
    sandlog.script(REVEALED)
    assert sandlog.json("audit")["undone"] == []
    assert "reveal" in sandlog.run("undo").stderr
    assert [each["seq"] for each in sandlog.json("audit")["undone"]] == [8]
    assert re.search("The table had .*smash.*probe", sandlog("audit"), re.DOTALL)


def test_amend_uses_a_revealed_pick_but_never_an_open_one(sandlog):
    sandlog.script(REVEALED)
    amended = sandlog.json("amend", "blow", "attack Laran Teldra mod=2")
    assert (amended["dropped"], amended["state"]["last"]["winner"]) == ([], "Laran")
    sandlog.script(f"{ATTACKED}pick Laran smash\npick Teldra probe")
    amended = sandlog.json("amend", "blow", "attack Laran Teldra mod=2")
    assert [each["who"] for each in amended["dropped"]] == ["Laran", "Teldra"]
    done = sandlog.run("amend", "7", "roll Laran 4,2")
    assert "Smash" not in done.stdout + done.stderr
    sandlog("amend", "blow", "attack Laran Teldra mod=2", "--keep")
    assert [each["asked"] for each in sandlog.json("state")["waiting"]] == ["pick", "pick"]


def test_amending_a_later_entry_into_the_roll_reveals_nothing(sandlog):
    sandlog.script(f'{ATTACKED}pick Laran smash\npick Teldra probe\nset Ally dodge=3 ruling="Fog"')
    done = sandlog.run("amend", "8", "roll Laran 4,2")
    assert done.returncode == 1 and "smash" not in (done.stdout + done.stderr).lower()


def test_a_sealed_note_is_opened_only_by_unseal(sandlog):
    sandlog.script(f'{DUEL}note "The steward did it" sealed\nend')
    assert "steward" not in sandlog("export") + sandlog("log") + sandlog("report")
    assert "The steward did it" in sandlog("do", "unseal 4")
    assert sandlog.json("verify")["ok"]
