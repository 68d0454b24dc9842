"""How long an entry takes to reach every open page of `sandlog serve`, on loopback."""

import asyncio
import re
import time
from itertools import cycle, islice
from statistics import quantiles

from benchmarks import fights
from benchmarks.harness import heading, row
from sandlog import Logbook
from support import Sandlog
from support.server import Server

PAGES = 50
_ENTRIES = re.compile(rb'"entries":(\d+),"fingerprint"')


def pages(folder, plan):
    columns = "sent to the server: median", "p95", "stored by another process: median", "p95"
    heading(f"From sending a line to its arrival on {PAGES} pages", "Game", *columns)
    for game in plan.games:
        lines = fights.lines(game, plan.medium + plan.commands // 2)
        (home := folder / game).mkdir()
        (sandlog := Sandlog(home)).script("\n".join(lines[: plan.medium]))
        server = Server(sandlog)
        try:
            with Logbook(sandlog.db) as book:
                ways = server.referee.do, book.do
                delays = asyncio.run(_delays(server, ways, lines, plan.medium))
        finally:
            server.stop()
        cuts = [quantiles(each, n=20) for each in delays]
        row(game, *(f"{cut[index] * 1000:.0f} ms" for cut in cuts for index in (9, 18)))


async def _delays(server, ways, lines, stored):
    """The pages are spread over every link, and the two ways of appending take turns."""
    clients = list(islice(cycle(server.clients.values()), PAGES))
    streams = [await _open(client) for client in clients]
    readers = [reader for reader, _ in streams]
    await _arrivals(clients, readers, stored)
    delays = [[] for _ in ways]
    for seq, line in enumerate(lines[stored:], stored + 1):
        # A pause that varies, so that lines do not keep time with the server's polling.
        await asyncio.sleep(0.03 + seq % 7 * 0.003)
        start, way = time.perf_counter(), seq % len(ways)
        arrivals = _arrivals(clients, readers, seq)
        _, moments = await asyncio.gather(asyncio.to_thread(ways[way], line), arrivals)
        delays[way] += [moment - start for moment in moments]
    for _, writer in streams:
        writer.close()
    return delays


async def _open(client):
    reader, writer = await asyncio.open_connection("127.0.0.1", client.port, limit=2**24)
    writer.write(f"GET {client.path}api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    return reader, writer


async def _arrivals(clients, readers, entries):
    """Give the moment at which an entry reaches each page, unless it is hidden from that seat."""
    tasks = [asyncio.create_task(_arrival(reader, entries)) for reader in readers]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    await asyncio.wait(tasks, timeout=1)
    moments = []
    for client, task in zip(clients, tasks, strict=True):
        if task.done() or client.scene()["entries"] == entries:
            moments.append(await task)
        else:
            task.cancel()
    return moments


async def _arrival(reader, entries):
    while True:
        found = _ENTRIES.search(await reader.readuntil(b"\n\n"))
        if found and int(found[1]) == entries:
            return time.perf_counter()
