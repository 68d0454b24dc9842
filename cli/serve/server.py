"""Listening on a port until Ctrl-C."""

import asyncio
import socket
from contextlib import closing, suppress
from ipaddress import ip_address

import ifaddr
import uvicorn

from sandlog.cli.output import say, warn
from sandlog.cli.serve.links import show_links
from sandlog.cli.serve.live import Live
from sandlog.cli.serve.routes import application
from sandlog.cli.serve.table import Table
from sandlog.events.errors import InputError

_MOST_CONNECTIONS = 900


def run(table: Table, listener: socket.socket, host: str) -> None:
    bound, port = listener.getsockname()[:2]
    name, *others = _own_addresses() if ip_address(bound).is_unspecified else [host]
    address = f"http://{f'[{name}]' if ':' in name else name}:{port}"
    show_links(address, table.present())
    if others:
        say(f"This machine is also {', '.join(others)}. To put one in the links, use --host.")
    if ip_address(bound).is_loopback:
        say("Only this machine can open these links. For phones, add --host 0.0.0.0")
    else:
        warn(["This is plain HTTP. Use it only on a network that the table trusts."])
    say(f"Serving {table.engine.replay.fight.title}. Ctrl-C stops it.")
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(table, listener, host, address))


async def _serve(table: Table, listener: socket.socket, host: str, address: str) -> None:
    with closing(Live(table)) as live:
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
        await asyncio.gather(server.serve([listener]), live.watch(lambda: server.should_exit))


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, place = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(place, family=family)
    except (OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(
            f"Port {port} of {host} cannot be used: {reason}.",
            "Try another --port, and give --host an address of this machine.",
        ) from None
    # Connections inherit this. Without it, a small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _own_addresses() -> list[str]:
    """List this machine's addresses on its networks, with the likeliest for a home's first."""
    every = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    usable = [
        ip
        for ip in every
        if isinstance(ip, str) and not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    ordered = sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return ordered or ["127.0.0.1"]
