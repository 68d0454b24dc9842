"""Run parts of the benchmark, and print Markdown tables."""

import argparse
import os
import platform
import sqlite3
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from benchmarks.crowds import crowds, dice
from benchmarks.fights import LONGEST
from benchmarks.packing import packing
from benchmarks.pages import pages
from benchmarks.processes import brought, flat, growth, slips, startup
from benchmarks.release import TABLES, release
from benchmarks.simulation import simulation
from benchmarks.stores import commands, replay
from support.players import GAMES

PARTS = {
    part.__name__: part
    for part in (
        replay,
        commands,
        startup,
        flat,
        growth,
        slips,
        brought,
        pages,
        crowds,
        dice,
        packing,
        simulation,
        release,
    )
}


class Plan(NamedTuple):
    games: list[str]
    rounds: int
    tables: list[str] | None = None
    short: int = 100
    medium: int = 1_000
    long: int = LONGEST
    fights: int = 10_000
    commands: int = 400


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--table", action="append", choices=TABLES, help="of the part `release`")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--dir", default=".", help="for the databases: a real disk, not a tmpfs")
    given = parser.parse_args()
    if unknown := set(given.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("msgspec", "eventsourcing"))
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {libraries}")
    print(f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}")
    plan = Plan(given.game or GAMES, given.rounds, given.table)
    for name in given.parts or PARTS:
        with tempfile.TemporaryDirectory(dir=given.dir, prefix=".bench-") as folder:
            PARTS[name](Path(folder).resolve(), plan)


if __name__ == "__main__":
    main()
