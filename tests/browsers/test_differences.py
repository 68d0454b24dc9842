"""Details of the served page that depend on the browser."""

from selenium.webdriver import Keys

DUEL = """
fight Duel rules=dying-sun dice=table
join Ana side=party hp=9 at=0
join Orc side=foes hp=9 at=0
equip Ana long-handled-felling-axe size=large
"""
LINES_OF = """
const range = new Range();
range.selectNodeContents(arguments[0]);
return range.getClientRects().length;"""
NOTE_BANNER = """
const banner = document.getElementById("offline");
const observer = new MutationObserver(() => (banner.dataset.shown = true));
observer.observe(banner, { attributeFilter: ["hidden"] });"""


def test_escape_in_a_blank_with_suggestions_keeps_the_form(serve, laptop):
    laptop.open(serve(DUEL).referee.link)
    laptop.tap("Add combatant")
    laptop.fill({"Name": "Bo"})
    laptop.click("[role=dialog] input[list]")
    laptop.press(Keys.ESCAPE)
    laptop.has_focus("dialog")
    assert laptop.find("blank", "Name").get_property("value") == "Bo"
    laptop.press(Keys.ESCAPE)
    laptop.lacks("dialog")


def test_a_health_that_can_be_tapped_is_underlined(serve, phone):
    phone.open(serve(DUEL)["Ana"].link)
    assert phone.find("button", "9/9").value_of_css_property("text-decoration-style") == "dotted"


def test_rows_of_a_dialog_that_scrolls_keep_their_height(serve, phone):
    phone.open(serve(DUEL).referee.link)
    phone.run("document.documentElement.style.fontSize = '20px'")
    phone.tap("Menu", "Players", "Ana")
    upper, lower = (label.rect for label in phone.all("[role=dialog] label")[:2])
    assert upper["y"] + upper["height"] <= lower["y"]


def test_a_long_title_does_not_break_the_word_close(serve, phone):
    phone.open(serve(DUEL).referee.link)
    phone.token("Ana")
    phone.token("Orc")
    phone.click("button.chances")
    assert phone.run(LINES_OF, phone.find("button", "Close")) == 1


def test_a_page_that_back_returns_to_is_never_out_of_touch(serve, phone):
    server = serve(DUEL)
    phone.open(server["Ana"].link)
    phone.shows("Your turn")
    phone.run(NOTE_BANNER)
    phone.driver.get(server.spectator.link)
    server.referee.do("hurt Ana 2")
    phone.driver.back()
    phone.shows("7/9")
    assert phone.run("return document.querySelector('[data-shown]')") is None
