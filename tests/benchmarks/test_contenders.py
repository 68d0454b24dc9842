"""The benchmark is fair only if every contender ends with the same fight."""

from contextlib import closing

import pytest

from benchmarks import fights
from benchmarks.contenders import CONTENDERS
from support.players import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_every_contender_stores_and_replays_the_same_fight(game, tmp_path):
    before, after = fights.played(game, 30), fights.played(game, 60)
    steps = list(zip(fights.lines(game, 60), after.replay.history.entries, strict=True))
    for name, kind in CONTENDERS.items():
        with closing(kind(tmp_path / name, before.game)) as store:
            store.load(before)
            for step in steps[30:]:
                store.command(*step)
        with closing(kind(tmp_path / name, before.game)) as store:
            assert store.replay().game == after.replay.fight.game, name
