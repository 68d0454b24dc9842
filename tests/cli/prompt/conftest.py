import pytest

from support.process import COMMAND
from support.terminal import Prompt


@pytest.fixture
def sit(sandlog):
    opened = []

    def sit(script=None, **options):
        if script:
            sandlog.script(script)
        opened.append(Prompt(sandlog, COMMAND, "play", **options))
        return opened[-1]

    yield sit
    for each in opened:
        each.process.close(force=True)
