"""Headless Chromium. A test module imports both `browser` and `visit`, and asks for `visit`."""

import shutil
from contextlib import contextmanager

import pytest

WIDE = {"width": 1440, "height": 900}
PHONE = {"width": 360, "height": 740}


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


# Playwright holds an event loop while it runs, which would get in the way of later modules' own.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("Chromium is not on PATH, so the pages are untested")
    with chromium() as launched:
        yield launched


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
