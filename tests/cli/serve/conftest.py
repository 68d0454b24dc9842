import pytest

from support.browser import browser  # noqa: F401
from support.duels import SERVED_DUEL
from support.screens import HANDSET, LAPTOP, Screen
from support.server import Server


@pytest.fixture
def serve(sandlog):
    """Store a script, if one is given, and serve the current fight."""
    servers = []

    def start(script, *options, **how):
        if script:
            sandlog.script(script)
        servers.append(Server(sandlog, *options, **how))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def duel(serve):
    return serve(SERVED_DUEL)


@pytest.fixture
def screen(browser):  # noqa: F811
    screens = []

    def open_link(link, device):
        screens.append(Screen(browser, getattr(link, "link", link), device))
        screens[-1]("main").wait_for()
        return screens[-1]

    yield open_link
    for each in screens:
        each.close()


@pytest.fixture
def phone(screen):
    return lambda link: screen(link, HANDSET)


@pytest.fixture
def laptop(screen):
    return lambda link: screen(link, LAPTOP)
