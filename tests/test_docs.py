"""The docs' tables match the code, and their examples run."""

import re
import shlex
import subprocess
import sys

import pytest

from support import FIXTURES, play
from support.reference import PAGES, regenerated

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@every_page
def test_generated_tables_are_up_to_date(page):
    assert regenerated(page.read_text()) == page.read_text(), "run `make generated`"


@every_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
        assert (page.parent / target).exists(), target


@pages_with("fight")
def test_scripts_pass(page):
    for script in blocks(page, "fight"):
        assert play(script).log()


@pages_with("console")
def test_commands_run_and_print_what_is_shown(page, sandlog):
    """Output that is left out is not compared, and `...` stands for any lines."""
    (sandlog.folder / "fixtures").symlink_to(FIXTURES)
    for example in "".join(blocks(page, "console")).split("$ sandlog ")[1:]:
        command, _, shown = example.partition("\n")
        printed = sandlog(*shlex.split(command))
        pattern = re.escape(shown).replace(re.escape("...\n"), r"(?:.*\n)*")
        assert not shown or re.fullmatch(pattern, printed), printed


@pages_with("python")
def test_python_runs(page, tmp_path):
    (tmp_path / "fixtures").symlink_to(FIXTURES)
    for code in blocks(page, "python"):
        done = subprocess.run(
            [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
