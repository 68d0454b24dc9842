"""The installed command, as a real process in a folder of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("sandlog"))


class Sandlog:
    def __init__(self, folder):
        self.folder = folder
        self.db = folder / "sandlog.db"
        unset = ("SANDLOG_DB", "COLUMNS", "NO_COLOR", "FORCE_COLOR")
        self.env = {key: value for key, value in os.environ.items() if key not in unset}
        self.env["SANDLOG_TRACEBACK"] = "1"

    def run(self, *arguments, stdin="", env=None):
        return subprocess.run(
            [COMMAND, *map(str, arguments)],
            cwd=self.folder,
            env=self.env | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def __call__(self, *arguments, **options):
        """Run a command that must succeed, and give its output."""
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options))

    def fails(self, status, *arguments, **options):
        """Run a command that must fail in the proper form, and give its error."""
        done = self.run(*arguments, **options)
        assert done.returncode == status, done.stdout + done.stderr
        assert "Error: " in done.stderr and "\nHint: " in done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr

    def script(self, text):
        return self("run", "-", stdin=text)

    def elsewhere(self, name="elsewhere"):
        """Give the command on another machine, so to speak."""
        (self.folder / name).mkdir()
        other = Sandlog(self.folder / name)
        other.env = self.env
        return other
