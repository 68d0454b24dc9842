"""Helpers for the tests. Most tests are a few lines of the notation, given to `play`."""

from support.house import varies
from support.process import Sandlog
from support.table import FIXTURES, ROOT, Table, first_demo_log, play, play_fixture, proves

__all__ = [
    "FIXTURES",
    "ROOT",
    "Sandlog",
    "Table",
    "first_demo_log",
    "play",
    "play_fixture",
    "proves",
    "varies",
]
