"""`join`: ranges, copies, and combatants from another fight."""

import pytest

from sandlog import InputError
from sandlog.commands.audit.audit import audit
from sandlog.commands.transfer.exporting import export_script
from support import play
from support.amending import amend

OPENING = 'fight "Now" rules=dying-sun dice=table\n'
BESTIARY = """
fight "Bestiary" rules=dying-sun dice=table
join WildMan name="Wild Man" side=wild npc hp=6
equip WildMan spear size=medium material=wood
join Wolf side=pack npc hp=3
hurt WildMan 9
"""


def after_bestiary(script):
    return play(OPENING + script, play(BESTIARY).as_other)


def names(table):
    return {who: each["name"] for who, each in table.state()["combatants"].items()}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("E1..3", {"E1": "E1", "E2": "E2", "E3": "E3"}),
        ('E2..E3 name="Eel"', {"E2": "Eel 2", "E3": "Eel 3"}),
        ('G09..10,Boss name="Guard"', {"G09": "Guard 9", "G10": "Guard 10", "Boss": "Guard"}),
        ('A1,A2 name="Guard"', {"A1": "Guard", "A2": "Guard"}),
    ],
)
def test_a_range_numbers_its_names(line, expected):
    assert names(play(f"{OPENING}join {line} side=x hp=1")) == expected


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("E3..1", "runs backwards"),
        ("E..3", "not a range"),
        ("E1..F3", "not a range"),
        ("1..3", "not a range"),
        ("E1..501", "500 combatants"),
        ("E1..300,F1..300", "500 combatants"),
        (f"E1..{'9' * 5000}", "100,000"),
        ('"Marsh Hag"', "cannot be a combatant"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_range_is_refused(typed, complaint):
    with pytest.raises(InputError, match=complaint):
        play(f"{OPENING}join {typed} side=x hp=1")


@pytest.mark.parametrize("names", ["WM2-6", "WM2–6", "Ana,WM2-wm6", 'WM2-6 name="Wild Man"'])
def test_a_range_with_a_hyphen_is_refused(names):
    with pytest.raises(InputError) as caught:
        play(f"{OPENING}join {names} side=x hp=1")
    assert "join WM2..6" in caught.value.hint


def test_a_name_that_only_looks_like_a_range_can_be_had():
    table = play(f'{OPENING}join R2-6 name="R2-6" side=x hp=1\njoin Rat-1,T9-2 like=R2-6')
    table.play("join Rat-2..3 like=Rat-1\nexpect Rat-3.name=Rat-3 R2-6.hp=1")


def test_a_plus_on_a_resource_of_a_copy_is_refused():
    table = after_bestiary("join Ana side=x hp=+3\nexpect Ana.hp=3")
    for line in ("join Bo like=Ana hp=+2", "join Wolf from=1 hp=+2"):
        with pytest.raises(InputError, match="could be a change"):
            table.do(line)


@pytest.mark.parametrize(
    ("first", "line", "expected"),
    [
        ('WM1 name="Wild Man 1"', "WM2", ["Wild Man 2"]),
        ('WM1 name="Wild Man 1"', "WM2,WM3,WM5", ["Wild Man 2", "Wild Man 3", "Wild Man 5"]),
        ('WM1 name="Wild Man"', "X2..3", ["Wild Man 2", "Wild Man 3"]),
        ('WM1 name="Wild Man 1"', 'WM2 name="Grak"', ["Grak"]),
        ('WM1 name="Wild Man 1"', "Thug2", ["Thug2"]),
        ("WM1", "WM2", ["WM2"]),
    ],
)
def test_a_copy_is_named_after_its_model(first, line, expected):
    table = play(f"{OPENING}join {first} side=x hp=1\njoin {line} like=WM1")
    assert list(names(table).values())[1:] == expected
    assert audit(table.engine).verdict == "sound"


def test_any_fight_is_a_bestiary_and_is_needed_no_more():
    table = after_bestiary(
        """
        join Wolf like=Wolf from=Bestiary hp=20
        join WM2..3 like=WildMan from=Bestiary name="Savage" at=5
        join W1..2 like=Wolf from=Bestiary
        join WM4 like="Wild Man" from=Bestiary
        expect WM3.name="Savage 3" WM3.hp=6 WM3.status=active WM3.weapons.spear=ready WM3.side=wild
        expect W2.name="Wolf 2" W2.hp=3 WM4.name="Wild Man 4"
        """
    )
    assert audit(table.engine).verdict == "sound"
    assert (
        play(export_script(table.engine, False)).state()["combatants"]
        == table.state()["combatants"]
    )
    table.engine.others = None
    assert amend(table.engine, "2", drop=True).stopped is None
    table.play("expect W2.hp=3 WM2.at=5")


def test_a_model_is_looked_for_only_in_the_other_fight():
    table = after_bestiary("join Bear side=x hp=9")
    assert "Bestiary has no combatant Bear" in table.refusal("join B2 like=Bear from=1").message


def test_the_dead_come_back_only_by_a_ruling():
    table = after_bestiary("join Wolf from=1 hp=0")
    refusal = table.refusal('join "Wild Man" from=1')
    assert refusal.rules == ["core.needs-ruling"] and "like=WildMan" in refusal.hint
    table.play('join WildMan from=1 ruling="A revenant"\nexpect WildMan.status=active')
    assert audit(table.engine).verdict == "sound"


@pytest.mark.parametrize(
    ("game", "sheet", "place"),
    [
        ("dying-sun", "hp=3", "at=60"),
        ("sky-and-sea", "awareness=1 intellect=1 agility=1 guard=1", "span=3"),
        ("virtual-illusions", "dodge=3", "area=yard"),
    ],
)
def test_a_copy_from_another_fight_has_no_place_of_that_fight(game, sheet, place):
    opening, key = f'fight "T" rules={game} dice=table\n', place.partition("=")[0]
    earlier = play(f"{opening}join Rat side=x {sheet} {place}")
    lines = f"join New side=x {sheet}\njoin R like=Rat from=1\njoin S like=Rat from=1 {place}"
    table = play(f"{opening}{lines}\nexpect S.{place}", earlier.as_other)
    combatants = table.state()["combatants"]
    assert combatants["R"][key] == combatants["New"][key]
    assert audit(table.engine).verdict == "sound"
