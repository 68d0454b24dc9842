"""Two fights in a row, from an empty folder, by tapping alone."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from support.counts import cases
from support.evening import CASTS, Evening
from support.old_browser import AS_SAFARI_15

# A public seed would make the audit doubtful, so the server's secret one is fixed.
FIXED_DICE = """
from types import SimpleNamespace
from sandlog.commands.engine import sources

sources.os = SimpleNamespace(urandom=lambda size: bytes([1]) * size)
"""


def correct_the_foes_name(evening):
    referee = evening.referee
    row = referee("#log li").filter(has_text="join Raider")
    referee.touch(row.get_by_role("button"))
    referee.tap("Correct")
    referee.fill({"Full name": "Dune Raider"})
    referee.tap("Preview")
    expect(referee.dialog).to_contain_text("Dune Raider")
    referee.submit("Keep this")
    expect(evening.phones["Bo"]("#people")).to_contain_text("Dune Raider")


def hurt_bo(evening):
    referee = evening.referee
    referee.tap("Bo", "Sheet and gear", "Hurt")
    referee.fill({"How many": 1})
    referee.submit("Hurt")
    referee.tap("Close", "Bo")


def tap_through_a_stall(evening):
    """The tap that got no answer arrives after all, beside a second one, and they count once."""
    ana = evening.phones["Ana"]
    before = evening.play_until("Raider", lambda _: ana(".owed").count())
    card = ana(".owed").first
    evening.relay.stall()
    buttons = card.locator(".options button")
    ana.touch(answer := buttons.first if buttons.count() else ana.button("Roll for me", card))
    expect(ana("#offline")).to_be_visible()
    expect(card.locator(".notice")).to_contain_text("does not answer")
    ana.touch(answer)
    evening.relay.resume()
    expect(ana("#offline")).to_be_hidden()
    ana.shows(before | {"entries": before["entries"] + 1})
    expect(ana(".notice.refused")).to_have_count(0)
    assert evening.settle()["entries"] == before["entries"] + 1


@pytest.fixture
def evening(game, serve, browser):
    server = serve(None, patch=FIXED_DICE)
    with closing(Evening(browser, server, game, AS_SAFARI_15)) as evening:
        yield evening


@pytest.mark.parametrize("game", [game for game in CASTS if game != "dying-sun"])
def test_one_fight_by_tapping_alone(game, evening, sandlog):
    evening.set_up("Raider")
    evening.seat_players()
    evening.play_out("Raider")
    assert {line["by"] for line in sandlog.json("log")} == {"referee", "seat:Ana", "seat:Bo"}
    assert sandlog.json("audit")["verdict"] == "sound"


@pytest.mark.parametrize("game", cases(["dying-sun"], CASTS))
def test_two_fights_by_tapping_alone(game, evening, sandlog):
    referee = evening.referee
    evening.set_up("Raider")
    evening.seat_players()
    tap_through_a_stall(evening)
    correct_the_foes_name(evening)
    hurt_bo(evening)
    evening.play_out("Raider", open_log=True)

    referee.tap("Next fight")
    referee.fill(
        {
            "Title": "In the dunes",
        }
    )
    if game != "acme":  # Rest changes nothing there.
        referee.fill({"They have rested since": True})
    referee.submit("Open the fight")
    for phone in evening.phones.values():
        expect(phone("h1")).to_have_text("In the dunes")
    evening.add("Brute", "foes", evening.cast.foe)
    evening.play_out("Brute")

    bo = evening.phones["Bo"]
    expect(bo("#turn h2")).to_have_text("The fight is over")
    bo.tap("Downloads")
    bo.fill({"Fight": "1"})
    log = bo.download("Log")
    log.save_as(sandlog.folder / log.suggested_filename)
    expect(bo.dialog).to_contain_text("lists every fingerprint that this page saw")
    _, *check = bo("#how-to-check code").inner_text().split()
    sandlog(*check)

    for fight in "12":
        authors = {line["by"] for line in sandlog.json("log", "--fight", fight)}
        assert authors == {"referee", "seat:Ana", "seat:Bo"}
        assert sandlog.json("audit", "--fight", fight)["verdict"] == "sound"
    (amendment,) = sandlog.json("audit", "--fight", "1")["amendments"]
    assert re.search('join Raider .*name="Dune Raider"', amendment["now"])
