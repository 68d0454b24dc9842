"""The command run in this process, for a test that needs it hundreds of times."""

import contextvars
import io
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from sandlog.cli.main import main
from support.process import Sandlog


class Inside(Sandlog):
    def run(self, *arguments, stdin="", env=None):
        out, err, typed = (
            io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)
            for text in ("", "", stdin)
        )
        with (
            chdir(self.folder),
            patch.dict(os.environ, self.env | (env or {}), clear=True),
            patch.multiple(sys, argv=["sandlog", *map(str, arguments)], stdin=typed),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as ended,
        ):
            contextvars.copy_context().run(main)
        printed = (each.buffer.getvalue().decode() for each in (out, err))
        return subprocess.CompletedProcess(arguments, ended.value.code, *printed)

    def elsewhere(self, name="elsewhere"):
        return Inside(super().elsewhere(name).folder)
