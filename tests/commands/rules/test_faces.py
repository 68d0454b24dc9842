"""Rolls as people type and paste them."""

import re

import pytest

from sandlog import InputError, SandlogError
from support import play
from support.openings import CHASE, DUEL, PIT


def owing(dice):
    return play(f"{PIT}throw Admago {dice}")


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        *((typed, [4, 5]) for typed in ("4 5", "(4, 5)", "[4,5]", "( 4 5 )", "[4][5]", "4:5")),
        *((typed, [4, 5]) for typed in ("4 : 5", '"4 5"', "[4, 5] = 9", "4,5=9", "4 5 # hit")),
        ("boxcars", [6, 6]),
        *((typed, [1, 1]) for typed in ("snake eyes", "Snake-Eyes", '"snake eyes"')),
    ],
)
@pytest.mark.parametrize(
    "line", ["attack Admago Wildman\nroll Admago ", "attack Admago Wildman roll="]
)
def test_each_way_gives_the_entry_of_a_clean_line(line, typed, faces):
    table, clean = play(PIT + line + typed), play(PIT + line + ",".join(map(str, faces)))
    assert table.events("rolled")[0]["faces"] == tuple(faces)
    assert table.log()[1:] == clean.log()[1:]


def test_a_roll_ends_where_the_options_begin():
    table = play(f"{PIT}attack Admago Wildman roll=4 5 mod=1 label=first")
    assert table.log()[-1]["line"] == "attack Admago Wildman mod=+1 roll=4,5 label=first"


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("1d10", "0", 10),
        ("1d100", "00", 100),
        ("3d10", "0 0 7", 27),
        ("3d10", "0,0,0", 30),
        ("1d10!", "0 3", 13),
        ("1d10-1d10", "0", 0),
        ("1d10-1d10", "0 4", 6),
        ("4dF", "0 0 + -", 0),
        ("4dF", "1 +1 0 -1", 1),
    ],
)
def test_zero_is_ten_only_on_the_face_of_a_d10(dice, typed, total):
    assert f"comes to {total}." in owing(dice).do(f"roll Admago {typed}")


def test_zero_is_no_face_of_another_die():
    assert owing("1d10+1d6").refusal("roll Admago 3 0").rules == ["core.impossible-roll"]


@pytest.mark.parametrize("typed", ["6+2", "6+2=8", "6 + 2 = 8", "6 +2", "(6+2)", "6−2"])
@pytest.mark.parametrize("line", ["throw Admago 2d6\nroll Admago ", "attack Admago Wildman roll="])
def test_a_sum_is_refused_with_both_readings(line, typed):
    with pytest.raises(InputError) as caught:
        play(PIT + line + typed)
    assert "two faces, or the dice and a modifier" in caught.value.message
    assert "type 6,2 with" in caught.value.hint and "type just 6:" in caught.value.hint


def test_faces_that_do_not_add_up_say_so():
    with pytest.raises(InputError, match="come to 9"):
        owing("2d6").do("roll Admago (4, 5) = 10")


def test_a_total_is_a_third_reading_where_the_game_takes_one():
    with pytest.raises(InputError) as caught:
        play(f"{DUEL}block Laran door roll=4+2")
    assert caught.value.hint.endswith("total=6")


@pytest.mark.parametrize("dice", ["1d6", "2d6", "1d20+3", "5d10", "4dF", "3d6kh2", "1d6!-1d6!"])
@pytest.mark.parametrize(
    "typed", ["abc", "4,5=12", "(4, 5) + 2 = 99", "77 77 77 77 77 77", "99+99"]
)
def test_the_example_in_a_hint_fits_the_dice_that_are_owed(dice, typed):
    table = owing(dice)
    with pytest.raises(SandlogError) as caught:
        table.do(f"roll Admago {typed}")
    table.do(f"roll Admago {re.search(r'(?:like|just) ([-0-9,]*[0-9])', caught.value.hint)[1]}")
    assert table.state()["waiting"] == []


def test_a_roll_with_no_name_is_shown_whose_it_is():
    table = play(CHASE)
    table.do(table.refusal("roll 7,7").hint.partition(": ")[2])
    assert [each["who"] for each in table.state()["waiting"]] == ["Bo"]
