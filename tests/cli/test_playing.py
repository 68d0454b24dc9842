import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import sandlog as package
from support import FIXTURES
from support.duels import DUEL
from support.process import COMMAND

BLOOD = FIXTURES / "blood-on-the-sand.fight"


def test_one_command_a_line_gives_the_same_state_as_the_script(sandlog):
    for line in BLOOD.read_text().splitlines():
        if line and not line.startswith(("#", "expect", "reject")):
            sandlog("do", *shlex.split(line, comments=True))
    by_line = sandlog.json("state"), [entry["line"] for entry in sandlog.json("log")]
    sandlog("run", BLOOD)
    assert (sandlog.json("state"), [entry["line"] for entry in sandlog.json("log")]) == by_line


def test_do_says_what_happened_and_who_owes_what(sandlog):
    sandlog.script(f'{DUEL}set Bo hp=2 ruling="Frail"')
    said = sandlog("do", "attack Ana Bo mod=+2 roll=9")
    assert "9+2=11" in said and "1×2=2" in said
    assert "Waiting for Bo to roll 2d6 for the Wounds Table (#7)" in said


def test_several_arguments_keep_their_text(sandlog):
    sandlog.script(DUEL)
    for text in ["hp=3 now", "#1", 'she said "no"', "-1", "a,"]:
        sandlog("do", "note", text)
        assert sandlog.json("log")[-1]["events"][0]["text"] == text
    sandlog("do", "set", "Ana", "at=1,", "2", "attack", "=", "-1", "ruling=a = b")
    assert sandlog.json("log")[-1]["line"] == 'set Ana at=1,2 attack=-1 ruling="a = b"'


def test_failures_have_their_exit_status_and_store_nothing(sandlog):
    sandlog.script(DUEL)
    before = sandlog("export")
    assert "dying-sun.no-target" in sandlog.fails(1, "do", "attack Ana Ana")
    sandlog.fails(1, "do", "expect Ana.hp=1")
    sandlog.fails(1, "undo", "9")
    sandlog.fails(2, "do", "attack Ana")
    sandlog.fails(2, "undo", "many")
    sandlog.fails(2, "state", "--bogus")
    sandlog.fails(2, "state", "--fight", "9")
    sandlog.fails(2, "run", "missing.fight")
    assert "<stdin>:2:" in sandlog.fails(1, "run", "-", "--append", stdin="next\ndodge Ana")
    assert "--append" in sandlog.fails(2, "run", "-", stdin="next")
    sandlog.fails(2, "run", "-", "--append", stdin=DUEL)
    assert sandlog("export") == before


def test_a_damaged_database_is_status_3(sandlog):
    sandlog.db.write_text("This is no database, though it is long enough to be taken for one." * 9)
    assert "damaged" in sandlog.fails(3, "state")


def test_reading_and_checking_never_create_the_file(sandlog):
    for command in ("state", "log", "report", "export", "undo"):
        sandlog.fails(2, command)
    assert "no fights" in sandlog("fights")
    assert "ok, 54 entries and 29 assertions" in sandlog("check", BLOOD)
    assert list(sandlog.folder.iterdir()) == []


def test_check_goes_on_after_a_file_fails(sandlog):
    (sandlog.folder / "bad.fight").write_text(f"{DUEL}expect Ana.hp=1")
    done = sandlog.run("check", "bad.fight", BLOOD)
    assert (done.returncode, done.stdout.count(": ok")) == (1, 1)
    assert done.stderr.startswith("Error: bad.fight:7: Ana.hp is 20, not 1.")


def test_fights_are_opened_listed_selected_and_carried_between(sandlog):
    sandlog.script(DUEL)
    sandlog("new", 'The "second"', "--rules", "Dying-Sun", "--dice", "table")
    sandlog("do", "join Ana from=1")
    assert [row[0] for row in sandlog("fights").splitlines()] == [" ", " ", "*"]
    assert sandlog.json("state")["combatants"]["Ana"]["weapons"] == {
        "axe": "ready",
        "knife": "ready",
    }
    sandlog("do", "next", "--fight", "1")
    assert sandlog.json("--fight", "1", "state")["clock"]["phase"] == "missile"
    assert sandlog.json("state")["title"] == 'The "second"'
    sandlog("use", "1")
    sandlog("run", "-", "--append", stdin="undo\nexpect clock.phase=melee")
    assert "Restored: #6 next" in sandlog("redo")


def test_the_file_is_named_by_option_before_environment(sandlog):
    sandlog("new", "A", "--rules", "dying-sun", env={"SANDLOG_DB": "env.db"})
    sandlog("new", "B", "--rules", "dying-sun", "--db", "a?b#.db", env={"SANDLOG_DB": "env.db"})
    assert sorted(path.name for path in sandlog.folder.iterdir()) == ["a?b#.db", "env.db"]


@pytest.mark.process
def test_writers_at_the_same_moment_all_land(sandlog):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: sandlog.script(DUEL), range(4)))
        list(pool.map(lambda n: sandlog("do", f"join C{n} like=Bo"), range(8)))
    assert len(sandlog("fights").splitlines()) == 5
    assert len(sandlog.json("state")["combatants"]) == 10


@pytest.mark.process
def test_a_closed_pipe_is_no_error(sandlog):
    sandlog("run", BLOOD)
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [COMMAND, "log"], cwd=sandlog.folder, stdout=pipe, stderr=pipe
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_version_and_rules(sandlog):
    assert sandlog("--version") == f"sandlog {package.__version__}\n"
    assert "Under the Dying Sun" in sandlog("rules")
    assert "attack WHO TARGET [with=WEAPON] [mod=N|NAME[:N],…] [charge]" in sandlog(
        "rules", "dying-sun"
    )
    assert sandlog("rules", "reach").startswith("dying-sun.reach (house)")
    assert "dying-sun.engaged" in sandlog.fails(2, "rules", "dying-sun.engagd")
