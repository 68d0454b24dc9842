"""A disk that is full, and files that may not be written."""

import subprocess

import pytest
from faults.logs import OPENING, contents, rounds
from faults.mishaps import obey_permissions

from support.counts import times
from support.process import COMMAND


@pytest.fixture
def stored(forked):
    forked.script(OPENING + rounds(3))
    return forked


@pytest.mark.parametrize(
    "arguments",
    [
        ["do", f'note "{"word " * 1900}"'],
        ["run", "more.fight"],
        ["import", "more.jsonl"],
        ["amend", "4", "attack Ana Bo mod=-1", "--keep"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_wherever_the_disk_fills_a_command_is_stored_whole_or_refused(stored, arguments, rng):
    other = stored.elsewhere()
    (stored.folder / "more.fight").write_text(OPENING + rounds(12))
    other("run", "../more.fight")
    other("export", "-o", "../more.jsonl")
    sound, before = stored.db.read_bytes(), contents(stored.db)
    stored(*arguments)
    whole = len(contents(stored.db)["entries"])

    statuses = []
    sizes = [
        0,
        33_000,
        2**24,
        *(rng.randrange(rng.choice([70_000, 300_000])) for _ in range(times(2, 100))),
    ]
    for size in sizes:
        stored.db.write_bytes(sound)
        done = stored.run(*arguments, full_disk=[size])
        stored("verify")
        if done.returncode:
            assert done.returncode == 3 and "disk is full" in done.stderr and not done.stdout
            assert contents(stored.db) == before
        else:
            assert len(contents(stored.db)["entries"]) == whole
        statuses.append(done.returncode)
    assert set(statuses) == {0, 3}
    print(f"{len(sizes)} sizes of disk, of which {statuses.count(3)} were too small")


def test_a_file_that_could_not_be_begun_is_no_obstacle_later(forked):
    for size in (0, 1_000, 33_000):
        assert "disk is full" in forked.fails(3, "run", "-", stdin=OPENING, full_disk=[size])
    assert "Fight 1," in forked.script(OPENING)


def test_a_full_disk_can_still_be_read_with_what_waits_in_the_wal(stored):
    stored("do", f'note "{"word " * 1900}"')
    # There is room for the WAL, and none to move it into the file.
    stored("do", f'note "{"last " * 1900}"', full_disk=[stored.db.stat().st_size])
    assert stored.db.with_name("sandlog.db-wal").stat().st_size
    export = stored("export", full_disk=[0])
    assert "Long day" in stored("state", full_disk=[0])
    assert "last last" in export and export == stored("export")


def test_output_that_does_not_fit_leaves_the_older_file(stored):
    (stored.folder / "out.jsonl").write_text("older")
    assert "out.jsonl" in stored.fails(3, "export", "-o", "out.jsonl", full_disk=[100])
    assert (stored.folder / "out.jsonl").read_text() == "older"
    assert not list(stored.folder.glob(".sandlog*"))


@pytest.mark.parametrize("locked", ["sandlog.db", "."], ids=["file", "folder"])
def test_a_read_only_log_is_read_and_not_written_until_it_is_writable_again(stored, locked):
    def run(*arguments):
        options = {"cwd": stored.folder, "env": stored.env, "capture_output": True, "text": True}
        return subprocess.run([COMMAND, *arguments], preexec_fn=obey_permissions, **options)

    export, before, target = stored("export"), stored.db.read_bytes(), stored.folder / locked
    mode = target.stat().st_mode
    target.chmod(mode & ~0o222)
    try:
        refused, read = run("do", "next"), run("export")
    finally:
        target.chmod(mode)
    assert refused.returncode == 3 and "is read-only.\nHint: " in refused.stderr
    assert read.stdout == export
    assert list(stored.folder.iterdir()) == [stored.db] and stored.db.read_bytes() == before
    assert run("do", "next").returncode == 0
