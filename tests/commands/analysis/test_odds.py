"""`sandlog odds`, against known figures and against playing every roll."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from sandlog import InputError
from sandlog.cli.render.why import show_explanation
from sandlog.commands.analysis import enumeration
from sandlog.commands.analysis.enumeration import possible_rolls
from sandlog.commands.analysis.explain import explain
from sandlog.commands.analysis.odds import odds
from sandlog.commands.engine.script import run_script
from sandlog.commands.notation.source import SourceFile
from sandlog.events.asks import Roll, Slot
from sandlog.events.dice import Dice
from support import play
from support.openings import CHASE_IN_BATTLE, DUEL, GATE, GATE_IN_COMBAT, PIT

D6 = range(1, 7)
MANEUVERS = ("probe", "feint", "smash")


def played_out(table, futures, field="result"):
    """Really play each of some equally likely scripts, and give the shares of a `last` field."""
    seen = Counter()
    for script in futures:
        head = table.engine.replay.history.head
        run_script(SourceFile("future", script), table.engine)
        seen[table.state()["last"][field]] += 1
        table.do(f"undo to={head}")
    return {value: Fraction(count, seen.total()) for value, count in seen.items()}


def pool(dice):
    """Give the chance of each number of successes on d10s, where a 10 counts twice."""
    chances = Counter()
    for tens in range(dice + 1):
        for ones in range(dice - tens + 1):
            ways = comb(dice, tens) * comb(dice - tens, ones) * 3**ones * 6 ** (dice - tens - ones)
            chances[2 * tens + ones] += Fraction(ways, 10**dice)
    return chances


def test_an_attack_at_plus_two(sandlog):
    sandlog.script(PIT)
    before = sandlog("export", "--secrets")
    found = sandlog.json("odds", "attack", "Admago", "Wildman")
    assert found["results"] == {"fumble": "1/36", "miss": "25/36", "hit": "1/4", "critical": "1/36"}
    assert list(found) == [
        "results",
        "damage",
        "then",
        "down",
        "percents",
        "line",
        "options",
        "picks",
        "target",
    ]
    assert found["percents"]["results.miss"] == "69.4%"
    printed = sandlog("odds", "attack Admago Wildman")
    assert "  miss      25/36   69.4%  ████████████████████▉\n" in printed
    assert "Damage, 1.11 on average:" in printed
    assert "  extra-damage:\n    1.22 damage on average, and 12 at most" in printed
    assert sandlog("export", "--secrets") == before


@pytest.mark.parametrize("special", ["none", "extra-damage"])
def test_each_option_has_the_damage_that_playing_it_gives(special):
    table = play(PIT)
    options = {each.option: each for each in odds(table.engine, "attack Admago Wildman").options}
    futures = [
        f"attack Admago Wildman roll={a},{b}"
        + (f"\nchoose Admago {special}" if a + b == 12 else "")
        for a, b in product(D6, D6)
    ]
    assert options[special].damage == played_out(table, futures, "damage")


def test_a_natural_twelve_that_falls_short_is_an_automatic_hit():
    found = odds(play(PIT).engine, "attack Admago Wildman mod=-6")
    assert found.results["automatic-hit"] == Fraction(1, 36)
    assert found.options == []


def test_ten_dice_beat_eight(sandlog):
    sandlog.script(CHASE_IN_BATTLE)
    exact = sum(p * q for a, p in pool(10).items() for b, q in pool(8).items() if a > b)
    printed = sandlog("odds", "close Ana Bo")
    assert "success   56.8281%" in printed and f"success is exactly {exact}" in printed
    results = sandlog.json("odds", "close Ana Bo")["results"]
    assert results == {"success": str(exact), "failure": str(1 - exact)}


def test_an_intercept_is_weighed_against_the_move_in_flight():
    table = play(f"{CHASE_IN_BATTLE}close Ana Bo")
    exact = sum(p * q for a, p in pool(8).items() for b, q in pool(5).items() if a > b)
    assert odds(table.engine, "intercept Bo Ana").results["intercepted"] == exact


def test_an_attack_with_a_pool_has_a_spread_of_damage():
    table = play(CHASE_IN_BATTLE)
    found = odds(table.engine, 'attack Ana Bo ruling="In reach"')
    dv = table.state()["combatants"]["Bo"]["dv"]
    assert found.results["hit"] == sum(p for successes, p in pool(3).items() if successes > dv)
    assert sum(found.damage.values()) == 1 and found.damage[0] > found.results["miss"]


def test_the_nine_pairs_of_picks():
    table = play(DUEL)
    found = odds(table.engine, "attack Laran Teldra")
    assert [tuple(pair.picks.values()) for pair in found.picks] == [*product(MANEUVERS, repeat=2)]
    for pair in found.picks:
        picks = "".join(f"pick {who} {option}\n" for who, option in pair.picks.items())
        futures = [f"attack Laran Teldra\n{picks}roll Laran {a},{b}" for a, b in product(D6, D6)]
        assert pair.results == played_out(table, futures)
    assert found.results["hit"] == sum(pair.results["hit"] for pair in found.picks) / 9


def test_the_table_of_pairs(sandlog):
    sandlog.script(DUEL)
    rows = [row.split() for row in sandlog("odds", "attack Laran Teldra").splitlines()[-4:]]
    assert rows[0] == list(MANEUVERS)
    assert rows[1] == ["probe", "41.7%", "0.56", "72.2%", "1.56", "16.7%", "0.11"]


def test_sky_and_sea(sandlog):
    sandlog.script(GATE)
    found = sandlog.json("odds", "hide Mira")
    shares = played_out(play(GATE), [f"hide Mira roll={n}" for n in range(1, 9)], "maneuver")
    assert found["results"] == {tier: str(share) for tier, share in shares.items()}
    hidden = {each["option"]: Fraction(each["then"]["hidden"]) for each in found["options"]}
    assert hidden == {"pay": shares["success"], "decline": 1 - shares["failure"]}


def test_an_attack_and_an_outflank_in_sky_and_sea():
    table = play(GATE_IN_COMBAT)
    attack = odds(table.engine, "attack Mira Sentry")
    futures = [f"attack Mira Sentry roll={n}" for n in D6]
    assert attack.results == played_out(table, futures, "attack")
    assert attack.damage[1] == attack.results["hit"]
    outflank = odds(table.engine, "outflank Mira Sentry")
    own = sum(chance for what, chance in outflank.then.items() if what.startswith("Mira"))
    assert own == 1 - outflank.results["failure"]


def test_the_engines_dice_are_neither_foreseen_nor_used_up():
    script = PIT.replace("dice=table", "seed=sand")
    asked, unasked = play(script), play(script)
    line = "attack Admago Wildman"
    assert odds(asked.engine, line) == odds(play(PIT).engine, line)
    assert asked.do(line) == unasked.do(line)


def test_a_line_without_odds_is_explained(sandlog):
    assert "no" in sandlog.fails(2, "odds", "attack A B") and not sandlog.db.exists()
    sandlog.script(PIT)
    for line in ("next", "expect ended=no"):
        assert "There are odds for attack" in sandlog.fails(2, "odds", line)
    assert "no line" in sandlog.fails(2, "odds", "")
    assert "dying-sun.no-target" in sandlog.fails(1, "odds", "attack Admago Admago")


@pytest.mark.parametrize(
    ("script", "sentence"),
    [
        (f"{PIT}attack Admago Wildman roll=9", "The chance of that result, hit, was 1/4, or 25.0%"),
        (f"{DUEL}try Laran jump", "That result, success, was certain."),
        (f"{GATE}hide Mira roll=1", "The chance of that result, failure, was 3/8"),
        (
            f"{DUEL}attack Laran Teldra\npick Laran probe\npick Teldra feint\nroll Laran 6,1",
            "The chance of that result, hit, was 13/18",
        ),
        (
            f"{CHASE_IN_BATTLE}close Ana Bo\nclose Bo Ana\nnext\nroll Ana successes=5\n"
            "roll Bo successes=1",
            "The chance of that result, success, was 56.8%.",
        ),
    ],
)
def test_why_says_how_likely_the_result_was(script, sentence, capsys):
    engine = play(script).engine
    show_explanation(explain(engine, str(engine.replay.history.head)))
    printed = capsys.readouterr().out
    assert sentence in printed and " , typed" not in printed


@pytest.mark.parametrize(
    ("check", "line"),
    [("100d100", "attack A B"), ("200d1000", "try A door difficulty=1")],
)
def test_too_many_futures_are_refused_before_any_is_worked_out(check, line, monkeypatch):
    script = f"fight F rules=virtual-illusions check={check}\njoin A,B side=a dodge=1"
    engine = play(script).engine
    monkeypatch.setattr(
        enumeration, "possible_rolls", lambda *_: pytest.fail("a roll was worked out")
    )
    with pytest.raises(InputError, match="too many futures"):
        odds(engine, line)


def test_why_explains_a_roll_with_too_many_futures_and_gives_no_chance(sandlog):
    script = "fight F rules=virtual-illusions check={}\njoin A side=a dodge=1\ntry A x difficulty=1"
    sandlog.script(script.format("200d1000"))
    assert (told := sandlog.json("why", "3"))["chance"] is None and told["steps"]
    sandlog.script(script.format("100d100"))
    assert sandlog.json("why", "3")["chance"] == "1"


@pytest.mark.parametrize("dice", ["1d6-1d6", "3d4+2d7-5", "1d1-2d9+1d20"])
def test_the_chance_of_each_sum_is_its_share_of_all_the_faces(dice):
    parsed = Dice.parse(dice)
    throws = list(product(*(range(1, die.sides + 1) for die in parsed.dice)))
    shares = {s: Fraction(n, len(throws)) for s, n in Counter(map(parsed.sum, throws)).items()}
    found = possible_rolls([Roll(Slot("A", 1, "check"), dice)], None)
    assert {rolled.sum: chance for (rolled,), chance in found} == shares


@pytest.mark.parametrize(
    ("script", "line", "down"),
    [
        (f"{PIT}hurt Wildman 36", "attack Admago Wildman", "1/6"),
        (PIT, "attack Admago Wildman", "0"),
        (f"{PIT}hurt Wildman 40", "attack Admago Wildman", None),
        (f"{GATE_IN_COMBAT}hurt Sentry 3", "attack Mira Sentry", "1/3"),
        (f"{GATE_IN_COMBAT}hurt Mira 3\nattack Mira Sentry roll=1", "counter Sentry", "1/3"),
        (CHASE_IN_BATTLE, "close Ana Bo", None),
    ],
)
def test_the_chance_that_the_target_goes_down(script, line, down):
    assert odds(play(script).engine, line).down == (down and Fraction(down))


def test_the_chance_of_a_flurry_is_that_of_missing_every_attack_or_not():
    """Against a DV of 0, an attack misses only with no face over 6."""
    opening = """
        fight Flurry rules=acme dice=table
        join Ann,Bob side=a dexterity=2 melee=2 dv=0
        set Bob side=b ruling=Foes
        equip Ann sword ability=melee rate=2 damage=1
        range Ann Bob melee
        set Ann next-tick=0 ruling=Posted
        set Bob next-tick=1 ruling=Posted
        battle
        flurry Ann Bob,Bob label=both
    """
    missed = play(f"{opening}roll Ann successes=0\nroll Ann successes=0")
    # The flurry takes 2 dice from the first attack's 4, and 3 from the second's.
    assert explain(missed.engine, "both").chance == str(Fraction(6, 10) ** 3)
    hit = play(f"{opening}roll Ann successes=1\nroll Ann successes=0\nroll Ann successes=0")
    assert explain(hit.engine, "both").chance == str(1 - Fraction(6, 10) ** 3)
