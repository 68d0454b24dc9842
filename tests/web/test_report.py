"""`--format html` on the command line."""

from support import FIXTURES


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
