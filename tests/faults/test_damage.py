"""Files that are cut, overwritten, another program's, or from a later release."""

from collections import Counter

import pytest
from faults.forked import Forked
from faults.logs import OPENING, rounds, sql

from support.counts import times

PAGE = 4096
COMMANDS = [
    ["state"],
    ["fights"],
    ["log"],
    ["verify"],
    ["sql", "SELECT count(*) FROM events"],
    ["do", "attack Ana Bo"],
    ["new", "Another", "--rules", "dying-sun"],
]


@pytest.fixture(scope="module")
def sound(tmp_path_factory, parent):
    """Give the bytes of a file that has snapshots, and the lines of its export."""
    sandlog = Forked(tmp_path_factory.mktemp("sound"), parent)
    sandlog.script(OPENING + rounds(35))
    return sandlog.db.read_bytes(), sandlog("export").splitlines()


def overwritten(data, at, patch):
    return data[:at] + patch + data[at + len(patch) :]


def saved(sandlog, *options):
    """Export from a damaged file, and give the lines that were saved."""
    (sandlog.folder / "saved.jsonl").unlink(missing_ok=True)
    error = sandlog.fails(3, "export", "-o", "saved.jsonl", *options)
    lines = (sandlog.folder / "saved.jsonl").read_text().splitlines()
    assert f"stops after #{len(lines)}," in error
    return lines


@pytest.mark.parametrize(
    "spoil",
    [lambda data: data[: len(data) // 2], lambda data: overwritten(data, 0, b"Dear diary, " * 300)],
    ids=["cut", "overwritten"],
)
def test_every_command_says_that_the_file_is_damaged_and_leaves_it_alone(forked, sound, spoil):
    forked.db.write_bytes(spoiled := spoil(sound[0]))
    for arguments in COMMANDS:
        assert "is damaged" in forked.fails(3, *arguments)
    assert forked.db.read_bytes() == spoiled


def test_export_saves_every_entry_of_a_file_that_has_lost_its_first_pages(forked, sound):
    data, export = sound
    forked.db.write_bytes(overwritten(data, 0, bytes(2 * PAGE)))
    assert saved(forked) == export
    other = forked.elsewhere()
    other("import", "../saved.jsonl")
    assert other("do", "attack Ana Bo").startswith(f"#{len(export) + 1} ")


def test_export_saves_more_of_a_cut_file_the_more_is_left(forked, sound):
    data, export = sound
    lengths = []
    for share in (0.5, 0.7, 0.9):
        forked.db.write_bytes(data[: int(len(data) * share)])
        lines = saved(forked)
        assert lines == export[: len(lines)]
        lengths.append(len(lines))
    assert 0 < lengths[0] <= lengths[1] <= lengths[2] > lengths[0]


def test_export_stops_just_before_a_changed_entry(forked, sound):
    data, export = sound
    forked.db.write_bytes(data.replace(b'"seq":77,"parent"', b'"seq":77,"Parent"'))
    assert "#77 of fight 1" in forked.fails(3, "log")
    assert "`sandlog export` saves" in forked.fails(1, "verify")
    assert saved(forked) == export[:76]


def test_with_the_list_of_fights_lost_export_names_those_that_it_can_save(forked):
    exports = []
    for title in ("One", "Two"):
        forked.script(OPENING.replace("Long day", title))
        exports.append(forked("export").splitlines())
    forked.db.write_bytes(overwritten(forked.db.read_bytes(), 0, bytes(100)))
    assert "fights 1, 2" in forked.fails(3, "export")
    assert [saved(forked, "--fight", fight) for fight in (1, 2)] == exports
    assert "no entry" in forked.fails(3, "export", "--fight", 3)


def test_an_entry_that_is_missing_under_a_snapshot_is_named(forked, sound):
    forked.db.write_bytes(sound[0])
    sql(forked.db, "DROP TRIGGER entries_no_delete", "DELETE FROM entries WHERE seq = 64")
    assert "#64 of fight 1" in forked.fails(3, "state", "--at", "60")


def test_a_garbled_seed_rolls_no_dice(forked):
    forked.script(OPENING)
    [(seed,)] = sql(forked.db, "SELECT value FROM secrets")
    forked.db.write_bytes(forked.db.read_bytes().replace(seed.encode(), seed[::-1].encode()))
    assert "a secret does not match" in forked.fails(3, "do", "attack Ana Bo")


def test_random_damage_gives_the_true_answer_or_a_message_and_never_a_wrong_one(forked, sound, rng):
    data, export = sound
    forked.db.write_bytes(data)
    truth = {command: forked(command) for command in ("state", "log")}
    outcomes = Counter()
    for _ in range(times(6, 500)):
        page = rng.choice([rng.randrange(12), rng.randrange(len(data) // PAGE)]) * PAGE
        at = page + rng.choice([rng.randrange(24), rng.randrange(PAGE), PAGE - rng.randint(1, 99)])
        how, spoiled = rng.choice(
            [
                ("cut", data[: max(at, 2)]),
                ("zeroed", overwritten(data, page, bytes(PAGE))),
                ("noise", overwritten(data, at, rng.randbytes(rng.choice([1, 8, 600])))),
                ("bit", overwritten(data, at, bytes([data[at] ^ 1 << rng.randrange(8)]))),
            ]
        )
        for leftover in forked.folder.glob("sandlog.db-*"):
            leftover.unlink()
        forked.db.write_bytes(spoiled)
        exported = forked.run("export")
        lines = exported.stdout.splitlines()
        assert lines == export[: len(lines)], (how, at)
        assert exported.returncode or lines == export, (how, at)
        outcomes["whole" if lines == export else "part" if lines else "nothing"] += 1
        for done in [exported, *(forked.run(*arguments) for arguments in COMMANDS)]:
            if done.returncode:
                assert done.returncode in (1, 2, 3) and "\nHint: " in done.stderr, (how, at, done)
            elif done.args[0] in truth:
                assert done.stdout == truth[done.args[0]], (how, at)
    print(f"{outcomes.total()} damaged files, from which export saved {dict(outcomes)}")


@pytest.mark.parametrize(
    ("statements", "words"),
    [
        (["CREATE TABLE entries (dish)"], "another program's"),
        (["PRAGMA journal_mode = WAL", "PRAGMA application_id = 7"], "another program's"),
        (None, "format version 99"),
    ],
    ids=["foreign", "foreign-wal", "newer"],
)
def test_a_file_that_is_not_for_this_sandlog_is_named_and_left_alone(forked, statements, words):
    if statements is None:
        forked.script(OPENING)
    sql(forked.db, *statements or ["PRAGMA user_version = 99"])
    before = forked.db.read_bytes()
    for arguments in (*COMMANDS, ["export"], ["run", "-"]):
        assert words in forked.fails(2, *arguments, stdin=OPENING)
    assert list(forked.folder.iterdir()) == [forked.db] and forked.db.read_bytes() == before
