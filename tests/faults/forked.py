"""The command as a real process that is forked from a nursery, and so starts at once."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from support import Sandlog


@contextmanager
def nursery():
    program = [sys.executable, str(Path(__file__).with_name("nursery.py"))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(program, env=Sandlog(Path()).env, **pipes) as process:
        yield process


class Forked(Sandlog):
    def __init__(self, folder, parent):
        super().__init__(folder)
        self.parent = parent

    def run(self, *arguments, stdin="", env=None, kill_after=None, **mishaps):
        """Each further keyword names a function of `mishaps`, and gives its arguments."""
        typed = self.folder / f".stdin-{self.parent.pid}"
        typed.write_bytes(stdin.encode() if isinstance(stdin, str) else stdin)
        request = {
            "arguments": list(map(str, arguments)),
            "folder": str(self.folder),
            "env": env or {},
            "stdin": str(typed),
            "kill_after": kill_after,
            "mishaps": mishaps,
        }
        print(json.dumps(request), file=self.parent.stdin, flush=True)
        *outcome, self.seconds = json.loads(self.parent.stdout.readline())
        typed.unlink()
        return subprocess.CompletedProcess(arguments, *outcome)

    def elsewhere(self, name="elsewhere"):
        (self.folder / name).mkdir()
        return Forked(self.folder / name, self.parent)
