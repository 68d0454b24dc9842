"""The chart of `report --format html --chances`."""

from playwright.sync_api import expect

from support.browser import browser, visit  # noqa: F401
from support.simulating import DUELS

UPSET = "attack A B roll=3\nattack B A roll=11\nnext round\nend\n"


def test_it_follows_the_replay_and_marks_the_turning_point(sandlog, visit):  # noqa: F811
    sandlog.script(DUELS["dying-sun"].script.replace("side=b", "side=<b>") + UPSET)
    sandlog("report", "--format", "html", "--chances", "-o", "duel.html")
    page = visit((sandlog.folder / "duel.html").as_uri())
    odds = sandlog.json("simulate", "--at", 3, "--fights", 400)["runs"][0]["wins"]
    keys = page.locator("#chances .key")
    expect(keys).to_have_text([f"{side} {round(100 * share)}%" for side, share in odds.items()])
    expect(page.locator("#chances .turning")).to_have_text("Turning point, #5")
    expect(page.locator("#turning-point")).to_contain_text("the chance that <b> would win went")
    page.locator("#turning-point a").click()
    expect(keys).to_have_text(["a 0%", "<b> 100%"])
