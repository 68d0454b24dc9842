"""The example fights, and the frozen logs that every later version must open."""

import json

import pytest

from sandlog.commands.audit.audit import audit
from sandlog.commands.notation.source import read_source
from sandlog.commands.transfer.importing import load
from support import FIXTURES, ROOT, Table, play_fixture

NAMES = sorted(path.stem for path in FIXTURES.glob("*.fight"))
EXPECTED = ROOT / "tests" / "expected"


def frozen(name):
    return Table(load(read_source(str(FIXTURES / f"{name}.jsonl"))).engine)


def within(recorded, today):
    """Later versions may add keys to the state, and may reword a question, but change no value."""
    if isinstance(recorded, dict):
        return all(key == "text" or within(value, today[key]) for key, value in recorded.items())
    if isinstance(recorded, list):
        return len(recorded) == len(today) and all(map(within, recorded, today))
    return recorded == today


@pytest.mark.parametrize("name", NAMES)
def test_a_frozen_log_folds_to_the_state_that_it_always_had(name):
    recorded = json.loads((EXPECTED / f"{name}.json").read_text())
    assert within(recorded, frozen(name).state())


@pytest.mark.parametrize("name", NAMES)
def test_a_script_passes_and_plays_as_its_frozen_log_did(name):
    """The script plays under today's edition, so the settings differ, and nothing else."""
    assert play_fixture(name).state() | {"house": None} == frozen(name).state() | {"house": None}
    found = audit(frozen(name).engine)
    assert found.verdict != "unsound"
    # One shot misses by more with a range penalty, and one bare-handed blow is now bashing.
    differences = {"sky-and-sea-ambush": [21], "house-acme": [13]}
    assert [each.seq for each in found.differences] == differences.get(name, [])


def test_demo_regenerates_each_from_its_log(sandlog):
    assert sandlog("demo") == (EXPECTED / "blood-on-the-sand.txt").read_text()
    assert sandlog("demo", "--list").split() == NAMES
    for name in NAMES:
        assert sandlog("demo", name) == frozen(name).report()
    assert "blood-on-the-sand" in sandlog.fails(2, "demo", "blood-on-sand")
    assert list(sandlog.folder.iterdir()) == []
