"""The fight's own Wounds Table and Special Maneuvers, and taking them into another fight."""

import pytest
from games.dying_sun.arena import DUEL

from sandlog import InputError, Logbook
from support import play

WOUND = "attack Hero Brute roll=12\nchoose Hero wound\nroll Brute"


@pytest.mark.parametrize(
    ("rows", "count", "told"),
    [
        ("1..2,1..6", 12, "Rows 1,1 to 1,6 and 2,1 to 2,6 of the Wounds Table are now ribs."),
        ("3,1..3", 3, "Rows 3,1 to 3,3 of the Wounds Table are now ribs."),
        ("1..2,4", 2, "Rows 1,4 and 2,4 of the Wounds Table are now ribs."),
        ("3..3,5", 1, "Row 3,5 of the Wounds Table is now ribs."),
    ],
)
def test_a_range_replaces_each_row_and_is_told_once(rows, count, told):
    table = play(DUEL)
    assert table.do(f"wound-row {rows} ribs") == told
    assert len(table.events("wound-row-replaced")) == count


@pytest.mark.parametrize(
    "rest",
    [
        "2..1,3 a",
        "1..7,1 a",
        "0..2,1 a",
        "1..6 a",
        "1,2,3 a",
        "1..,2 a",
        "1..2..3,1 a",
        "1,1 a b=yes",
    ],
)
def test_a_row_that_is_not_there_or_a_penalty_that_is_no_number_is_refused(rest):
    with pytest.raises(InputError):
        play(DUEL).do(f"wound-row {rest}")


@pytest.mark.parametrize("options", ["dead con=-1", "con=-1 DEAD", "dead=yes con=-1"])
def test_a_deadly_row_kills_and_leaves_no_permanence_roll(options):
    play(f"""{DUEL}wound-row 6,5..6 heart {options}
        attack Brute Hero mod=+9 roll=11
        roll Hero 6,6
        expect Hero.status=dead Hero.wounds=heart Hero.penalties.con=-1 waiting=none
        {WOUND} 6,5
        expect Brute.status=dead Brute.hp=16
    """)


def test_dead_with_a_number_is_a_stat_like_any_other():
    table = play(f"""{DUEL}wound-row 1,1 toe con=-1 dead=+1 ruling="So"
        {WOUND} 1,1
        expect Brute.status=active Brute.penalties.dead=1
    """)
    assert table.log()[5]["line"] == 'wound-row 1,1 toe con=-1 dead=+1 ruling="So"'


def test_only_an_added_special_can_be_replaced():
    play(f"""{DUEL}add-special blinded "Grit"
        reject core.duplicate-name add-special blinded "Sand"
        reject core.duplicate-name add-special stun "Sand" replace
        add-special blinded "Sand" replace
    """)


@pytest.mark.parametrize("own", ["", 'add-special Blinded "Sand"\nwound-row 2,2 HEART VIM=-1\n'])
@pytest.mark.filterwarnings("ignore:.*That makes dodge=3")
def test_house_from_takes_the_tables_and_the_log_stands_alone(tmp_path, own):
    book = Logbook(tmp_path / "fights.db")
    book.run(f"""{DUEL}house to-hit=9 wound-penalties=applied default-dodge=3
        join Cur side=foes hp=5 dodge=2
        join Dog side=foes hp=5
        add-special winded "No breath"
        add-special blinded "Grit"
        wound-row 6,1..6 heart vim=-2 dead
        wound-row 1..2,1 arm attack=-2 con=-1
    """)
    book.run(DUEL + own)
    for line in [
        "house from=1",
        "house from=1",
        "join Cur,Dog from=1",
        "attack Hero Brute roll=12",
        "choose Hero wound",
        "roll Brute 2,1",
        "attack Brute Hero roll=12",
        "choose Brute blinded",
        "attack Cur Dog roll=12",
        "choose Cur wound",
        "roll Dog 6,3",
    ]:
        book.do(line)
    state = book.state()
    hero, brute, cur, dog = state["combatants"].values()
    assert (brute["penalties"], dog["status"]) == ({"attack": -2, "con": -1}, "dead")
    assert (hero["conditions"][0].lower(), cur["dodge"], dog["dodge"]) == ("blinded", 2, 3)
    assert book.audit()["differences"] == []
    alone = play(book.export("fight")).state()
    assert all(alone[part] == state[part] for part in ("combatants", "house", "last"))
