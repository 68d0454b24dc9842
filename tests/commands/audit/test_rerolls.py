"""Every second chance is listed, and nothing else is."""

from random import Random

import pytest
from msgspec.structs import replace

from sandlog.commands.audit.audit import audit
from sandlog.commands.engine.engine import Engine
from sandlog.commands.transfer.exporting import export_script
from sandlog.events.asks import Rolled
from sandlog.events.chain import link
from sandlog.events.entry import encode
from support import play
from support.amending import amend
from support.duels import DUEL, ENGINE_DUEL
from support.openings import CHASE_IN_BATTLE, GATE
from support.openings import DUEL as ILLUSIONS
from support.players import GAMES, open_fight, random_fight, step

MISS = "attack Ana Bo mod=-20\n"
LUCK = 'undo ruling="A point of luck"\n'
PICKED = f"{ILLUSIONS}attack Laran Teldra\npick Laran smash\npick Teldra probe\n"
REVEALED = f"{PICKED}roll Laran 4,2\n"


def pairs(table):
    return [(each.undone.seq, each.again.seq) for each in audit(table.engine).rerolls]


def shown(table):
    found = audit(table.engine).rerolls
    return [(each.who, each.undone.shows, each.again.shows) for each in found]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("attack Ana Bo roll=3; undo; attack Ana Bo roll=11", [(6, 8)]),
        ("attack Ana Bo; roll Ana 3; undo; roll Ana 11", [(7, 9)]),
        ("attack Ana Bo roll=3; undo; attack Bo Ana roll=4; attack Ana Bo roll=11", [(6, 9)]),
        ("attack Ana Bo roll=3; undo; attack Ana Bo; roll Ana", [(6, 9)]),
        ("attack Ana Bo roll=3; undo; attack Ana Bo roll=3 mod=1", []),
        ("attack Ana Bo roll=1,2; undo; attack Ana Bo roll=3", []),
        ("attack Ana Bo roll=1,2; undo; attack Ana Bo roll=2,1", []),
        ("attack Ana Bo roll=3; undo; attack Bo Ana roll=4; end", []),
        ("attack Ana Bo roll=3; undo; redo; attack Ana Bo roll=4", []),
        # The throw was Bo's all along, unless it is then taken from him too.
        ("attack Ana Bo roll=3; undo; attack Bo Ana roll=3; attack Ana Bo roll=9", []),
        ("attack Ana Bo roll=3; undo; attack Bo Ana roll=3; undo; attack Ana Bo roll=9", [(6, 10)]),
        (
            "attack Ana Bo roll=3; attack Ana Bo roll=4; undo 2; "
            "attack Ana Bo roll=3; attack Ana Bo roll=4; next round; attack Ana Bo roll=5",
            [],
        ),
        (
            "attack Ana Bo roll=3; attack Ana Bo roll=4; undo 2; "
            "attack Ana Bo roll=4; attack Ana Bo roll=3",
            [(6, 9), (7, 10)],
        ),
    ],
)
def test_typed_rolls(lines, expected):
    assert pairs(play(DUEL + lines.replace("; ", "\n"))) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (f"{MISS}{LUCK}{MISS}{LUCK}{MISS}", [(6, 8), (8, 10)]),
        (f"{MISS}undo\n{MISS}undo\n{MISS}", []),
        (f"{MISS}undo\nattack Ana Bo roll=6,6", [(6, 8)]),
        (f"{MISS}{LUCK}{MISS}switch 6\nnext round\n{MISS}", [(6, 8)]),
        (f"{MISS}undo\nredo\nnext round\n{MISS}", []),
        (f"{MISS}{LUCK}attack Bo Ana mod=-20", []),
    ],
)
def test_engine_rolls(lines, expected):
    # No roll of this seed is a fumble or a critical.
    assert pairs(play(ENGINE_DUEL.replace("dice=engine", "seed=calm") + lines)) == expected


def test_a_later_roll_is_not_held_to_one_that_the_corrected_action_did_without():
    blow = 'attack Ana Bo with=blade ruling="Now" successes='
    table = play(f"{CHASE_IN_BATTLE}{blow}3\nroll Ana successes=0\nundo 2")
    table.play(f"{blow}0\n{blow}3\nroll Ana successes=1")
    assert shown(table) == [("Ana", "3 successes", "0 successes")]


def test_only_the_roll_that_changed_is_listed_of_an_action_with_many():
    table = play(f"{GATE}initiative\nroll Mira 8\nroll Oren 2\nundo 3")
    table.play("initiative\nroll Oren 7\nroll Mira 8")
    assert shown(table) == [("Oren", "2", "7")]


def test_an_amendment_that_gives_another_roll():
    table = play(f"{DUEL}attack Ana Bo roll=3 label=x\nattack Ana Bo roll=4")
    amend(table.engine, "x", "attack Ana Bo mod=1")
    amend(table.engine, "x", "attack Ana Bo roll=3 mod=-1")
    assert pairs(table) == []
    amend(table.engine, "x", "attack Ana Bo roll=5")
    assert shown(table) == [("Ana", "3", "5")]


def test_an_inserted_roll_is_no_second_chance_at_one_that_is_carried():
    table = play(f"{DUEL}attack Ana Bo roll=3 label=x")
    amend(table.engine, "x", "attack Ana Bo roll=4", insert=True)
    assert (len(table.events("rolled")), pairs(table)) == (2, [])


def test_a_dropped_roll_counts_only_if_it_is_made_again_in_its_own_round():
    script = f"{DUEL}attack Ana Bo roll=3 label=x\nnext round label=y"
    table = play(script)
    amend(table.engine, "x", drop=True)
    table.do("attack Ana Bo roll=4")
    assert pairs(table) == []
    amend(table.engine, "y", "attack Ana Bo roll=5", insert=True)
    assert shown(table) == [("Ana", "3", "5")]


def test_a_pool_that_an_amendment_has_rolled_anew():
    table = play(CHASE_IN_BATTLE)
    line = "join Bo side=quarry wits=3 athletics=4"
    amend(table.engine, "3", line, answers=["roll Bo successes=2"])
    assert shown(table) == [("Bo", "1 success", "2 successes")]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("undo; pick Teldra feint", [("Teldra", "probe", "sealed")]),
        ("undo; pick Teldra feint; roll Laran 4,2", [("Teldra", "probe", "feint")]),
        ("undo 2; pick Teldra feint; roll Laran 4,2", [("Teldra", "probe", "feint")]),
        (
            "undo 4; attack Laran Teldra; pick Teldra feint; pick Laran smash; roll Laran 4,2",
            [("Teldra", "probe", "feint")],
        ),
        ("undo; pick Teldra probe", [("Teldra", "probe", "sealed")]),
        ("undo; pick Teldra probe; roll Laran 4,2", []),
        ("undo; roll Laran 4,2", []),
        ("undo 4; redo 4", []),
    ],
)
def test_shown_picks(lines, expected):
    assert shown(play(REVEALED + lines.replace("; ", "\n"))) == expected


def test_an_unshown_pick_may_be_changed_but_not_switched_back_to_after_the_reveal():
    table = play(f"{PICKED}undo\npick Teldra feint\nroll Laran 4,2")
    assert shown(table) == []
    table.play("switch 6\nroll Laran 4,2")
    assert shown(table) == [("Teldra", "feint", "probe")]


def test_amending_a_revealed_pick():
    table = play(REVEALED)
    amend(table.engine, "4", "attack Laran Teldra mod=1")
    assert shown(table) == []
    amend(table.engine, "11", "pick Teldra feint")
    assert shown(table) == [("Teldra", "probe", "feint")]


def test_a_withdrawn_pick_is_not_live_though_its_entry_is():
    (reroll,) = audit(play(f"{REVEALED}undo\npick Teldra feint").engine).rerolls
    assert (reroll.kind, reroll.undone.live, reroll.again.live) == ("reveal", False, True)


def rolls_in(entries):
    return [event for entry in entries for event in entry.events if isinstance(event, Rolled)]


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_each_engine_roll_made_again_is_listed_and_no_carried_one(game):
    rng = Random(1)
    table = open_fight(game, rng, "engine")
    history, expected = table.engine.replay.history, 0
    while expected < 4:
        line = step(table, rng)
        first = history[history.head]
        if rolls := [each for each in rolls_in([first]) if each.source == "engine"]:
            table.play(f"{LUCK}{line}")
            expected += 1
            found = [r for r in audit(table.engine).rerolls if r.undone.seq == first.seq]
            assert rolls[0].slot.who in [each.who for each in found]
    before = pairs(table)
    for _ in range(2):
        amend(table.engine, str(history.line[1]), history[history.line[1]].line)
    assert pairs(table) == before


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_a_fight_that_is_typed_again_has_no_second_chance(game):
    table = random_fight(game, Random(2), 25, "table")
    script = export_script(table.engine, with_secrets=True).partition("\n")[2]
    assert rolls_in(table.engine.replay.history.live())
    table.play("undo to=1\n" + script)
    assert [each for each in shown(table) if each[2] != "sealed"] == []


@pytest.mark.parametrize(
    "marks", [{"copies": 99}, {"amends": -1}, {"amends": 8}, {"added": 1}, {"copies": 7}]
)
def test_forged_marks_do_no_harm(marks):
    honest = play(f"{DUEL}attack Ana Bo roll=3\nundo\nattack Ana Bo roll=4").engine
    forged = Engine(honest.game)
    for entry in honest.replay.history.entries:
        body = encode(replace(entry, **marks) if entry.seq == 8 else entry)
        forged.take(link(forged.fingerprint, body))
    assert {each.undone.seq for each in audit(forged).rerolls} <= {6}
