"""Which addresses are listened on, and which goes in the links."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest

from sandlog.cli.serve import server

VIRTUALBOX, TAILSCALE, WIFI, CABLE = "192.168.56.1", "100.101.1.2", "10.0.0.7", "192.168.1.9"
needs_ipv6 = pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="there is no IPv6 here")


@pytest.fixture
def laptop(monkeypatch):
    """Give the addresses that a laptop with these adapters offers, given its default route's."""
    ips = ["127.0.0.1", VIRTUALBOX, TAILSCALE, WIFI, CABLE, ("fe80::1", 0, 2), ("fd00::7", 0, 0)]
    adapters = [ifaddr.Adapter("a", "a", [ifaddr.IP(ip, 24, "a")]) for ip in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    def addresses(host, routed):
        monkeypatch.setattr(server, "_default_route", lambda _family: routed)
        with closing(server.listen(host, 0)) as listener:
            return server.own_addresses(listener)

    return addresses


def test_the_default_routes_address_comes_first_and_virtual_ones_last(laptop):
    assert laptop("0.0.0.0", WIFI) == [WIFI, CABLE, VIRTUALBOX, TAILSCALE]
    assert laptop("0.0.0.0", None) == [CABLE, WIFI, VIRTUALBOX, TAILSCALE]


@needs_ipv6
def test_a_socket_that_takes_only_ipv6_is_given_only_ipv6_links(laptop, monkeypatch):
    assert laptop("::", WIFI)[0] == WIFI
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    assert laptop("::", None) == ["fd00::7"]


def test_the_default_route_is_the_systems_answer_or_none(monkeypatch):
    monkeypatch.setitem(server._PROBE_ADDRESSES, socket.AF_INET, "127.0.0.1")
    assert server._default_route(socket.AF_INET) == "127.0.0.1"
    monkeypatch.setitem(server._PROBE_ADDRESSES, socket.AF_INET, "::1")
    assert server._default_route(socket.AF_INET) is None


ROUTE_TO_LOOPBACK = """
import socket
from sandlog.cli.serve import server

server._PROBE_ADDRESSES.update({socket.AF_INET: "127.0.0.1", socket.AF_INET6: "::1"})
"""


@needs_ipv6
def test_on_every_address_it_answers_the_ipv4_of_its_links(serve):
    served = serve("fight Pit rules=dying-sun", "--host", "::", patch=ROUTE_TO_LOOPBACK)
    try:
        assert ":" not in urlsplit(served.referee.link).hostname
        assert served.referee.scene()["entries"] == 1
    finally:
        served.kill()


def test_it_runs_on_the_selector_loop_whatever_the_platforms_own(monkeypatch):
    loops = []

    async def note_the_loop(*_):
        loops.append(type(asyncio.get_running_loop()))

    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("the default loop"))
    monkeypatch.setattr(server, "_serve", note_the_loop)
    with closing(server.listen("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        table = SimpleNamespace(present=list, has_only_npcs=bool)
        pool.submit(server.run, table, listener, "127.0.0.1").result()
    assert loops == [asyncio.SelectorEventLoop]
