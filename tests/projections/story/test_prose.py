"""The story as a reader meets it: its subjects, its order, its motives and each game's drama."""

import random
import re

import pytest
from games.dying_sun.arena import DUEL
from games.virtual_illusions.arena import YARD, attack

from sandlog.commands.notation.source import read_source
from sandlog.commands.transfer.importing import load
from support import FIXTURES, Table, play, play_fixture, players

BAND = """fight Band rules=dying-sun dice=table
join Ana,Bo side=a hp=20
join Rat1..3 side=b npc hp=20
"""


def texts(table, who=None):
    return [each.text for each in table.sentences(who)]


def test_the_demo_stays_with_its_subjects():
    table = Table(load(read_source(str(FIXTURES / "blood-on-the-sand.jsonl"))).engine)
    story = table.narration()
    assert len(re.findall(r"\b(he|him|his)\b", story, re.IGNORECASE)) >= 14
    assert re.search(r"Keendo the mutant [^.]*\. He [^.]*\. He ", story)
    assert re.search(r"(?i)(hurt|another blow)[^.]*, the fourth Wild Man (pulls|breaks)", story)
    assert re.search(r"(?i)(no ally left standing|alone now), the last Wild Man", story)


def test_a_pronoun_is_the_last_subject_though_another_shares_it():
    table = play(f"{DUEL}describe Hero,Brute pronouns=he\nattack Hero Brute roll=11\nheal Hero 1")
    assert texts(table)[-1] == "He is healed."
    assert texts(table.play("undo\nheal Brute 1"))[-1] == "Brute is healed."


def test_no_pronoun_follows_a_sentence_with_two_subjects_that_fit_it():
    table = play(f"""{DUEL}describe Hero,Brute pronouns=he
        attack Hero Brute roll=12
        choose Hero knock-down
        heal Hero 1""")
    assert "Brute, who" in texts(table)[-2] and texts(table)[-1] == "Hero is healed."


@pytest.mark.parametrize(
    ("name", "later"),
    [
        ("Dea-laidir of the Pit", "Dea-laidir"),
        ("Tam the Lantern", "Tam"),
        ("Oss, Son of Orm", "Oss"),
        ("the Beast of the Moor", "The Beast"),
        ("Lady Teldra", "Lady Teldra"),
        ("Hero of the Hills", "Hero of the Hills"),
    ],
)
def test_a_long_name_is_cut_after_its_first_mention_unless_that_is_anothers(name, later):
    first, healed = texts(play(f'{DUEL}join X side=foes hp=9 name="{name}"\nheal X 1'))
    assert name in first and healed == f"{later} is healed."


@pytest.mark.parametrize("count", [2, 5])
def test_a_round_of_misses_is_one_short_sentence(count):
    pairs = ["Ana Rat1", "Rat2 Bo", "Bo Rat3", "Rat1 Ana", "Rat3 Ana"][:count]
    _, told = texts(play(BAND + "".join(f"attack {pair} roll=5\n" for pair in pairs)))
    assert len(told.split()) <= 16 and not re.search("[:;]", told)


@pytest.mark.parametrize("rolls", [(11, 2), (2, 11), (11, 5), (5, 11)])
@pytest.mark.parametrize("hp", [1, 20])
def test_one_attackers_blows_are_told_in_their_order(rolls, hp):
    story = play(f"""{DUEL}set Brute hp={hp} ruling="So"
        join Cat side=party hp=9
        equip Cat left-claw size=small material=natural
        equip Cat right-claw size=small material=natural
        attack Cat Brute with=left-claw roll={rolls[0]}
        attack Cat Brute with=right-claw roll={rolls[1]}""").narration()
    assert 0 < story.index("left claw") < story.index("right claw")


@pytest.mark.parametrize(
    ("kind", "told"),
    [("Spearman", "Spearmen"), ("Lizardfolk", "Lizardfolk"), ("Merfolk", "Merfolk"),
     ("Glaiveman", "Glaivemen"), ("Human", "Humans"), ("Dragonborn", "Dragonborn")],
)  # fmt: skip
def test_a_groups_name_has_its_plural(kind, told):
    assert f"two {told}." in play(f"{DUEL}join {kind}1..2 side=foes hp=9\nheal Hero 1").narration()


def test_a_plural_can_be_given_and_is_kept_in_an_export_and_a_simulated_fight(sandlog):
    sandlog.script(f"{DUEL}join Drow1..2 side=foes hp=9\ndescribe Drow2 plural=Drow\nheal Hero 1")
    for command in (["export", "--format", "fight"], ["simulate", "--show", "1"]):
        assert "two Drow." in play(sandlog(*command)).narration()
    sandlog("do", "retract 7")
    assert "two Drows." in sandlog("report")


def test_gear_takes_its_article_by_sound():
    lines = "equip Hero unicorn-horn size=small\nequip Hero heirloom-axe size=small"
    report = play(DUEL + lines).report()
    assert "a unicorn horn" in report and "an heirloom axe" in report


def test_a_motive_comes_from_the_state_and_a_foes_wounds_give_a_player_none():
    motive = "Badly hurt|In no state|Hurt and tiring|Smarting|Already wounded"
    runs = "next movement\nflee Brute"
    assert not re.search(motive, play(DUEL + runs).narration())
    table = play(f"{DUEL}hurt Brute 15\n{runs}")
    assert re.search(motive, table.narration()) and not re.search(motive, table.narration("Hero"))


def test_the_story_says_who_is_left():
    table = play(f'{BAND}next round\nset Bo status=dead ruling="So"\nnext round')
    assert re.search("Ana (stands )?alone against three", texts(table)[-1])
    assert re.search(
        r"(to|against) the Rats\.$", table.play('set Ana status=dead ruling="So"').narration()
    )


def test_the_duel_tells_each_maneuver_and_the_advantage_won_built_and_lost():
    _, first, second, third, fourth = texts(play_fixture("sashira-and-teldra"))
    assert re.search("^Lady Teldra .*smash.*prob.* (advantage|upper hand)", first)
    assert re.search("^Lady Teldra .*feint.* (builds on|presses) the advantage", second)
    assert re.search("smash.*advantage.*loses the upper hand", third) and "feint" in fourth


def test_rose_wins_the_race_of_ticks_and_horse_has_cause_to_run():
    story = play_fixture("rose-star-and-horse").narration()
    assert re.search("Rose (is too quick for Horse|gives Horse no time to act)", story)
    assert re.search("wound(ed)?, Horse tries to get away, but Rose cuts off the retreat", story)


def test_a_blocked_try_is_told_as_a_contest():
    story = play_fixture("mazun-blocks").narration()
    assert re.search("Assassin [a-z ]+ for the door, but Mazun only just holds firm", story)
    assert re.search("Thug [a-z ]+ for the rockface and only just gets past King and Mazun", story)


@pytest.mark.parametrize("game", players.GAMES)
def test_no_sentence_turns_twice(game):
    for seed in range(4):
        table = players.random_fight(game, random.Random(seed), steps=80, dice="engine")
        assert not any(text.count(" but ") > 1 for text in texts(table))


def test_falls_that_come_in_turn_are_told_in_turn():
    lines = [attack("Ana Cur", 11), attack("Bo Dog", 20), attack("Eel Cur", 30)]
    setup = 'join Eel side=watch dodge=1\nset Dog health=1 ruling="So"'
    story = play(YARD + setup + "".join(lines)).narration()
    assert re.search(r"Dog[^.]* out of the fight.*Cur[^.]* out of the fight", story), story


def test_a_blow_that_a_guard_stops_is_told_beside_a_hit():
    table = play(f"""{YARD}block Ana shield guard=Bo total=12
        {attack("Cur Bo", 10)}{attack("Dog Ana", 12)}""")
    assert re.search("(stops|shields Bo from) Cur's blow", table.narration())


@pytest.mark.parametrize(
    ("lines", "later"),
    [
        (
            'join X side=foes hp=9 name="The Glass Scorpion"\ndescribe X short="the Scorpion"',
            "The Scorpion",
        ),
        ('join Ash side=foes hp=9 name="Doctor Imogen Ash"', "Ash"),
        ("join Ox1..2 side=foes hp=9", "The first Ox"),
    ],
)
def test_other_names_for_daily_use(lines, later):
    who = re.sub(r"\.\.2", "", lines.split()[1])
    assert texts(play(f"{DUEL}{lines}\nheal {who} 1"))[-1] == f"{later} is healed."


def test_one_who_dies_of_a_mishap_in_the_same_phase_strikes_first():
    story = play(
        f"{DUEL}attack Hero Brute roll=5\nhurt Brute 50\nattack Brute Hero roll=11"
    ).narration()
    assert story.index("club") < story.index("mishap") and "Though" not in story


def test_an_effect_does_not_hide_how_bad_a_wound_is():
    table = play(f"""{DUEL}set Brute hp=3 ruling="So"
        define burning attack=-1
        attack Hero Brute inflicts=burning roll=11""")
    assert re.search("burning and (is left barely|nearly|cannot take)", table.narration())
