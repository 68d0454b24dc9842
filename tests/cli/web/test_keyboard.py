"""The replay page's field, with a keyboard alone."""

import random

import pytest
from playwright.sync_api import expect

from support import play, play_fixture
from support.players import GAMES, random_fight


@pytest.mark.parametrize("game", GAMES)
def test_a_token_keeps_the_focus_and_opens_without_playing(replay, game):
    table = random_fight(game, random.Random(3), steps=20)
    *_, before, head = table.engine.replay.history.line
    page = replay(table, f"#{head}")
    page.locator("#explain").focus()
    page.keyboard.press("Tab")
    who = page.locator(".token:focus").get_attribute("data-who")
    token = page.locator(f'.token[data-who="{who}"]')
    page.keyboard.press("ArrowLeft")
    for key in ("Enter", " "):
        expect(token).to_be_focused()
        expect(token.locator(".hit")).not_to_have_css("stroke", "none")
        page.keyboard.press(key)
        expect(page.locator("#why-title")).to_contain_text(f"up to #{before}")
        expect(page.get_by_role("dialog")).to_be_visible()
        page.set_viewport_size({"width": 1300 + len(key), "height": 768})
        page.keyboard.press("Escape")
        expect(page.locator("#play")).to_have_attribute("title", "Play")
        expect(page.locator("#position")).to_have_text(f"#{before}")


def test_the_focus_stays_with_its_combatant_as_badges_come_and_go(replay):
    script = """
    fight Duel rules=dying-sun dice=table
    join Ana side=red hp=9
    join Bo side=blue hp=9
    hurt Ana 10
    """
    page = replay(play(script), "#3")
    health = page.locator('.roster [data-who="Bo"] .health')
    health.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator('.roster [data-who="Ana"] .badge').first).to_be_visible()
    expect(health).to_be_focused()
    page.keyboard.press("Home")
    expect(page.locator("#explain")).to_be_focused()


def test_one_who_has_fled_the_map_is_reached_by_their_name(replay):
    page = replay(play_fixture("blood-on-the-sand"), "#52")
    page.locator("button.called").press(" ")
    expect(page.locator("#why-title")).to_have_text("Wild Man 4, up to #52")
