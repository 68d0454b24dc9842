"""`simulate`'s even fights, ranges, options and posts."""

import msgspec
import pytest

from sandlog import InputError, Refusal
from sandlog.commands.analysis.simulation.kind import Kind
from sandlog.commands.analysis.simulation.simulated_fight import Setup, SimulatedFight
from sandlog.commands.analysis.simulation.start import Orders, active_sides
from sandlog.commands.analysis.simulation.variants import expanded
from sandlog.commands.services.simulating import simulate, simulator_for
from sandlog.events import limits
from support import play
from support.simulating import DUELS, simulated, simulator
from support.skirmishes import SKIRMISHES

SWORDS = DUELS["dying-sun"].script
OPENING = 'fight "Trial" rules={} dice=table\n'
SHEETS = {
    "dying-sun": "npc hp=2 attack=+3",
    "virtual-illusions": "dodge=0 health=5",
    "sky-and-sea": "awareness=3 intellect=1 agility=1 guard=2 life=3",
    "acme": "dexterity=4 strength=3 dv=1 health=-0/-0/-0",
}


def played(fight, fights=100, jobs=1, format_=None, advance=lambda *_: None, **options):
    given = {"at": None, "tactics": (), "always": (), "variants": (), "seed": None}
    made = simulator_for(play(fight).engine, **given | {"even": None, "options": None} | options)
    return simulate(made, fights, jobs, advance, format_=format_)


def data(fight, fights=100, **options):
    return msgspec.to_builtins(played(fight, fights, **options).result)


def mirror(game, blues, reds=2):
    sheet = SHEETS[game]
    joins = f"join Red1..{reds} side=red {sheet}\njoin Blue1..{blues} side=blue {sheet}\n"
    return OPENING.format(game) + joins


def kind_of(fight, who, at=None):
    made = simulator(fight, at=at)
    return Kind(made.engine, made.at, made.workload.starts[0], who)


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize("blues", [1, 7])
def test_as_many_as_their_equals_are_nearest_to_even_from_above_and_below(game, blues):
    found = data(mirror(game, blues), 120, even="blue1")
    runs = {run["count"]: run for run in found["runs"]}
    assert found["even"]["count"] == 2 and found["runs"][0]["count"] == blues
    assert [runs[n]["fights"] for n in (blues, 1, 2, 3)] == [120] * 4 and len(runs) <= 5
    assert runs[1]["wins"]["blue"] < runs[2]["wins"]["blue"] < runs[3]["wins"]["blue"]
    for count, run in runs.items():
        assert set(run["combatants"]) == {"Red1", "Red2", *(f"Blue{n + 1}" for n in range(count))}


def test_a_settled_run_stops_at_the_same_fight_for_any_jobs_and_goes_on_with_the_same_dice():
    fight = mirror("dying-sun", 1, reds=4)
    found = data(fight, 230, even="Blue1")
    assert found == data(fight, 230, even="Blue1", jobs=2)
    runs = {run["count"]: run for run in found["runs"]}
    assert list(runs) in ([1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 6, 8])
    assert runs[2]["fights"] in (25, 50, 100)
    by_hand = simulated(fight, 230, variants=["join Blue2..5 like=Blue1"])["runs"]
    assert [runs[n]["wins"] for n in (1, 5)] == [run["wins"] for run in by_hand]


def test_a_run_that_was_stopped_early_is_completed_if_it_is_beside_the_answer():
    fight = mirror("dying-sun", 1, reds=1)
    _, two = data(fight, 150, even="Blue1")["runs"]
    _, by_hand = simulated(fight, 150, variants=["join Blue2 like=Blue1"])["runs"]
    assert (two["fights"], two["combatants"]) == (150, by_hand["combatants"])


def test_leaving_some_out_is_like_their_never_having_joined():
    runs = data(mirror("dying-sun", 3, reds=1), 400, even="Blue3")["runs"]
    (one,) = (run for run in runs if run["count"] == 1)
    assert one["wins"]["red"] == pytest.approx(one["wins"]["blue"], abs=0.15)
    assert list(one["combatants"]) == ["Red1", "Blue3"]
    assert one["losses"]["blue"] == one["combatants"]["Blue3"]["down"] < 0.75


def test_with_three_sides_even_means_as_likely_as_the_strongest_rival():
    fight = mirror("dying-sun", 5) + "join Green1..2 like=Red1 side=green"
    found = data(fight, 300, even="Blue1")
    assert found["even"]["count"] == 2


@pytest.mark.parametrize(
    ("blue", "verdict", "count", "words"),
    [
        ("Blue1..3 side=blue hp=90 attack=+9", "too-many", 1, "one is too many"),
        ("Blue1 side=blue npc hp=1 attack=-30 defense=-9", "too-few", 4, "4 is still too few"),
    ],
)
def test_it_says_when_no_count_is_even(monkeypatch, blue, verdict, count, words):
    monkeypatch.setattr(limits, "COPIES", limits.COPIES._replace(most=3))
    fight = f"{OPENING.format('dying-sun')}join Red side=red npc hp=9 attack=+3\njoin {blue}"
    found = played(fight, 60, even="Blue1", format_="markdown")
    assert (found.result.even.verdict, found.result.even.count) == (verdict, count)
    assert "No count is even" in found.post and words in found.post


def test_it_says_when_one_more_swings_the_fight():
    # Red needs 3 hits for each of them. One needs 6, and two land 9 in the time that Red takes.
    fight = OPENING.format("sky-and-sea") + (
        "house block-guard-cost=0\n"
        "join Red side=red awareness=3 intellect=1 agility=0 guard=0 life=6 damage=1\n"
        "join Blue1 side=blue awareness=3 intellect=1 agility=0 guard=0 life=3 damage=1\n"
    )
    found = played(fight, 40, even="Blue1", format_="bbcode")
    assert found.result.even.verdict == "swings" and "No count is even, but" in found.post


def test_a_fight_that_cannot_end_is_not_called_even():
    found = played(mirror("virtual-illusions", 1, 1).replace("dodge=0", "dodge=99"), even="Blue1")
    assert found.result.even.verdict == "too-few" and len(found.result.runs) == 1
    assert any("cannot end" in warning for warning in found.warnings)


def test_a_search_that_is_stopped_names_no_count():
    found = played(mirror("dying-sun", 1), 50, even="Blue1", advance=lambda done, _: done > 55)
    assert found.stopped and found.result.even.count is None
    assert [run.count for run in found.result.runs] == [1, 2]


def test_a_kind_is_the_active_copies_and_namesakes_on_one_side():
    fight = mirror("dying-sun", 3) + (
        "join Cur like=Blue2\njoin Pup like=Cur\njoin Blue4 side=blue hp=3\n"
        "join Boss side=blue hp=9\njoin Spy like=Blue1 side=red\nhurt Blue3 9"
    )
    for who in "Blue3", "Pup":
        assert kind_of(fight, who).members == ["Blue1", "Blue2", "Cur", "Pup", "Blue4"]
    assert kind_of(fight, "Boss").members == ["Boss"]


def test_a_copy_has_its_models_gear_and_stands_where_it_does():
    fight = mirror("dying-sun", 1) + "equip Blue1 axe size=huge\nplace Blue1 at=90"
    fighters = kind_of(fight, "Blue1").start_with(2).fight.game.fighters
    assert fighters["Blue2"].sheet.at == fighters["Blue1"].sheet.at is not None
    assert list(fighters["Blue2"].weapons) == ["axe"]


@pytest.mark.parametrize("line", ["range Blue1 Red1 distant", "range red Blue1 distant"])
def test_a_copy_is_at_its_models_ranges(line):
    state = kind_of(mirror("acme", 1) + line, "Blue1").start_with(3).fight.game
    expected = {"Red1": "distant", "Red2": "distant", "Blue1": "close", "Blue2": "close"}
    assert state.around("Blue3") == expected
    assert all(state.band(who, "Blue3") == band for who, band in expected.items())


def test_copies_follow_their_model_in_an_order_of_initiative():
    fight = mirror("virtual-illusions", 1) + "initiative Red1,Blue1,Red2"
    order = kind_of(fight, "Blue1").start_with(3).fight.game.order
    assert order == ("Red1", "Blue1", "Blue2", "Blue3", "Red2")


@pytest.mark.parametrize("rolls", ["", "roll Orc1 1\nroll Orc2 1"])
def test_a_copy_rolls_its_own_health_in_each_fight(rolls):
    fight = f"{SWORDS}join Orc1..2 side=b npc hp=1d6\n{rolls}"
    kind, game = kind_of(fight, "Orc1"), play(fight).engine.game

    def fights(count):
        setup = Setup(game, kind.start_with(count), Orders())
        for number in range(40):
            (each := SimulatedFight(setup, "seed", number)).finish()
            yield each.fight.game.fighters

    assert len({each["Orc3"].first_sheet.hp for each in fights(3)}) > 3
    assert {each["Orc2"].status for each in fights(1)} == {"fled"}


@pytest.mark.parametrize("game", SKIRMISHES)
def test_more_or_fewer_can_fight_on_from_the_middle_of_a_fight(game):
    table = play(simulator(SKIRMISHES[game], tactics=["red=focus", "blue=focus"]).script(1)[0])
    engine = table.engine
    for at in range(14, min(60, engine.replay.history.head)):
        fight = engine.replay.at(at)
        if not fight.questions and len(active_sides(engine.game, fight)) == 2:
            kind = kind_of(table, "Blue2", str(at))
            for count in 1, 5:
                start = kind.start_with(count)
                blues = [who for who in start.fight.game.active() if who.startswith("Blue")]
                assert len(blues) == count
                SimulatedFight(Setup(engine.game, start, Orders()), "seed", 1).finish()


def test_copies_take_their_models_orders():
    fight = mirror("dying-sun", 1, reds=3).replace("blue npc hp=2", "blue hp=4 max-hp=20")
    orders = {"tactics": ["Blue1=careful"], "advance": lambda done, _: done >= 50}
    runs = data(fight, 25, even="Blue1", **orders)["runs"]
    assert runs[1]["combatants"]["Blue2"]["fled"] > 0


def test_a_model_that_was_changed_is_warned_of():
    fight = mirror("dying-sun", 1) + 'set Blue1 attack=4 ruling="Veteran"'
    assert "as Blue1 joined" in played(fight, 30, even="Blue1").warnings[0]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("house a=9..11", ["house a=9", "house a=10", "house a=11"]),
        ("set A b=-1..+1 c=2", ["set A b=-1 c=2", "set A b=+0 c=2", "set A b=+1 c=2"]),
        ("set A b=−1..−2", ["set A b=-1", "set A b=-2"]),
        (
            "join W7..9 like=W6 hp=2..1d6",
            ["join W7..9 like=W6 hp=2d6", "join W7..9 like=W6 hp=1d6"],
        ),
        ('set A name="x 1..3"; hurt A 1..1', ['set A name="x 1..3"; hurt A 1']),
        ("join W7..9,G-1..2 like=W6 name=“a=1..3” # or 1..2", None),
        ("house a=1.5..3 b=1..2.5", None),
    ],
)
def test_a_range_gives_a_line_for_each_value(text, lines):
    assert list(expanded(text).values()) == (lines or [text])


def test_a_range_gives_the_chances_of_each_value():
    found = played(SWORDS, 600, variants=["set B attack=+3..-1"])
    assert found.warnings == [] and [run.value for run in found.result.runs] == [
        None,
        3,
        2,
        1,
        0,
        -1,
    ]
    for run, throws in zip(found.result.runs[1:], (15, 10, 6, 3, 1), strict=True):
        p, q = 15 / 36, throws / 36
        assert run.wins["a"] == pytest.approx(p * (1 - q) / (p + q - p * q), abs=0.08)
        assert run.variant == f"set B attack={run.value:+}"


@pytest.mark.parametrize(
    "line",
    ["join C like=B hp=1..2", "equip Red1 axe ability=melee damage=-1..0", "set B attack+=-1..+0"],
)
def test_a_range_can_be_in_any_line(line):
    fight = SKIRMISHES["acme"] if "equip" in line else SWORDS
    assert len(data(fight, 2, variants=[line])["runs"]) == 3


def test_a_range_is_warned_of_only_if_no_value_changes_anything():
    (warning,) = played(SWORDS, 20, variants=["house reach=5..7"]).warnings
    assert "reach=5..7" in warning


@pytest.mark.parametrize(
    ("fight", "who", "options"),
    [
        (mirror("virtual-illusions", 1, 1), "Red1", {"probe", "feint", "smash"}),
        (SKIRMISHES["dying-sun"], "red", {"extra-damage", "knock-down", "none"}),
    ],
)
def test_each_option_is_the_run_that_always_gives(fight, who, options):
    found = data(fight, 25, options=who.lower(), always=["blue=" + min(options)])
    plain, *runs = found["runs"]
    assert found["options"] == [who] and plain["option"] is None
    assert options <= {run["option"] for run in runs} and "pay" not in str(runs)
    for run in runs[:3]:
        always = [f"{who}={run['option']}", "blue=" + min(options)]
        assert run["combatants"] == simulated(fight, 25, always=always)["runs"][0]["combatants"]


def test_only_options_that_come_up_get_a_run():
    found = played(SWORDS + 'add-special trip "tripped"', 200, options="A")
    options = {run.option for run in found.result.runs}
    assert "stun" in options and not options & {"strike", "break", "trip"}
    assert "no run: trip" in found.warnings[0]


@pytest.mark.parametrize(
    ("fight", "options", "words"),
    [
        (SWORDS, {"even": "B", "variants": ["house reach=6"]}, "does not go with `variant`"),
        (SWORDS, {"even": "B", "options": "B"}, "does not go with `options`"),
        (SWORDS, {"even": "Z"}, "`even`: There is no combatant Z"),
        (SWORDS, {"even": " "}, "names nobody"),
        (SWORDS, {"even": "\x1b"}, "control character"),
        (mirror("acme", 2), {"even": "blue"}, "That is a side"),
        (SWORDS + "attack A B", {"even": "B"}, "an answer is owed"),
        (SWORDS + "hurt B 5", {"even": "B"}, "Nobody of B's kind is active"),
        (SWORDS, {"options": "Z"}, "`options`: Duel has no side or combatant Z"),
        (DUELS["acme"].script, {"options": "A"}, "has no choices and no picks"),
        (DUELS["sky-and-sea"].script, {"options": "A"}, "A had no choice and no pick in 5 fights"),
        (SWORDS, {"variants": ["house to-hit=9..10 reach=1..2"]}, "only one range"),
        (SWORDS, {"variants": ["house to-hit=1..21"]}, "past the limit"),
        (SWORDS, {"variants": ["house to-hit=1..11"] * 2}, "past the limit"),
        (SWORDS, {"variants": ["house to-hit=1.." + "9" * 5000]}, "past the limit"),
        (SWORDS, {"variants": ["house reach=1..-1"]}, 'variant="house reach='),
        (SWORDS, {"format_": "html"}, "markdown"),
    ],
)
def test_what_makes_no_sense_is_refused(fight, options, words):
    with pytest.raises((InputError, Refusal)) as caught:
        played(fight, 5, **options)
    assert words in f"{caught.value}\n{caught.value.hint}"


@pytest.mark.parametrize(
    "options",
    [{}, {"variants": ["house to-hit=9..10"]}, {"even": "*x|[b]"}, {"options": "*x|[b]"}],
)
def test_names_stay_text_in_a_post(options):
    fight = SWORDS.replace("Duel", "[url]@all").replace("A side=a", '"*x|[b]" side="[/td]|"')
    markdown, bbcode = (
        played(fight, 80, format_=f, **options).post for f in ("markdown", "bbcode")
    )
    for table in (part for part in markdown.split("\n\n") if part.startswith("|")):
        assert len({line.replace("\\|", "").count("|") for line in table.splitlines()}) == 1
    assert "\\[/td\\]\\|" in markdown and "[url]" not in markdown + bbcode
    assert bbcode.count("[td]") == bbcode.count("[/td]") and "[\u200b/td]|" in bbcode
