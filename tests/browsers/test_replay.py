"""The replay file, at a laptop and at a phone."""

from html import escape

import pytest
from selenium.webdriver import Keys

from browsers.window import eventually
from sandlog.cli.web.page import replay_page
from support import play_fixture

START, STABBED, FINISHER, LAST = 20, 33, 45, 54
FINISHING_LINE = f'.mechanics [data-entries~="{FINISHER}"]'
HOST = """<!doctype html><meta charset="utf-8"><div style="height: 300px"></div>
<iframe {} style="width: 100%; height: 600px; border: 0"></iframe><div style="height: 3000px">"""


def saved(table, path):
    path.write_bytes(replay_page(table.engine))
    return path


@pytest.fixture(scope="module")
def blood(tmp_path_factory):
    return saved(
        play_fixture("blood-on-the-sand"), tmp_path_factory.mktemp("replay") / "blood.html"
    )


def is_at(window, seq):
    eventually(lambda: window.find("#position").text, f"#{seq}")


def test_buttons_keys_the_chart_and_the_write_up_step_through_it(window, blood):
    window.open(blood.as_uri())
    is_at(window, START)
    window.tap("Step forward", "Step forward", "Step back")
    is_at(window, START + 1)
    window.tap("To the end")
    window.press(Keys.LEFT, Keys.LEFT, Keys.RIGHT)
    is_at(window, LAST - 1)
    window.press(Keys.HOME)
    is_at(window, 1)
    window.tap("Play", "Pause")
    window.click_at("#chart svg", right=int(window.find("#chart svg").rect["width"] / 2) - 2)
    is_at(window, LAST)
    window.click("link", f"#{STABBED}")
    is_at(window, STABBED)
    window.shows("1/4", ".roster [data-who=Keendo]")
    window.click(f'.narration [data-of$="{FINISHER}"]')
    is_at(window, FINISHER)
    eventually(lambda: window.driver.current_url, f"{blood.as_uri()}#{FINISHER}")


def test_a_link_to_an_entry_and_the_why_of_a_number(window, blood):
    window.open(f"{blood.as_uri()}#finisher")
    is_at(window, FINISHER)
    window.click(f'{FINISHING_LINE} data[value="14"]')
    window.shows("14", "dialog .asked")
    window.press(Keys.ESCAPE)
    window.lacks("dialog")
    window.press("w")
    window.click("link", f"#{FINISHER - 1}")
    is_at(window, FINISHER - 1)
    window.driver.back()
    is_at(window, FINISHER)


@pytest.mark.parametrize("fixture", ["blood-on-the-sand", "acme-ranges"])
def test_a_token_by_mouse_and_by_keyboard(window, fixture, tmp_path):
    window.open(saved(play_fixture(fixture), tmp_path / "replay.html").as_uri())
    who = window.find(".token").get_attribute("data-who")
    token = f'.token[data-who="{who}"]'
    window.tap("Why #", "Close")
    window.has_focus("button", "Why #")
    window.press(Keys.TAB, Keys.RIGHT)
    for key in (Keys.ENTER, Keys.SPACE):
        window.has_focus(token)
        window.press(key)
        window.shows(", up to #", "dialog")
        window.press(Keys.ESCAPE)
        window.lacks("dialog")
    window.token(who)
    window.shows(", up to #", "dialog")


@pytest.mark.parametrize("inline", [False, True], ids=["src", "srcdoc"])
def test_in_an_iframe_it_never_scrolls_its_host(window, blood, inline):
    source = f'srcdoc="{escape(blood.read_text())}"' if inline else f'src="{blood.name}#{STABBED}"'
    host = blood.with_name(f"host-{inline}.html")
    host.write_text(HOST.format(source))
    window.open(host.as_uri())
    window.run("scrollTo(0, 250)")
    window.enter_frame()
    window.tap("To the end")
    window.press(Keys.LEFT, "w")
    window.shows(f"Why #{LAST - 1}?", "dialog")
    window.press(Keys.ESCAPE, Keys.HOME)
    is_at(window, 1)
    window.driver.switch_to.default_content()
    assert window.run("return scrollY") == 250
