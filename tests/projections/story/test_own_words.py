import re

import pytest
from games.dying_sun.arena import DUEL

from sandlog.commands.transfer.exporting import export_script
from support import play, play_fixture
from support.amending import amend

WORDS = "Steel sings, and the brute howls."
FIGHT = f"""{DUEL}attack Hero Brute roll=11 label=cut
next round
attack Brute Hero roll=4 label=swing
narrate cut "{WORDS}"
"""


def test_the_words_stand_in_place_of_the_action_and_the_mechanics_stay():
    table = play(FIGHT)
    assert [each.text for each in table.sentences()][1] == WORDS
    assert "sword" not in table.narration() and "11+0=11, hit" in table.report()


def test_the_latest_words_win_until_they_are_retracted():
    table = play(f'{FIGHT}narrate cut "A nick." label=again')
    assert "A nick." in table.narration() and WORDS not in table.narration()
    assert WORDS in table.play("retract again").narration()


def test_any_entry_of_an_action_stands_for_all_of_it():
    table = play(f'{DUEL}attack Hero Brute\nroll Hero 11 label=die\nnarrate die "{WORDS}"')
    assert [each.text for each in table.sentences()][1:] == [WORDS]


def test_a_death_that_the_dice_bring_afterwards_is_still_told():
    table = play(f"""{DUEL}attack Hero Brute mod=+50 label=cut
        narrate cut "{WORDS}"
        roll Hero 11""")
    _, words, death, _ = table.sentences()
    assert words.text == WORDS and re.match("Brute .*(dead|dies|killed)", death.text)


@pytest.mark.parametrize(
    ("entry", "line", "kept"),
    [
        ("swing", "attack Brute Hero roll=11", True),
        ("cut", "attack Hero Brute roll=10 mod=+1", True),
        ("cut", "attack Hero Brute roll=4", False),
    ],
)
def test_they_outlast_an_amendment_unless_the_outcome_changes(entry, line, kept):
    table = play(FIGHT)
    result = amend(table.engine, entry, line)
    assert (WORDS in table.narration()) == kept
    assert [each.text for each in result.unnarrated] == ([] if kept else [WORDS])


def test_they_come_back_with_the_outcome():
    table = play(FIGHT)
    amend(table.engine, "cut", "attack Hero Brute roll=4")
    amend(table.engine, "cut", "attack Hero Brute roll=11")
    assert WORDS in table.narration()


def test_a_script_keeps_them_and_the_descriptions():
    table = play(f'{FIGHT}describe Hero pronouns=she epithet="the bold"\nhurt Hero 1\nheal Hero 1')
    assert play("".join(export_script(table.engine, False))).narration() == table.narration()


def test_an_action_that_was_undone_cannot_be_narrated():
    table = play(f"{DUEL}attack Hero Brute roll=11 label=cut\nundo")
    assert "not in the story" in table.refusal('narrate cut "No."').breaches[0].message


def test_the_latest_words_win_in_the_setting_up_too():
    report = play(f'{DUEL}narrate 2 "First thoughts."\nnarrate 2 "Second thoughts."').report()
    assert "Second thoughts." in report and "First" not in report


def test_an_intercept_is_replaced_though_it_lands_with_the_move_that_it_stops():
    table = play_fixture("rose-star-and-horse")
    assert "retreat" in table.narration()
    assert "retreat" not in table.play(f'narrate cut-off "{WORDS}"').narration()
