"""Refusals, histories, explanations and undoing read in words, in Chromium."""

import pytest
from playwright.sync_api import expect

from support import plain

ENGAGED = """
fight "Arena" rules=dying-sun dice=table
join Admago side=party hp=9 at=0
join Orc side=foes npc hp=30 at=3
attack Admago Orc roll=4
hurt Admago 2
next movement
"""


@pytest.fixture
def arena(serve):
    return serve(ENGAGED)


def is_plain(locator):
    return not plain.notation_in(locator.inner_text()) and not locator.locator("code").count()


def test_a_history_and_a_why_name_figures_and_rules_in_words(arena, phone, laptop):
    player, referee = phone(arena["Admago"]), laptop(arena.referee)
    for screen in (player, referee):
        screen.touch(screen("#people [data-who=Admago] .health"))
        expect(screen.dialog.locator("h2")).to_have_text("The history of Admago's hit points")
        expect(screen.dialog).to_contain_text("Admago's hit points: 9 → 7")
        expect(screen.dialog.locator("th")).to_have_text(["7", "hit points"])
        assert "Admago.hp" not in screen.dialog.inner_text()
    assert is_plain(player.dialog)
    for screen in (player, referee):
        screen.tap("Close", "Why #4?")
        expect(screen.dialog.locator("dt").filter(has_text="Reach")).to_be_visible()
    assert is_plain(player.dialog)
    expect(referee.dialog).to_contain_text("Reach dying-sun.reach")
    expect(referee.dialog).to_contain_text("attack Admago Orc roll=4")


def test_an_undo_and_a_correction_are_told_in_words(arena, phone):
    arena.referee.do("undo 2")
    player = phone(arena["Admago"])
    expect(player("#log li").first).to_contain_text("Taken back: #5 Admago is hurt for 2.")
    arena.referee.ok("amend", {"ref": "4", "line": "attack Admago Orc mod=1 roll=4", "keep": True})
    expect(player("#log")).to_contain_text("An amendment replaces #4: Admago attacks Orc")
    player.tap("Why #9?")
    expect(player.dialog).to_contain_text("was #4")
    assert is_plain(player.dialog)


def test_a_remedy_that_cannot_be_played_leaves_a_whole_sentence(arena, laptop):
    referee = laptop(arena.referee)
    referee.type("move Admago to=-10")
    advice = referee(".refused > .quiet")
    expect(advice).to_have_text(["To get out next round, make no attack, or dodge."])
    referee.tap("Allow it by a ruling…")
    referee.fill({"Reason for the ruling": "A gap"})
    referee.submit("Move")
    assert arena.referee.scene()["log"][-1]["line"] == 'move Admago to=-10 ruling="A gap"'


def test_a_slip_in_a_players_form_is_named_by_its_label(arena, phone):
    arena.referee.do("next round")
    player = phone(arena["Admago"])
    player.tap("Attack")
    player.modify("2.5")
    player.tap("Admago: attack")
    notice = player(".submit .refused")
    expect(notice.locator("p")).to_have_text(
        ["In “Modifier”: 2.5 is not a whole number.", "Did you mean 2?"]
    )
    assert not notice.locator("details").count()
