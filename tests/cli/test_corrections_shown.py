"""Retractions, undos and amendments, as the commands tell them."""

import pytest

from support.duels import DUEL
from support.inside import Inside

BLOWS = f"{DUEL}attack Ana Bo roll=3\nattack Bo Ana roll=3\n"
NOTED = f'{BLOWS}note "Teh dust settles"\n'


@pytest.fixture
def sandlog(tmp_path):
    inside = Inside(tmp_path)
    inside.script(NOTED)
    return inside


def test_an_undo_after_a_note_says_what_it_took_back_and_points_to_retract(sandlog):
    told = sandlog("undo")
    assert "Taken back: #7 attack Bo Ana roll=3" in told and "`retract 8`" in told
    sandlog("redo")
    assert "retract" not in sandlog("undo")


def test_a_retracted_note_stays_in_the_log_and_nowhere_else(sandlog):
    sandlog("retract", "8")
    assert 'note "Teh dust settles"  (retracted by #9)' in sandlog("log")
    sandlog("amend", "6", "attack Ana Bo mod=+1", "--keep")
    assert "Teh" not in sandlog("report") + sandlog("export", "--format", "fight")
    assert "\nSound. " in sandlog("audit")


def test_a_retraction_reaches_the_copy_of_a_note(sandlog):
    sandlog("amend", "6", "attack Ana Bo mod=+1", "--keep")
    assert "Teh" in sandlog("report")
    sandlog("retract", "8")
    assert "Teh" not in sandlog("report")


def test_the_log_gives_was_and_now_and_calls_no_copied_line_undone(sandlog):
    sandlog("amend", "6", "attack Ana Bo mod=+1", "--keep")
    log = sandlog("log", "--all")
    assert "#10, was #6: attack Ana Bo mod=+1 roll=3\n     Amended. It was: attack Ana Bo" in log
    assert "(replaced by #10)\n     Amended. It is now: attack Ana Bo mod=+1 roll=3" in log
    assert "#7   attack Bo Ana roll=3  (played again as #11)" in log
    assert "undone" not in log and "Undone: none." in sandlog("audit")


def test_each_old_line_is_given_its_fate(sandlog):
    sandlog("amend", "3", "--drop", "--skip", "--keep")
    fates = {line["seq"]: line["fate"] for line in sandlog.json("log", "--all") if line["fate"]}
    again, skipped = dict.fromkeys((4, 5), "played-again"), dict.fromkeys((6, 7, 8), "skipped")
    assert fates == {3: "dropped", **again, **skipped}


def test_why_leads_from_an_old_number_to_its_latest_copy(sandlog):
    for mod in "12":
        sandlog("amend", "6", f"attack Ana Bo mod=+{mod}", "--keep")
    told = sandlog("why", "7")
    assert told.startswith("#7 was played again as #15.\n\n") and "#15, was #11: attack Bo" in told
    assert "Amended. It was: attack Ana Bo mod=+1 roll=3" in sandlog("why", "14")


def test_a_player_is_not_shown_what_a_foes_line_was(sandlog):
    sandlog("amend", "3", "join Bo side=right hp=31", "--keep")
    seen = sandlog("log", "--all", "--json", "--as", "Ana") + sandlog("why", "3", "--as", "Ana")
    assert "Amended. It is now: join Bo …" in seen
    assert "31" not in seen and "right hp=20" not in seen


def test_a_dropped_combatant_takes_one_line_of_the_changes(sandlog):
    sandlog("do", "join Cy side=b hp=3")
    ending = sandlog("amend", "9", "--drop").split("In the end:\n")[1]
    assert ending.startswith("  Cy is not in the fight.\n\n")
    assert "Cy is not in the fight." in sandlog("diff", "9", "7")
    assert "none → 3" in sandlog("diff", "7", "9")


def test_a_foes_field_is_called_hidden_and_not_none(sandlog):
    assert sandlog("why", "Bo.defense", "--as", "Ana").startswith("Bo.defense is hidden from you")
    assert sandlog("why", "Ana.picked", "--as", "Ana") == "Ana.picked has been none all along.\n"


def test_correcting_only_the_title_leaves_the_dice_at_the_table(sandlog):
    sandlog("amend", "1", 'fight "The well" rules=dying-sun', "--keep")
    sandlog("do", "next round")
    assert "Waiting for Ana to roll" in sandlog("do", "attack Ana Bo")
    assert "\nSound. " in sandlog("audit")
    assert 'is now: fight "The well"' in sandlog.fails(1, "amend", "1", "The old well")


def test_a_dropped_line_is_not_called_undone_by_amend(sandlog):
    sandlog("amend", "6", "--drop", "--keep")
    assert "#6 has been dropped by the amendment #9." in sandlog.fails(1, "amend", "6", "--drop")
    assert "needs a new line" in sandlog.fails(2, "amend", "2")


def test_an_unsealing_and_a_note_follow_an_old_number(sandlog):
    sandlog("do", 'note "Bo is bluffing" sealed')
    sandlog("amend", "6", "attack Ana Bo mod=+1", "--keep")
    sandlog("do", "unseal 9")
    sandlog("do", 'note "A wild swing" on=7')
    assert all(text in sandlog("report") for text in ("Bo is bluffing", "A wild swing"))
    assert "\nSound. " in sandlog("audit")


def test_the_same_line_is_said_to_change_nothing(sandlog):
    assert "No change" not in sandlog("amend", "6", "attack Ana Bo mod=+1", "--keep")
    assert "No change" in sandlog("amend", "6", "attack Ana Bo mod=+1")


def test_a_preview_says_that_the_engine_will_roll(sandlog):
    told = sandlog("amend", "7", "attack Bo Ana", "--insert", "--answer", "roll")
    assert "The engine makes that roll only with --keep" in told and told.endswith("add --keep\n")


def test_amend_as_a_line_is_not_taken_for_end(sandlog):
    assert "sandlog amend REF LINE" in sandlog.fails(2, "do", "amend 6")


def test_a_reckoning_that_is_shown_is_not_called_hidden(sandlog):
    sandlog("do", "next round")
    sandlog("do", "attack Ana Bo roll=11 label=axe")
    told = sandlog("why", "axe", "--as", "Bo")
    assert "degree × multiplier" in told and "reckoned is hidden" not in told
    sandlog("do", "attack Bo Ana roll=11 label=fist")
    assert sandlog("why", "fist", "--as", "Ana").count("reckoned is hidden") == 1
