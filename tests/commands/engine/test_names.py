"""Full names, comments that cut a name short, and suggestions."""

import pytest

from sandlog import InputError
from sandlog.commands.analysis.explain import explain
from sandlog.projections.text.spelling import nearest
from support import play
from support.openings import CHASE, DUEL, GATE, PIT

MARSH = """
fight "Marsh" rules=dying-sun dice=table
join Ila side=party hp=9 name="St. Ila, the Bold"
join Hag side=foes npc hp=30 name="Marsh Hag"
join Eel,Eel#2 side=foes npc hp=4
equip Ila spear size=medium
equip Ila spear#2 size=small
"""


def test_a_full_name_does_wherever_a_short_one_does():
    table = play(
        MARSH
        + """
        attack "St. Ila, the Bold" “marsh hag”
        roll "St. Ila, the Bold" 11
        expect "Marsh Hag".hp=28 "St. Ila, the Bold".engaged="Marsh Hag" last.target="Marsh Hag"
        join Twin like="Marsh Hag"
        reject no-target attack "Marsh Hag" Hag
        """
    )
    assert [each["line"] for each in table.log()[-3:]] == [
        "attack Ila Hag",
        "roll Ila 11",
        "join Twin like=Hag",
    ]
    assert explain(table.engine, "Marsh Hag.hp") == explain(table.engine, "Hag.hp")
    assert table.state("marsh hag") == table.state("Hag")


@pytest.mark.parametrize("order", ['"A, B",Laran', '"A, B", Laran', '"A, B","laran"'])
def test_a_full_name_can_stand_in_a_list(order):
    table = play(f'{DUEL}join Cy side=x dodge=0 name="A, B"\ninitiative {order}')
    assert table.log()[-1]["line"] == "initiative Cy,Laran"


def test_a_comma_after_a_text_does_not_swallow_the_next_word():
    with pytest.raises(InputError, match="A list stands where one value belongs"):
        play(f'{PIT}note "A secret", sealed')


def test_a_name_that_several_bear_is_refused_and_a_short_name_comes_first():
    table = play(
        f'{MARSH}join G1,G2 side=foes hp=3 name="Guard"\njoin Odd side=foes hp=3 name="Hag"'
    )
    assert table.refusal("attack Ila Guard").hint == "Use a short name: G1 or G2."
    assert "attacks Marsh Hag" in table.do("attack Ila Hag")


def test_a_mistyped_full_name_suggests_someone_who_is_there():
    assert play(MARSH).refusal('attack Ila "Marsh Hagg"').hint == "Did you mean Hag?"


@pytest.mark.parametrize(
    "line",
    [
        "attack Ila Eel #2 roll=11",
        "attack Eel #2 Ila",
        "attack Ila eel # 2",
        "attack Ila Hag with=spear #2 roll=11",
        "expect Ila.engaged=Eel #2",
    ],
)
def test_a_comment_that_could_end_a_name_is_refused(line):
    with pytest.raises(InputError, match="#2 would begin a comment"):
        play(MARSH + line)


@pytest.mark.parametrize("line", ["Eel # 23", "Eel # the first of 2", "Hag # 2", "Eel#2 #no"])
def test_any_other_comment_is_one(line):
    assert play(f"{MARSH}attack Ila {line}").state()["waiting"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("atack", "attack"), ("attacks", "attack"), ("ttack", "attack"), ("edn", "end")),
        *(("hael", "heal"), ("unseel", "unseal")),
        *((word, None) for word in ("amend", "send", "remove", "undead", "reload", "seal", "tend")),
    ],
)
def test_a_suggestion_is_for_a_slip_and_not_for_a_likeness(typed, meant):
    assert nearest(typed, ["attack", "end", "move", "unseal", "redo", "undo", "heal"]) == meant


@pytest.mark.parametrize(
    ("script", "word", "hint"),
    [
        (PIT, "remove", "amend REF --drop"),
        (PIT, "delete", "amend REF --drop"),
        (PIT, "amend", "sandlog amend REF LINE"),
        (PIT, "damage", "hurt WHO[,…] N"),
        (GATE, "move", "run WHO to="),
        (CHASE, "move", "close WHO TARGET"),
    ],
)
def test_a_word_with_a_plain_meaning_points_to_the_way_to_do_it(script, word, hint):
    with pytest.raises(InputError) as caught:
        play(f"{script}{word} Ana")
    assert hint in caught.value.hint


def test_a_name_is_found_without_its_accents_if_nobody_else_fits():
    table = play("""fight "Coast" rules=dying-sun
        join Ossë,Bjørn,Zoë,Zoé side=sea hp=9
        join Hag name="Grímhild the Old" side=bjorn hp=9
        hurt Osse 1
        hurt "grimhild the old" 2
        hurt bjorn 1
        expect osse.hp=8 Hag.hp=6 Bjørn.hp=9
        join Osse side=sea hp=5
        hurt osse 1
        expect Ossë.hp=8 Osse.hp=4
    """)
    assert "Zoë or Zoé" in table.refusal("hurt Zoe 1").hint
