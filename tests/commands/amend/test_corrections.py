"""Inserting, dropping, skipping, answering, and correcting the opening."""

import pytest

from sandlog import InputError, Logbook, Refusal
from sandlog.commands.audit.audit import audit
from support import play, play_fixture
from support.amending import amend
from support.duels import DUEL, ENGINE_DUEL
from support.inside import Inside

NEW_ROLL = "attack Ana Bo roll=11\nattack Bo Ana roll=3\nnext"
"""With mod=+9, the first blow calls for a roll that nobody made."""


def amended(table, *arguments, **options):
    result = amend(table.engine, *arguments, **options)
    assert audit(table.engine).verdict != "unsound"
    return result


def test_a_killing_first_blow_runs_to_the_end_with_skip_and_no_corpse_flees_by_an_old_ruling():
    table = play_fixture("blood-on-the-sand")
    result = amended(table, "first-blood", "attack Admago WM4 charge mod=+1", skip=True)
    assert (result.stopped, [each.seq for each in result.skipped]) == (None, [40, 41, 50])
    table.play("expect ended=yes WM4.status=dead")
    assert audit(table.engine).amendments[0].left_out[:2] == [40, 41]


def test_an_inserted_house_rule_replays_the_whole_fight():
    table = play_fixture("blood-on-the-sand")
    assert not amended(table, "first-blood", "house to-hit=12", insert=True, skip=True).stopped
    table.play("expect ended=yes Keendo.hp=4 WM2.status=active")
    (shown,) = audit(table.engine).amendments
    assert (shown.how, shown.was, shown.now) == ("insert", None, "house to-hit=12")


def test_an_inserted_attack_takes_no_dice_from_the_entry_after_it():
    table = play(f"{DUEL}attack Ana Bo roll=11")
    assert amended(table, "6", "attack Ana Bo", insert=True).waits_for.who == "Ana"


def test_someone_who_was_never_there_is_dropped_with_their_lines():
    script = f"{DUEL}join Cy like=Bo\nattack Cy Ana roll=11\nattack Ana Bo roll=11"
    assert amended(play(script), "6", drop=True).stopped.seq == 7
    table = play(script)
    assert [each.seq for each in amended(table, "6", drop=True, skip=True).skipped] == [7]
    assert list(table.state()["combatants"]) == ["Ana", "Bo"]
    table.play("expect Bo.hp=18")


def test_a_dropped_roll_is_asked_for_anew():
    table = play(f"{DUEL}attack Ana Bo\nroll Ana 11\nnext")
    assert not amended(table, "7", drop=True, answers=["roll Ana 3"]).stopped
    table.play("expect Bo.hp=20")
    assert audit(table.engine).verdict == "doubtful"


@pytest.mark.parametrize("answer", ["roll Bo 3,4", "3,4"])
def test_a_new_question_takes_an_answer_and_play_goes_on(answer):
    result = amended(play(DUEL + NEW_ROLL), "6", "attack Ana Bo mod=+9", answers=[answer, "2"])
    assert (result.stopped, result.answered, result.reached) == (None, 2, 8)


def test_an_answer_that_fits_no_new_question_is_refused():
    with pytest.raises(Refusal, match="waits for Bo to roll"):
        amend(play(DUEL + NEW_ROLL).engine, "6", "attack Ana Bo mod=+9", answers=["roll Ana 7"])
    with pytest.raises(InputError, match="No new question is left for 1 answer"):
        amend(play(DUEL + NEW_ROLL).engine, "6", "attack Ana Bo", answers=["roll Bo 7"])


def test_the_engine_answers_only_in_an_amendment_that_is_kept(sandlog):
    sandlog.script(ENGINE_DUEL + NEW_ROLL)
    arguments = "amend", "6", "attack Ana Bo mod=+9", "--answer", "roll Bo"
    preview = sandlog(*arguments)
    assert "It stops at #6" in preview and "Engine roll" not in preview
    assert "Engine roll 1, 2d6 for Bo" in sandlog(*arguments, "--keep", "--partial")
    assert [each["kind"] for each in sandlog.json("audit")["concerns"]] == ["typed-roll"]


def test_an_amendment_that_fails_after_the_engines_roll_gives_nothing_away(sandlog):
    sandlog.script(f"{ENGINE_DUEL}attack Ana Bo roll=3\nnext round\nattack Bo Ana roll=3")
    arguments = "amend", "7", "attack Bo Ana mod=-20", "--insert", "--answer", "roll Bo", "--keep"
    error = sandlog.fails(1, *arguments, "--answer", "choose Nobody this")
    assert "nothing is stored" in error and "#" not in error
    assert len(sandlog.json("log", "--all")) == 8


def test_a_pool_that_changed_size_is_rolled_again():
    script = """
        fight "T" rules=acme dice=table
        join Ash side=a melee=1 dexterity=2
        join Elm side=b dodge=4 dexterity=4
        equip Ash blade ability=melee speed=5
        range Ash Elm melee
        battle
        roll Ash successes=2
        roll Elm successes=0
        attack Ash Elm with=blade roll=2,3,7
        next
    """
    stronger = "2", "join Ash side=a melee=2 dexterity=2"
    assert "4d10" in amended(play(script), *stronger).waits_for.text
    table = play(script)
    result = amended(table, *stronger, answers=["2,3,7,5"])
    assert (result.stopped, [each.line for each in result.added]) == (None, ["roll Ash 2,3,7,5"])


def test_the_opening_can_be_corrected_and_corrected_again(tmp_path):
    book = Logbook(tmp_path / "sandlog.db")
    book.run(f"{DUEL}attack Ana Bo roll=11")
    book.amend(1, 'fight "Right" rules=dying-sun dice=engine', keep=True)
    assert "Engine roll 1" in " ".join(book.do("attack Bo Ana mod=-20"))
    assert book.amend(1, 'fight "Right" rules=dying-sun')["changed"] == []
    book.amend(1, 'fight "Righter" rules=dying-sun', keep=True)
    assert book.state()["combatants"]["Bo"]["hp"] == 18
    assert book.audit()["verdict"] == "sound"
    assert "Righter" in Inside(tmp_path)("fights", "--db", "sandlog.db")
    for export in (book.export(), book.export("fight")):
        other = Logbook(tmp_path / "other.db")
        other.run(export)
        assert other.state()["title"] == "Righter"


@pytest.mark.parametrize("line", ['fight "T" rules=acme', 'fight "T" rules=dying-sun seed=x'])
def test_no_more_of_the_opening_can_be_corrected(line):
    with pytest.raises(Refusal, match="only the title and dice="):
        amend(play(DUEL).engine, "1", line)


def test_an_old_number_leads_to_its_copy():
    table = play(f"{DUEL}attack Ana Bo roll=3\nattack Bo Ana roll=3")
    amend(table.engine, "6", "attack Ana Bo mod=+1")
    assert amended(table, "7", "attack Bo Ana mod=+1").seq == 10
