import re

import pytest
from markdown_it import MarkdownIt

from sandlog.commands.rules.value_types import quoted
from support import play, play_fixture

CUT = "\n--- cut ---\n"


def posts(table):
    found = table.report("discord").removesuffix("\n").split(CUT)
    assert all(0 < len(post.encode("utf-16-le")) <= 4_000 for post in found)
    return found


@pytest.mark.parametrize("name", ["blood-on-the-sand", "three-at-the-gate", "mazun-blocks"])
def test_the_posts_hold_the_whole_write_up_and_none_ends_in_a_heading(name):
    table = play_fixture(name)
    found, markdown = posts(table), table.report("markdown")
    assert len(found) > 1
    assert not any(re.fullmatch(r"#.*|\*\*.*\*\*", post.splitlines()[-1]) for post in found)
    lines = [line for post in found for line in post.splitlines() if line and "felled" not in line]
    assert lines == [line for line in markdown.splitlines() if line and line[0] != "|"]


def test_a_round_that_fits_one_post_is_not_cut():
    found = posts(play_fixture("mazun-blocks"))
    assert all(post.startswith("## ") for post in found[1:])


def test_the_figures_are_a_list():
    last = posts(play_fixture("blood-on-the-sand"))[-1]
    assert "- Dea-laidir of the Pit: felled 2, dealt 16, taken 0, hits 2, attacks 3\n" in last


@pytest.mark.parametrize(
    "word", ["Go on. ", "go - 1. # ", "--- cut --- ", "*", "-", "🐉", "@here "]
)
def test_a_long_note_is_cut_whole_and_stays_text(word):
    note = (word * 2_000)[:1_990].strip()
    lines = [
        "fight T rules=dying-sun dice=table",
        "join A side=a hp=9",
        *[f"note {quoted(note)}"] * 3,
    ]
    found = posts(play("\n".join(lines)))
    body = [post for post in found if not post.startswith("#")]
    kinds = {token.type for post in body for token in MarkdownIt().parse(post)}
    assert body and not kinds & {"ordered_list_open", "hr", "code_block"}
    plain = re.sub(r"[\s\\\u200b.]", "", "".join(found))
    assert re.sub(r"[\s.]", "", note) * 3 in plain and "@here" not in "".join(found)
