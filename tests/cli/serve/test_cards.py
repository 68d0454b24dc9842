"""The card of a tapped action: its blanks, its place on the page, and a double tap."""

import pytest
from playwright.sync_api import expect

GANG = """
fight F rules=virtual-illusions dice=table
join Ana,Bo side=party dodge=3
join Orc side=foes dodge=0
"""
TAGGED = f"{GANG}attack Ana Orc aspect=off-balance\npick Ana probe\npick Orc probe\nroll Ana 6,1"


def last_line(server):
    return server.referee.scene()["log"][-1]["line"]


def test_an_aspect_is_placed_from_the_foes_card(serve, phone):
    server = serve(GANG)
    ana = phone(server["Ana"])
    ana.token("Orc")
    ana.tap("Place an aspect…")
    ana.fill({"Place an aspect": "sand in the eyes"})
    ana.tap("Attack Orc")
    expect(ana(".owed")).to_have_count(1)
    assert last_line(server) == "attack Ana Orc aspect=sand-in-the-eyes"


def test_ones_only_tag_goes_to_ones_only_ally_with_nothing_to_fill_in(serve, phone):
    server = serve(TAGGED)
    ana = phone(server["Ana"])
    ana.tap("Give")
    expect(ana(".aim .choice")).to_have_text(["off-balance", "Orc", "Bo"])
    ana.tap("Ana: give")
    expect(ana(".aim")).to_have_count(0)
    assert last_line(server) == "give Ana off-balance on=Orc to=Bo"


def test_an_action_that_is_legal_only_as_reflexive_starts_so(serve):
    server = serve(
        "fight F rules=acme dice=table\njoin Ana side=a\njoin Orc side=b\nrange Ana Orc melee\n"
        "battle\nroll Ana successes=0\nroll Orc successes=2"
    )
    speeds = {
        who: next(blank.get("value") for blank in offer["blanks"] if blank["key"] == "speed")
        for who in ("Ana", "Orc")
        for offer in server[who].scene()["actions"]
        if offer["verb"] == "act"
    }
    assert speeds == {"Ana": "0", "Orc": None}


@pytest.mark.parametrize("button", ["Cancel", "Attack Orc"])
def test_the_second_tap_of_a_double_tap_reaches_nothing_under_the_card(serve, phone, button):
    ana = phone(serve(GANG)["Ana"])
    ana.token("Orc")
    ana.button(button).wait_for()
    # The page's clock stands still, so the taps are a double tap however slow the machine is.
    ana.page.clock.install()
    ana.page.clock.pause_at("2100-01-01")
    box = ana.button(button).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    ana.page.touchscreen.tap(*spot)
    expect(ana(".aim")).to_have_count(0)
    ana.page.evaluate("addEventListener('click', (event) => (window.hit = event.target), true)")
    ana.page.touchscreen.tap(*spot)
    assert ana.page.evaluate("window.hit.className") == "cover"
    ana.page.clock.run_for(600)
    expect(ana(".cover")).to_have_count(0)


@pytest.mark.parametrize("crowd", [1, 40])
def test_a_card_hides_none_of_the_referees_action_buttons(serve, laptop, crowd):
    referee = laptop(serve(f"{GANG}join Rat1..{crowd} side=foes dodge=1 area=roof").referee)
    referee.tap("Ana", "Attack")
    referee.touch(referee(".aim").get_by_text("More options"))
    uncovered = """(button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return button.contains(document.elementFromPoint(x + width / 2, y + height - 2));
    }"""
    buttons = referee("#actions button:visible").all()
    assert len(buttons) >= 5
    assert [button.evaluate(uncovered) for button in buttons] == [True] * len(buttons)


def test_the_keyboard_scrolls_a_dialog_that_has_just_opened(serve, laptop):
    referee = laptop(serve(GANG).referee)
    referee.tap("Rules")
    referee(".rules").wait_for()
    referee.page.keyboard.press("End")
    expect(referee(".rules dd").last).to_be_in_viewport()
