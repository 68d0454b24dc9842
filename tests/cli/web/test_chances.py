"""The chart of `report --format html --chances`."""

import random

import pytest
from playwright.sync_api import expect

from sandlog.commands.analysis.simulation.win_chances import TurningPoint, WinChances
from sandlog.projections.writeup.compose import setting_up
from support import play_fixture
from support.browser import browser, visit  # noqa: F401
from support.players import GAMES, random_fight
from support.simulating import DUELS

SCREENS = [{"width": 390, "height": 844}, {"width": 1366, "height": 768}]
UPSET = "attack A B roll=3\nattack B A roll=11\nnext round\nend\n"


def test_it_follows_the_replay_and_marks_the_turning_point(sandlog, visit):  # noqa: F811
    sandlog.script(DUELS["dying-sun"].script.replace("side=b", "side=<b>") + UPSET)
    sandlog("report", "--format", "html", "--chances", "-o", "duel.html")
    page = visit((sandlog.folder / "duel.html").as_uri())
    odds = sandlog.json("simulate", "--at", 3, "--fights", 400)["runs"][0]["wins"]
    keys = page.locator("#chances .key")
    expect(keys).to_have_text([f"{side} {round(100 * share)}%" for side, share in odds.items()])
    expect(page.locator("#chances .turning")).to_have_text("Turning point, #5")
    expect(page.locator("#turning-point")).to_contain_text("The chance that <b> would win went")
    page.locator("#turning-point a").click()
    expect(keys).to_have_text(["a 0%", "<b> 100%"])


@pytest.mark.parametrize("game", GAMES)
def test_a_chance_is_given_only_with_the_entry_that_it_was_measured_at(replay, game):
    table = random_fight(game, random.Random(3), steps=20)
    a, b, *_ = table.engine.replay.fight.sides
    start = setting_up(table.engine.replay)[-1].seq
    line = [seq for seq in table.engine.replay.history.line if seq >= start]
    chances = {line[0]: {a: 0.7, b: 0.3}, line[2]: {a: 0.996, b: 0.004}, line[3]: {}}
    page = replay(table, f"#{start}", WinChances(320, 0.05, chances, None))
    for heading, figures in [
        (f" at #{line[0]}", ["70%", "30%"]),
        (f", last simulated at #{line[0]}", ["70%", "30%"]),
        (f" at #{line[2]}", [">99%", "<1%"]),
        (f" at #{line[3]}: a stalemate", []),
        (": not simulated here", []),
    ]:
        shown = page.locator("#chances figcaption > :first-child")
        expect(shown).to_have_text("Chance of winning" + heading)
        expect(page.locator("#chances b:not(:empty)")).to_have_text(figures)
        page.keyboard.press("ArrowRight")
    expect(page.locator("#chances .sample")).to_have_count(4)


@pytest.mark.parametrize("viewport", SCREENS)
def test_the_chart_is_in_sight_and_its_labels_lead_to_what_they_name(replay, viewport):
    chances = {20: {"party": 0.33, "wild-men": 0.67}, 25: {"party": 0.7, "wild-men": 0.3}}
    outlook = WinChances(320, 0.05, chances, TurningPoint(25, "party", 0.33, 0.7, 20))
    page = replay(play_fixture("blood-on-the-sand"), "#45", outlook, viewport=viewport)
    chart, position = page.locator("#chances"), page.locator("#position")
    expect(chart).to_be_in_viewport(ratio=1)
    page.locator("#chances .turning").click()
    expect(position).to_have_text("#25")
    chart.get_by_text("Round 2").click()
    expect(position).to_have_text("#39")

    expect(page.locator("#turning-point")).to_contain_text("from 33% at #20 to 70% at #25.")
    page.locator("#chart").scroll_into_view_if_needed()
    page.locator("#turning-point a").click()
    expect(position).to_have_text("#25")
    expect(chart).to_be_in_viewport(ratio=1)
