"""Scripts of entries that an earlier sandlog read or judged in another way."""

from dataclasses import replace

from sandlog.commands.engine import engine as engine_module
from sandlog.commands.review.exporting import export_script
from support import play
from support.openings import CHASE, DUEL, PIT


def unclarified(monkeypatch, script):
    """Store lines just as they are typed."""
    with monkeypatch.context() as patch:
        patch.setattr(engine_module, "clarified", lambda _draft, command: command)
        return play(script)


def exported(table):
    warnings = []
    return export_script(table.engine, False, warnings.extend), warnings


def test_copies_keep_their_plain_names(monkeypatch):
    lines = 'join WM1 name="Wild Man 1" side=x hp=3\njoin WM2,WM3 like=WM1 label=more'
    table = unclarified(monkeypatch, PIT + lines)
    script, warnings = exported(table)
    assert play(script).state()["combatants"] == table.state()["combatants"]
    assert table.state()["combatants"]["WM3"]["name"] == "WM3" and not warnings


def test_an_area_with_the_name_of_a_combatant_is_warned_of(monkeypatch):
    script = f"{DUEL}join Tower side=x dodge=1\nmove Laran to=tower"
    table = unclarified(monkeypatch, script)
    assert exported(table)[1][0].startswith(f"#{table.state()['head']} comes from an earlier")
    assert exported(play(script))[1] == []


def test_an_entry_of_an_older_edition_is_warned_of_only_if_it_differs():
    table = play(f"{CHASE}hurt Ana 7")
    game = table.engine.game
    table.engine.game = replace(game, edition=game.edition + 1)
    assert exported(table)[1] == []
    table.engine.game = replace(
        table.engine.game, sheets=replace(game.sheets, hurt=lambda *_arguments: ())
    )
    assert "plays it otherwise" in exported(table)[1][0]
