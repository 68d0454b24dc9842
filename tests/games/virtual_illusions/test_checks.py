import pytest
from games.virtual_illusions.arena import YARD, attack, terms

from sandlog.events.errors import InputError
from support import FIXTURES, ROOT, play, proves


@pytest.mark.parametrize(
    "name", ["sashira-and-teldra", "mazun-blocks", "laran-and-norval", "undo-and-redo"]
)
def test_the_example_fights_play(name):
    assert play((FIXTURES / f"{name}.fight").read_text()).state()["waiting"] == []


@proves("check")
@pytest.mark.parametrize(
    ("typed", "total"), [("4,2", 9), ("2,4", 5), ("-3", 4), ("0", 7), ("total=40", 40)]
)
def test_a_check_is_typed_as_faces_a_difference_or_a_total(typed, total):
    play(f"""{YARD}
        skill Ana athletics=7
        try Ana wall skill=athletics difficulty=7
        expect Ana.asked=1d6-1d6
        reject core.impossible-roll roll Ana 6
        roll Ana {typed}
        expect last.total={total} last.outcome={total - 7}
        expect last.result={"success" if total >= 7 else "failure"}
    """)


def test_the_fight_chooses_its_dice_and_an_unlisted_skill_is_0():
    play("""
        fight "Other dice" rules=virtual-illusions dice=table check=2D6
        join Ana side=a dodge=8
        block Ana door skill=glowering
        expect Ana.asked=2d6
        roll Ana 4,2
        expect last.total=6
    """)


def test_a_skill_line_adds_to_the_earlier_ones_in_any_spelling():
    play(f"""{YARD}
        skill Ana Rods=3 calm=4
        skill ana rods=9
        block Ana Door skill=RODS roll=1,1
        try Cur DOOR total=9
        expect Ana.blocks.door=9 Ana.skills.calm=4 last.difficulty=9 last.skill=Rods
    """)


@proves("defense", "modifier", "damage")
def test_every_term_names_the_entry_that_it_comes_from():
    table = play(f"""{YARD}
        skill Ana close-combat=9                    # 6
        equip Ana sword damage=2                    # 7
        attack Ana Cur with=sword mod=+1            # 8
        pick Ana smash
        pick Cur probe
        roll Ana 5,3                                # 11
    """)
    (resolved,) = table.events("attack-resolved")
    assert terms(resolved["total"]) == [
        (9, "close combat", 6),
        (2, "dice", 11),
        (1, "modifier", 8),
        (2, "Smash", 9, 10),
    ]
    assert terms(resolved["defense"]) == [(10, "Dodge", 4)]
    assert terms(resolved["damage"]) == [(4, "margin", 11), (2, "sword", 7)]


def test_an_attack_uses_its_own_skill_else_its_tools_else_close_combat():
    play(f"""{YARD}
        equip Ana tangler skill=rods
        {attack("Ana Cur with=tangler skill=throwing", 1)}
        expect last.skill=throwing
        next
        {attack("Ana Cur with=tangler", 1)}
        expect last.skill=rods
        next
        {attack("Ana Cur with=none", 1)}
        expect last.skill=close-combat
    """)


def test_a_resisting_skill_stands_in_for_dodge():
    play(f"""{YARD}
        skill Cur calm=4
        {attack("Ana Cur skill=persuade resist=calm", 5, "probe smash")}
        expect last.difficulty=6 last.outcome=-1 last.damage=0
        {attack("Bo Dog resist=calm", 0)}
        expect last.difficulty=0 last.result=hit
    """)


def test_last_is_blank_where_it_does_not_apply_and_other_verbs_leave_it():
    play(f"""{YARD}
        expect last.result=none last.total=none last.winner=none
        {attack("Ana Cur", 11, "smash probe")}
        pass Bo
        move Bo to=roof
        next
        expect last.result=hit last.damage=3 last.winner=Ana
        block Ana door total=4
        expect last.difficulty=0 last.outcome=4 last.damage=none last.winner=none
        try Cur wall difficulty=9 total=2
        expect last.outcome=-7 last.damage=none last.skill=none
    """)


@pytest.mark.parametrize(
    "line",
    [
        "attack Ana Cur deny=knife aspect=grabbed",
        "attack Ana Cur recover=2",
        "attack Ana Cur deny=knife recover=0",
        "try Ana wall difficulty=0 against=Cur",
        "skill Ana",
        "join Eel side=watch",
        'set Ana damage=-1 ruling="Too well"',
    ],
)
def test_a_line_that_makes_no_sense_is_not_understood(line):
    with pytest.raises(InputError) as caught:
        play(YARD).do(line)
    assert caught.value.hint


def test_the_manuals_example_plays():
    example = (ROOT / "docs" / "virtual-illusions.md").read_text().split("```")[1]
    assert play(example).state()["clock"] == {"exchange": 2}


@pytest.mark.parametrize("dice", ["1D6−1D6", "1d6–1d6"])
def test_the_dice_asked_for_are_expected_with_any_minus_sign(dice):
    play(f"{YARD}block Ana door\nexpect Ana.asked={dice}")
