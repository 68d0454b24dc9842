"""`sandlog stats`: the figures of each game, and who is one combatant over several fights."""

import random
from collections import Counter
from math import sqrt

import msgspec
import pytest

from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.services.stats import stats
from support import FIXTURES
from support.duels import DUEL
from support.mishandling import eventful_fight
from support.players import GAMES
from support.simulating import DUELS

ORC = "join Orc side=foes hp=20\nattack Ana Orc roll=5\n"
FIRST = f"fight Arena rules=dying-sun dice=table\njoin Ana side=party hp=9\n{ORC}"


def of_script(sandlog, script):
    return sandlog.json("stats", "-", stdin=script)["combatants"]


def of_fixture(sandlog, name):
    return sandlog.json("stats", FIXTURES / name)["combatants"]


def attacks(sandlog, *options):
    found = sandlog.json("stats", *options)
    return found["fights"], {who: each["attacks"] for who, each in found["combatants"].items()}


def test_the_keys_and_a_duel_worked_out_by_hand(sandlog):
    lines = "attack Ana Bo roll=2\nattack Bo Ana roll=7\nhurt Ana 3"
    found = sandlog.json("stats", "-", stdin=DUEL + lines)
    nothing = {"attacks": 1, "dealt": 0, "taken": 0, "felled": 0, "rolls": 1}
    assert found == {
        "fights": 1,
        "combatants": {
            "Ana": nothing | {"results": {"fumble": 1}, "luck": round(-5 / sqrt(35 / 6), 2)},
            "Bo": nothing | {"results": {"miss": 1}, "luck": 0},
        },
    }
    assert not sandlog.db.exists()


def test_luck_knows_subtracted_and_kept_dice(sandlog):
    found = of_script(sandlog, f"{DUEL}throw Ana 1d6-1d6 roll=1,6\nthrow Bo 2d2kh1 roll=2,1")
    assert found["Ana"]["luck"] == round(-5 / sqrt(35 / 6), 2)
    assert found["Bo"]["luck"] == round((2 - 7 / 4) / sqrt(3 / 16), 2)


def test_each_attack_of_a_flurry_counts(sandlog):
    ila, orm = of_fixture(sandlog, "exalted-as-posted.fight").values()
    assert (ila["results"], ila["dealt"], orm["taken"]) == ({"miss": 1, "hit": 1}, 1, 1)
    assert (ila["rolls"], ila["luck"]) == (4, round((37 - 33) / sqrt(6 * 99 / 12), 2))
    assert (orm["rolls"], orm["luck"]) == (1, None)


def test_parting_shots_counters_and_free_attacks_count(sandlog):
    assert of_fixture(sandlog, "blood-on-the-sand.jsonl")["Admago"]["attacks"] == 3
    found = of_fixture(sandlog, "sky-and-sea-ambush.fight")
    assert [each["attacks"] for each in found.values()] == [2, 1, 2, 1]


def test_an_attack_that_waits_for_its_roll_does_not_count(sandlog):
    assert of_script(sandlog, f"{DUEL}attack Ana Bo")["Ana"]["attacks"] == 0


def test_a_fall_is_to_the_credit_of_the_attack_that_caused_it(sandlog):
    rat = "join Rat side=right hp=1\nattack Ana Rat mod=+3 roll=8\n"
    assert of_script(sandlog, f"{DUEL}{rat}")["Ana"]["felled"] == 1
    assert of_script(sandlog, f"{DUEL}attack Ana Bo roll=11\nhurt Bo 30")["Ana"]["felled"] == 0


def test_a_wound_that_kills_in_a_later_entry_is_a_fall_too(sandlog):
    lines = "wound-row 6,6 heart dead\nattack Ana Bo roll=12\nchoose Ana wound\nroll Bo 6,6\n"
    assert of_script(sandlog, f"{DUEL}{lines}expect Bo.status=dead")["Ana"]["felled"] == 1


@pytest.mark.parametrize("game", GAMES)
def test_damage_and_falls_agree_with_simulate(sandlog, game):
    script = DUELS[game].script
    (run,) = sandlog.json("simulate", "-", "--fights", 1, stdin=script)["runs"]
    found = of_script(sandlog, sandlog("simulate", "-", "--show", 1, stdin=script))
    for (who, theirs), foe in zip(run["combatants"].items(), "BA", strict=True):
        assert (found[who]["dealt"], found[who]["taken"]) == (theirs["dealt"], theirs["taken"])
        assert found[foe]["felled"] == theirs["down"]
    assert any(each["dealt"] for each in found.values())


@pytest.mark.parametrize("game", GAMES)
def test_only_the_live_line_counts_in_random_play(tmp_path, game):
    settled = "AttackRolled" if game == "acme" else "AttackResolved"
    repo = FightRepository(tmp_path / "log.db")
    for seed in range(3):
        engine = eventful_fight(game, random.Random(seed), 60, imports=False).engine
        with repo.store.writing(create=True):
            repo.create(engine)
        found = msgspec.to_builtins(stats(repo).value)["combatants"]
        live = [event for entry in engine.replay.history.live() for event in entry.events]
        results = Counter((e.attacker, e.result) for e in live if type(e).__name__ == settled)
        assert {(w, r): n for w in found for r, n in found[w]["results"].items()} == results
        rolls = Counter(e.slot.who for e in live if type(e).__name__ == "Rolled")
        assert {who: each["rolls"] for who, each in found.items() if each["rolls"]} == rolls
    repo.close()


def test_an_amended_fight_counts_each_attack_once(sandlog):
    sandlog.script(f"{DUEL}attack Ana Bo roll=5\nattack Bo Ana roll=5")
    sandlog("amend", 2, "join Ana side=left hp=21", "--keep")
    assert attacks(sandlog) == (1, {"Ana": 1, "Bo": 1})


def test_the_carried_are_one_and_other_namesakes_are_not(sandlog):
    sandlog.script(FIRST)
    sandlog.script(FIRST)
    sandlog.script(f"fight Arena after=1 keep=party\n{ORC}")
    sandlog.script(f"fight Pit rules=dying-sun dice=table\njoin Ana from=2\n{ORC}")
    sandlog.script(f"fight Den rules=dying-sun dice=table\njoin Ana from=Pit\n{ORC}")
    orcs = {f"Orc (fight {n})": 0 for n in range(1, 6)}
    assert attacks(sandlog, "--all") == (5, {"Ana (fight 1)": 2, "Ana (fight 2)": 3, **orcs})
    series = {"Ana": 2, "Orc (fight 1)": 0, "Orc (fight 3)": 0}
    assert attacks(sandlog, "--series", "--fight", 3) == (2, series)
    assert attacks(sandlog) == (1, {"Ana": 1, "Orc": 0})
    sandlog.script("fight Sky rules=acme\njoin Orc side=foes")
    kinds = {"Ana": 5, "Orc (dying-sun)": 0, "Orc (acme)": 0}
    assert attacks(sandlog, "--all", "--kinds") == (6, kinds)


def test_a_script_can_end_a_series(sandlog):
    sandlog.script(FIRST)
    (sandlog.folder / "next.fight").write_text(f"fight Next after=1 keep=Ana\n{ORC}")
    found = {"Ana": 2, "Orc (fight 1)": 0, "Orc (this fight)": 0}
    assert attacks(sandlog, "next.fight", "--series") == (2, found)


def test_a_sequel_that_was_imported_first_is_still_a_sequel(sandlog):
    other = sandlog.elsewhere()
    other.script(FIRST)
    other.script("fight Next after=1 keep=Ana,Orc\nattack Orc Ana roll=5")
    for fight in (2, 1):
        sandlog("import", "-", stdin=other("export", "--fight", fight))
    assert attacks(sandlog, "--all") == (2, {"Ana": 1, "Orc": 1})


def test_a_diverged_copy_is_warned_of(sandlog):
    sandlog.script(FIRST)
    other = sandlog.elsewhere()
    other("import", "-", stdin=sandlog("export"))
    sandlog("do", "hurt Ana 1")
    other("do", "hurt Ana 2")
    sandlog("import", "-", "--force", stdin=other("export"))
    assert "counts twice" in sandlog.run("stats", "--all").stderr


def test_bestiaries_are_no_fights_and_copies_are_of_their_models_kind(sandlog):
    sandlog("import", FIXTURES / "monsters.csv", "--rules", "dying-sun")
    assert attacks(sandlog) == (0, {}) and "bestiary" in sandlog("stats")
    sandlog.script("fight Zoo rules=dying-sun\njoin Orc side=foes hp=4")
    for _ in range(2):
        sandlog.script("""fight Raid rules=dying-sun dice=table
            join WM1..2 like="Wild Man" from=monsters side=wild
            join Orc like=Orc from=Zoo
            join Grub like=Orc
            attack Grub WM1 roll=3
            attack WM2 Orc roll=3""")
    fights, found = attacks(sandlog, "--all")
    assert (fights, len(found), found["Grub (fight 4)"]) == (2, 8, 1)
    assert attacks(sandlog, "--all", "--kinds") == (2, {"Wild Man": 2, "Orc": 2})


def test_the_table_ranks_draws_bars_and_stays_short(sandlog):
    first, *_ = lines = sandlog("stats", FIXTURES / "blood-on-the-sand.jsonl").splitlines()[1:]
    assert first.split()[:4] == ["Deal", "2", "█████", "16"]
    assert ["critical", "2", "13.3%", "████"] in map(str.split, lines)
    crowd = sandlog("stats", "-", stdin=f"{DUEL}join Rat1..98 side=right hp=1")
    assert "And 60 more" in crowd and len(crowd.splitlines()) < 50


def test_all_takes_no_other_scope(sandlog):
    assert "--series" in sandlog.fails(2, "stats", "--all", "--series")
    assert "the file" in sandlog.fails(2, "stats", "--all", "-", stdin=DUEL)
    assert "no fights" in sandlog.fails(2, "stats", "--all")


def test_the_prompt_runs_it_and_a_short_word_still_means_state(sandlog):
    sandlog.script(FIRST)
    assert "1 attack in 1 fight" in sandlog("play", stdin="stats\n")
    assert sandlog("play", stdin="stat\n") == sandlog("play", stdin="state\n")


def test_a_series_names_the_copy_that_it_went_on_from(sandlog):
    sandlog.script(FIRST)
    shared = sandlog("export")
    sandlog("do", "note", "Here")
    sandlog("import", "-", "--db", "other.db", stdin=shared)
    sandlog("do", "hurt", "Orc", "1", "--db", "other.db")
    sandlog("import", "-", "--force", stdin=sandlog("export", "--db", "other.db"))
    sandlog("do", "fight Two after=2 keep=party")
    sandlog("do", "join Orc side=foes hp=9")
    assert attacks(sandlog, "--series")[1].keys() == {"Ana", "Orc (fight 2)", "Orc (fight 3)"}
