"""Standard streams that are closed, or whose reader has gone."""

import os
import subprocess

import pytest
from faults.logs import OPENING
from faults.mishaps import full_disk

from support.process import COMMAND

ENDLESS = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT x FROM n"


@pytest.fixture
def run(forked):
    forked.script(OPENING)

    def run(*arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        command = [COMMAND, *arguments]
        return subprocess.run(command, cwd=forked.folder, env=forked.env, timeout=120, **options)

    return run


@pytest.fixture
def deserted():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    "arguments",
    [["state"], ["export"], ["sql", ENDLESS], ["--version"], ["--help"]],
    ids=lambda a: a[0],
)
def test_a_reader_that_has_gone_is_no_error(run, deserted, arguments):
    done = run(*arguments, stdout=deserted)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_line_is_stored_though_nobody_reads_the_answer(forked, run, deserted):
    assert run("do", "attack Ana Bo", stdout=deserted).returncode == 0
    assert run("do", "attack Bo Ana", preexec_fn=lambda: os.close(1)).returncode == 0
    assert forked.json("state")["head"] == 5


def test_an_error_that_nobody_reads_keeps_its_status(run, deserted):
    assert run("do", "atack", stderr=deserted).returncode == 2


def test_closed_input_is_empty_input(run):
    done = run("run", "-", preexec_fn=lambda: os.close(0))
    assert done.returncode == 2 and "The script is empty" in done.stderr


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_redirected_to_a_full_disk_is_an_error(forked, run, unbuffered):
    forked.env["PYTHONUNBUFFERED"] = unbuffered
    with (forked.folder / "out").open("w") as out:
        done = run("export", stdout=out, preexec_fn=lambda: full_disk(100))
    assert done.returncode == 3 and done.stderr.startswith("Error: The output cannot be written")
