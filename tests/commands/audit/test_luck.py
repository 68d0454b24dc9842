from fractions import Fraction
from random import Random

import pytest

from sandlog.commands.audit.audit import audit
from sandlog.commands.audit.luck import dice_summaries, luck_of
from sandlog.events.asks import Rolled, Slot
from sandlog.events.dice import Dice
from sandlog.events.entry import Entry
from support import play
from support.duels import DUEL


def throws(who, dice, *faces):
    return "".join(f"throw {who} {dice} roll={each}\n" for each in faces)


def test_faces_stand_beside_what_fair_dice_give(sandlog):
    sandlog.script(DUEL + throws("Ana", "2d6", *["5,6"] * 8, 7) + throws("Bo", "4dF", "-0++"))
    ana, bo = (each["faces"] for each in sandlog.json("audit")["dice"])
    assert ana == [
        {"die": "d6", "counts": [0, 0, 0, 0, 8, 8], "expected": 2.67, "least": 0, "most": 6}
    ]
    assert (bo[0]["die"], bo[0]["counts"]) == ("dF", [1, 1, 2])
    told = " ".join(sandlog("audit").split())
    assert "d6 1 2 3 4 5 6 Usual Ana typed 0 0 0 0 8* 8* 0 to 6" in told
    assert (
        "For 2 rollers, so much luck is rare." in told
        and "Ana's typed dice, which ran high" in told
    )


def test_the_same_luck_is_ordinary_among_many_rollers():
    script = DUEL + throws("Ana", "2d6", 12, 11)
    alone = audit(play(script).engine).luck
    assert alone.chance == pytest.approx(Fraction(10, 1296)) and "is rare" in alone.text
    crowd = "join Rat1..20 like=Bo\n" + "".join(throws(f"Rat{n}", "2d6", 7) for n in range(1, 21))
    among_many = audit(play(script + crowd).engine).luck
    assert (among_many.who, among_many.rollers) == ("Ana", 21) and "is ordinary" in among_many.text


@pytest.mark.parametrize(("text", "rolls"), [("2d6", 3), ("2d6", 40), ("1d6!", 4), ("8d10", 6)])
def test_fair_dice_are_called_unusual_about_one_time_in_twenty_at_most(text, rolls):
    rng, dice, alarms = Random(1), Dice.parse(text), 0
    for _ in range(300):
        events = tuple(
            Rolled(Slot(who, 1, "x"), text, "engine", *dice.throw(rng.random))
            for who in "ABCD" * rolls
        )
        entry = Entry(format=3, seq=1, parent=None, at="", by="", line="", events=events)
        told = luck_of(dice_summaries([entry])).text
        alarms += "is ordinary" not in told or "unevenly" in told
    assert 0 < alarms <= 24


def test_loaded_dice_with_an_ordinary_sum_are_pointed_out():
    told = audit(play(DUEL + throws("Ana", "2d6", *["6,1"] * 12)).engine).luck.text
    assert "luck is ordinary" in told and "the faces of Ana's typed d6 are rare" in told
