"""Each limit: refused by name just past it, and working just at it, under a cap on memory.

Nothing is timed. Where "at once" matters, the input also holds an earlier fault, which would be
the error if any of it had been played first.
"""

import json

import pytest
from faults.logs import OPENING

from sandlog.events import limits
from support.counts import SOAK
from support.forgery import entries_of, rehashed

MEBIBYTE = 2**20
SMALL = {"memory_cap": [200]}
LARGE = {"memory_cap": [1024]}
FAULT = "attack Nobody Bo\n"
ACME = 'fight "Pools" rules=acme\njoin A side=a wits={}\njoin B side=b\nbattle\n'
CHECK = """fight "Dice" rules=virtual-illusions check={}
join A side=a dodge=5
try A door difficulty=3
"""


def note(length):
    return f'note "{"x" * (length - 7)}"\n'


def crowd(count):
    return f"{OPENING}join {','.join(f'c{n}' for n in range(count - 2))} like=Bo\n"


def busy(entries):
    return OPENING + 'note "."\n' * (entries - 3)


SCRIPTS = {
    "10,000 characters a line": (OPENING + note(10_000), OPENING + FAULT + note(10_001)),
    "500 combatants a fight": (crowd(500), crowd(501)),
    "200 dice a roll": (CHECK.format("200d6"), CHECK.format("100d6+101d6")),
    "1,000 sides a die": (CHECK.format("1d1000"), CHECK.format("1d1001")),
    "500 sides in all": (CHECK.format("4d100kh3-5d20kl1"), CHECK.format("4d100kh3-1d101kl1")),
    "±100,000 for a number": (
        f"{OPENING}join Cy side=a hp=100000 attack=-100000\nattack Cy Bo mod=100000\n",
        f"{OPENING}join Cy side=a hp=1 attack=-100001\n",
    ),
}


def refused(sandlog, limit, *arguments, **options):
    error = sandlog.fails(2, *arguments, **options)
    assert f"limit of {limit}" in error
    return error


@pytest.mark.parametrize("limit", SCRIPTS)
def test_past_a_limit_nothing_is_stored_and_at_it_the_fight_can_be_taken_elsewhere(forked, limit):
    at, past = SCRIPTS[limit]
    assert "<stdin>:" in refused(forked, limit, "run", "-", stdin=past, **SMALL)
    assert not forked.db.exists()
    forked("run", "-", stdin=at, **SMALL)
    other = forked.elsewhere()
    other("import", "-", stdin=forked("export", **SMALL), **SMALL)
    assert other("report", **SMALL) == forked("report")


def test_a_pool_that_a_game_adds_up_is_held_to_the_limit_on_dice(forked):
    refused(forked, "200 dice", "run", "-", stdin=ACME.format(201), **SMALL)
    table = ACME.format(201).replace("rules=acme", "rules=acme dice=table")
    refused(forked, "200 dice", "run", "-", stdin=table, **SMALL)
    forked("run", "-", stdin=ACME.format(200), **SMALL)
    rolls = [e for e in forked.json("log")[-1]["events"] if e["type"] == "core.rolled"]
    assert max(len(roll["faces"]) for roll in rolls) == 200


@pytest.mark.parametrize(
    ("dice", "limit"),
    [("{}d6", "200 dice"), ("1d{}", "1,000 sides"), ("1d6+{}", "±100,000")],
)
def test_dice_of_thousands_of_digits_are_past_their_limit(forked, dice, limit):
    refused(forked, limit, "run", "-", stdin=CHECK.format(dice.format("9" * 5000)), **SMALL)


def test_an_export_cannot_bring_in_what_could_not_be_typed(forked):
    forked.script(crowd(500) + "attack Ana Bo\nend")
    export = forked("export")

    def forged(change):
        change(entries := entries_of(export))
        return {"stdin": rehashed(entries), **SMALL}

    def one_more(entries):
        events = json.dumps(entries[3]["events"][:2]).replace('"c0"', '"Extra"')
        entries[3]["events"] += json.loads(events)

    def more_dice(entries):
        next(e for e in entries[4]["events"] if e["type"] == "core.rolled")["dice"] = "999999d6"

    refused(forked, "500 combatants", "import", "-", **forged(one_more))
    assert "200 dice" in forked.fails(1, "import", "-", **forged(more_dice))
    long_line = forged(lambda entries: entries[1].update(line="x" * 10_001))
    refused(forked, "10,000 characters", "import", "-", **long_line)


@pytest.mark.parametrize(("depth", "status"), [(32, 1), (33, 2), (1_000_000, 2)])
def test_json_may_be_nested_32_deep(forked, depth, status):
    forked.script(OPENING)
    entries = entries_of(forked("export"))
    entries[0]["extra"] = "NEST"
    nest = "[" * (depth - 2) + "]" * (depth - 2)
    text = rehashed(entries).replace('"NEST"', nest)
    if depth == 32:  # It is read, and then found to be forged.
        entries[0]["extra"] = json.loads(nest)
        text = rehashed(entries)
    done = forked.run("check", "-", stdin=text, **SMALL)
    assert done.returncode == status and ("32 levels" in done.stderr) == (depth > 32)


def test_too_many_entries_are_refused_before_any_is_played_or_read(forked):
    script = busy(50_000).replace("note", FAULT + "note", 1)
    assert ":50001:" in refused(forked, "50,000 entries", "run", "-", stdin=script, **SMALL)
    refused(forked, "50,000 entries", "import", "-", stdin='{"hash":"?"}\n' * 50_001, **SMALL)
    forked.script(OPENING)
    rest = FAULT + 'note "."\n' * 49_997
    refused(forked, "50,000 entries", "run", "-", "--append", stdin=rest, **SMALL)
    # Assertions, comments and blank lines make no entries, so here the fault is reached.
    spare = busy(49_999).replace("note", FAULT + "Expect ended=no\n # so\n \nnote", 1)
    assert "Nobody" in forked.fails(1, "run", "-", stdin=spare, **SMALL)


def test_too_large_a_file_is_refused_unread_and_an_endless_one_at_the_limit(forked):
    with (forked.folder / "large.fight").open("wb") as sparse:
        sparse.truncate(256 * MEBIBYTE + 1)
    refused(forked, "256 MiB", "run", "large.fight", **SMALL)
    refused(forked, "256 MiB", "run", "/dev/zero", memory_cap=[512])


def test_memory_does_not_grow_with_the_number_of_lines_or_with_foreign_json(forked):
    refused(forked, "50,000 entries", "run", "-", stdin="a\n" * 5_000_000, **SMALL)
    foreign = '{"rows":[' + "[]," * 5_000_000 + "[]]}"
    assert "unknown field" in forked.fails(2, "import", "-", stdin=foreign, **SMALL)


def test_a_fight_stops_growing_where_import_would_no_longer_take_it(forked):
    forked.script(OPENING + note(100))
    size = len(forked("export").encode())
    other, small_files = forked.elsewhere(), {"file_limit": [size]}
    other("run", "-", stdin=OPENING + note(100), **small_files)
    refused(other, "256 MiB", "do", "next", **small_files)
    forked("import", "-", stdin=other("export"), **small_files)


@pytest.mark.skipif(not SOAK, reason="the largest fights are built only by `make soak`")
@pytest.mark.parametrize("limit", [limits.ENTRIES, limits.FILE], ids=["entries", "bytes"])
def test_the_largest_fight_works_and_takes_no_more(forked, limit):
    # A note's text is stored twice: in its line, and in its event.
    script = busy(50_000) if limit is limits.ENTRIES else OPENING + note(10_000) * 13_250
    forked("run", "-", stdin=script, memory_cap=[2048])
    while not (done := forked.run("do", note(10_000).strip(), memory_cap=[2048])).returncode:
        assert limit is limits.FILE
    assert done.returncode == 2 and limit.name in done.stderr
    forked("export", "-o", "all.jsonl", **LARGE)
    size = (forked.folder / "all.jsonl").stat().st_size
    assert limit is limits.ENTRIES or 0 <= limit.most - size < 21_000
    other = forked.elsewhere()
    other("import", "../all.jsonl", memory_cap=[2048])
    assert other("verify", memory_cap=[2048]) == forked("verify")
    print(f"{forked.json('verify')['entries']} entries in {size} bytes")
