"""The tutorial, typed from top to bottom in an empty folder."""

import re
import shlex

from support import ROOT

SESSION = re.compile(r"^```shell-session\n(.*?)^```", re.DOTALL | re.MULTILINE)


def test_every_command_prints_what_the_tutorial_shows(sandlog):
    """Unlike on other pages, errors are compared too, and only `...` leaves output out."""
    page = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    examples = "".join(SESSION.findall(page)).split("$ sandlog ")[1:]
    assert len(examples) == page.count("\n$ ") > 0

    for example in examples:
        command, _, shown = example.partition("\n")
        done = sandlog.run(*shlex.split(command))
        printed = done.stdout + done.stderr
        pattern = re.escape(shown).replace(re.escape("...\n"), r"(?:.*\n)+")
        assert re.fullmatch(pattern, printed), f"$ sandlog {command}\n{printed}"
        assert done.returncode == (1 if shown.startswith("Error: ") else 0)

    assert "Mira: 8 hit points" in (posted := (sandlog.folder / "cistern.md").read_text("utf-8"))
    assert "Garrick: 5 hit points" not in posted
    assert (sandlog.folder / "cistern.html").read_text("utf-8").lower().startswith("<!doctype html")
