"""Headless Chromium. A test module imports both `browser` and `visit`, and asks for `visit`."""

import shutil
from contextlib import ExitStack, contextmanager

import pytest

WIDE = {"width": 1440, "height": 900}
PHONE = {"width": 360, "height": 740}
_BROWSER = pytest.StashKey()


def find_chromium():
    """The headless shell opens a page for a third of the work that the whole browser takes."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu"]
        )
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def browser(pytestconfig):
    """One for the whole run, though each module that imports this gets a fixture of its own.

    Playwright then holds this thread's event loop, so a test needs a thread to run another.
    """
    if not find_chromium():
        pytest.skip("Chromium is not on PATH, so the pages are untested")
    if _BROWSER not in pytestconfig.stash:
        pytestconfig.add_cleanup((stack := ExitStack()).close)
        pytestconfig.stash[_BROWSER] = stack.enter_context(chromium())
    return pytestconfig.stash[_BROWSER]


@pytest.fixture
def visit(browser):
    """Open an address in a fresh context. A script error or a breach of policy fails the test."""
    contexts, errors = [], []

    def open_page(address, viewport=WIDE, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
