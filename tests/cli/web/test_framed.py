"""In an iframe, the replay page never scrolls its host."""

from html import escape

import pytest
from playwright.sync_api import expect

from sandlog.cli.web.page import replay_page
from support import play_fixture
from support.browser import PHONE, WIDE

# The iframe is below the fold, so anything that scrolls to it shows.
HOST = """<!doctype html><meta charset="utf-8"><div style="height: 3000px"></div>
<iframe {} style="width: 100%; height: 700px; border: 0"></iframe><div style="height: 3000px">"""
SETTLED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def blood():
    table = play_fixture("blood-on-the-sand")
    table.do('note "So it ended" label=rulings')
    return replay_page(table.engine).decode()


@pytest.fixture
def framed(visit, blood):
    def open_host(source, viewport=WIDE):
        pages = {"host": HOST.format(source), "replay": blood}
        page = visit("about:blank", viewport=viewport)
        page.route(
            "**/*",
            lambda route: route.fulfill(
                body=pages.get(route.request.url.rpartition("/")[2], ""), content_type="text/html"
            ),
        )
        page.goto("http://localhost/host")
        return page, page.frames[1]

    return open_host


def host_scroll(page):
    page.evaluate(SETTLED)
    return page.evaluate("scrollY")


@pytest.mark.parametrize("fragment", ["#45", "#finisher", "#outcome", "#rulings", "#nowhere"])
def test_loading(framed, fragment):
    page, frame = framed(f'src="replay{fragment}"')
    assert host_scroll(page) == 0
    assert (frame.evaluate("scrollY") > 0) == (fragment != "#nowhere")


@pytest.mark.parametrize("viewport", [PHONE, WIDE])
@pytest.mark.parametrize("inline", [False, True])
def test_stepping_playing_links_and_why(framed, blood, viewport, inline):
    page, frame = framed(f'srcdoc="{escape(blood)}"' if inline else 'src="replay"', viewport)
    # Playwright's own click would scroll to its target first.
    for selector in [
        "#forward",
        "#play",
        "#last",
        '.mechanics a[href="#45"]',
        "#explain",
        "#why form button",
        ".token",
        "#why form button",
        '.mechanics [data-entries~="45"] data[value="14"]',
        '#why .command a[href="#44"]',
    ]:
        frame.locator(selector).first.dispatch_event("click")
        assert host_scroll(page) == 0, selector
    expect(frame.locator("#position")).to_have_text("#44")
    frame.evaluate("location.hash = 'keendo-stabbed'")
    frame.wait_for_function("() => location.hash === '#33'")
    assert host_scroll(page) == 0


def test_keys_and_the_focus(framed):
    page, frame = framed('src="replay#45"')
    token = frame.locator('.token[data-who="Deal"]')
    token.evaluate("(token) => token.focus({ preventScroll: true })")
    for key in ("ArrowRight", "End", "Enter", "Escape", " ", "Escape", "w", "Escape"):
        page.keyboard.press(key)
        assert host_scroll(page) == 0, key
    expect(frame.locator("#position")).to_have_text("#54")
