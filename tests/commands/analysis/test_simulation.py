"""Starts, orders, variants and figures. tests/contract has what holds in every game."""

import pytest

from sandlog import InputError, Refusal
from sandlog.commands.analysis.simulation.win_chances import estimate_win_chances
from support import play, play_fixture
from support.simulating import DUELS, lines_of, simulated, simulator
from support.skirmishes import SKIRMISHES

SWORDS = DUELS["dying-sun"].script
PICKS = """
fight "Picks" rules=virtual-illusions dice=table
join Ana side=ana dodge=2 health=4
join Bo side=bo dodge=2 health=4
"""


def shown(fight, number=1, **options):
    script, warnings = simulator(fight, **options).script(number)
    assert warnings == []
    return script


@pytest.mark.parametrize("later", ["", "pick Bo feint", "pick Bo feint\nroll Ana 6,1"])
def test_an_open_pick_is_made_afresh_even_if_it_has_since_been_revealed(later):
    fights = [f"{PICKS}attack Ana Bo\npick Ana {pick}\n{later}" for pick in ("probe", "smash")]
    at = "6" if later else "5"
    assert simulated(fights[0], 30, at=at) == simulated(fights[1], 30, at=at)
    assert shown(fights[0], at=at) == shown(fights[1], at=at)
    first_picks = {shown(fights[0], n, at=at).split("\npick Ana ")[1][:5] for n in range(1, 16)}
    assert first_picks == {"probe", "feint", "smash"}


def test_a_sealed_note_is_in_no_script():
    assert "poison" not in shown(PICKS + 'note "poison" sealed')


def test_one_who_is_felled_still_strikes_in_that_phase():
    (run,) = simulated(SWORDS + "attack A B roll=11", 400)["runs"]
    assert run["draws"] == pytest.approx(1 / 6, abs=run["margin"]) and run["wins"]["b"] == 0
    assert run["length"] == {"unit": "round", "mean": 1, "shares": {1: 1}}


def test_an_undone_entry_can_be_started_from():
    table = play(SWORDS + "attack A B roll=11\nundo")
    assert simulated(table, 20, at="4")["runs"][0]["wins"]["b"] == 0
    assert "attack A B roll=11" in shown(table, at="4")


def test_always_takes_its_option_and_a_combatants_own_comes_first():
    script = shown(PICKS, always=["ana=smash", "Ana=PROBE", "bo = feint"])
    assert {line for line in script.splitlines() if line.startswith("pick")} == {
        "pick Ana probe",
        "pick Bo feint",
    }


def test_an_option_that_never_comes_up_is_warned_of():
    made = simulator(SWORDS, always=["A=strike"])
    *_, counts = made.play(5, 1)
    assert ["never came up" in warning for warning in made.warnings(counts)] == [True]


def first_attack_of_a(fight, number, **options):
    return next(line for line in lines_of(fight, number, **options) if line.startswith("attack A "))


def test_focus_goes_for_the_weakest_and_attack_for_the_nearest():
    fight = """
    fight "Two foes" rules=dying-sun
    join A side=a hp=9 at=0
    join Near side=b hp=9 at=10 move=0
    join Weak side=b hp=2 at=30 move=0
    """
    assert first_attack_of_a(fight, 1) == "attack A Near charge"
    assert first_attack_of_a(fight, 1, tactics=["A=focus"]) == "attack A Weak charge"


@pytest.mark.parametrize("tactic", ["attack", "focus"])
def test_no_foe_is_everyones_first_for_having_joined_first(tactic):
    fight = SWORDS + "join C like=B"
    firsts = [first_attack_of_a(fight, number, tactics=[f"a={tactic}"]) for number in range(1, 21)]
    assert 4 < firsts.count("attack A B") == 20 - firsts.count("attack A C") < 16


def test_a_variant_is_played_on_the_same_seeds_and_only_a_real_change_is_marked():
    variants = ["house reach=6", "set B attack+=5", "join C like=B"]
    plain, idle, better, outnumbered = simulated(SWORDS, 200, variants=variants)["runs"]
    assert idle == plain | {"variant": "house reach=6"} and idle["beyond-chance"] == []
    assert {"wins.a", "combatants.A.down"} <= set(better["beyond-chance"])
    assert outnumbered["wins"]["a"] < plain["wins"]["a"] and "C" in outnumbered["combatants"]
    assert plain == simulated(SWORDS, 200)["runs"][0]


def test_a_house_variant_counts_for_a_roll_that_is_owed():
    _, easy = simulated(SWORDS + "attack A B", 40, variants=["house to-hit=1 fumble=none"])["runs"]
    assert easy["draws"] == 1


def test_a_variant_may_make_a_pick_or_bring_in_someone_who_has_orders():
    variants = ["pick Ana smash", 'set Bo name="Bo the Bold"']
    assert len(simulated(PICKS + "attack Ana Bo", 3, variants=variants)["runs"]) == 3
    found = simulated(SWORDS, 3, variants=["join C like=B"], tactics=["c=careful"])
    assert found["tactics"] == ["C=careful"]


def test_a_variant_may_be_several_lines_and_an_order_may_name_several():
    lines = ['join C1..2 like=B name="Cur; the dog"', "equip C1 axe size=huge"]
    variants = ["; ".join(lines), "\r\n".join(lines), lines[0]]
    found = simulated(
        SWORDS.replace("hp=1", "hp=9"), 9, variants=variants, tactics=["A,C1..2=focus"]
    )
    one, other, unarmed = (run["combatants"]["C1"]["dealt"] for run in found["runs"][1:])
    assert one == other > unarmed and found["tactics"] == ["A=focus", "C1=focus", "C2=focus"]


def test_a_variant_that_changes_no_fight_is_warned_of():
    made = simulator(SWORDS, variants=["house off=acted", "house to-hit=2"])
    *_, counts = made.play(20, 1)
    (warning,) = made.warnings(counts)
    assert 'the same with variant="house off=acted"' in warning


def test_a_spare_weapon_does_not_spoil_the_use_of_the_best():
    archer = SWORDS.replace("+3", "+3 at=0").replace("+1", "+1 at=900")
    archer += "equip A bow size=medium missile\nequip A sword size=medium"
    own = {line.split()[0] for line in lines_of(archer) if line.split()[1:2] == ["A"]}
    assert own == {"shoot"}
    brute = SKIRMISHES["acme"] + "equip Red1 knife ability=thrown"
    assert not any("knife" in line for line in lines_of(brute))


@pytest.mark.parametrize(("game", "rule"), [("acme", "range"), ("sky-and-sea", "out-of-range")])
def test_nobody_closes_when_the_rule_of_reach_is_off(game, rule):
    off = f"house off={rule},close-first" if game == "acme" else f"house off={rule}"
    verbs = [{line.split()[0] for line in lines_of(SKIRMISHES[game] + each)} for each in ("", off)]
    assert verbs[0] & {"close", "run"} and not verbs[1] & {"close", "run"}


@pytest.mark.parametrize(("cost", "deeds"), [(1, {"dodge", "flee"}), (2, {"flee"})])
def test_the_careful_dodge_only_if_they_can_still_flee(cost, deeds):
    fight = SWORDS.replace("npc hp=1", "hp=9 max-hp=20", 1) + f"house flee-cost={cost}"
    lines = [line.split() for line in lines_of(fight, tactics=["A=careful"])]
    assert {words[0] for words in lines if words[1:2] == ["A"]} - {"choose"} == deeds


def test_a_skill_that_no_tool_uses_is_warned_of():
    (warning,) = simulator(PICKS + "skill Ana sorcery=9").forewarnings()
    assert "equip Ana TOOL skill=sorcery" in warning


def test_the_margin_is_wilsons_and_is_not_0_for_a_sure_thing():
    (run,) = simulated(SWORDS + "hurt B 1\nnext movement", 100)["runs"]
    assert run["wins"] == {"a": 1, "b": 0} and run["margin"] == pytest.approx(0.037, abs=5e-4)


def test_a_stalemate_is_given_up_after_twenty_fights_of_a_hundred_rounds():
    made = simulator(PICKS.replace("dodge=2", "dodge=99"))
    *_, counts = made.play(10**6)
    found = made.result(counts)
    assert (found.fights, found.runs[0].unfinished, found.runs[0].length.mean) == (20, 1, 100)
    assert "cannot end" in next(made.warnings(counts))
    assert made.script(1)[0].count("\nattack ") == 200


def test_a_side_that_cannot_lose_is_warned_of():
    (warning,) = simulator(PICKS.replace(" health=4", "", 1)).forewarnings()
    assert warning == "Nothing can put Ana out, so ana cannot lose."


@pytest.mark.parametrize(
    ("fight", "options", "words"),
    [
        (PICKS.replace(" health=4", ""), {}, "cannot end: Ana and Bo have no health"),
        (PICKS.replace("side=bo", "side=ana"), {}, "not two sides"),
        (PICKS + "end", {}, "at=3"),
        (PICKS, {"tactics": ["Ana=carefull"]}, "Did you mean careful?"),
        (PICKS, {"tactics": ["careful"]}, "Write it like ana=careful"),
        (PICKS, {"tactics": ["Anna=focus"]}, "no side or combatant Anna"),
        (PICKS, {"tactics": ["Bo=focus", "Bo=careful"]}, "both focus and careful"),
        (PICKS, {"tactics": ["Bo=focus"] * 1001}, "past the limit"),
        (PICKS, {"always": ["Ana=porbe"]}, "Did you mean probe?"),
        (SKIRMISHES["acme"], {"always": ["red=aim"]}, "no choices and no picks"),
        (PICKS, {"variants": ["house smush=3"]}, 'variant="house smush=3": '),
        (PICKS, {"variants": ["undo"]}, "undo cannot make a variant"),
        (PICKS, {"variants": ["expect ended=no"]}, "expect cannot make a variant"),
        (PICKS, {"variants": ["smash=3"]}, 'variant="house smash=3"'),
        (PICKS + "attack Ana Bo", {"variants": ["join Cy like=Bo"]}, "at=REF"),
        (PICKS, {"variants": [""]}, "empty"),
        (PICKS + "attack Ana Bo", {"variants": ["pick Bo random"]}, "random already"),
        (PICKS, {"variants": ["next"] * 21}, "past the limit"),
        (PICKS, {"seed": "\x1b[2J"}, "control character"),
    ],
)
def test_what_cannot_be_simulated_is_refused_with_its_cause(fight, options, words):
    with pytest.raises((InputError, Refusal)) as caught:
        simulator(fight, **options)
    assert words in f"{caught.value}\n{caught.value.hint}"


def test_the_turning_point_of_a_long_fight_is_narrowed_down_to_its_entry():
    lull = 'intend A "wait"\n' * 40
    # A crowd, even of the dead, makes for fewer fights from each entry.
    start = SWORDS.replace("attack=+3", "attack=-2") + "join C1..60 side=b npc hp=0\n"
    table = play(f'{start}{lull}set A attack=50 defense=50 ruling="Blessed"\n{lull}')
    found = estimate_win_chances(table.engine, lambda *_: None)
    assert found.turning_point[:2] == (45, "a") and len(found.chances) < 50
    assert found.turning_point.before < 0.3 and found.turning_point.after > 0.85


def test_a_fight_in_which_nothing_happens_has_no_turning_point():
    assert (
        estimate_win_chances(play(SWORDS + 'intend A "wait"').engine, lambda *_: None).turning_point
        is None
    )


def test_a_fight_without_health_has_no_chances():
    with pytest.raises(InputError, match="cannot end"):
        estimate_win_chances(play_fixture("sashira-and-teldra").engine, lambda *_: None)


def test_a_stalemate_has_no_chances():
    table = play(SWORDS.replace("hp=1", "hp=1 defense=50") + "house automatic-hit=none")
    with pytest.raises(InputError, match="cannot end: most of its simulations are undecided"):
        estimate_win_chances(table.engine, lambda *_: None)


def test_a_stretch_of_stalemate_is_left_off_the_chart():
    start = SWORDS.replace("hp=1", "hp=1 defense=50") + "house automatic-hit=none\n"
    table = play(f'{start}intend A "wait"\nset B defense=0 ruling="Tired"')
    *stuck, last = estimate_win_chances(table.engine, lambda *_: None).chances.values()
    assert stuck and not any(stuck) and last == {"a": 1, "b": 0}


def test_every_fall_is_weighed():
    lull = 'intend A "wait"\n' * 9
    falls = "".join(f"{lull}hurt C{n} 1\n" for n in range(1, 5))
    table = play(f"{SWORDS}join C1..4 like=B\n{falls}{lull}")
    seqs = [entry.seq for entry in table.engine.replay.history.live() if entry.verb == "hurt"]
    chances = estimate_win_chances(table.engine, lambda *_: None).chances
    shares = [chances[seq]["a"] for seq in seqs]
    assert len(seqs) == 4 and shares[0] < shares[2] < shares[3]


def test_the_figures_say_who_strikes_first(sandlog):
    (run,) = simulated(PICKS, 400)["runs"]
    assert run["first"] == pytest.approx({"Ana": 0.5, "Bo": 0.5}, abs=0.08)
    assert simulated(SWORDS)["runs"][0]["first"] == {}, "its blows are simultaneous"
    sandlog.script(PICKS + "initiative Bo,Ana")
    table = " ".join(sandlog("simulate", "--fights", 20).split())
    assert "Strikes first bo (Bo) 100.0%" in table


def test_a_later_line_is_played_as_its_round_begins_and_not_before():
    """Nobody can be hit, so the fight ends when B is hurt."""
    stalemate = SWORDS.replace("hp=1", "hp=1 defense=50") + "house automatic-hit=none"
    variants = ["round 4: hurt B 1", "Round 3 hurt A 1", "round 1: hurt B 1"]
    _, *runs = simulated(stalemate, 2, variants=variants)["runs"]
    assert [(run["wins"]["a"], run["length"]["mean"]) for run in runs] == [(1, 4), (0, 3), (1, 1)]
    _, *curve = simulated(stalemate, 2, variants=["round 2..4: hurt B 1"])["runs"]
    assert [run["length"]["mean"] for run in curve] == [2, 3, 4]


def test_a_later_line_that_changes_nothing_leaves_every_fight_as_it_was():
    plain, varied = simulated(SKIRMISHES["acme"], 10, variants=["tick 9: house aim-dice=1"])["runs"]
    assert varied["combatants"] == plain["combatants"]


def test_a_later_line_that_the_rules_refuse_is_warned_of():
    made = simulator(SWORDS.replace("hp=1", "hp=30"), variants=["round 2: stand A"])
    *_, counts = made.play(5, 1)
    (warning,) = made.warnings(counts)
    assert warning.startswith("In 100.0% of fights, `stand A` was refused: ")


def test_a_later_action_waits_for_its_phase():
    fight = f"{SWORDS}place A at=0\nplace B at=900"
    _, run = simulated(fight, 5, variants=["round 2: flee B"])["runs"]
    assert (run["combatants"]["B"]["fled"], run["length"]["mean"]) == (1, 2)


@pytest.mark.parametrize(("game", "heading"), [("sky-and-sea", "round 1"), ("acme", "tick 0")])
def test_the_first_round_is_not_the_time_before_it(game, heading):
    made = simulator(DUELS[game].script, variants=[f"{heading}: attack A B"])
    *_, counts = made.play(20, 1)
    assert made.workload.starts[1].later and made.result(counts).runs[1].first["A"] > 0.4


def test_health_in_a_script_is_rolled_in_each_fight_and_a_variant_waits_for_it(sandlog):
    script = "fight R rules=dying-sun\njoin A side=a npc hp=1d6\njoin B side=b npc hp=1d6\n"
    asked = "simulate", "-", "--fights", 100, "--variant", "set B hp=1"
    one, other = (sandlog.json(*asked, stdin=script) for _ in range(2))
    plain, varied = (run["wins"] for run in one["runs"])
    assert one == other and min(plain.values()) > 0.3 and varied["a"] > plain["a"] + 0.15
    assert "rolls dice of its own" in sandlog.run(*asked, stdin=f"{script}attack A B").stderr


def test_copies_in_an_even_search_bear_their_models_effects(sandlog):
    sandlog.script(
        "fight E rules=dying-sun\njoin A side=a hp=9 attack=3\njoin Orc side=b npc hp=1 attack=-50"
        "\neffect Orc rage attack=+53"
    )
    _, *more = sandlog.json("simulate", "--even", "Orc", "--fights", 25)["runs"]
    copy = more[0]["combatants"]["Orc2"]["dealt"]
    assert copy == pytest.approx(more[0]["combatants"]["Orc"]["dealt"], rel=0.6) and copy > 1


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("next round; join C like=A", '"round 2: LINE"'),
        ("round 3: next round", '"round 4: LINE"'),
        ("round 2: next movement", "would skip"),
        ("round 2-4: join C like=A", "2..4"),
        ("round 2: choose A none", "answered at once"),
        ("tick 3: join C like=A", "counts rounds"),
        ("round 0: join C like=A", "it is round 1"),
        ("round 4: hurt A 1; round 2: hurt A 1", "it is round 4"),
        ("round 101: join C like=A", "ends after round 100"),
        ("join C like=A; round 3:", "empty"),
        ("round 3: join C like=Zed", "no combatant Zed"),
        ("round 3: attack A Zed", "no combatant Zed"),
    ],
)
def test_a_variant_that_cannot_wait_for_the_clock_is_refused(variant, words):
    with pytest.raises((InputError, Refusal)) as error:
        simulator(SWORDS, variants=[variant])
    assert words in f"{error.value} {error.value.hint}"


def test_a_crowd_of_acme_does_not_pile_onto_one_foe():
    crowd = SKIRMISHES["acme"].replace("..3", "..20")
    verbs = [line.split()[0] for line in lines_of(crowd, tactics=["red=focus", "blue=careful"])]
    assert verbs.count("close") < 2 * verbs.count("attack")


def test_a_side_that_a_later_line_empties_keeps_its_earlier_wins():
    _, run = simulated(SWORDS, 100, variants=["round 3: set B side=a"])["runs"]
    assert run["wins"]["b"] > 0 and sum(run["wins"].values()) + run["draws"] == pytest.approx(1)
