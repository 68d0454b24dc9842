"""A player's replay page works as the referee's does, around the entries that it leaves out."""

import pytest

from sandlog.cli.web.page import replay_page
from sandlog.projections.state.fight import Viewer
from support import play_fixture
from support.counts import cases

FIGHTS = {
    "acme-ranges": 0,
    "blood-on-the-sand": 0,
    "laran-and-norval": 0,
    "sky-and-sea-ambush": 2,
}


@pytest.mark.parametrize("name", cases(["laran-and-norval", "sky-and-sea-ambush"], FIGHTS))
def test_a_player_steps_through_every_entry_that_they_may_know_of(name, visit, tmp_path):
    table = play_fixture(name)
    fight = table.engine.replay.fight
    who = list(fight.roster)[FIGHTS[name]]
    view, path = table.engine.view(who), tmp_path / "replay.html"
    path.write_bytes(replay_page(table.engine, viewer=Viewer((who,))))
    page = visit(path.as_uri(), offline=True)
    assert f"As seen by {fight.name(who)}." in page.inner_text("header")
    history = table.engine.replay.history
    expected = [f"#{line.seq}" for line in view.log() if not history[line.seq].aside]
    stepped = page.evaluate(
        """(count) => Array.from({ length: count }, (_, n) => {
          document.getElementById(n ? "forward" : "first").click();
          for (const each of document.querySelectorAll("#explain, .roster [data-topic]")) {
            each.click();
            document.getElementById("why").close();
          }
          return document.getElementById("position").textContent;
        })""",
        len(expected),
    )
    assert stepped == expected
    assert (len(expected) < len(history.line)) == (name == "sky-and-sea-ambush")
