"""What a shell hands over: text that looks like an option, and arguments that it has dropped."""

import pytest

from support.inside import Inside
from support.openings import PIT


@pytest.fixture
def pit(tmp_path):
    inside = Inside(tmp_path)
    inside.script(PIT)
    return inside


@pytest.mark.parametrize(
    "text", ["-2 to hit from the sun", "-high", "- oh", "-", "--help me", "--fight on", "--so"]
)
def test_text_may_begin_with_a_dash(pit, text):
    pit("do", "note", text, "--fight", "1")
    assert pit.json("log")[-1]["events"][0]["text"] == text


def test_so_may_a_name_a_title_a_label_and_a_query(pit):
    pit("do", "join", "-hound", "side=wild", "hp=3", "label=-here")
    assert "attack Admago -hound" in pit("odds", "attack", "Admago", "-hound")
    assert "join -hound" in pit("why", "-here")
    assert "hp=4" in pit("amend", "-here", "join", "-hound", "side=wild", "hp=4")
    pit("new", "-2 in the shade", "--rules=dying-sun")
    assert "is 2, -2 in the shade" in pit("use", "-2 in the shade")
    assert pit("sql", "-- how many\nSELECT count(*) n FROM fights") == "n\n2\n"


def test_options_are_still_options(pit):
    assert pit("do", "note", "-h").startswith("Usage: ")
    assert "Note on #5: -h" in pit("do", "--", "note", "-h")
    assert "--keep" in pit.fails(2, "amend", "5", "next", "--kep")
    assert "requires an argument" in pit.fails(2, "do", "next", "--db")
    pit("report", "-oout.txt")
    assert (pit.folder / "out.txt").read_text() == pit("report")


@pytest.mark.parametrize(
    "arguments",
    ["why", "switch", "diff 2", "amend", "state --at", "undo --to", "do unseal", "do switch #4"],
)
def test_an_entrys_number_that_was_taken_for_a_comment_gets_a_hint(pit, arguments):
    assert "number as 4" in pit.fails(2, *arguments.split())


def test_other_missing_arguments_get_no_such_hint(pit):
    assert "#4" not in pit.fails(2, "use") + pit.fails(2, "state", "--as")


def test_demo_writes_a_file_of_its_own(pit):
    for options in (["--format", "html"], ["--list"], []):
        assert pit("demo", *options, "-o", "out") == ""
        assert (pit.folder / "out").read_text("utf-8") == pit("demo", *options)
    assert "database itself" in pit.fails(2, "demo", "-o", "sandlog.db")
