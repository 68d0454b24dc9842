"""Logs that earlier releases wrote, each with results that today's defaults would not give."""

from pathlib import Path

import pytest

from sandlog.commands.audit.audit import audit
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.transfer.importing import load
from support import Table
from support.forgery import entries_of, rehashed

LOGS = Path(__file__).parent / "editions"
GOES_ON = {
    "acme-1": "next\nattack Ann Bob successes=4\nexpect clock.tick=2 Ann.asked=1d10",
    "acme-2": "join Dan side=red\nexpect Dan.next-tick=9",
    "acme-2-published": "aim Ann Bob\nguard Bob\nnext\nexpect clock.tick=6",
    "sky-and-sea-1": "attack Bo Cur ranged roll=3\nexpect Ana.band=first last.attack=blocked",
    "sky-and-sea-2": "next\nattack Cur Ana ranged roll=2\nexpect last.total=2",
    "virtual-illusions-1": """
        move Cur to=gutter
        next
        attack Ana Dog
        pick Ana probe
        pick Dog probe
        roll Ana total=7
        expect Dog.damage=1
    """,
}

pytestmark = pytest.mark.parametrize("name", sorted(path.stem for path in LOGS.glob("*.jsonl")))


def frozen(name):
    return (LOGS / f"{name}.jsonl").read_text()


def opened(text):
    return Table(load(SourceFile("log.jsonl", text)).engine)


def test_it_is_sound_and_goes_on_under_its_own_rules(name):
    table = opened(frozen(name))
    assert audit(table.engine).verdict == "sound"
    # An export has no dice seed, so whoever plays on brings a new one.
    concerns = audit(table.play(GOES_ON[name]).engine).concerns
    assert [each.kind for each in concerns] == ["later-seed"]


def test_the_next_edition_would_not_have_written_it(name):
    entries = entries_of(frozen(name))
    later = [{**each, "format": 3, "edition": each.get("edition", 1) + 1} for each in entries]
    found = audit(opened(rehashed(later)).engine)
    assert found.verdict == "unsound" and found.differences


def test_it_is_written_up_for_every_viewer(name):
    """In acme-1, the only one to start on the first tick is out by then."""
    table = opened(frozen(name))
    for who in (None, *table.state()["combatants"]):
        assert table.state()["title"] in table.report(who=who)
