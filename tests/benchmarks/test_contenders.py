"""The benchmark is fair only if every contender ends with the same fight.

The peers need the `bench` extra, so `stores` checks them, in every round that it times.
"""

from contextlib import closing

import pytest

from benchmarks import fights
from benchmarks.contenders import Limit, Sandlog
from support.players import GAMES


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", [Sandlog, Limit])
def test_a_contender_stores_and_replays_the_same_fight(game, kind, tmp_path):
    before, after = fights.played(game, 30), fights.played(game, 60)
    steps = list(zip(fights.lines(game, 60), after.replay.history.entries, strict=True))
    with closing(kind(tmp_path / "fight.db", before.game)) as store:
        store.load(before)
        for step in steps[30:]:
            store.command(*step)
    with closing(kind(tmp_path / "fight.db", before.game)) as store:
        assert store.replay().game == after.replay.fight.game


@pytest.mark.parametrize("game", GAMES)
def test_the_combatants_of_a_long_fight_keep_attacking(game):
    late = fights.lines(game, 600)[300:]
    assert sum(line.startswith("attack ") for line in late) >= 10
