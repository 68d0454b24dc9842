"""The command run in this process, which saves the start-up of an interpreter.

Each run has its own folder, environment, streams and context variables. What only a real process
could show is refused, and so is a run that leaves something behind for the next.
"""

import contextvars
import io
import os
import signal
import subprocess
import sys
import threading
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from sandlog.cli.main import main
from sandlog.events.storage.database import Database
from support.process import Sandlog

_READ_AT_START_UP = ("PYTHON", "LC_", "LANG", "TZ")
_NEEDS_A_PROCESS = "needs a real process: mark the test with @pytest.mark.process"


class Inside(Sandlog):
    def run(self, *arguments, stdin="", env=None):
        env = self.env | (env or {})
        for name in env.keys() | os.environ.keys():
            if name.startswith(_READ_AT_START_UP):
                assert env.get(name) == os.environ.get(name), f"{name} {_NEEDS_A_PROCESS}"
        assert threading.current_thread() is threading.main_thread(), f"A thread {_NEEDS_A_PROCESS}"
        out, err, typed = (
            io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)
            for text in ("", "", stdin)
        )
        with (
            _leaving_nothing_behind(),
            chdir(self.folder),
            patch.dict(os.environ, env, clear=True),
            patch.multiple(sys, argv=["sandlog", *map(str, arguments)], stdin=typed),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as ended,
        ):
            contextvars.Context().run(main)
        printed = (each.buffer.getvalue().decode() for each in (out, err))
        return subprocess.CompletedProcess(arguments, ended.value.code, *printed)

    def elsewhere(self, name="elsewhere"):
        other = Inside(super().elsewhere(name).folder)
        other.env = self.env
        return other


@contextmanager
def _leaving_nothing_behind():
    """Close databases, as the end of a process would, and see that settings were put back."""
    make, databases, before = Database.__init__, [], _settings()

    def noted(database, *arguments, **options):
        make(database, *arguments, **options)
        databases.append(database)

    try:
        with patch.object(Database, "__init__", noted):
            yield
    finally:
        for each in databases:
            each.close()
    assert _settings() == before, "the command left a signal handler or the umask changed"


def _settings():
    os.umask(mask := os.umask(0o077))
    return mask, [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)]
