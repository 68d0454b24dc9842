"""A game from another package is installed and played, with no change to sandlog."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT
from support.browser import browser, visit  # noqa: F401

DUEL = """
fight "Main Street" rules=quickdraw dice=table
join Kid side=town grit=2 aim=1 name="The Kid"
join Gun side=hired grit=1
shoot Kid Gun
pick Kid left
pick Gun left
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    source = shutil.copytree(Path(__file__).with_name("sandlog-quickdraw"), folder / "source")
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target"]
    subprocess.run([sys.executable, "-m", "pip", *install, folder / "site", source], check=True)
    return {"PYTHONPATH": str(folder / "site")}


def copy_of(site, folder):
    """Stale bytecode would hide a change of the same length that is made in the same second."""
    compiled = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(site["PYTHONPATH"], folder / "site", ignore=compiled) / "quickdraw.py"


def add_from_guide(game, heading, argument, *, after):
    """Paste in the first code under a heading, and pass it to the manifest."""
    guide = (ROOT / "docs" / "writing-a-game.md").read_text()
    code = re.search(rf"{heading}.*?```python\n(.*?)```", guide, re.DOTALL)[1]
    source = game.read_text().replace(after, f"{after} {argument}")
    game.write_text(source.replace("GAME = ", f"{code}\nGAME = "))


def test_it_is_played_undone_explained_amended_and_written_up(sandlog, site):
    sandlog.env |= site
    assert "Quickdraw" in sandlog("rules")
    sandlog.script(DUEL)
    assert "The Kid hits with 2+3=5." in sandlog("do", "roll Kid 2")
    assert "quickdraw.out" in sandlog.fails(1, "do", "shoot Gun Kid")
    sandlog("undo")
    assert sandlog.json("state", "--as", "Kid")["combatants"]["Gun"]["grit"] == "unhurt"
    sandlog("redo")
    assert "+2 good guess (#5, #6)" in sandlog("why", "7")
    assert "Gun.grit     0 → 1" in sandlog("amend", "6", "pick Gun right")
    sandlog("do", "end")
    report = sandlog("report")
    assert "The Kid" in report.split("Narration")[1].split("Outcome")[0]
    assert "the field is left to" in report
    assert sandlog.json("audit")["differences"] == []


def test_its_settings_are_set_listed_cited_and_supposed(sandlog, site):
    sandlog.env |= site
    sandlog.script(DUEL.replace("shoot Kid", "house to-hit=7 guess=3\nshoot Kid"))
    assert "The Kid misses with 2+4=6." in sandlog("do", "roll Kid 2")
    assert sandlog.json("state")["house"] == {"to-hit": 7, "guess": 3, "off": []}
    assert "to-hit=7 (house, set in #4; the default is 5)" in sandlog("rules", "quickdraw")
    why = sandlog("why", "8")
    assert "+3 good guess (#6, #7, #4)" in why and "hits on 7 or more" in why
    (other,) = sandlog.json("audit", "--house", "to-hit=6")["differences"]
    assert "The Kid hits with 2+4=6." in other["today"]
    assert "to-hit takes 1 to 10" in sandlog.fails(2, "do", "house to-hit=11")


def test_its_own_verb_wins_over_the_core_verb_of_that_name(sandlog, site, tmp_path):
    game = copy_of(site, tmp_path)
    game.write_text(game.read_text().replace('tag="shoot"', 'tag="house"'))
    sandlog.env |= {"PYTHONPATH": str(game.parent)}
    sandlog.script(DUEL.replace("shoot", "house") + "roll Kid 2\n")
    assert "House rules" not in (report := sandlog("report")) and "draws on Gun" in report
    assert sandlog.json("audit")["differences"] == []
    refusal = sandlog.fails(2, "new", "Again", "--rules", "quickdraw", "--house", "guess=1")
    assert "its own use for the verb house" in refusal


def test_without_the_package_its_fight_names_it_and_can_still_be_exported_and_verified(
    sandlog, site
):
    sandlog("run", "-", stdin=DUEL, env=site)
    assert "The game quickdraw is not installed" in sandlog.fails(2, "state")
    assert "quickdraw" in sandlog("fights")
    assert "quickdraw" in sandlog.elsewhere().fails(2, "import", "-", stdin=sandlog("export"))
    assert sandlog.json("verify")["ok"]


def test_it_draws_its_field_with_the_picture_from_the_guide(sandlog, site, tmp_path, visit):  # noqa: F811
    game = copy_of(site, tmp_path)
    add_from_guide(game, "### The picture", "picture=picture,", after="tell=tell,")
    sandlog.env |= {"PYTHONPATH": str(game.parent)}
    sandlog.script(DUEL)
    sandlog("report", "--format", "html", "-o", str(tmp_path / "duel.html"))
    field = visit((tmp_path / "duel.html").as_uri()).locator("#field").text_content()
    assert all(words in field for words in ("The town end", "The hired end", "grit: 2"))


def test_it_is_simulated_only_if_it_gives_tactics_like_those_in_the_guide(sandlog, site, tmp_path):
    sandlog("run", "-", stdin=DUEL, env=site)
    assert "Quickdraw gives no tactics" in sandlog.fails(2, "simulate", env=site)
    game = copy_of(site, tmp_path)
    add_from_guide(game, "## 7. Tactics", "tactics=tactics(),", after="steps=steps,")
    sandlog.env |= {"PYTHONPATH": str(game.parent)}
    (run,) = sandlog.json("simulate", "--fights", 200, "--jobs", 2)["runs"]
    assert 0.8 < run["wins"]["town"] < 1 and run["combatants"]["Gun"]["status"]["out"] > 0.8
    assert "3 assertions" in sandlog("check", "-", stdin=sandlog("simulate", "--show", 1))

    game.write_text(game.read_text().replace("table.play(", "bool("))
    assert "The tactics do not get past" in sandlog.fails(
        2, "simulate", env={"PYTHONPYCACHEPREFIX": str(tmp_path / "new")}
    )
