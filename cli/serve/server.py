"""Opening the socket, finding the machine's addresses, and running the server."""

import asyncio
import socket
import sys
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_address, ip_network

import ifaddr
import uvicorn

from sandlog.cli.render.output import say, warn
from sandlog.cli.shell.signals import on_exit_signal
from sandlog.commands.seats.table import Table
from sandlog.events.errors import InputError
from .links import LinkScreen, on_enter
from .live import LiveUpdates
from .routes import application

# On Windows, the selector loop can watch only 512 sockets.
_MOST_CONNECTIONS = 450 if sys.platform == "win32" else 900
# Reserved documentation addresses, which only the default route leads to.
_PROBE_ADDRESSES = {socket.AF_INET: "203.0.113.1", socket.AF_INET6: "2001:db8::1"}
# The default networks of VirtualBox, Tailscale and Docker.
_VIRTUAL_NETWORKS = [
    ip_network(each) for each in ("192.168.56.0/24", "100.64.0.0/10", "172.17.0.0/16")
]


def run(table: Table, listener: socket.socket, host: str) -> None:
    bound, port = listener.getsockname()[:2]
    name, *others = own_addresses(listener) if ip_address(bound).is_unspecified else [host]
    address = f"http://{f'[{name}]' if ':' in name else name}:{port}"
    links = LinkScreen(address, table.present, table.has_only_npcs)
    links.show()
    if others:
        say(f"This machine is also {', '.join(others)}. To put one in the links, use --host.")
    if ip_address(bound).is_loopback:
        say("Only this machine can open these links. For phones, add --host 0.0.0.0")
    else:
        warn(["This is plain HTTP. Use it only on a network that the table trusts."])
    # Windows' default loop stops listening for good if a client drops while connecting.
    loop = asyncio.SelectorEventLoop
    with suppress(KeyboardInterrupt), closing(links), asyncio.Runner(loop_factory=loop) as runner:
        if links.switches:
            on_enter(partial(runner.get_loop().call_soon_threadsafe, links.switch))
        runner.run(_serve(table, listener, host, address))


async def _serve(table: Table, listener: socket.socket, host: str, address: str) -> None:
    with closing(LiveUpdates(table)) as live:
        config = uvicorn.Config(
            application(live, host, address),
            # An access log would hold the tokens.
            access_log=False,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=3,
        )
        server = uvicorn.Server(config)
        # Exit cleanly: Uvicorn would die of SIGHUP, and re-raise SIGTERM after stopping.
        with on_exit_signal(lambda _: setattr(server, "should_exit", True)):
            empty = "a table with no fight yet: open the referee's link"
            title = table.engine.replay.fight.title if table.fight else empty
            say(f"Serving {title}. Ctrl-C stops it.")
            await asyncio.gather(server.serve([listener]), live.poll(lambda: server.should_exit))


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket. `::` accepts IPv4 too, where the system supports that."""
    try:
        family, *_, place = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = place[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(place, family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(
            f"Port {port} of {host} cannot be used: {reason}.",
            "Try another --port, and give --host an address of this machine.",
        ) from None
    # Connections inherit this. Without it, a small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_addresses(listener: socket.socket) -> list[str]:
    """List the addresses of a socket that is bound to all interfaces, the default route's first."""
    ipv6 = listener.family == socket.AF_INET6
    only_ipv6 = ipv6 and listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
    routed = _default_route(socket.AF_INET6 if only_ipv6 else socket.AF_INET)
    every = (
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    )
    usable = [
        ip
        for ip in every
        if ip.version == (6 if only_ipv6 else 4) and not (ip.is_loopback or ip.is_link_local)
    ]
    # A table's own hotspot may have no default route.
    usable.sort(
        key=lambda ip: (
            str(ip) != routed,
            any(ip in network for network in _VIRTUAL_NETWORKS),
            not str(ip).startswith("192.168."),
        )
    )
    return list(map(str, usable)) or ["::1" if only_ipv6 else "127.0.0.1"]


def _default_route(family: socket.AddressFamily) -> str | None:
    """Give the source address of the default route. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((_PROBE_ADDRESSES[family], 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None
