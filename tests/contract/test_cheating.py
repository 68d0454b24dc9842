"""In every game, ordinary commands give no better dice unseen, and honest slips are sound."""

from collections import Counter
from random import Random

import pytest

from sandlog.events.asks import Picked
from sandlog.projections.views.doubt_words import reasons_owed
from support.amending import amend
from support.cheating import Cheat, honest_step, kinds
from support.counts import SEED, times
from support.players import GAMES, open_fight

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", GAMES)]


def test_no_sequence_without_a_ruling_ends_sound_with_another_roll_than_the_first(game):
    met = Counter()
    for seed in range(SEED, SEED + times(40, 1000)):
        cheat = Cheat(game, Random(seed))
        for _ in range(8):
            cheat.act()
            found, has_cheated = kinds(cheat.table), cheat.witness.has_seen_a_cheat()
            assert "forged" not in found and (found or not has_cheated), seed
            if "thrown-away" in found:
                assert kinds(cheat.sequel()) == {"thrown-away"}, seed
            met["cheat" if has_cheated else "doubtful" if found else "sound"] += 1
            if has_cheated:
                break
    assert met["cheat"] > 10 and met["sound"] > 40


def corrected(table, rng):
    """Give the last attack a modifier that was forgotten."""
    replay = table.engine.replay
    attack = next(each for each in reversed(list(replay.history.live())) if each.verb == "attack")
    words = [word for word in attack.line.split() if not word.startswith("mod=")]
    line = " ".join([*words, f"mod={rng.choice([-3, -2, -1, 1, 2, 3])}"])
    if rng.random() < 0.5:
        amend(table.engine, str(attack.seq), line, answers=["roll"], skip=True)
        return
    later = list(replay.history.live(attack.seq))
    table.play(f"undo to={attack.parent}\n{line}")
    for pick in (pick for entry in later for pick in entry.every(Picked)):
        table.do(f"pick {pick.slot.who} {replay.ledger.revealed[pick.commitment].value}")


def test_a_forgotten_modifier_leaves_the_log_sound_and_needs_no_reason(game):
    slips = 0
    for seed in range(SEED, SEED + times(8, 200)):
        table, is_fresh = open_fight(game, rng := Random(seed), "engine"), False
        for _ in range(40):
            if table.state()["ended"] or not (line := honest_step(table, rng)):
                break
            is_fresh = line.startswith("attack") or (is_fresh and line.startswith("pick"))
            if is_fresh and not any(owed["asked"] == "pick" for owed in table.state()["waiting"]):
                corrected(table, rng)
                slips, is_fresh = slips + 1, False
        assert (kinds(table), reasons_owed(table.engine.replay, 0)) == (set(), []), seed
    assert slips > 10
