"""Serving until Ctrl-C, or until told to leave."""

import asyncio
import socket
import sys
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_address

import uvicorn

from sandlog.cli.render.output import say, warn
from sandlog.cli.serve.links import LinkScreen, on_enter
from sandlog.cli.serve.live import Live
from sandlog.cli.serve.network import own_addresses
from sandlog.cli.serve.routes import application
from sandlog.cli.shell.signals import when_told_to_leave
from sandlog.commands.seats.table import Table

# On Windows, the selector loop can watch only 512 sockets.
_MOST_CONNECTIONS = 450 if sys.platform == "win32" else 900


def run(table: Table, listener: socket.socket, host: str) -> None:
    bound, port = listener.getsockname()[:2]
    name, *others = own_addresses(listener) if ip_address(bound).is_unspecified else [host]
    address = f"http://{f'[{name}]' if ':' in name else name}:{port}"
    links = LinkScreen(address, table.present, table.is_referees)
    links.show()
    if others:
        say(f"This machine is also {', '.join(others)}. To put one in the links, use --host.")
    if ip_address(bound).is_loopback:
        say("Only this machine can open these links. For phones, add --host 0.0.0.0")
    else:
        warn(["This is plain HTTP. Use it only on a network that the table trusts."])
    # Windows' own loop stops listening for good when a phone drops a connection that it is making.
    loop = asyncio.SelectorEventLoop
    with suppress(KeyboardInterrupt), closing(links), asyncio.Runner(loop_factory=loop) as runner:
        if links.switches:
            on_enter(partial(runner.get_loop().call_soon_threadsafe, links.switch))
        runner.run(_serve(table, listener, host, address))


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
        # Uvicorn itself would die of SIGHUP, and of SIGTERM once it had stopped.
        with when_told_to_leave(lambda _: setattr(server, "should_exit", True)):
            empty = "a table with no fight yet: open the referee's link"
            title = table.engine.replay.fight.title if table.fight else empty
            say(f"Serving {title}. Ctrl-C stops it.")
            await asyncio.gather(server.serve([listener]), live.watch(lambda: server.should_exit))
