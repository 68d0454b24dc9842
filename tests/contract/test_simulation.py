"""What must hold of `simulate` in every game."""

import random

import pytest

from sandlog.events.errors import InputError
from support import play
from support.counts import times
from support.inside import Inside
from support.players import GAMES, random_fight
from support.simulating import DUELS, lines_of, simulated, simulator
from support.skirmishes import SKIRMISHES

pytestmark = pytest.mark.slow
every_game = pytest.mark.parametrize("game", GAMES)


@every_game
def test_a_duel_agrees_with_its_closed_form_within_the_margin(game):
    duel = DUELS[game]
    (run,) = simulated(duel.script, 1500)["runs"]
    assert 0.02 < run["margin"] < 0.027 and run["unfinished"] == 0
    exact = {"a": duel.a_wins, "b": 1 - duel.a_wins - duel.draws}
    assert run["wins"] == pytest.approx(exact, abs=run["margin"])
    assert run["draws"] == pytest.approx(duel.draws, abs=run["margin"])


@every_game
def test_shown_scripts_pass_check_and_are_the_fights_that_were_counted(game, tmp_path):
    sandlog, orders = Inside(tmp_path), ("--tactic", "red=focus", "--tactic", "blue=careful")
    sandlog.script(SKIRMISHES[game])
    scripts = [sandlog("simulate", *orders, "--show", number) for number in range(1, 6)]
    for number, script in enumerate(scripts):
        (tmp_path / f"{number}.fight").write_text(script)
    assert sandlog("check", "*.fight").count("ok, ") == 5
    assert all(script.splitlines()[-1].startswith("expect Blue3.status=") for script in scripts)
    ends = [play(script).state()["combatants"] for script in scripts]
    (run,) = sandlog.json("simulate", *orders, "--fights", 5)["runs"]
    for who, fortunes in run["combatants"].items():
        statuses = [end[who]["status"] for end in ends]
        assert fortunes["status"] == {each: statuses.count(each) / 5 for each in statuses}


@every_game
@pytest.mark.parametrize("seed", range(times(4, 8)))
def test_any_moment_of_random_play_can_be_played_on_by_legal_lines(game, seed):
    rng = random.Random(seed)
    table = random_fight(game, rng, steps=rng.randrange(40), house=seed % 2)
    fight, names = table.engine.replay.fight, table.engine.game.tactics.names
    try:
        made = simulator(table, tactics=[f"{who}={rng.choice(names)}" for who in fight.roster])
    except InputError as error:
        assert "have no health" in str(error)
        return
    script, warnings = made.script(1)
    assert warnings == [] and "# From here it is simulated" in script


OPTIONS = {
    "dying-sun": [" charge", "shoot ", "move ", "draw ", "dodge ", "flee ", " strike"],
    "virtual-illusions": ["move ", "block ", "extend ", " aspect=", "give ", " tag="],
    "sky-and-sea": ["run ", "counter ", "outflank ", " pay", "hide ", "evade ", "flee "],
    "acme": ["close ", "withdraw ", "intercept ", "aim "],
}


@every_game
def test_the_tactics_use_the_options_of_the_game(game):
    fight = SKIRMISHES[game].replace("terrain 0", "terrain 1")
    pairs = [("focus", "careful"), ("careful", "focus")] * 4
    played = "\n".join(
        line
        for number, (red, blue) in enumerate(pairs, 1)
        for line in lines_of(fight, number, tactics=[f"red={red}", f"blue={blue}"])
    )
    assert [option for option in OPTIONS[game] if option not in played] == []


@every_game
@pytest.mark.parametrize("tactic", ["attack", "focus", "careful"])
def test_two_sides_with_one_tactic_come_to_an_end(game, tactic):
    (run,) = simulated(SKIRMISHES[game], 12, tactics=[f"red={tactic}", f"blue={tactic}"])["runs"]
    assert run["unfinished"] == 0
    dealt, taken = (
        [each[key] for each in run["combatants"].values()] for key in ("dealt", "taken")
    )
    assert sum(dealt[:3]) == pytest.approx(sum(taken[3:])) and sum(dealt) > 0


@every_game
def test_fights_that_differ_only_in_their_dice_seed_simulate_alike(game):
    openings = ("dice=engine", "dice=engine", 'dice=engine seed="known"', "dice=table")
    found = [simulated(SKIRMISHES[game].replace("dice=table", each), 5) for each in openings]
    assert all(each == found[0] for each in found)
    assert simulated(SKIRMISHES[game], 5, seed="another")["runs"] != found[0]["runs"]
