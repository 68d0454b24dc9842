"""The docs' tables match the code, their links lead somewhere, and their examples run."""

import re
import shlex
import subprocess
import sys

import pytest

from support import FIXTURES, ROOT, play
from support.links import broken_links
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


@pytest.mark.parametrize("page", sorted({*PAGES, *ROOT.glob("*.md")}), ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    assert list(broken_links(page)) == []


@pytest.mark.parametrize(
    ("link", "works"),
    [
        ("#here", True),
        ("#there", False),
        ("#Here", False),
        ("other.md#there", True),
        ("other.md#here", False),
        ("other.md#there-1", True),
        ("other.md#there-2", False),
        ("other.md#whats---as-for-a_b--café", True),
        ("other.md#comment", False),
        ("missing.md", False),
        ("missing.md#here", False),
        ("https://example.org/page.md#anything", True),
    ],
)
def test_a_bad_link_is_found(tmp_path, link, works):
    other = "# There\n## There\n## What's `--as` *for*, a_b & [Café](x)?\n```\n# Comment\n```\n"
    (tmp_path / "other.md").write_text(other, "utf-8")
    (page := tmp_path / "page.md").write_text(f"# Here\n| A |\n| - |\n| [a]({link}) |\n", "utf-8")
    assert list(broken_links(page)) == ([] if works else [link])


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
