"""`--format html` on the command line."""

import json

import pytest

from sandlog.cli.web import packing
from support import FIXTURES


@pytest.mark.process
def test_an_export_gives_the_same_page_as_the_demo(sandlog):
    sandlog("report", FIXTURES / "blood-on-the-sand.jsonl", "--format", "html", "-o", "page.html")
    page = sandlog("demo", "--format", "html", env={"PYTHONIOENCODING": "ascii"})
    assert "fingerprint" in page and "−10" in page
    assert (sandlog.folder / "page.html").read_text("utf-8") == page


def test_a_tick_is_given_without_the_ticks_of_its_chapter(sandlog):
    sandlog("run", FIXTURES / "acme-ranges.fight")
    assert sandlog("state", "--at", "12").splitlines()[1] == "Tick 0 · #12"
    assert "- Tick 0: the referee allowed" in sandlog("report")


def test_a_script_has_no_fingerprint(sandlog):
    page = sandlog("report", FIXTURES / "blood-on-the-sand.fight", "--format", "html")
    assert "<title>Blood on the Sand</title>" in page
    assert "fingerprint" not in page


def test_a_pool_that_lets_go_of_its_values_still_unpacks_whole(monkeypatch):
    monkeypatch.setattr(packing, "_MOST_VALUES", 5)
    frames = [{"seq": n, "text": ["</script>", "é" * (n % 3), True, 1]} for n in range(40)]
    pool = packing.Packer()
    pieces = list(pool.ending_with(frames=[pool.add(frame) for frame in frames]))
    values = []
    for packed in json.loads("".join(pieces)):
        if isinstance(packed, dict):
            ((keys, places),) = packed.items()
            packed = dict(zip(values[int(keys)], (values[at] for at in places), strict=True))
        elif isinstance(packed, list):
            packed = [values[at] for at in packed]
        values.append(packed)
    assert len(pieces) > 5 and "<" not in "".join(pieces)
    assert values[-1] == {"frames": frames}
