"""A condition that is declared once shows everywhere, in every game."""

import random

import pytest

from sandlog import kit
from support.players import GAMES, open_fight


@pytest.mark.parametrize("game", GAMES)
def test_it_is_on_the_card_the_row_the_token_and_in_the_fate(game, monkeypatch):
    engine = open_fight(game, random.Random(1)).engine
    fight, stats, presenter = engine.replay.fight, engine.game.stats, engine.game.model.presenter
    who = fight.game.active()[0]
    monkeypatch.setattr(type(fight.game.fighters[who]), "sun_struck", True, raising=False)
    extended = kit.Stats(*stats, kit.Stat("sun-struck", condition="bane"), statuses=stats.statuses)
    monkeypatch.setattr(stats, "__dict__", vars(extended))

    for view in (engine.view(), engine.view(kit.Viewer(()))):
        assert view.state()["combatants"][who]["sun-struck"] is True
        cells = presenter.row(view.combatants()[who].card).cells
        assert "struck" in cells["State"]
        (token,) = (each for each in view.picture().tokens if each.who == who)
        assert any("struck" in badge.text and badge.kind == "bane" for badge in token.badges)
    assert "struck" in presenter.fate(fight, who)
