"""`drawMap`, as a page that is played on uses it."""

import math

import pytest
from playwright.sync_api import expect

from support import play
from support.counts import cases
from support.crowded_fields import CROWDS, HEROES, crowded, picture_of

DRAW = """([picture, options]) => {
  window.heard = [];
  const hear = (what) => (value) => heard.push([what, value]);
  const listeners = { onToken: hear("token"), onZone: hear("zone"), onPoint: hear("point") };
  const field = document.getElementById("field");
  const { drawMap } = modules["web/static/map.js"];
  drawMap(field, picture, { width: innerWidth, ...listeners, ...options });
  return field.offsetHeight;
}"""


def draw(page, picture, **options):
    return page.evaluate(DRAW, [picture, options])


def heard(page):
    return page.evaluate("heard.splice(0)")


def duel(ana, bo):
    joins = f"join Ana side=red hp=9 {ana}\njoin Bo side=blue hp=9 {bo}"
    return picture_of(play(f"fight Duel rules=dying-sun\n{joins}"))


def reach(at, radius):
    return {"at": at, "radius": radius, "unit": "ft"}


def tap(page, selector, across, down):
    box = page.locator(selector).bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
    return heard(page)


def test_it_draws_the_map_and_the_track_but_no_roster(blank):
    page = blank()
    page.evaluate(
        """(picture) =>
          modules["web/static/map.js"].drawMap(document.getElementById("field"), picture)""",
        picture_of(crowded("one-melee")),
    )
    parts = page.locator("#field > *").evaluate_all("(all) => all.map((n) => n.classList[0])")
    assert parts == ["map", "legend", "track"]


def test_a_token_takes_a_finger_or_a_key_and_shows_its_part(blank):
    page, picture = blank(358), picture_of(crowded("at-one-point"))
    draw(
        page, picture, selected="Ix", target="Wolf", targets=["Wolf", "WM4"], reach=reach([0, 0], 9)
    )
    for cue, who in {"selected": "Ix", "target": "Wolf"}.items():
        expect(page.locator(f".token.{cue}")).to_have_attribute("data-who", who)
    expect(page.locator(".token.targetable")).to_have_count(2)
    for hit in page.locator(".token .hit").all():
        assert min(hit.bounding_box()["width"], hit.bounding_box()["height"]) >= 44
    assert tap(page, '[data-who="Ix"] .hit', 0.03, 0.03) == [["token", "Ix"]]
    page.locator('.token[data-who="Wolf"]').focus()
    draw(page, picture)
    page.keyboard.press("Enter")
    assert heard(page) == [["token", "Wolf"]]


def test_only_open_zones_answer_and_those_beyond_follow_the_rest(blank):
    page = blank()
    draw(
        page,
        picture_of(crowded("three-spans")),
        beyond=["Span −1", "Span 3"],
        open=[1, 4],
        chosen=4,
    )
    expect(page.locator(".zone.open > .name")).to_have_text(["Span 1", "Span 3"])
    expect(page.locator(".zone.chosen")).to_have_attribute("data-zone", "4")
    taps = [tap(page, f'.zone[data-zone="{index}"]', 0.5, 0.1) for index in range(5)]
    assert taps == [[], [["zone", 1]], [], [], [["zone", 4]]]
    page.locator('[data-zone="1"] .name').click()
    page.locator('.token[data-who="CaptainMorwenna"]').click()
    assert heard(page) == [["zone", 1], ["token", "CaptainMorwenna"]]


def test_the_ground_answers_only_with_a_reach(blank):
    page = blank()
    draw(page, duel("at=0", "at=50"))
    assert tap(page, ".plan", 0.5, 0.5) == []


def test_on_a_line_a_tap_keeps_to_the_line_and_the_reach(blank):
    page = blank()
    draw(page, duel("at=0,7", "at=50,7"), reach=reach([0, 7], 20.5), goal=[10, 7])
    assert tap(page, ".reach", 0.75, 0.7) == [["point", [10, 7]]]
    assert tap(page, ".plan", 0.99, 0.7) == [["point", [20, 7]]]
    assert tap(page, ".plan", 0.01, 0.97) == [["point", [-20, 7]]]
    assert tap(page, ".goal", 0.5, 0.5) == [["point", [10, 7]]]


def test_on_open_ground_a_tap_is_pulled_back_into_the_circle(blank):
    page = blank()
    draw(page, duel("at=0.5,0.5", "at=30,10"), reach=reach([0.5, 0.5], 20))
    circle, ground = (page.locator(each).bounding_box() for each in ("circle.reach", ".plan"))
    assert (
        ground["y"] < circle["y"] < circle["y"] + circle["height"] < ground["y"] + ground["height"]
    )
    assert tap(page, ".reach", 0.2375, 0.2625) == [["point", [-10, 10]]]
    for n in range(1, 20):
        for down in (0.02, 0.97):
            ((_, point),) = tap(page, ".plan", n / 20, down)
            assert all(isinstance(each, int) for each in point)
            assert 18.5 < math.dist(point, (0.5, 0.5)) <= 20


def test_somebody_can_be_placed_on_a_ground_that_nobody_stands_on(blank):
    page = blank()
    draw(page, duel("", ""), reach=reach(None, None))
    assert tap(page, ".plan", 0.5, 0.5) == [["point", [30, 0]]]
    expect(page.locator(".token")).to_have_count(2)


@pytest.mark.parametrize("width", cases([358], [358, 600]))
def test_choosing_does_not_change_the_height(blank, width):
    page = blank(width)
    for name in CROWDS:
        picture = picture_of(crowded(name))
        choices = {"selected": "Ix", "target": "Wolf", "targets": HEROES, "open": [0], "chosen": 0}
        if picture["scale"]:
            choices |= {"reach": reach([0, 0], 40), "goal": [5, 0]}
        assert draw(page, picture, **choices) == draw(page, picture), name


@pytest.mark.parametrize(
    ("game", "red", "blue"),
    [
        ("dying-sun", "hp=9 at=0", "hp=9 at=5"),
        ("dying-sun", "hp=9 at=0", "hp=9 at=30,20"),
        ("virtual-illusions", "dodge=8", "dodge=8 area=yard"),
        ("sky-and-sea", *(f"awareness=1 intellect=1 agility=1 guard=4 span={n}" for n in (0, 3))),
        ("acme", "wits=2", "wits=3"),
    ],
)
def test_ten_fit_a_laptop(blank, game, red, blue):
    joins = f"join Guard1..5 side=red {red}\njoin Raider1..5 side=blue {blue}"
    start = "battle" if game == "acme" else ""
    table = play(f"fight Ten rules={game} dice=engine seed=s\n{joins}\n{start}")
    assert draw(blank(600), picture_of(table)) <= 335
