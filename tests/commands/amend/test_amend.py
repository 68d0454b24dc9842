import pytest

from sandlog import InputError, Refusal
from sandlog.commands.audit.audit import audit
from sandlog.commands.verify.verify import verify
from sandlog.events import limits
from support import play, play_fixture, proves
from support.amending import amend
from support.duels import DUEL, ENGINE_DUEL, SEEDED_DUEL
from support.table import note_refusal


def differences(result):
    return {change.path: (change.before, change.after) for change in result.differences}


def test_the_stab_at_keendo_keeps_its_ten_and_misses():
    table = play_fixture("blood-on-the-sand")
    result = amend(table.engine, "keendo-stabbed", "attack WM3 Keendo charge mod=-1")
    assert (result.stopped, result.dropped) == (None, [])
    assert differences(result) == {"Keendo.hp": (1, 4)}
    assert [entry.seq for entry in result.changed] == [33]
    assert "roll=10 label=keendo-stabbed" in result.line
    table.play("expect ended=yes Keendo.hp=4")


def test_a_better_first_blow_stops_at_the_first_line_that_needs_its_victim_alive():
    table = play_fixture("blood-on-the-sand")
    result = amend(table.engine, "first-blood", "attack Admago WM4 charge mod=+1")
    assert result.stopped.line.startswith("attack Admago WM4 roll=8")
    assert (result.stopped.rules, result.stopped.left) == (["dying-sun.no-target"], 15)
    assert differences(result)["WM4.status"] == ("active", "dead")


def test_a_mended_join_drops_the_rolls_that_are_no_longer_asked_for():
    table = play_fixture("blood-on-the-sand")
    result = amend(table.engine, "4", "join AbanDar side=party hp=14 at=0 attack=+1")
    assert [unused.seq for unused in result.dropped] == [28, 29]
    table.play("expect AbanDar.hp=5 AbanDar.wounds=none ended=yes")


def test_it_stops_at_a_command_that_waits_for_a_roll_that_nobody_made():
    table = play(f"{ENGINE_DUEL}attack Ana Bo roll=11 label=hit\nattack Bo Ana roll=3\nnext")
    result = amend(table.engine, "hit", "attack Ana Bo mod=+9")
    assert (result.stopped.seq, result.stopped.left) == (6, 2)
    assert "Bo to roll 2d6" in result.stopped.reason
    assert table.events("rolled")[-1]["source"] == "typed"
    table.play("expect Bo.asked=2d6")


def test_a_question_that_was_still_open_stays_open_and_stops_nothing():
    table = play(f"{DUEL}attack Ana Bo\nattack Bo Ana roll=3")
    assert amend(table.engine, "2", "join Ana side=left hp=9").stopped is None
    table.play("expect waiting=Ana last.attacker=Bo")


def test_engine_dice_are_reused_with_their_numbers_and_are_no_rerolls():
    table = play(f"{ENGINE_DUEL}attack Ana Bo mod=-20 label=x\nattack Bo Ana mod=-20\nend")
    before = [(roll["number"], roll["faces"]) for roll in table.events("rolled")]
    amend(table.engine, "x", "attack Ana Bo mod=-30")
    assert [(roll["number"], roll["faces"]) for roll in table.events("rolled")] == before
    assert verify(table.engine.links).ok
    assert audit(table.engine).rerolls == []


def test_dice_given_on_the_line_win_and_replacing_an_engine_roll_is_a_reroll():
    table = play(f"{SEEDED_DUEL}attack Ana Bo mod=-20 label=x")
    assert amend(table.engine, "x", "attack Ana Bo roll=11").dropped == []
    assert [reroll.again.shows for reroll in audit(table.engine).rerolls] == ["11"]


def test_another_target_keeps_the_dice_and_another_attacker_does_not():
    script = f"{DUEL}join Cy like=Bo\nattack Ana Bo label=x\nroll Ana 11"
    table = play(script)
    amend(table.engine, "x", "attack Ana Cy")
    table.play("expect Cy.hp=18 Bo.hp=20")
    assert amend(play(script).engine, "x", "attack Cy Bo").stopped.seq == 7


def test_an_answer_finds_its_own_question_when_an_earlier_one_has_gone():
    table = play(
        f"{DUEL}attack Ana Bo label=x\nattack Ana Bo label=y\nroll Ana 11 for=y\nroll Ana 3"
    )
    result = amend(table.engine, "x", 'intend Ana "wait"')
    assert [unused.text for unused in result.dropped] == ["Ana's roll of 3 for the attack on Bo"]
    table.play("expect last.dice=11 Bo.hp=18 waiting=none")


def test_a_roll_can_be_amended_and_a_choice_that_is_no_longer_offered_is_dropped():
    table = play(f"{DUEL}attack Ana Bo\nroll Ana 12 label=x\nchoose Ana extra-damage\nnext")
    result = amend(table.engine, "x", "roll Ana 11")
    assert [unused.seq for unused in result.dropped] == [8]
    table.play("expect Bo.hp=18 clock.phase=missile")


def test_copies_name_their_originals_and_keep_labels_and_notes():
    table = play(f"""{DUEL}
        attack Ana Bo roll=3 label=x
        attack Bo Ana roll=3 label=y
        note "On x" on=x label=remark
        note "Hidden" sealed
        unseal 9
    """)
    amend(table.engine, "x", "attack Ana Bo roll=4")
    live = [table.engine.replay.history[line["seq"]] for line in table.log()[5:]]
    assert [(e.amends, e.copies, e.label) for e in live] == [
        (6, None, "x"),
        (None, 8, "remark"),
        (None, 7, "y"),
        (None, 9, None),
        (None, 10, None),
    ]
    assert "On x" in table.narration() and "Hidden" in table.narration()
    assert verify(table.engine.links).ok
    table.play("switch 7\nexpect head=7")


def test_a_carried_combatant_is_copied_without_the_other_fight():
    earlier = play(f"{DUEL}scar Ana knee dex=-1")
    script = 'fight "B" rules=dying-sun\njoin Bo side=right hp=5\njoin Ana from=1'
    table = play(script, others=earlier.as_other)
    table.engine.others = None
    assert differences(amend(table.engine, "2", "join Bo side=right hp=6")).keys() == {
        "Bo.hp",
        "Bo.max-hp",
    }
    assert audit(table.engine).differences == []


@proves("not-amendable")
def test_only_a_live_entry_of_play_takes_a_legal_line_of_play():
    script = f'{DUEL}next\nundo\nnote "x"'
    for reference in ("1", "6", "7", "8"):
        with pytest.raises(Refusal) as caught:
            amend(play(script).engine, reference, "next")
        assert note_refusal(caught.value).rules == ["core.not-amendable"]
    with pytest.raises(Refusal, match="attacker and target"):
        amend(play(script).engine, "5", "attack Ana Ana")
    for line in ("undo", 'note "x"', "", "expect ended=no"):
        with pytest.raises(InputError):
            amend(play(script).engine, "5", line)


def test_an_amendment_that_is_not_kept_may_pass_the_limit_of_entries(sandlog, monkeypatch):
    sandlog.script(f"{DUEL}next\nnext")
    monkeypatch.setattr(limits, "ENTRIES", limits.ENTRIES._replace(most=8))
    amendment = "amend", "5", "dodge Ana"
    assert "Nothing is stored" in sandlog(*amendment)
    assert "past the limit" in sandlog.fails(2, *amendment, "--keep")


def test_a_changed_entry_is_shown_with_the_numbers_that_the_log_has():
    table = play(f"{DUEL}attack Ana Bo\nroll Ana 11 for=6")
    result = amend(table.engine, "6", "attack Ana Bo mod=-5")
    assert result.changed[-1].line == "roll Ana 11 for=6"
