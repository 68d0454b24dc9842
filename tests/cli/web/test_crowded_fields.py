"""A crowd stays readable on a phone: measured in the browser, in every game."""

import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import play
from support.counts import cases, times
from support.crowded_fields import CROWDS, NAMES, crowded, picture_of
from support.crowds import crowd
from support.players import GAMES, open_fight, step

PHONE = {"width": 390, "height": 844}
MEASURE = Path(__file__).with_name("measure.js").read_text("utf-8")
DRAW = """(picture) =>
  modules["web/static/field.js"].drawField(document.getElementById("field"), picture)"""
ONE_OF_EACH_GAME = ["two-knots", "five-areas", "eight-spans", "five-groups"]


def faults(page):
    return page.locator("#field").evaluate(MEASURE)


def test_every_game_has_a_crowd():
    assert {CROWDS[name][0] for name in ONE_OF_EACH_GAME} == set(GAMES)


@pytest.mark.parametrize("name", cases(ONE_OF_EACH_GAME, CROWDS))
def test_fourteen_are_told_apart_on_a_phone(replay, name):
    table = crowded(name)
    page = replay(table, f"#{table.engine.replay.history.head}", viewport=PHONE)
    expect(page.locator(".token")).to_have_count(14)
    assert page.locator(".link").count() > 0
    assert faults(page) == []
    assert page.locator(".map").bounding_box()["height"] < 560
    for who in NAMES:
        on_map, in_roster = page.locator(f'[data-who="{who}"] .mark').all_text_contents()
        assert on_map == in_roster


@pytest.mark.parametrize("width", cases([320, 760], [320, 358, 480, 600, 760]))
def test_crowds_are_clear_at_other_widths(blank, width):
    page = blank(width)
    for name in CROWDS:
        page.evaluate(DRAW, picture_of(crowded(name)))
        assert faults(page) == [], name


@pytest.mark.parametrize("game", GAMES)
def test_random_play_is_clear_on_a_phone(blank, game):
    rng, page = random.Random(7), blank(330)
    table = open_fight(game, rng)
    for _ in range(times(20, 60)):
        if table.engine.replay.fight.ended:
            break
        step(table, rng)
        page.evaluate(DRAW, picture_of(table))
        assert faults(page) == []


GAP_BETWEEN_SIDES = """(field) => {
  const edges = (side, edge) => [...field.querySelectorAll(`.token.${side} :is(.disc, .label)`)]
    .map((each) => each.getBoundingClientRect()[edge]);
  return Math.min(...edges("side-1", "left")) - Math.max(...edges("side-0", "right"));
}"""


@pytest.mark.parametrize(
    ("guards", "raiders"),
    [
        (["0"] * 10, ["30"] * 10),
        (["0"] * 4, ["30"] * 16),
        (["0", "1", "2", "3"], ["30", "35", "40"] * 5),
        (["0"] * 5, ["10"] * 8 + ["60"]),
        (["0,0"] * 10, ["30,5"] * 10),
        ([f"0,{n}" for n in range(12)], [f"30,{n}" for n in range(12)]),
    ],
)
def test_a_crowd_keeps_the_gap_between_its_sides(blank, guards, raiders):
    joins = [
        f"join {name}{n} side={name}s hp=5 at={at}"
        for name, places in (("Guard", guards), ("Raider", raiders))
        for n, at in enumerate(places, 1)
    ]
    page = blank(332)
    page.evaluate(DRAW, picture_of(play("\n".join(["fight Crowd rules=dying-sun", *joins]))))
    assert faults(page) == []
    assert page.locator("#field").evaluate(GAP_BETWEEN_SIDES) >= 30


def marks(page, names):
    tokens = [{"who": who} for who in names]
    marks = "(tokens) => [...modules['web/static/token-labels.js'].marks(tokens).values()]"
    return page.evaluate(marks, tokens)


def test_marks_can_be_guessed_from_the_names(blank):
    page = blank()
    for names, expected in {
        "Rose Star WM4": "R S W4",
        "Admago AbanDar": "Ad Ab",
        "CaptainMordecai CaptainMorwenna": "CMd CMw",
        "Guard1 Guard2 Goblin1": "Gu1 Gu2 Go1",
        "red-wolf red-bear": "RW RB",
        "Guard Guard2 Guard12": "G G2 G12",
    }.items():
        assert marks(page, names.split()) == expected.split()


def test_marks_are_unique_however_alike_the_names(blank):
    awkward = ["A", "Aa", "AA-", "a_a", "A1", "A01", "A-1", "ßa", "Ssa", "דן", "דנה", "王", "𝒜x"]
    names = [*awkward, *(f"{stem}{n}" for stem in ("Ant", "Ape", "B") for n in range(400))]
    given = marks(blank(), names)
    assert len({mark.casefold() for mark in given}) == len(names)
    assert {len(mark) for mark in given} <= {1, 2, 3}


def test_labels_that_clip_alike_are_still_told_apart(blank):
    names = [f"Wolfeschlegelstein{middle}hausen" for middle in "ab"]
    page = blank(330)
    table = play(f"fight Twins rules=dying-sun\njoin {','.join(names)} side=red hp=3 at=0")
    page.evaluate(DRAW, picture_of(table))
    assert faults(page) == []


def test_a_token_that_is_drawn_aside_says_where_it_stands(blank):
    page = blank(330)
    page.evaluate(DRAW, picture_of(crowded("two-ranks")))
    expect(page.locator(".map svg > text", has_text="at")).to_have_text(["at 0 ft", "at 30 ft"])
    page.evaluate(DRAW, picture_of(crowded("a-huddle-and-a-straggler")))
    expect(page.locator('.token[data-who="Ix"] .note')).to_have_text("6 ft")
    page.evaluate(DRAW, picture_of(crowded("two-knots")))
    expect(page.locator('.token[data-who="Ix"] .note')).to_have_text("0, 0")


def test_a_gap_between_shelves_is_given_in_words(blank):
    page = blank(330)
    page.evaluate(DRAW, picture_of(crowded("five-groups")))
    expect(page.locator('.zone[data-zone="0"]')).to_contain_text("Horizon to Wolf")


@pytest.mark.parametrize(
    ("ranges", "title"),
    [
        ([], "At Close"),
        (["Bo Ana melee"], "At Close, with some in Melee"),
        (["Bo Ana melee", "Cy Di melee"], "At Close, with some in Melee"),
        (["Bo Ana melee", "Cy Ana melee", "Di Ana melee"], "In Melee"),
        (["Bo Ana melee", "Cy Ana distant", "Di Cy close"], "In Melee"),
    ],
)
def test_an_acme_box_has_a_true_title(ranges, title):
    opening = ["fight Four rules=acme", "join Ana,Bo,Cy,Di side=red"]
    table = play("\n".join([*opening, *(f"range {each}" for each in ranges)]))
    assert picture_of(table)["zones"][0]["name"] == title


def test_a_large_melee_is_a_chain():
    bonds = [each for each in picture_of(crowded("one-melee"))["links"] if each["kind"] == "bond"]
    assert len(bonds) == 13
    assert {each[end] for each in bonds for end in ("who", "other")} == set(NAMES)


@pytest.mark.parametrize("game", GAMES)
def test_five_hundred_are_drawn(blank, game):
    page = blank()
    page.evaluate(DRAW, picture_of(play(crowd(game, 500))))
    assert len(set(page.locator(".token .mark").all_text_contents())) == 500
