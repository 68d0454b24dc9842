import pytest

from support.browser import browser  # noqa: F401
from support.duels import SERVED_DUEL
from support.server import Server


@pytest.fixture
def serve(sandlog):
    """Store a script, if one is given, and serve the current fight."""
    servers = []

    def start(script, *options, port=0):
        if script:
            sandlog.script(script)
        servers.append(Server(sandlog, *options, port=port))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def duel(serve):
    return serve(SERVED_DUEL)
