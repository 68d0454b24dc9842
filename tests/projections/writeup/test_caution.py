"""A caution stands under the title of every kind of write-up."""

import pytest

from sandlog.cli.web.page import replay_page
from sandlog.projections.writeup.compose import compose
from sandlog.projections.writeup.report import report
from support import play_fixture

CAUTION = "This log is unsound: <b> [b] *x*."


@pytest.mark.parametrize(
    ("format_", "shown"),
    [
        ("text", f"Caution: {CAUTION}"),
        ("markdown", r"**Caution:** This log is unsound: \<b\> \[b\] \*x\*."),
        ("bbcode", "[i]Caution:[/i] This log is unsound: <b> [\u200bb] *x*."),
    ],
)
@pytest.mark.parametrize("part", [{}, {"only": "narration"}, {"round_": 1}])
def test_it_follows_the_title(format_, shown, part):
    written = compose(play_fixture("blood-on-the-sand").engine.replay, None, caution=CAUTION)
    assert report([written], format_, **part).split("\n\n")[1] == shown


def test_the_replay_page_has_it_as_text():
    engine = play_fixture("blood-on-the-sand").engine
    header = (
        replay_page(engine, caution=CAUTION).decode().split("<header>")[1].split("</header>")[0]
    )
    assert "This log is unsound: &lt;b&gt; [b] *x*." in header
    assert b'id="caution"' not in replay_page(engine)
