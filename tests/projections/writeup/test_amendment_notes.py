"""Amendments in the write-up."""

import re

import pytest

from support import play
from support.amending import amend

# The attacks are #6, #7 and #9, so a first amendment is #10.
DUEL = """
fight Duel rules=dying-sun dice=table
join Ana side=red hp=9 at=0
join Bo side=blue hp=9 at=0
equip Ana sword size=medium
equip Bo spear size=medium
attack Ana Bo roll=11
attack Bo Ana roll=5
next round
attack Bo Ana roll=6
"""
REPLACED = "Amended: the line was “attack Ana Bo roll=11” (#6), and is now “attack Ana Bo roll=4”"


@pytest.fixture
def duel():
    return play(DUEL)


def bullets(table):
    """Give the lines that have an entry's number in them."""
    return [line[4:] for line in table.report().splitlines() if re.match(r"  - .*\(#\d", line)]


def test_a_replaced_line_is_told_once_with_both_results(duel):
    amend(duel.engine, "6", "attack Ana Bo roll=4")
    new, correction, *copies = bullets(duel)
    assert new.endswith(", miss. (#11)")
    assert correction == (
        f"{REPLACED} (#11). The result was “Ana attacks Bo (sword): 11+0=11, hit, 1×2=2 damage. "
        "Bo is on 7 hit points.” It became “Ana attacks Bo (sword): 4+0=4, miss.” "
        "What followed was played again with the same dice."
    )
    assert [line.partition(" (#")[2] for line in copies] == ["12)", "14)"]
    assert duel.narration() == play(DUEL.replace("roll=11", "roll=4")).narration()


@pytest.mark.parametrize("seq, line", [("6", "attack Ana Bo mod=-7"), ("7", "roll Ana 4")])
def test_both_results_are_told_when_the_roll_was_an_entry_of_its_own(seq, line):
    duel = play(DUEL.replace("attack Ana Bo roll=11", "attack Ana Bo\nroll Ana 11"))
    amend(duel.engine, seq, line)
    (told,) = (each for each in bullets(duel) if "Amended" in each)
    assert re.search(
        "was “Ana attacks Bo .*, hit, .*” It became “Ana attacks Bo .*=4, miss.”", told
    )


def test_an_amended_join_tells_the_first_result_that_it_changed_and_marks_no_copy(duel):
    amend(duel.engine, "2", "join Ana side=red hp=9 at=0 defense=3")
    told, *copies = bullets(duel)
    assert "The first result to change (#16) was “Bo attacks Ana (spear): 5+0=5, miss.”" in told
    assert "It became “Bo attacks Ana (spear): 5−3=2, miss.”" in told
    assert len(copies) == 3 and not any("was" in line for line in copies)


def test_an_amendment_that_changes_no_result_tells_none(duel):
    amend(duel.engine, "2", "join Ana side=red hp=12 at=0")
    assert "result" not in bullets(duel)[0]


def test_an_amendment_outlasts_a_second_that_plays_its_line_again(duel):
    amend(duel.engine, "6", "attack Ana Bo roll=4")
    amend(duel.engine, "3", "join Bo side=blue hp=8 at=0")
    assert bullets(duel)[0].startswith("Amended: the line was “join Bo side=blue hp=9")
    assert bullets(duel)[2].startswith(f"{REPLACED} (#19).")


def test_a_line_that_is_replaced_twice_is_now_only_the_last(duel):
    amend(duel.engine, "6", "attack Ana Bo roll=4")
    amend(duel.engine, "11", "attack Ana Bo roll=3")
    _, first, second, *_ = bullets(duel)
    assert "roll=11” (#6), and became “attack Ana Bo roll=4”" in first
    assert "roll=4” (#11), and is now “attack Ana Bo roll=3”" in second


def test_an_inserted_house_rule_and_a_copied_ruling_give_their_numbers(duel):
    duel.do('set Bo hp=5 ruling="Poison"')
    amend(duel.engine, "6", "house to-hit=12", insert=True)
    assert bullets(duel)[0].startswith("Inserted by an amendment: “house to-hit=12” (#12).")
    assert bullets(duel)[-1].endswith("Poison. (#17)")
    amend(duel.engine, "5", "equip Bo axe size=medium")
    assert "House rules: to-hit=12 (#20)." in duel.report()


def test_dropped_and_skipped_lines_are_told_where_they_were(duel):
    duel.do("join Cy side=blue hp=9 at=50")
    amend(duel.engine, "3", drop=True, skip=True)
    setup, first, second = re.split(r"Round \d\n", duel.report())
    assert "Dropped by an amendment: “join Bo side=blue hp=9 at=0” (#3)." in setup
    assert "no longer possible: “equip Bo spear size=medium” (#5)." in setup
    assert "“attack Ana Bo roll=11” (#6); “attack Bo Ana roll=5” (#7)." in first
    assert "“attack Bo Ana roll=6” (#9)." in second


def test_a_drop_outlasts_the_drop_of_all_that_it_played_again(duel):
    amend(duel.engine, "8", drop=True, skip=True)
    amend(duel.engine, "7", drop=True)
    amend(duel.engine, "6", drop=True)
    dropped = [re.search(r"” \(#(\d+)", line)[1] for line in bullets(duel)]
    assert dropped == ["6", "7", "8", "9"]


def test_what_a_partial_amendment_did_not_reach_is_left_out(duel):
    assert amend(duel.engine, "6", "attack Ana Bo roll=11 mod=9").stopped
    assert bullets(duel)[-1].startswith("Left out after an amendment (#11): ")
    assert bullets(duel)[-1].endswith("“attack Bo Ana roll=6” (#9).")


def test_an_answer_to_a_new_question_is_told(duel):
    amend(duel.engine, "6", "attack Ana Bo roll=12", answers=["extra-damage"], skip=True)
    assert "to answer a new question: “choose Ana extra-damage” (#12)." in duel.report()


def test_a_corrected_opening_is_the_heading_and_no_action(duel):
    amend(duel.engine, "1", "fight Feud rules=dying-sun dice=engine")
    assert duel.report().startswith("Feud\n====\n")
    correction, first, *_ = bullets(duel)
    assert correction.startswith(
        "Amended: the title was “Duel”, and is now “Feud”; new dice were rolled at the table, "
        "and are now rolled by the engine (#11)."
    )
    assert first.startswith("Ana attacks Bo")


def test_an_abandoned_amendment_is_not_told(duel):
    before = bullets(duel)
    amend(duel.engine, "6", "attack Ana Bo roll=4")
    duel.do("switch 9")
    assert bullets(duel) == before


def test_a_retracted_note_is_not_told_though_it_was_copied(duel):
    duel.play('note "Thunder"\nnote "Rain"')
    amend(duel.engine, "6", "attack Ana Bo roll=4")
    duel.do("retract 10")
    assert "Thunder" not in duel.report() and duel.report().count("Rain") == 1


def test_markdown_escapes_a_line_but_not_its_numbers(duel):
    amend(duel.engine, "1", 'fight "*A* <b> #2, was #" rules=dying-sun dice=table')
    assert r"is now “\*A\* \<b\> \#2, was \#” (#11)." in duel.report("markdown")


def test_a_new_name_is_no_change_of_result(duel):
    amend(duel.engine, "2", 'join Ana side=red hp=9 at=0 name="Anna of Ur"')
    assert "result" not in bullets(duel)[0]


def test_a_player_is_not_shown_two_lines_that_look_alike(duel):
    amend(duel.engine, "6", "attack Ana Bo roll=11 mod=-5")
    assert "Amended: something in the line “attack Ana …” (#11) was changed." in duel.report(
        who="Bo"
    )
