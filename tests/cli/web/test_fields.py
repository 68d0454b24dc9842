"""Each game's own picture of the field, at moments of its examples."""

import re

import pytest
from playwright.sync_api import expect

from support import play_fixture


@pytest.fixture
def field(replay):
    return lambda name, seq: replay(play_fixture(name), f"#{seq}").locator("#field")


def token(field, who):
    return field.locator(f'.token[data-who="{who}"]')


def x_of(field, who):
    box = token(field, who).locator(".body").bounding_box()
    return box["x"] + box["width"] / 2


def stands_in(field, who, zone):
    box = field.locator(".zone", has_text=zone).locator(".ground").bounding_box()
    return box["x"] < x_of(field, who) < box["x"] + box["width"]


def test_dying_sun_shows_positions_to_scale_and_engagements(field):
    sand = field("blood-on-the-sand", 45)
    at_0, at_10, at_35 = (x_of(sand, who) for who in ("WM6", "Admago", "Deal"))
    assert (at_35 - at_0) / (at_10 - at_0) == pytest.approx(3.5, abs=0.05)
    expect(sand.locator(".link.bond")).to_have_count(1)
    expect(sand.get_by_role("group")).to_have_accessible_name(re.compile("Admago, engaged: WM4"))


def test_an_answer_points_from_the_doer_of_its_action_to_the_target(field):
    sand = field("blood-on-the-sand", 45)
    expect(sand.locator(".link.deed")).to_have_count(1)
    expect(sand.get_by_role("group")).to_have_accessible_name(re.compile("Deal, attack: WM3"))
    expect(field("blood-on-the-sand", 42).locator(".link.deed")).to_have_count(0)


def test_virtual_illusions_shows_areas_and_aspects(field):
    assert stands_in(field("laran-and-norval", 7), "Criminal", "Sky")
    street = field("laran-and-norval", 22)
    assert stands_in(street, "Criminal", "Here")
    expect(token(street, "Criminal").locator(".chip")).to_have_text(["grabbed", "no wings"])


def test_virtual_illusions_shows_advantage_and_blocks(field):
    duel = field("sashira-and-teldra", 15)
    expect(token(duel, "Teldra").locator(".chip")).to_have_text(["+1 defense", "+2 outcome"])
    hall = field("mazun-blocks", 20)
    expect(token(hall, "Mazun").locator(".chip")).to_have_text(["block 9"])
    expect(hall.locator(".link.ward")).to_have_count(1)
    hall.get_by_role("button", name="blocks assassins at 9").click()
    expect(hall.page.locator(".change").last).to_contain_text("block on assassins: 10 → 9")


def test_sky_and_sea_shows_spans_cover_and_who_is_hidden(field):
    gate = field("sky-and-sea-ambush", 38)
    assert stands_in(gate, "Oren", "Span 0") and stands_in(gate, "Mira", "Span 1")
    expect(gate.locator(".zone.shaded title")).to_have_text(
        ["Span 0: cover", "Span 1: cover, threshold"]
    )
    expect(gate.locator(".token.hidden")).to_have_attribute("data-who", "Mira")
    expect(gate.locator(".roster")).to_contain_text("hidden from Sentry and Porter")


def test_a_summary_tells_apart_two_figures_with_one_value(field):
    page = field("sky-and-sea-ambush", 1).page
    page.locator(".summary li", has_text="Sentry has").first.locator("data").nth(2).click()
    expect(page.locator(".change")).to_have_text(["Guard: none → 4", "Guard: 4 → 3"])


def test_acme_draws_a_longer_range_wider(field):
    def apart(chase):
        return x_of(chase, "Quarry") - x_of(chase, "Hunter")

    moderate, horizon = field("acme-ranges", 12), field("acme-ranges", 30)
    expect(moderate.locator(".gap + text")).to_have_text("Moderate")
    expect(horizon.locator(".gap + text")).to_have_text("Horizon")
    assert 0 < apart(moderate) < apart(horizon)


def test_acme_shows_melee_and_the_tick_track(field):
    meadow = field("rose-star-and-horse", 30)
    expect(meadow.locator(".zone")).to_have_count(1)
    expect(meadow.locator(".link.bond")).to_have_count(3)
    expect(meadow.locator(".track li:not(.empty)")).to_have_text(
        ["Tick 9Star", "10Horse", "11Rose"]
    )
    expect(meadow.page.locator(".when b")).to_have_text("Tick 9")


def test_acme_says_that_a_pool_was_typed(field):
    page = field("rose-star-and-horse", 20).page
    page.keyboard.press("w")
    expect(page.locator('#reasons [data-seq="20"] > p').nth(1)).to_have_text(
        "Rose's roll, typed at the table."
    )
