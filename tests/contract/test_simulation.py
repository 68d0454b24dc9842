"""What must hold of `simulate` in every game."""

import random
from dataclasses import replace

import pytest

from sandlog.commands.analysis.simulation.simulated_fight import Setup, SimulatedFight
from sandlog.commands.analysis.simulation.start import Order, Orders, start_at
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


MIRRORS = {
    "dying-sun": "join A1..{n} side=a hp=3 attack=+3 at=0\njoin B1..{n} side=b like=A1 at=50",
    "virtual-illusions": "join A1..{n} side=a dodge=-3 health=2\njoin B1..{n} side=b like=A1",
    "sky-and-sea": "join A1..{n} side=a awareness=3 intellect=1 agility=1 guard=1 life=1\n"
    "join B1..{n} side=b like=A1",
    "acme": "house latest-start=0\njoin A1..{n} side=a dexterity=5 strength=5 dv=0 health=-0,-0\n"
    "join B1..{n} side=b like=A1\nrange A1 B1 melee",
}


@every_game
@pytest.mark.parametrize(("size", "fights"), [(1, 600), (6, 200)])
def test_mirror_images_win_alike(game, size, fights):
    """Blows are deadly here, so a side that always went first would win far more."""
    fight = f"fight Mirror rules={game}\n{MIRRORS[game].format(n=size)}".replace("1..1", "1")
    (run,) = simulated(fight, fights)["runs"]
    assert run["wins"]["a"] == pytest.approx(run["wins"]["b"], abs=3 / fights**0.5)
    assert sum(run["wins"].values()) > 0.6


@every_game
@pytest.mark.parametrize("seed", range(times(4, 40)))
def test_a_fight_is_the_same_without_the_short_cuts(game, seed):
    """Those are answering at once, with what that lets a game skip, and the tactics' memo."""
    rng = random.Random(seed)
    table = random_fight(game, rng, steps=0, house=seed % 2) if seed > 1 else play(SKIRMISHES[game])
    engine, roster = table.engine, table.engine.replay.fight.roster
    # Parting shots are rolled in another order when they are all asked at once.
    names = [n for n in engine.game.tactics.names if (game, n) != ("dying-sun", "careful")]
    orders = Orders([Order(who, False, rng.choice(names)) for who in roster])
    start = start_at(engine, engine.replay.history.head)
    quick, slow = (Setup(engine.game, start, orders) for _ in range(2))
    slow.tactics, slow.memo = replace(slow.tactics, answers_at_once=False), Forgetful()
    for number in range(4):
        one, other = (SimulatedFight(setup, "seed", number) for setup in (quick, slow))
        assert one.finish() == other.finish() and one.lines == other.lines


class Forgetful(dict):
    def __contains__(self, key):
        return False

    def get(self, key):
        return None


@every_game
def test_reinforcements_come_when_the_clock_gets_there(game):
    tactics = play(SKIRMISHES[game]).engine.game.tactics
    soon, line = {"tick": 8}.get(tactics.unit, 2), "join More1..4 like=Blue1"
    variants = [f"{tactics.unit} {n}: {line}" for n in (soon, tactics.longest - 2)]
    made = simulator(SKIRMISHES[game], variants=variants, tactics=["More1=focus"])
    *_, counts = made.play(30, 1)
    plain, helped, too_late = made.result(counts).runs
    assert helped.wins["blue"] > plain.wins["blue"] + 0.2 and helped.combatants["More1"].dealt > 0
    assert too_late.wins == plain.wins and too_late.combatants["More1"].status == {}
    (warning,) = made.warnings(counts)
    assert warning.startswith("Every fight came out the same") and variants[1] in warning


@every_game
def test_a_fight_goes_on_past_someone_who_can_do_nothing(game):
    when = "tick 4" if game == "acme" else f"{play(SKIRMISHES[game]).engine.game.tactics.unit} 2"
    variant = f"{when}: effect red frozen bars=all"
    _, run = simulated(SKIRMISHES[game], 5, variants=[variant])["runs"]
    assert run["wins"]["blue"] == 1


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
    fights = [SKIRMISHES[game].replace("terrain 0", f"terrain {span}") for span in (1, 9)]
    pairs = [("focus", "careful"), ("careful", "focus")] * 5
    played = "\n".join(
        line
        for number, (red, blue) in enumerate(pairs, 1)
        for line in lines_of(fights[number > 6], number, tactics=[f"red={red}", f"blue={blue}"])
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
