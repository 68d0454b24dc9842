"""Moving by whom one makes for, and giving places to those who have none."""

import re

import pytest

from sandlog import InputError
from support import play, proves

FIELD = """
fight "Field" rules=dying-sun dice=table
join Ana side=party hp=9 at=0
join Eel side=foes npc hp=4 at=30
join Far side=foes npc hp=4 at=60,80
join Near side=foes npc hp=4 at=0
join Lost side=foes npc hp=4
"""
MOVING = f"{FIELD}next movement\n"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Eel to=Ana", "Eel.at=5 Eel.half-moves=0"),
        ("Eel toward=Ana", "Eel.at=10 Eel.half-moves=1"),
        ("Eel toward=Ana by=40", "Eel.at=5"),
        ("Eel away=Ana", "Eel.at=50"),
        ("Far toward=Ana by=10", "Far.at=54,72"),
        ("Ana away=Far by=25", "Ana.at=-15,-20 Ana.half-moves=0"),
        ("Near away=Ana", "Near.at=20"),
        ("Lost to=Eel", "Lost.at=30"),
    ],
)
def test_a_move_is_steered_by_a_name(line, expected):
    play(f"{MOVING}move {line}\nexpect {expected}")


@pytest.mark.parametrize("at", ["17,23", "-29.5,1", "7,7", "0.1,33"])
def test_a_move_along_a_slant_ends_within_reach(at):
    play(f"{FIELD}join X like=Eel at={at}\nnext movement\nmove X to=Ana\nnext\nattack X Ana")


@proves("steering")
@pytest.mark.parametrize("line", ["Near to=Ana", "Ana to=Ana", "Ana to=Lost", "Lost away=Ana"])
def test_a_move_needs_something_to_steer_by(line):
    assert play(MOVING).refusal(f"move {line}").rules == ["dying-sun.steering"]


@pytest.mark.parametrize("line", ["", "to=5 away=Eel", "to=Eel by=5", "toward=Eel by=0"])
def test_a_move_has_one_goal(line):
    with pytest.raises(InputError):
        play(f"{MOVING}move Ana {line}")


@pytest.mark.parametrize(
    ("script", "line", "expected"),
    [
        (MOVING, "move Far to=Ana", "Far.at=36,48"),
        (MOVING, "move Eel away=Ana by=99", "Eel.at=70"),
        (FIELD, "attack Far Ana", "Far.at=36,48"),
        (FIELD, "attack Far Ana charge", "Far.at=36,48"),
        (f"{FIELD}join X like=Eel at=44", "attack X Ana", "X.at=5"),
    ],
)
def test_a_refusal_for_distance_gives_the_line_that_gets_there(script, line, expected):
    table = play(script)
    remedy = table.refusal(line).breaches[0].hint.partition(": ")[2]
    table.play(f"{'' if script == MOVING else 'next movement'}\n{remedy}\nexpect {expected}")


@proves("placed")
def test_only_the_placeless_are_placed_without_a_ruling():
    play(
        FIELD
        + """
        join P1..2 side=party hp=5
        reject placed place Ana at=3
        place P1 at=50
        place at=10
        expect P1.at=50 P2.at=10 Lost.at=10 Ana.at=0
        reject placed place at=10
        attack P2 Eel charge
        """
    )


@pytest.mark.parametrize("line", ["Far to=Ana ruling=Swift", "Eel away=Ana", "Near away=Far"])
def test_the_story_names_whom_a_move_was_steered_by(line):
    mover, mark = re.match(r"(\w+) \w+=(\w+)", line).groups()
    story = play(f"{MOVING}move {line}").sentences()[-1].text
    assert set(re.findall("Ana|Eel|Far|Near", story)) == {mover, mark}
