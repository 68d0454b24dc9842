import random
import re
from itertools import pairwise

import pytest
from games.acme.arena import FOUR, PAIR, advance, battle, brawl, scene, win

from sandlog.cli.render.state_table import show_state
from support import FIXTURES, play
from support.players import random_fight


def fixture(name):
    return play((FIXTURES / f"{name}.fight").read_text())


def board(table, capsys):
    show_state(table.engine.view())
    return capsys.readouterr().out


def test_an_opponent_s_numbers_never_show():
    def seen_by_ann(bob, club, swing):
        table = brawl("join Ann side=red", f"join Bob side=blue {bob}", f"equip Bob club {club}")
        table.play(f"attack Ann Bob successes=0\nattack Bob Ann successes={swing}")
        table.play("roll Bob successes=1\nnext\nreposition Bob")
        return win(advance(table), "Bob").state("Ann"), table.log("Ann")

    weak = seen_by_ann("wits=3", "ability=melee", 2)
    assert weak == seen_by_ann("wits=5 dodge=4 strength=4", "ability=melee damage=3", 3)


@pytest.mark.parametrize(
    ("change", "word"),
    [("wounds=0", "unhurt"), ("wounds=1", "wounded"), ("status=incapacitated", "down")],
)
def test_an_opponent_s_wounds_are_a_word(change, word):
    cards = scene(FOUR, f'set Bob {change} ruling="So"').state("Ann")["combatants"]
    assert (cards["Bob"]["wounds"], cards["Bob"]["dv"], cards["Cat"]["wounds"]) == (word, None, 0)


def test_the_board_shows_melees_ranges_and_ticks(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    table = brawl(FOUR, "range Dan Bob distant", Cat=2).play("close Dan Cat using=dexterity")
    assert board(table, capsys).split("\n\n")[-2:] == [
        "In Melee: Ann and Bob.\n"
        "Dan: at Distant from Ann, Bob and Cat.\n"
        "Every other range is Close.",
        "Tick 0 (now): Ann and Bob act.\n"
        "Tick 2: Cat acts.\n"
        "Tick 3: Dan's Close lands, then Dan acts.\n",
    ]


def test_the_board_has_no_ticks_to_come_after_the_end(capsys):
    assert " acts." not in board(fixture("acme-ranges"), capsys)


def test_the_write_up_shows_the_arithmetic_tick_by_tick():
    report = fixture("rose-star-and-horse").report()
    assert "\nTicks 10–19\n" in report and "\nTick 13:\n" in report
    assert re.search(r"Rose attacks Horse \(sword\): \d+ successes on 8 dice, against DV", report)
    assert "against DV 4, miss (6 rolled − 2 Reposition − 4 DV)." in report


def test_the_story_tells_a_failed_intercept_and_then_the_move():
    table = battle('join Ann side=red name="Ann of the Reeds"', "join Bob,Dan side=blue")
    advance(table.play("close Ann Bob\nintercept Dan Ann"))
    story = win(win(table, "Ann"), "Ann").narration()
    assert re.search(r"Dan.* (closes to|comes) within arm", story)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Kicks the door in", "Ann kicks the door in."),
        ("Claws of the Moon", " Claws of the Moon."),
    ],
)
def test_the_table_s_own_words_go_into_the_story(text, told):
    assert told in brawl(PAIR).play(f'act Ann "{text}"').narration()


@pytest.mark.parametrize("seed", range(8))
def test_the_story_has_no_gendered_pronoun_and_no_two_neighbours_alike(seed):
    story = random_fight("acme", random.Random(seed), steps=80, dice="engine").narration()
    assert not re.search(r"\b(he|she|him|his|her|hers)\b", story, re.IGNORECASE)
    patterns = re.sub(r"Ash|Birch|Crow|Drake|Egret|Extra\d+", "_", story).split(". ")
    assert all(first != second for first, second in pairwise(patterns))


def test_an_opponent_s_roll_of_nothing_is_still_taken_away():
    table = win(advance(brawl(PAIR).play("withdraw Ann Bob")), "Ann")
    assert "margin 1 (1 for Ann − 0 for Bob)" in str(table.log())


def test_an_attack_is_told_with_its_range():
    table = brawl(FOUR, "equip Cat bow ability=archery")
    report = table.play("attack Ann Bob successes=0\nattack Cat Bob successes=0").report()
    assert "Ann attacks Bob (unarmed): 0 successes" in report
    assert "Cat attacks Bob (bow, at Close): 0 successes" in report


def test_leaving_the_field_is_not_told_as_backing_away():
    table = battle(PAIR, "range Ann Bob horizon").play('withdraw Ann Bob ruling="Routed"')
    assert "flees" in win(advance(table), "Ann").narration()


def test_a_guard_is_told_again_after_any_other_action():
    table = brawl(PAIR).play('act Bob "Sleeps" speed=9\nguard Ann\nnext\naim Ann Bob')
    table.play("next\nnext\nnext")
    told = table.play("guard Ann").narration().split("Bob sleeps")[1]
    assert len(re.findall("on guard|on the defensive|nothing away", told)) == 2
