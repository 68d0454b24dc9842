import pytest

from support import play, proves
from support.duels import DUEL, ENGINE_DUEL


@proves("unknown-name")
def test_what_does_not_exist_is_refused_with_the_nearest_spelling():
    table = play(f"{DUEL}next label=onward")
    assert table.refusal("cast Anna Bo").hint == "Did you mean Ana?"
    assert table.refusal('note "x" on=onwards').hint == "Did you mean onward?"
    table.play('reject core.unknown-name note "x" on=99\nreject core.unknown-name join C like=Z')


@proves("duplicate-name")
def test_a_name_is_taken_in_any_letter_case_and_a_label_only_on_the_live_line():
    play(f"""{DUEL}
        reject core.duplicate-name join ANA side=left hp=1
        reject core.duplicate-name join Cy,cy like=Ana
        next label=go
        reject core.duplicate-name next label=GO
        undo
        next label=go
    """)


@proves("not-asked")
def test_an_answer_needs_its_question():
    play(f"""{DUEL}
        reject core.not-asked roll Ana 7
        reject core.not-asked dodge Ana roll=7
        reject core.not-asked next roll=7
        reject core.not-asked note "x" roll=7
        attack Ana Bo
        reject core.not-asked roll Bo 7
        reject core.not-asked choose Ana none
        reject core.not-asked pick Ana none
        reject core.not-asked roll Ana 7 roll=7
    """)


def test_for_answers_out_of_order_and_a_stale_answer_is_refused():
    play(f"""{DUEL}
        attack Ana Bo label=first
        attack Ana Bo label=second
        roll Ana 11 for=second
        expect last.multiplier=1
        reject core.not-asked roll Ana 11 for=second
        undo 2
        attack Ana Bo
        reject core.not-asked roll Ana 11 for=second
        roll Ana 11 for=#6
        expect last.multiplier=2
    """)


def test_a_roll_on_the_line_answers_that_command_and_not_an_older_one():
    play(f"{DUEL}attack Ana Bo\nattack Ana Bo roll=11\nexpect last.multiplier=1 Ana.asked=2d6")


def test_a_roll_on_the_line_wins_over_engine_dice():
    table = play(f"{ENGINE_DUEL}attack Ana Bo roll=5,6\nexpect last.dice=11")
    assert [roll["source"] for roll in table.events("rolled")] == ["typed"]


@proves("not-an-option")
def test_a_choice_must_have_been_offered():
    table = play(f"{DUEL}attack Ana Bo roll=12")
    assert table.refusal("choose Ana extra-damge").hint == "Try: choose Ana extra-damage"


@proves("impossible-roll")
@pytest.mark.parametrize("dice", ["1", "13", "0,6", "7,1", "1,2,3", "-7"])
def test_dice_must_be_able_to_show_the_roll(dice):
    play(f"{DUEL}reject core.impossible-roll attack Ana Bo roll={dice}")


@proves("waiting")
def test_notes_set_history_and_end_work_while_an_answer_is_owed():
    play(f"""{DUEL}
        attack Ana Bo
        reject core.waiting next ruling="No ruling waives a core rule"
        note "Thinking"
        set Bo hp=9 ruling="Typo"
        undo
        redo
        end
        expect waiting=none
    """)


@proves("needs-ruling")
def test_set_needs_a_reason():
    assert play(DUEL).refusal("set Bo hp=1").hint == 'Give one: set Bo hp=1 ruling="WHY"'


@proves("ended")
def test_only_notes_and_history_follow_the_end():
    play(f"""{DUEL}
        end
        reject core.ended next
        reject core.ended end
        reject core.ended set Bo hp=1 ruling="Late"
        note "Well fought"
        undo
        next
    """)


def test_a_refusal_names_every_rule_and_a_ruling_records_each_one_waived():
    table = play(f"{DUEL}dodge Ana\nnext")
    rules = ["dying-sun.phase", "dying-sun.no-target", "dying-sun.acted"]
    assert table.refusal("attack Ana Ana roll=13").rules == [*rules, "core.impossible-roll"]
    table.do(table.refusal("attack Ana Ana").hint.splitlines()[-1].split(": ")[1])
    assert table.events("ruled") == [
        {"type": "core.ruled", "reason": "WHY", "waived": tuple(rules)}
    ]


@proves("not-retractable")
def test_only_a_note_is_retracted_and_only_once():
    table = play(f'{DUEL}note "Teh dust"\nretract 6')
    for seq in (5, 6, 7):
        assert table.refusal(f"retract {seq}").rules == ["core.not-retractable"]


def test_expect_holds_for_a_total_that_has_grown_past_what_can_be_typed():
    table = play(DUEL + "hurt Ana 100000\nhurt Ana 100000")
    assert table.state()["combatants"]["Ana"]["hp"] == -199_980
    table.play("expect Ana.hp=-199980")
