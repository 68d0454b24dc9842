"""Scripts of entries that an earlier sandlog read or judged in another way."""

import pytest

from sandlog import CheckFailed
from sandlog.commands.engine import engine as engine_module
from sandlog.commands.transfer.exporting import export_script
from support import play
from support.openings import DUEL, PIT


def unclarified(monkeypatch, script):
    """Store lines just as they are typed."""
    with monkeypatch.context() as patch:
        patch.setattr(engine_module, "clarified", lambda _draft, command, _viewer: command)
        return play(script)


def test_copies_keep_their_plain_names(monkeypatch):
    lines = 'join WM1 name="Wild Man 1" side=x hp=3\njoin WM2,WM3 like=WM1 label=more'
    table = unclarified(monkeypatch, PIT + lines)
    script = export_script(table.engine, False)
    assert play(script).state()["combatants"] == table.state()["combatants"]
    assert table.state()["combatants"]["WM3"]["name"] == "WM3"


def test_a_line_that_would_now_mean_something_else_is_refused(monkeypatch):
    script = f"{DUEL}join Tower side=x dodge=1\nmove Laran to=tower"
    with pytest.raises(CheckFailed, match=r"Laran\.area would be"):
        export_script(unclarified(monkeypatch, script).engine, False)
    assert "move Laran" in export_script(play(script).engine, False)
