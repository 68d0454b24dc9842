import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT
from support.process import Sandlog


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    source = shutil.copytree(Path(__file__).with_name("sandlog-quickdraw"), folder / "source")
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target"]
    subprocess.run([sys.executable, "-m", "pip", *install, folder / "site", source], check=True)
    return folder / "site"


class WithQuickdraw(Sandlog):
    """A real process, since a game is found among the installed packages, with its own copy."""

    def __init__(self, folder, site):
        super().__init__(folder)
        compiled = shutil.ignore_patterns("__pycache__")
        self.game = shutil.copytree(site, folder / "site", ignore=compiled) / "quickdraw.py"
        # Stale bytecode would hide a change of the same length that is made in the same second.
        self.env |= {"PYTHONPATH": str(self.game.parent), "PYTHONDONTWRITEBYTECODE": "1"}

    def edit(self, old, new):
        source = self.game.read_text()
        assert old in source
        self.game.write_text(source.replace(old, new))

    def paste(self, page, heading):
        """Put the first code under a heading of the docs before the manifest."""
        text = (ROOT / "docs" / page).read_text()
        code = re.search(rf"{heading}\n.*?```py\w*\n(.*?)```", text, re.DOTALL)[1]
        self.edit("GAME = ", f"{code}\nGAME = ")


@pytest.fixture
def sandlog(tmp_path, site):
    return WithQuickdraw(tmp_path, site)
