"""A database of each file version, as it was left in the middle of a fight, still opens."""

import shutil

import pytest

from sandlog.events.storage.database import FILE_VERSION
from support import FIXTURES, first_demo_log


@pytest.mark.parametrize("version", range(1, FILE_VERSION + 1))
def test_it_opens_whole_and_plays_on_with_its_secrets(sandlog, version):
    shutil.copy(FIXTURES / f"format-{version}.sqlite", sandlog.db)
    assert sandlog("export", "--fight", 1) == first_demo_log()
    assert sandlog.json("state", "--as", "Teldra")["combatants"]["Teldra"]["picked"] == "smash"
    assert "Smash beats" in sandlog("do", "pick Sashira probe")
    assert "left-handed" in sandlog("do", "unseal hand")
    sandlog("do", "end")
    verdict = sandlog.json("verify")
    assert (verdict["ok"], verdict["rolls-checked"]) == (True, 1)
