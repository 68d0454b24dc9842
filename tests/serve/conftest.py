import pytest

from support.browser import browser  # noqa: F401
from support.server import Server

DUEL = """
fight "Sashira and Lady Teldra" rules=virtual-illusions dice=table
join Sashira side=sashira dodge=10
join Teldra side=teldra dodge=10 name="Lady Teldra"
initiative Sashira,Teldra
"""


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
    return serve(DUEL)
