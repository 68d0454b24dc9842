"""A game with a fault in it never spoils a log, and the exit status says what was stored."""

import subprocess

import pytest
from faults.logs import OPENING, contents

from support.forgery import entries_of, rehashed
from support.process import COMMAND

WAYS_TO_STORE = {
    "do": (["do", "dodge Ana"], ""),
    "run": (["run", "-"], f"{OPENING}dodge Ana"),
    "append": (["run", "-", "--append"], "dodge Ana"),
    "amend": (["amend", "4", "dodge Ana", "--keep"], ""),
}


@pytest.fixture
def stored(forked):
    forked.script(f"{OPENING}attack Bo Ana roll=5\nnext round")
    return forked


@pytest.mark.parametrize("way", WAYS_TO_STORE)
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("undeclared", "dying-sun.undeclared"),
        ("int-for-bool", "Expected `bool`, got `int`"),
        ("none-for-text", "Expected `str`, got `null`"),
        ("control-character", "U+000A"),
    ],
)
def test_an_entry_that_could_not_be_read_back_is_not_stored(stored, way, fault, words):
    before, (arguments, stdin) = contents(stored.db), WAYS_TO_STORE[way]
    error = stored.fails(2, *arguments, stdin=stdin, faulty_dodge=[fault])
    assert words in error and "a fault in the game dying-sun" in error
    assert contents(stored.db) == before


def test_the_prompt_goes_on_after_an_entry_that_could_not_be_read_back(stored):
    done = stored.run(
        "play", "--keep-going", stdin="dodge Ana\nnext\n", faulty_dodge=["undeclared"]
    )
    assert "line 1: That would make an entry that cannot be read" in done.stderr
    assert [each["line"] for each in stored.json("log")[4:]] == ["next round", "next"]


@pytest.mark.parametrize("part", ["tell", "when", "card"])
@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [*WAYS_TO_STORE.values(), (["play"], "dodge Ana\n")],
    ids=[*WAYS_TO_STORE, "play"],
)
def test_the_status_is_0_just_when_the_line_is_stored(stored, part, arguments, stdin):
    quiet = {"SANDLOG_TRACEBACK": ""}
    done = stored.run(*arguments, stdin=stdin, env=quiet, faulty_presenter=[part])
    assert (done.returncode == 0) == ("dodge Ana" in stored("log")), done.stderr
    assert "Traceback" not in done.stderr


def test_a_sentence_that_fails_is_named_and_the_rest_is_still_told(stored):
    faulty = {"faulty_presenter": ["tell"], "env": {"SANDLOG_TRACEBACK": ""}}
    done = stored.run("do", "dodge Ana", **faulty)
    assert done.returncode == 0 and "(dying-sun.dodged cannot be told.)" in done.stdout
    assert done.stderr == (
        "Warning: The game fails to tell dying-sun.dodged in #6: KeyError('oops').\n"
    )
    for arguments in (["log"], ["why", "6"], ["report"]):
        assert "dying-sun.dodged cannot be told" in stored(*arguments, **faulty)
    assert "dodged" not in stored("log", "--as", "Bo", **faulty)
    assert "in faulty" in stored.run("log", faulty_presenter=["tell"]).stderr


@pytest.mark.parametrize(("part", "where"), [("tell", "#6"), ("card", "its state")])
def test_an_honest_log_is_imported_though_the_game_cannot_show_it(stored, part, where):
    stored("run", "-", "--append", stdin='dodge Ana\nnote "So"\nnext\nundo\nend')
    stored("undo")
    export, other = stored("export"), stored.elsewhere()
    done = other.run("import", "-", stdin=export, faulty_presenter=[part])
    assert done.returncode == 0 and f"dying-sun fails to show {where}" in done.stderr
    assert other("export") == export


def test_made_up_events_that_cannot_be_told_are_still_refused(stored):
    entries = entries_of(stored("export"))
    roll = next(each for each in entries[3]["events"] if each["type"] == "core.rolled")
    entries[3]["events"].append({"type": "core.roll-asked", "slot": roll["slot"], "dice": "2d6"})
    entries[3]["events"][-1]["slot"] = slot = roll["slot"] | {"purpose": "made-up"}
    entries[3]["events"].append({"type": "core.dropped", "slot": slot})
    error = stored.elsewhere().fails(1, "import", "-", stdin=rehashed(entries))
    assert "#4 do not fit" in error


@pytest.mark.parametrize("arguments", [["do", "next"], ["undo"], ["use", "1"]], ids=lambda a: a[0])
def test_a_line_is_stored_with_status_0_though_its_answer_cannot_be_written(stored, arguments):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        options = {"cwd": stored.folder, "stdout": full, "stderr": subprocess.PIPE, "text": True}
        done = subprocess.run([COMMAND, *arguments], **options)
    assert done.returncode == 0 and done.stderr.startswith("Warning: That is stored, but")
    assert len(contents(stored.db)["entries"]) == (5 if arguments[0] == "use" else 6)
